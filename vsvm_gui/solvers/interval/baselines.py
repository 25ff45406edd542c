"""The two ways round intervals that the poster names: midpoints, and a distance between boxes."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.hausdorff import Function, HausdorffFunction, HausdorffKernel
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


def solve_hausdorff(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    budgets: Floats,
    quick: bool = False,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """An SVM whose samples are the boxes themselves."""
    rows = np.hstack([boxes.centres, boxes.radii])
    return _solve(rows, boxes, y, HausdorffKernel(gamma=kernel.gamma), budgets, quick, monitor)


def _solve(
    rows: Floats, boxes: Boxes, y: Floats, kernel: Kernel, budgets: Floats, quick: bool, monitor: Monitor
) -> IntervalResult:
    def result(svm: SolvedSvm, quick: bool = True) -> IntervalResult:
        f: Function = svm.function
        if isinstance(kernel, HausdorffKernel):
            centres, radii = np.hsplit(f.points, 2)
            f = HausdorffFunction(kernel, centres, radii, f.coefficients, f.bias)
        upper = max(svm.objective, svm.dual_value) if kernel.is_semidefinite else None
        only = Round(f, 1.0, boxes.centres, np.arange(len(y)), svm.alpha, svm.dual_value, upper)
        return replace(
            assess([only], boxes, y, budgets, svm.dual_value, svm.status, quick, monitor), gap=svm.gap
        )

    return result(
        solve_svm(kernel, rows, y, 1.0, weights=budgets, monitor=converting(monitor, result)), quick
    )
