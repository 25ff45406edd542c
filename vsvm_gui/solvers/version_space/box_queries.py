"""A box is answered when f has one sign throughout it, and its centre and its worst point get that answer."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.ranges import MAX_CELLS, TOLERANCE
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor

# Cells for finding a box's worst point. More are spent only on proving the sign of f.
_SEARCH_CELLS = 40


def over_boxes(
    verdicts: Callable[[Floats], NDArray[Any]],
    f: Expansion,
    Q: Floats,
    radius: Floats | None,
    monitor: Monitor,
) -> NDArray[Any]:
    """The weaker verdict of each box Q ± radius, or 0. A point's is a vote or a cost, with the sign of f."""
    found = verdicts(Q)
    if radius is None or not len(rows := np.flatnonzero((found != 0) & np.any(radius, axis=1))):
        return found
    signs = np.sign(found[rows])
    boxes = Boxes(Q[rows] - radius[rows], Q[rows] + radius[rows])
    worst, is_clear = _worst_points(f, boxes, signs.astype(np.float64), monitor)
    found[rows[~is_clear]] = 0
    rows, signs = rows[is_clear], signs[is_clear]
    found[rows] = signs * np.clip(signs * verdicts(worst[is_clear]), 0, signs * found[rows])
    return found


def least_values(f: Expansion, boxes: Boxes, signs: Floats, monitor: Monitor) -> Floats:
    """The least sign · f that a search finds in each box."""
    values, wide = signs * f(boxes.centres, monitor=monitor), boxes.is_wide
    if wide.any():
        values[wide] = box_minima(
            f, boxes[wide], signs[wide], max_cells=_SEARCH_CELLS, monitor=monitor
        ).values
    return values


def _worst_points(f: Expansion, boxes: Boxes, signs: Floats, monitor: Monitor) -> tuple[Floats, Booleans]:
    """Where sign · f is least in each box, and whether it is proved to be above 0 throughout."""
    squared_norm = f.norm_squared(monitor)
    given: dict[str, Any] = {
        "tolerance": TOLERANCE * abs(squared_norm) ** 0.5,
        "squared_norm": squared_norm,
        "monitor": monitor,
    }
    found = box_minima(f, boxes, signs, max_cells=_SEARCH_CELLS, **given)
    points, is_clear = found.points, found.lower_bounds > 0
    if (is_open := ~is_clear & (found.values > 0)).any():
        just_above = np.full(is_open.sum(), given["tolerance"])
        proof = box_minima(
            f,
            boxes[is_open],
            signs[is_open],
            starts=points[is_open],
            cutoffs=just_above,
            max_cells=MAX_CELLS,
            **given,
        )
        points[is_open], is_clear[is_open] = proof.points, proof.lower_bounds > 0
    return points, is_clear
