"""A Chart: what a side view shows, as plain data from which a figure is made."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True, eq=False)
class Chart:
    parts: tuple[Part, ...]  # back to front, y upwards
    axes: tuple[ChartAxis, ChartAxis] | None = None  # None: a drawing, with no frame and equal scales
    caption: str = ""
