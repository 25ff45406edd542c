"""Cutting a plot down to its view. A vector file keeps whatever it merely clips, for anyone to read."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.picture.model import Curves, Headings, Marks, Rectangles, Region, Shape, Words
from vsvm_gui.picture.overlays.annotations import Pointing
from vsvm_gui.solvers.arrays import Booleans, Floats

# In widths of the view. Boxes and lines are cut a little outside it, so that their new ends do not show.
_BLEED = 0.02
_ROUNDING = 1e-9


@dataclass(frozen=True)
class _Window:
    low: Floats
    size: Floats
    log: Booleans

    @classmethod
    def of(cls, plot: Plot) -> "_Window":
        log = np.array([plot.x.log, plot.y.log])
        low, high = _flat(np.array([plot.x.span, plot.y.span], float).T, log)
        return cls(low, high - low, log)

    def shares(self, points: Floats) -> Floats:
        """The view runs from 0 to 1."""
        return (_flat(points, self.log) - self.low) / self.size

    def places(self, shares: Floats) -> Floats:
        flat = self.low + shares * self.size
        return np.where(self.log, np.exp(np.where(self.log, flat, 0)), flat)


def cropped(plot: Plot) -> Plot:
    window = _Window.of(plot)
    cut = {shape: _cut(shape, window) for shape, _ in plot.shapes}
    return replace(
        plot,
        shapes=tuple((cut[shape], look) for shape, look in plot.shapes),
        legend=tuple((cut[shape], look) for shape, look in plot.legend),
        annotations=tuple(
            each
            for each in plot.annotations
            if not isinstance(each, Pointing) or _pieces(np.array([each.tail, each.head]), window)
        ),
    )


def _flat(points: Floats, log: Booleans) -> Floats:
    return np.where(log, np.log(np.maximum(points, np.finfo(float).tiny)), points)


def _cut(shape: Shape, window: _Window) -> Shape:
    nothing = window.places(np.full((3, 2), -_BLEED))  # the shape stays, for the legend's sake
    match shape:
        case Marks(points=points):
            return _only(shape, _meet_view(*[window.shares(points)] * 2))
        case Rectangles():
            shape = _only(shape, _meet_view(window.shares(shape.lo), window.shares(shape.hi)))
            low, high = np.sort(window.places(np.array([[-_BLEED] * 2, [1 + _BLEED] * 2])), axis=0)
            return replace(shape, lo=shape.lo.clip(low, high), hi=shape.hi.clip(low, high))
        case Curves(lines=lines):
            pieces = [piece for line in lines for piece in _pieces(line, window)]
            return replace(shape, lines=pieces or [nothing])
        case Region(rings=rings):
            ends = ((ring, window.shares(ring)) for ring in rings if len(ring))
            rings = [ring for ring, at in ends if _meet_view(at.min(0), at.max(0))]
            return replace(shape, rings=rings or [nothing])
        case Words(point=point):
            return (
                shape
                if _meet_view(*[window.shares(point)] * 2)
                else replace(shape, point=nothing[0], text="")
            )
        case Headings():  # the view by score is always exported whole
            return shape
    raise TypeError(f"{type(shape).__name__} cannot be cropped")


def _meet_view(first: Floats, second: Floats) -> Booleans:
    """Of the rectangles between these corners."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    return np.asarray(((high >= -_ROUNDING) & (low <= 1 + _ROUNDING)).all(axis=-1))


def _only(shape: Any, kept: Booleans) -> Any:
    arrays = {name: array[kept] for name, array in vars(shape).items() if isinstance(array, np.ndarray)}
    return replace(shape, **arrays)


def _pieces(line: Floats, window: _Window) -> list[Floats]:
    """The stretches of a line that pass through the view."""
    at = window.shares(line)
    if _meet_view(at, at).all():
        return [line]
    start, way = at[:-1], np.diff(at, axis=0)
    first, last = _stretch(start, way, _ROUNDING)
    seen = np.flatnonzero(first <= last)
    first, last = _stretch(start, way, _BLEED)
    pieces = []
    for run in np.split(seen, np.flatnonzero((np.diff(seen) > 1) | (last[seen[:-1]] < 1)) + 1):
        if len(run):
            i, j = run[0], run[-1]
            ends = window.places(np.array([start[i] + first[i] * way[i], start[j] + last[j] * way[j]]))
            pieces.append(np.vstack([ends[0], line[i + 1 : j + 1], ends[1]]))
    return pieces


def _stretch(start: Floats, way: Floats, bleed: float) -> tuple[Floats, Floats]:
    """From where to where, between 0 and 1, each segment lies in the view. One that misses it has none."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        crossings = np.sort([(-bleed - start) / way, (1 + bleed - start) / way], axis=0)
    return np.maximum(crossings[0].max(axis=1), 0), np.minimum(crossings[1].min(axis=1), 1)
