"""A Chart: any plot but the canvas, as plain data that the window and a figure both draw."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from vsvm_gui.picture.model import Shape
from vsvm_gui.picture.theme import Look, Theme
from vsvm_gui.solvers.arrays import Floats

# A colour of the theme; a number is that class's, and gives dots its mark too.
Paint = int | Literal["ink", "muted", "accent", "alarm", "paper"]


@dataclass(frozen=True, eq=False)
class Line:
    points: Floats  # (k, 2); a row of NaN breaks the line
    paint: Paint = "ink"
    width: float = 1.3  # points, at a font size of 10
    dash: tuple[float, ...] = ()  # on and off, in multiples of the width
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    points: Floats  # (k, 2)
    paint: Paint = "ink"
    size: float = 8.0
    marker: str | None = None  # a key of theme.MARKERS; None: the class's mark, or a circle
    hollow: bool = False
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Area:
    points: Floats  # (k, 2), a polygon's corners
    paint: Paint = "muted"
    opacity: float = 0.3
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Words:
    point: tuple[float, float]  # their centre
    text: str
    paint: Paint = "ink"


@dataclass(frozen=True, eq=False)
class HeatMap:
    xs: Floats  # (m,) the cells' centres
    ys: Floats  # (n,)
    values: Floats  # (n, m); NaN is left blank
    title: str  # of the colour bar


@dataclass(frozen=True, eq=False)
class Table:
    """A chart's only part."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Part = Line | Dots | Area | Words | HeatMap | Table


@dataclass(frozen=True)
class ChartAxis:
    name: str
    log: bool = False
    span: tuple[float, float] | None = None  # None: round the parts
    names: tuple[str, ...] = ()  # of a y axis: written at 0, 1, 2, … in place of numbers


@dataclass(frozen=True, eq=False)
class Chart:
    parts: tuple[Part, ...]  # back to front, y upwards
    axes: tuple[ChartAxis, ChartAxis] | None = None  # None: a drawing, with no frame and equal scales
    caption: str = ""
    title: str = ""  # where a figure has several charts

    def spans(self) -> list[tuple[float, float]]:
        """What each axis shows."""
        x, y = self.axes or (ChartAxis(""), ChartAxis(""))
        points = np.vstack([np.empty((0, 2)), *(_corners(part, x, y) for part in self.parts)])
        room = 0 if any(isinstance(part, HeatMap) for part in self.parts) else 0.06
        return [axis.span or _span(axis, values, room) for axis, values in zip((x, y), points.T, strict=True)]


def look_of(part: Line | Dots | Area, theme: Theme) -> Look:
    own = theme.rgba(part.paint)
    if isinstance(part, Line):
        return Look(stroke=own, width=part.width, dash=part.dash)
    if isinstance(part, Area):
        return Look(fill=theme.rgba(part.paint, part.opacity))
    look = Look(fill=own, stroke=theme.rgba("paper"), width=0.6)
    if isinstance(part.paint, int):
        look = theme.look(Shape(role="sample", group=part.paint))
    look = replace(look, fill=None, stroke=own, width=1.0) if part.hollow else look
    return replace(look, size=part.size, marker=part.marker or look.marker)


def cell_edges(centres: Floats, axis: ChartAxis) -> Floats:
    """Of a heat map, along one axis."""
    places = np.log(centres) if axis.log else np.asarray(centres, dtype=float)
    places = (
        np.pad(places, 1, "reflect", reflect_type="odd") if len(places) > 1 else places + np.arange(-1, 2)
    )
    edges = (places[1:] + places[:-1]) / 2
    return np.exp(edges) if axis.log else edges


def _corners(part: Part, x: ChartAxis, y: ChartAxis) -> Floats:
    match part:
        case Line() | Area() | Dots():
            return np.reshape(part.points, (-1, 2))
        case Words():
            return np.array([part.point])
        case HeatMap():
            return np.column_stack([cell_edges(part.xs, x)[[0, -1]], cell_edges(part.ys, y)[[0, -1]]])
    return np.empty((0, 2))


def _span(axis: ChartAxis, values: Floats, room: float) -> tuple[float, float]:
    values = values[np.isfinite(values)]
    places = (np.log(values[values > 0]) if axis.log else values).tolist() or [0.0]
    margin = room * np.ptp(places) if np.ptp(places) else 0.5
    ends = np.array([min(places) - margin, max(places) + margin])
    low, high = (np.exp(ends) if axis.log else ends).tolist()
    return low, high
