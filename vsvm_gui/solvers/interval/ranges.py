"""The range of a fitted function over new boxes."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.hausdorff import Function
from vsvm_gui.solvers.monitor import Monitor, unmonitored

# Cells for each end of each box. Only the box sets them, so its range is the same among any queries.
MAX_CELLS = 2000
# That many cells halve only eleven sides. Of far more sides they tighten the bound little, at a great cost.
_MANY_SIDES, _FEWEST_CELLS = 24, 32
TOLERANCE = 1e-5  # as a share of ‖f‖


def value_range(function: Function, boxes: Boxes, monitor: Monitor = unmonitored) -> Floats:
    """(n, 2): f is proved to lie between these two throughout each box.

    They are exact for `linear` and for points, and tight unless a box is wide in many features.
    """
    ranges = function(boxes.centres)[:, None].repeat(2, axis=1)
    if not boxes.is_wide.any() or not len(function.points):
        return ranges
    squared_norm, sides = function.norm_squared(monitor), (boxes.hi > boxes.lo).sum(axis=1)
    cells = np.maximum(_FEWEST_CELLS, MAX_CELLS * _MANY_SIDES**2 // np.maximum(sides, _MANY_SIDES) ** 2)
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
