"""Support vector regression with intervals in x and in y.

Minimise ½‖f‖² + C Σξᵢ with hiᵢ − ε − ξᵢ ≤ f(x) ≤ loᵢ + ε + ξᵢ for every x in box i,
whose response is [loᵢ, hiᵢ].
"""

from dataclasses import replace
from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.choices import check_kernel
from vsvm_gui.solvers.interval.minimax.constraints import Constraints
from vsvm_gui.solvers.interval.minimax.cutting_planes import FULL, QUICK, WorstCase, minimise_worst_case
from vsvm_gui.solvers.interval.result import RegressionResult, RegressionRound, Round
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import converting
from vsvm_gui.solvers.svm.bounds import status_of
from vsvm_gui.solvers.svm.solve import checked_budgets
from vsvm_gui.solvers.validation import checked_number


def solve_regression(
    boxes: Boxes,
    y_lo: Floats,
    y_hi: Floats,
    kernel: Kernel,
    C: float,
    epsilon: float,
    *,
    weights: Floats | None = None,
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
    ends = np.hstack([responses.hi, responses.lo])[order].ravel()
    # Like a shift of the features, one of the responses changes nothing but the rounding.
    signs, level = np.tile([1.0, -1.0], n), float(np.median(ends))
    constraints = Constraints(
        boxes[order], checked_budgets(C, weights, n)[order], signs, signs * (ends - level) - epsilon
    )
    result = partial(_result, order, ends, level)
    return result(
        minimise_worst_case(constraints, kernel, QUICK if quick else FULL, converting(monitor, result))
    )


def _result(order: Integers, ends: Floats, level: float, found: WorstCase) -> RegressionResult:
    """In the caller's order of the boxes, and at the responses' own level."""

    def restored(step: Round) -> RegressionRound:
        function = replace(step.function, bias=step.function.bias + level)
        return RegressionRound(
            **vars(replace(step, function=function, worst_boxes=order[step.worst_boxes])),
            worst_responses=ends[2 * step.worst_boxes + (step.worst_weights < 0)],
        )

    best, rounds, place = found.best, tuple(map(restored, found.rounds)), np.argsort(order)
    shortfalls = (best.constraints.targets - best.minima.values).reshape(-1, 2)
    worse = 2 * place + shortfalls.argmax(axis=1)[place]
    return RegressionResult(
        function=replace(best.function, bias=best.function.bias + level),
        objective=found.objective,
        status=status_of(found.gap),
        gap=found.gap,
        is_constant=len(best.function.points) == 0,
        worst_points=rounds[-1].worst_points,
        worst_boxes=rounds[-1].worst_boxes,
        worst_weights=rounds[-1].worst_weights,
        worst_responses=rounds[-1].worst_responses,
        slacks=best.constraints.slacks(best.minima.values)[place],
        least_points=best.minima.points[worse],
        least_responses=ends[worse],
        rounds=rounds,
    )
