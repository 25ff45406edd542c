"""The range of a fitted function over new boxes."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_function import Function
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.monitor import Monitor, unmonitored

# Cells for each end of each box. Only f and the box set them, so its range is the same among any queries.
_FEWEST_CELLS, MAX_CELLS = 4, 2000
# In the units of `Minima.work`. A search that has not closed by then would need many times more.
_MOST_WORK = 5e6
TOLERANCE = 1e-5  # as a share of ‖f‖


def value_range(function: Function, boxes: Boxes, monitor: Monitor = unmonitored) -> Floats:
    """(n, 2): f is proved to lie between these two throughout each box.

    They are exact for `linear` and for points, and tight unless a box is wide in many features.
    """
    ranges = function(boxes.centres)[:, None].repeat(2, axis=1)
    if not boxes.is_wide.any() or not len(function.points):
        return ranges
    squared_norm, sides = function.norm_squared(monitor), (boxes.hi > boxes.lo).sum(axis=1)
    per_cell = function.points.size + len(function.points) * sides**2 / 8
    cells = np.clip(_MOST_WORK // per_cell, _FEWEST_CELLS, MAX_CELLS)
    for budget in np.unique(cells[boxes.is_wide]):
        rows = boxes.is_wide & (cells == budget)
        for end, sign in enumerate((1.0, -1.0)):
            minima = box_minima(
                function,
                boxes[rows],
                np.full(rows.sum(), sign),
                tolerance=TOLERANCE * abs(squared_norm) ** 0.5,
                max_cells=int(budget),
                squared_norm=squared_norm,
                monitor=monitor,
            )
            ranges[rows, end] = sign * minima.lower_bounds
    return ranges
