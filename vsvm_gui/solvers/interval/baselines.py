"""The two ways round intervals that the poster names: midpoints, and a distance between boxes."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.hausdorff import Function, HausdorffFunction, HausdorffKernel
from vsvm_gui.solvers.interval.minimax.cutting_planes import GAP
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.svm.dual import Dual, is_semidefinite, solve_svm


def solve_midpoint(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, quick: bool = False, monitor: Monitor = unmonitored
) -> IntervalResult:
    """An ordinary SVM on the centres."""
    dual = solve_svm(kernel, boxes.centres, y, C, monitor=monitor)
    return _result(dual, dual.function, boxes, y, C, quick, monitor)


def solve_hausdorff(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, quick: bool = False, monitor: Monitor = unmonitored
) -> IntervalResult:
    """An SVM whose samples are the boxes themselves."""
    between_boxes = HausdorffKernel(gamma=kernel.gamma)
    dual = solve_svm(between_boxes, np.hstack([boxes.centres, boxes.radii]), y, C, monitor=monitor)
    centres, radii = np.hsplit(dual.function.points, 2)
    function = HausdorffFunction(
        between_boxes, centres, radii, dual.function.coefficients, dual.function.bias
    )
    return _result(dual, function, boxes, y, C, quick, monitor)


def _result(
    dual: Dual, function: Function, boxes: Boxes, y: Floats, C: float, quick: bool, monitor: Monitor
) -> IntervalResult:
    """With an indefinite kernel the solution is only a stationary point, so it has no gap."""
    dual.check_converged(C)
    primal = dual.svm_primal(C)
    gap = (primal - dual.value) / primal if primal > 0 else 0.0
    is_convex = is_semidefinite(function.kernel)
    upper = primal if is_convex else None
    only = Round(function, 1.0, boxes.centres, np.arange(len(y)), dual.alpha, dual.value, upper)
    result = assess([only], boxes, y, dual.value, "best found", quick, monitor)
    return replace(result, gap=gap, status="optimal" if gap <= GAP else "best found") if is_convex else result
