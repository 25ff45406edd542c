"""The range of a fitted function over new boxes."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.hausdorff import Function
from vsvm_gui.solvers.monitor import Monitor, unmonitored

# Cells for each end of each box. It is fixed, so that a box's range does not depend on the other queries.
MAX_CELLS = 2000
TOLERANCE = 1e-5  # as a share of ‖f‖


def value_range(function: Function, boxes: Boxes, monitor: Monitor = unmonitored) -> Floats:
    """(n, 2): f is proved to lie between these two throughout each box.

    They are exact for `linear` and for points, and tight unless a box is wide in many features.
    """
    ranges = function(boxes.centres)[:, None].repeat(2, axis=1)
    wide = boxes.is_wide
    if wide.any() and len(function.points):
        squared_norm = function.norm_squared(monitor)
        for end, sign in enumerate((1.0, -1.0)):
            minima = box_minima(
                function,
                boxes[wide],
                np.full(wide.sum(), sign),
                tolerance=TOLERANCE * abs(squared_norm) ** 0.5,
                max_cells=MAX_CELLS,
                squared_norm=squared_norm,
                monitor=monitor,
            )
            ranges[wide, end] = sign * minima.lower_bounds
    return ranges
