"""A Plot: one panel of a figure, solved and styled, that has only to be drawn."""

from dataclasses import dataclass, replace
from typing import Any, Self

from vsvm_gui.data.values import Span
from vsvm_gui.picture.model import ColourBar, Picture, Shape
from vsvm_gui.picture.overlays.annotations import Callout, Pointing
from vsvm_gui.picture.score_plane import Ticks
from vsvm_gui.picture.theme import Look, Theme

Styled = tuple[Shape, Look]


@dataclass(frozen=True)
class PlotAxis:
    """Neighbours with equal axes share their labels."""

    title: str
    span: Span
    log: bool = False
    dates: bool = False
    formulas: bool = False  # in the title
    ticks: Ticks | None = None  # None: round numbers


@dataclass(frozen=True, eq=False)
class Plot:
    x: PlotAxis
    y: PlotAxis
    aspect: float  # width over height
    shapes: tuple[Styled, ...]  # back to front
    legend: tuple[Styled, ...] = ()  # one of those shapes for each entry, with the look of its specimen
    annotations: tuple[Callout | Pointing, ...] = ()
    # The shorter side of the author's view, as a share of the plot's width and of its height. It sizes the
    # annotations. None: they follow the type.
    view_side: tuple[float, float] | None = None
    colour_bar: ColourBar | None = None
    caption: str = ""
    caption_formulas: bool = False
    result: str = ""  # in smaller type, under the caption
    has_frame: bool = True

    @classmethod
    def of(cls, picture: Picture, theme: Theme, x: PlotAxis, y: PlotAxis, aspect: float, **rest: Any) -> Self:
        drawn = {(shape.role, shape.group, shape.legend): shape for shape in picture.shapes}
        legend = tuple(
            (drawn[entry.role, entry.group, entry.legend], theme.look(replace(entry, weight=1.0)))
            for entry in picture.legend
        )
        shapes = tuple((shape, theme.look(shape)) for shape in picture.shapes)
        return cls(x, y, aspect, shapes, legend, colour_bar=picture.colour_bar, **rest)
