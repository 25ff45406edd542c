"""From values on a grid to smooth outlines."""

import numpy as np
from contourpy import FillType, LineType, contour_generator

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.picture.model import View
from vsvm_gui.scene.display import Extent
from vsvm_gui.solvers.arrays import Floats

# A vertex this close to the line through its neighbours, in grid steps, adds nothing visible.
_TOLERANCE = 0.04

# Contours of a smooth function are exact to a fraction of a pixel on a grid of this many points.
SMOOTH_CELLS = 250_000


def level_lines(view: View, field: np.ndarray, level: float = 0.0) -> list[Floats]:
    lines = contour_generator(z=field, line_type=LineType.Separate).lines(level)
    return [_placed(view, np.asarray(line)) for line in lines]


def rings_above(view: View, field: np.ndarray, level: float = 0.0) -> list[Floats]:
    """The outline of the area where field > level."""
    points, offsets = contour_generator(z=field, fill_type=FillType.ChunkCombinedOffset).filled(level, np.inf)  # type: ignore[misc]
    if points[0] is None:
        return []
    return [_placed(view, ring) for ring in np.split(points[0], np.asarray(offsets[0])[1:-1])]


def whole(extent: Extent) -> list[Floats]:
    (left, right), (bottom, top) = extent.x, extent.y
    return [np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])]


def _placed(view: View, line: Floats) -> Floats:
    """A line in grid steps, thinned and moved to the user's units."""
    first, second = flattened([(view.xs[0], view.ys[0]), (view.xs[1], view.ys[1])], view.log)
    return unflattened(first + _thinned(line) * (second - first), view.log)


def _thinned(line: Floats) -> Floats:
    for _ in range(5):
        if len(line) < 24:
            break
        before, middle, after = line[:-2:2], line[1:-1:2], line[2::2]
        chord, offset = after - before, middle - before
        area = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
        keep = np.ones(len(line), dtype=bool)
        keep[1:-1:2] = area >= _TOLERANCE * np.hypot(chord[:, 0], chord[:, 1])
        line = line[keep]
    return line
