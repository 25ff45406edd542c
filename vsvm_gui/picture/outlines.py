"""From values on a grid to smooth outlines."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp, contour_generator

from vsvm_gui.data.scaling import flattened, unflattened
from vsvm_gui.picture.model import View
from vsvm_gui.scene.display import Extent
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

# A vertex this close to the line through its neighbours, in grid steps, adds nothing visible.
_TOLERANCE = 0.04
_FEWEST_VERTICES = 24
_COARSE_CELLS = 5_000
# A vertex costs far less to fill than to stroke, so the few of a draft are not worth thinning.
_FEWEST_TO_FILL = 500
# The coordinates of grids up to a screenful are kept.
_KEPT_CELLS = 1_200_000
_FORMS: dict[str, Any] = {
    "line_type": LineType.ChunkCombinedOffset,
    "fill_type": FillType.ChunkCombinedOffset,
}

# Contours of a smooth function are exact to a fraction of a pixel on a grid of this many points.
SMOOTH_CELLS = 250_000


def level_lines(view: View, field: np.ndarray, level: float = 0.0) -> list[Floats]:
    return _placed(view, _FEWEST_VERTICES, *_contours(field).lines(level))


def stacked_level_lines(view: View, fields: Floats) -> list[Floats]:
    """Where each of many fields is 0. One pass over all, with masked rows between them, is quickest."""
    count, rows, columns = fields.shape
    stack = np.full((count, rows + 1, columns), np.nan)
    stack[:, :rows] = fields
    stack = stack.reshape(-1, columns)
    points, offsets = _generator(stack, ~np.isfinite(stack)).lines(0.0)
    if points[0] is not None:
        points[0][:, 1] = (points[0][:, 1] + 0.5) % (rows + 1) - 0.5
    # On the coarse grid of a draft, thinning would cost more than drawing the vertices that it spares.
    return _placed(view, stack.size if rows * columns < _COARSE_CELLS else _FEWEST_VERTICES, points, offsets)


def rings_above(view: View, field: np.ndarray, level: float = 0.0) -> list[Floats]:
    """The outline of the area where field > level."""
    return _placed(view, _FEWEST_TO_FILL, *_contours(field).filled(level, np.inf))


def whole(extent: Extent) -> list[Floats]:
    (left, right), (bottom, top) = extent.x, extent.y
    return [np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])]


def _contours(field: np.ndarray) -> Any:
    """`contour_generator` takes longer to make coordinates and a mask than the contouring takes."""
    if field.size > _KEPT_CELLS or not np.isfinite(field).all():
        return contour_generator(z=field, **_FORMS)
    return _generator(field, None)


def _generator(field: np.ndarray, mask: Booleans | None) -> Any:
    x, y = _grid_steps(field.shape)
    options = {"corner_mask": True, "quad_as_tri": False, "z_interp": ZInterp.Linear}
    return SerialContourGenerator(x, y, np.asarray(field, float), mask, **options, **_FORMS)  # type: ignore[arg-type]


@lru_cache(maxsize=8)
def _grid_steps(shape: tuple[int, ...]) -> Floats:
    return np.indices(shape, dtype=float)[::-1]


def _placed(view: View, fewest: int, points: list[Floats | None], offsets: list[Integers]) -> list[Floats]:
    """contourpy's lines, which are in grid steps, in the user's units. Thinned, from `fewest` vertices on."""
    if points[0] is None:
        return []
    vertices, starts = points[0], offsets[0]
    if len(vertices) >= fewest:
        vertices, starts = _thinned(vertices, starts.astype(np.int64))
    first, second = flattened([(view.xs[0], view.ys[0]), (view.xs[1], view.ys[1])], view.log)
    vertices = unflattened(first + vertices * (second - first), view.log)
    return [vertices[start:end] for start, end in pairwise(starts.tolist())]


def _thinned(vertices: Floats, starts: Integers) -> tuple[Floats, Integers]:
    """All lines at once. `starts` ends with the number of vertices."""
    for _ in range(5):
        lengths = starts[1:] - starts[:-1]
        keep = np.repeat(lengths < _FEWEST_VERTICES, lengths)
        keep[::2] = keep[starts[:-1]] = keep[starts[1:] - 1] = True
        before, middle, after = vertices[:-2:2], vertices[1:-1:2], vertices[2::2]
        chord, offset = after - before, middle - before
        area = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
        keep[1:-1:2] |= area >= _TOLERANCE * np.hypot(chord[:, 0], chord[:, 1])
        kept = np.flatnonzero(keep)
        vertices, starts = vertices[kept], np.searchsorted(kept, starts)
        if len(keep) - len(kept) < _FEWEST_VERTICES:
            break
    return vertices, starts
