"""The poster's stated aim: minimise J(f) = ½‖f‖² + C Σᵢ max over box i of hinge(yᵢ f(x))."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.minimax.cuts import Demands
from vsvm_gui.solvers.interval.minimax.cutting_planes import minimise_worst_case
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored


def solve_minimax(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, quick: bool = False, monitor: Monitor = unmonitored
) -> IntervalResult:
    optimum = minimise_worst_case(Demands(boxes, y[:, None], np.ones((len(y), 1))), kernel, C, quick, monitor)
    return IntervalResult(
        function=optimum.function,
        margin=1.0,
        worst_points=optimum.points,
        worst_boxes=optimum.demands,
        worst_weights=optimum.alpha,
        least_margins=optimum.minima.values,
        least_points=optimum.minima.points,
        objective=optimum.objective,
        status=optimum.status,
        gap=optimum.gap,
        is_constant=len(optimum.function.points) == 0,
        is_indefinite=False,
        rounds=optimum.rounds,
    )
