"""Support vector regression with intervals in x and in y.

Minimise ½‖f‖² + C Σξᵢ with hiᵢ − ε − ξᵢ ≤ f(x) ≤ loᵢ + ε + ξᵢ for every x in box i,
whose response is [loᵢ, hiᵢ].
"""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.methods import check_kernel
from vsvm_gui.solvers.interval.minimax.cuts import Demands
from vsvm_gui.solvers.interval.minimax.cutting_planes import minimise_worst_case
from vsvm_gui.solvers.interval.result import Round, Status
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.validation import checked_number


@dataclass(frozen=True, eq=False)
class RegressionRound(Round):
    """Its weights are signed, like the result's."""

    worst_responses: Floats


@dataclass(frozen=True, eq=False)
class RegressionResult:
    function: Expansion
    objective: float
    status: Status
    gap: float | None
    is_constant: bool
    worst_points: Floats  # (k, m)
    worst_boxes: Integers  # (k,)
    worst_weights: (
        Floats  # (k,): above 0 where the response's upper end pulls f up, below 0 for the lower end
    )
    worst_responses: Floats  # (k,): that end
    slacks: Floats  # (n,): ξ, how far box i sticks out of the tube
    least_points: Floats  # (n, m): where in box i f is furthest from an end of the response
    least_responses: Floats  # (n,): that end
    rounds: tuple[RegressionRound, ...]


def solve_regression(
    boxes: Boxes,
    y_lo: Floats,
    y_hi: Floats,
    kernel: Kernel,
    C: float,
    epsilon: float,
    *,
    quick: bool = False,
    monitor: Monitor = unmonitored,
) -> RegressionResult:
    check_kernel("regression", kernel)
    C, epsilon = checked_number("C", C), checked_number("epsilon", epsilon, zero_allowed=True)
    n = len(boxes)
    if n == 0 or np.shape(y_lo) != (n,) or np.shape(y_hi) != (n,):
        raise InputError(f"Regression needs at least one box, and one response for each of the {n} given.")
    responses = Boxes(np.reshape(y_lo, (n, 1)), np.reshape(y_hi, (n, 1)))
    order = np.lexsort(np.hstack([boxes.lo, boxes.hi, responses.lo, responses.hi]).T)
    place = np.argsort(order)

    ends = np.hstack([responses.hi, responses.lo])[order]
    signs = np.tile([1.0, -1.0], (n, 1))
    demands = Demands(boxes[order], signs, signs * ends - epsilon)
    optimum = minimise_worst_case(demands, kernel, C, quick, monitor)

    def restored(step: Round) -> RegressionRound:
        pressed = ends[step.worst_boxes, (step.worst_weights < 0).astype(int)]
        return RegressionRound(
            **vars(replace(step, worst_boxes=order[step.worst_boxes])), worst_responses=pressed
        )

    shortfalls = demands.targets - optimum.minima.values.reshape(n, 2)
    worse = (2 * np.arange(n) + shortfalls.argmax(axis=1))[place]
    return RegressionResult(
        function=optimum.function,
        objective=optimum.objective,
        status=optimum.status,
        gap=optimum.gap,
        is_constant=len(optimum.function.points) == 0,
        worst_points=optimum.points,
        worst_boxes=order[optimum.demands // 2],
        worst_weights=optimum.alpha * signs.ravel()[optimum.demands],
        worst_responses=ends.ravel()[optimum.demands],
        slacks=demands.slacks(optimum.minima.values)[place],
        least_points=optimum.minima.points[worse],
        least_responses=ends.ravel()[worse],
        rounds=tuple(map(restored, optimum.rounds)),
    )
