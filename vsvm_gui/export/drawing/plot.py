"""A Plot: one panel of a figure, solved and styled, that has only to be drawn."""

from dataclasses import dataclass

from vsvm_gui.picture.annotations import Callout, Pointing
from vsvm_gui.picture.model import ColourBar, Shape
from vsvm_gui.picture.theme import Look
from vsvm_gui.scene.display import Span

Styled = tuple[Shape, Look]


@dataclass(frozen=True)
class PlotAxis:
    """Neighbours with equal axes share their labels."""

    title: str
    span: Span
    log: bool = False
    dates: bool = False
    formulas: bool = False  # in the title


@dataclass(frozen=True, eq=False)
class Plot:
    x: PlotAxis
    y: PlotAxis
    aspect: float  # width over height
    shapes: tuple[Styled, ...]  # back to front
    legend: tuple[Shape, ...] = ()  # of those shapes, one for each entry
    annotations: tuple[Callout | Pointing, ...] = ()
    colour_bar: ColourBar | None = None
    caption: str = ""
    caption_formulas: bool = False
    result: str = ""  # in smaller type, under the caption
    has_frame: bool = True

    @property
    def styled_legend(self) -> list[Styled]:
        looks = dict(self.shapes)
        return [(shape, looks[shape]) for shape in self.legend]
