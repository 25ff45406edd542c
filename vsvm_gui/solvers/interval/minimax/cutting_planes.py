"""Minimise J(f) = ½‖f‖² + C Σξᵢ, where s·f(x) ≥ t − ξᵢ must hold at every x of box i.

Classification makes one such demand of a box (s = y, t = 1) and regression two. The dual over finitely many
points is a lower bound on the least J. The worst point of each box under its solution f gives J(f), an upper
bound. Those points join the dual, until the bounds meet.
"""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.box_minimum.minima import Minima, box_minima, cell_budget
from vsvm_gui.solvers.interval.minimax.cuts import Cuts, Demands, violated_points
from vsvm_gui.solvers.interval.result import Round, Status, thinned
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.svm.dual import Dual, solve_dual, svm_tolerance

GAP = 1e-3
MAX_ROUNDS, QUICK_ROUNDS = 100, 12
# A search that is not closing ends after this much work, in the units of Minima.work: (in all, per box).
WORK, QUICK_WORK = (1e9, 5e6), (4e6, 2e5)


@dataclass(frozen=True, eq=False)
class Optimum:
    function: Expansion
    points: Floats  # (k, m): those with α > 0
    demands: Integers  # (k,): the demand that each presses on
    alpha: Floats  # (k,)
    minima: Minima  # of s·f, for each demand
    objective: float
    status: Status
    gap: float | None
    rounds: tuple[Round, ...]


@dataclass(frozen=True, eq=False)
class _Candidate:
    function: Expansion
    cuts: Cuts
    norm_squared: float
    least_points: Floats
    cost: float  # J; an estimate unless `is_proved`
    is_proved: bool


def minimise_worst_case(
    demands: Demands, kernel: Kernel, C: float, quick: bool = False, monitor: Monitor = unmonitored
) -> Optimum:
    n, per_box = demands.signs.shape
    signs, targets = demands.signs.ravel(), demands.targets.ravel()
    boxes = demands.boxes[np.arange(n).repeat(per_box)]
    cuts = Cuts(boxes.centres, np.arange(len(boxes)), np.zeros(len(boxes)), np.zeros(len(boxes), dtype=int))

    # Of the best constants, the middle one, as in libsvm.
    flat = Expansion(kernel, boxes.lo[:0], np.zeros(0), sum(demands.best_shifts(np.zeros(len(boxes)))) / 2)
    # The Gaussian kernel can part any boxes that do not meet, so then some f beats every constant.
    must_gain = kernel.name == "rbf" and demands.are_separable()
    flat_cost = C * float(demands.slacks(signs * flat.bias).sum())
    lower, upper = 0.0, flat_cost
    tolerance = 0.02 * min(1, C, float(np.ptp(signs * targets)) + 1e-9)  # on each value of f
    precision = tolerance if boxes.is_wide.any() else min(tolerance, svm_tolerance(C))  # on the dual
    effort = 5e7 if boxes.dimension <= 2 else 5e6  # for the minima of one round
    work_left = float(np.dot(QUICK_WORK if quick else WORK, (1, len(boxes))))
    candidates: list[_Candidate] = []
    rounds: list[Round] = []

    for _ in range(QUICK_ROUNDS if quick else MAX_ROUNDS):
        starts = np.searchsorted(cuts.demands, np.arange(n + 1) * per_box)
        s, t = signs[cuts.demands], targets[cuts.demands]
        dual = solve_dual(kernel, cuts.points, s, t, starts, C, cuts.alpha, precision, monitor)
        minima = box_minima(
            dual.function,
            boxes,
            signs,
            starts=candidates[-1].least_points if candidates else None,
            cutoffs=targets + 2 * tolerance,
            tolerance=tolerance,
            max_cells=cell_budget(dual.function, boxes, effort),
            squared_norm=dual.norm_squared,
            monitor=monitor,
        )
        latest = _price(demands, replace(cuts, alpha=dual.alpha), dual, minima, C, tolerance)
        lower, upper = max(lower, dual.value), min(upper, latest.cost) if latest.is_proved else upper
        candidates.append(latest)
        rounds.append(_round(latest, demands, lower, upper))

        # With a small C every f is within GAP of the constant, so the goal is also a share of f's gain.
        least_cost = min(flat_cost, *(candidate.cost for candidate in candidates))
        most_gain = flat_cost - (lower if must_gain else rounds[0].lower or 0)
        goal = max(min(0.9 * GAP * least_cost, 0.02 * most_gain), 1e-9 * flat_cost * min(1, 1 / C))
        work_left -= minima.work + dual.work
        if least_cost - lower <= goal or work_left < 0:
            break

        doubt = C * (demands.slacks(minima.floors) - demands.slacks(minima.values)).sum()
        if boxes.dimension <= 2 and doubt > (least_cost - lower) / 3:  # the floors hold the gap open
            effort = max(effort, min(8 * effort, 4 * work_left))
        # An error in f costs C for each box that it touches.
        pressed = max(1, int(np.count_nonzero(np.add.reduceat(dual.alpha, starts[:-1]))))
        tolerance = max(1e-11, min(tolerance, max(0.02 * (least_cost - lower), 0.2 * goal) / (C * pressed)))
        precision = min(precision, tolerance)
        slacks = np.maximum(0, np.maximum.reduceat(dual.shortfalls, starts[:-1])).repeat(per_box)
        needed = targets - slacks - tolerance / 10
        cuts = cuts.renewed(
            dual.alpha, *violated_points(cuts, dual, minima, boxes, signs, needed, tolerance, monitor)
        )

    best = min(candidates, key=lambda candidate: candidate.cost)
    # A constant says that there is no boundary, so it is returned only if the lower bound bears that out.
    if best.cost >= flat_cost * (1 - np.clip(1e-9 * C, 1e-9, 1e-4)):  # rounding grows with C
        is_borne_out = lower >= 0.95 * flat_cost
        best = _Candidate(flat, latest.cuts, 0.0, boxes.centres, flat_cost, True) if is_borne_out else latest
    minima = box_minima(
        best.function,
        boxes,
        signs,
        starts=best.least_points,
        tolerance=min(tolerance / 4, 1e-4),
        max_cells=cell_budget(best.function, boxes, effort / 10 if quick else 5e8),
        squared_norm=best.norm_squared,
        monitor=monitor,
    )
    return _conclude(demands, C, best, minima, lower, upper, rounds)


