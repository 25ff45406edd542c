"""The Picture: shapes in the user's units, which the canvas and the export draw alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.model import Axes
from vsvm_gui.solvers.arrays import Floats

CLASS_ROLES = ("sample", "box-label")  # their entries in a legend are the classes' names


@dataclass(frozen=True)
class View:
    """An extent, and the grid on which it is computed."""

    extent: Extent
    columns: int
    rows: int
    log: tuple[bool, bool] = (False, False)

    @cached_property
    def xs(self) -> Floats:
        return (np.geomspace if self.log[0] else np.linspace)(*self.extent.x, max(2, self.columns))

    @cached_property
    def ys(self) -> Floats:
        return (np.geomspace if self.log[1] else np.linspace)(*self.extent.y, max(2, self.rows))

    def limited(self, cells: int) -> "View":
        """The same extent on a grid of about `cells` points at most."""
        shrink = min(1.0, (cells / max(1, self.columns * self.rows)) ** 0.5)
        return replace(self, columns=round(self.columns * shrink), rows=round(self.rows * shrink))


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape:
    role: str  # a key of theme.ROLES
    group: int = 0  # the class, for roles that are coloured by class
    mark: int | None = None  # whose mark it has, where several classes share a colour; None: the group's
    weight: float = 1.0  # below 1, lines are thinner and fainter
    opacity: float = 1.0  # a factor on the fill's
    fade: float = 1.0  # a factor on every opacity
    shade: float = 0.0  # from 0 to 1, for roles that are coloured by the colour bar
    legend: str = ""  # plain text; empty for no entry


@dataclass(frozen=True, eq=False, kw_only=True)
class Region(Shape):
    rings: list[Floats]  # closed, each (k, 2); holes run the other way round


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves(Shape):
    lines: list[Floats]  # each (k, 2)


@dataclass(frozen=True, eq=False, kw_only=True)
class Marks(Shape):
    points: Floats  # (k, 2)
    scales: Floats | None = None  # (k,) factors on the look's size
    nearness: Floats | None = None  # (k,) to the slice, from 1 down to 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Rectangles(Shape):
    lo: Floats  # (k, 2); a side may have no length
    hi: Floats
    nearness: Floats | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Headings(Shape):
    lo: Floats  # (k, 2): the rectangles that they are written in
    hi: Floats
    texts: tuple[tuple[str, str], ...]  # plain text, for the left and the right of each


@dataclass(frozen=True, eq=False, kw_only=True)
class Words(Shape):
    point: Floats  # (2,): their centre
    text: str  # plain


# A few steps of fading keep a picture to a few shapes.
_FADES = np.array([0.28, 0.45, 0.7, 1.0])


def by_fade(shape: Shape) -> list[Shape]:
    """Marks or rectangles in a slice, parted by their nearness to it, the faintest first."""
    if not isinstance(shape, Marks | Rectangles) or shape.nearness is None:
        return [shape]
    steps = np.abs(shape.nearness[:, None] - _FADES).argmin(axis=1)
    arrays = {name: array for name, array in vars(shape).items() if isinstance(array, np.ndarray)}

    def part(step: int) -> dict[str, Any]:
        return {name: array[steps == step] for name, array in arrays.items()} | {"nearness": None}

    return [replace(shape, **part(step), fade=fade) for step, fade in enumerate(_FADES.tolist())]


def is_blank(shape: Shape) -> bool:
    match shape:
        case Region(rings=parts) | Curves(lines=parts):
            return not parts
        case Marks(points=points) | Rectangles(lo=points) | Headings(lo=points):
            return not len(points)
        case Words(text=text):
            return not text
    return True


@dataclass(frozen=True)
class ColourBar:
    title: str
    ticks: tuple[tuple[float, str], ...]  # a shade from 0 to 1, and its label
    sides: tuple[int, int] | None = None  # the groups shaded at 0 and at 1; None: the theme's ramp


@dataclass(frozen=True, eq=False)
class Picture:
    extent: Extent
    shapes: tuple[Shape, ...]  # back to front
    axis_names: tuple[str, str]
    caption: str = ""  # the result in a few words
    notice: str = ""  # why there is nothing to draw
    colour_bar: ColourBar | None = None
    axes: Axes = field(default_factory=Axes)  # for their scales: logarithmic, or dates
    slice_note: str = ""  # what the picture is a slice through, if it is one
    plane: ScorePlane | None = None  # of the view by score

    @property
    def legend(self) -> tuple[Shape, ...]:
        return legend_entries(self.shapes)


def legend_entries(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    """One shape for each thing that needs naming, the samples first."""

    def rank(shape: Shape) -> float:
        return shape.mark or shape.group if shape.role in CLASS_ROLES else np.inf

    named = [shape for shape in shapes if shape.legend]
    # A region in the colour of a class that the legend names speaks for itself.
    classes = {shape.group for shape in named if shape.role in CLASS_ROLES}
    named = [shape for shape in named if shape.role != "answered" or shape.group not in classes]
    # Keyed by rank too, since a class may be named like another entry.
    entries = {(rank(shape), shape.legend): shape for shape in named}
    return tuple(
        each if each.fade == 1 else replace(each, fade=1.0) for each in sorted(entries.values(), key=rank)
    )
