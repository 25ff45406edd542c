"""The poster's stated aim: minimise J(f) = ½‖f‖² + Σᵢ Cᵢ max over box i of hinge(yᵢ f(x))."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.minimax.constraints import Constraints
from vsvm_gui.solvers.interval.minimax.cutting_planes import FULL, QUICK, WorstCase, minimise_worst_case
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import converting
from vsvm_gui.solvers.svm.bounds import GAP, status_of


def solve_minimax(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    budgets: Floats,
    quick: bool = False,
    monitor: Monitor = unmonitored,
    gap: float = GAP,
) -> IntervalResult:
    constraints, effort = Constraints(boxes, budgets, y, np.ones(len(y))), QUICK if quick else FULL
    return _result(minimise_worst_case(constraints, kernel, effort, converting(monitor, _result), gap))


def _result(found: WorstCase) -> IntervalResult:
    best, last = found.best, found.rounds[-1]
    return IntervalResult(
        function=best.function,
        margin=1.0,
        worst_points=last.worst_points,
        worst_boxes=last.worst_boxes,
        worst_weights=last.worst_weights,
        least_margins=best.minima.values,
        least_points=best.minima.points,
        objective=found.objective,
        status=status_of(found.gap),
        gap=found.gap,
        is_constant=len(best.function.points) == 0,
        is_indefinite=False,
        rounds=found.rounds,
    )