def _price(
    demands: Demands, cuts: Cuts, dual: Dual, minima: Minima, C: float, tolerance: float
) -> _Candidate:
    """The dual's f with the best b, and J of it. Above the plane, a search that ran out gives its value."""
    is_closed = minima.floors >= np.minimum(minima.values - 2 * tolerance, demands.targets.ravel())
    is_proved = bool(is_closed.all()) or demands.boxes.dimension <= 2
    least = minima.floors if is_proved else np.where(is_closed, minima.floors, minima.values)
    shift = demands.best_shift(least)
    norm_squared = max(0, dual.norm_squared)
    cost = norm_squared / 2 + C * float(demands.slacks(least + demands.signs.ravel() * shift).sum())
    function = replace(dual.function, bias=dual.function.bias + shift)
    return _Candidate(function, cuts, norm_squared, minima.points, cost, is_proved)


def _conclude(
    demands: Demands,
    C: float,
    best: _Candidate,
    minima: Minima,
    lower: float,
    upper: float,
    rounds: list[Round],
) -> Optimum:
    objective = best.norm_squared / 2 + C * float(demands.slacks(minima.floors).sum())
    objective = min(objective, best.cost) if best.is_proved else objective
    gap = max(0.0, objective - lower) / objective if objective > 0 else 0.0  # they cross only by rounding
    last = _round(best, demands, lower, min(upper, objective))
    is_loose = gap > GAP and not best.is_proved
    if gap > GAP:  # the floors may say little, so J is taken at the worst points found
        objective = max(lower, best.norm_squared / 2 + C * float(demands.slacks(minima.values).sum()))
    earlier = rounds[:-1] if rounds[-1].function is best.function else rounds
    used = best.cuts.alpha > 0
    return Optimum(
        function=best.function,
        points=best.cuts.points[used],
        demands=best.cuts.demands[used],
        alpha=best.cuts.alpha[used],
        minima=minima,
        objective=objective,
        status="optimal" if gap <= GAP else "best found",
        gap=None if is_loose else gap,
        rounds=thinned([*earlier, last]),
    )


def _round(candidate: _Candidate, demands: Demands, lower: float, upper: float) -> Round:
    cuts, per_box = candidate.cuts, demands.signs.shape[1]
    used, weights = cuts.alpha > 0, cuts.alpha * (demands.signs.ravel()[cuts.demands] if per_box == 2 else 1)
    owners = cuts.demands[used] // per_box
    return Round(candidate.function, 1.0, cuts.points[used], owners, weights[used], min(lower, upper), upper)
