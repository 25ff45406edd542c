"""The ordinary SVM as a way round intervals: on the midpoints, or on the boxes as whole objects."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.box_function import BoxFunction, Function
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import converting
from vsvm_gui.solvers.svm.solve import SolvedSvm, solve_svm


def solve_midpoint(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    budgets: Floats,
    quick: bool = False,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """An ordinary SVM on the centres."""
    return _solve(boxes.centres, boxes, y, kernel, budgets, quick, monitor)


def solve_whole_boxes(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    budgets: Floats,
    quick: bool = False,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """An SVM whose samples are the boxes themselves, by one of `BOX_KERNELS`."""
    rows = np.hstack([boxes.centres, boxes.radii])
    return _solve(rows, boxes, y, kernel, budgets, quick, monitor)


def _solve(
    rows: Floats, boxes: Boxes, y: Floats, kernel: Kernel, budgets: Floats, quick: bool, monitor: Monitor
) -> IntervalResult:
    def result(svm: SolvedSvm, quick: bool = True) -> IntervalResult:
        f: Function = BoxFunction.of(svm.function) if rows.shape[1] > boxes.dimension else svm.function
        upper = max(svm.objective, svm.dual_value) if kernel.is_semidefinite else None
        only = Round(f, 1.0, boxes.centres, np.arange(len(y)), svm.alpha, svm.dual_value, upper)
        return replace(
            assess([only], boxes, y, budgets, svm.dual_value, svm.status, quick, monitor), gap=svm.gap
        )

    return result(
        solve_svm(kernel, rows, y, 1.0, weights=budgets, monitor=converting(monitor, result)), quick
    )
