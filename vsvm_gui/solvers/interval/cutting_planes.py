"""Minimise J(f) = ½‖f‖² + C Σξᵢ, where s·f(x) ≥ t − ξᵢ must hold at every x of box i.

Classification makes one such demand of a box (s = y, t = 1) and regression two. The dual over finitely many
points is a lower bound on the least J. The worst point of each box under its solution f gives J(f), an upper
bound. Those points join the dual, until the bounds meet.
"""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.dual import Dual, solve_dual, svm_tolerance
from vsvm_gui.solvers.interval.minima import Minima, box_minima, cell_budget
from vsvm_gui.solvers.interval.result import Round, Status, thinned
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored

GAP = 1e-3
MAX_ROUNDS, QUICK_ROUNDS = 60, 12
# Points summed over the rounds, past which a search that is not closing ends.
MAX_POINTS_SOLVED = 60_000


@dataclass(frozen=True, eq=False)
class Demands:
    """signs[i, d] · f ≥ targets[i, d] − ξᵢ throughout box i. Flattened, demand d of box i is row i·D + d."""

    boxes: Boxes
    signs: Floats  # (n, D)
    targets: Floats  # (n, D)

    def slacks(self, least: Floats) -> Floats:
        """ξ, given the least value of s·f for each demand."""
        return np.maximum(0, (self.targets - least.reshape(self.targets.shape)).max(axis=1))

    def best_shift(self, least: Floats) -> float:
        """The smallest change of b that minimises Σξ, which is piecewise linear in it."""
        shortfalls = self.targets - least.reshape(self.targets.shape)
        kinks = shortfalls * self.signs
        if kinks.shape[1] == 2:  # demands that cannot both be met pull to the middle
            kinks = np.where(shortfalls.sum(axis=1)[:, None] > 0, kinks.mean(axis=1)[:, None], kinks)
        rising = int((self.signs > 0).sum())
        low, high = np.sort(kinks, axis=None)[rising - 1 : rising + 1]
        return float(min(max(0, low), high))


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
class _Cuts:
    """The points of the dual, in order of demand."""

    points: Floats
    demands: Integers
    alpha: Floats
    idle: Integers  # rounds in a row with α = 0

    def renewed(self, alpha: Floats, points: Floats, demands: Integers) -> "_Cuts":
        """With new points, and without those idle twice. Each demand keeps its newest."""
        zeros = np.zeros(len(demands), dtype=int)
        idle = np.concatenate([np.where(alpha > 0, 0, self.idle + 1), zeros])
        demands = np.concatenate([self.demands, demands])
        order = np.argsort(demands, kind="stable")
        kept = order[(idle[order] < 2) | (np.diff(demands[order], append=-1) != 0)]
        points, alpha = np.vstack([self.points, points]), np.concatenate([alpha, zeros])
        return _Cuts(points[kept], demands[kept], alpha[kept], idle[kept])


@dataclass(frozen=True, eq=False)
class _Candidate:
    function: Expansion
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
    cuts = _Cuts(boxes.centres, np.arange(len(boxes)), np.zeros(len(boxes)), np.zeros(len(boxes), dtype=int))

    bias = demands.best_shift(np.zeros(len(boxes)))
    flat = Expansion(kernel, boxes.lo[:0], np.zeros(0), bias)
    best = constant = _Candidate(flat, 0.0, boxes.centres, C * demands.slacks(signs * bias).sum(), True)
    best_cuts, least_points = cuts, boxes.centres
    lower, upper, goal, solved = 0.0, constant.cost, 0.0, 0
    tolerance = 0.02 * min(1, C, np.ptp(signs * targets) + 1e-9)  # on each value of f
    precision = tolerance if boxes.is_wide.any() else min(tolerance, svm_tolerance(C))  # on the dual
    work = 5e7 if boxes.dimension <= 2 else 5e6
    rounds: list[Round] = []

    for _ in range(QUICK_ROUNDS if quick else MAX_ROUNDS):
        starts = np.searchsorted(cuts.demands, np.arange(n + 1) * per_box)
        s, t = signs[cuts.demands], targets[cuts.demands]
        dual = solve_dual(kernel, cuts.points, s, t, starts, C, cuts.alpha, precision, monitor)
        lower, solved = max(lower, dual.value), solved + len(s)
        minima = box_minima(
            dual.function,
            boxes,
            signs,
            starts=least_points,
            cutoffs=targets + 2 * tolerance,
            tolerance=tolerance,
            max_cells=cell_budget(dual.function, boxes, work),
            squared_norm=dual.norm_squared,
            monitor=monitor,
        )
        least_points = minima.points
        candidate = _price(demands, dual, minima, C, tolerance)
        if candidate.is_proved:
            upper = min(upper, candidate.cost)
        if candidate.cost < best.cost - 1e-9 * constant.cost or best is constant:
            best_cuts = replace(cuts, alpha=dual.alpha)
            best = candidate if candidate.cost < best.cost - 1e-9 * constant.cost else best
        rounds.append(_round(candidate.function, replace(cuts, alpha=dual.alpha), demands, lower, upper))

        # With a small C every f is within GAP of the constant, so the goal is also a share of what f can gain.
        most_gain = constant.cost - (rounds[0].lower or 0)
        goal = max(min(0.9 * GAP * best.cost, 0.02 * most_gain), 1e-9 * constant.cost)
        if best.cost - lower <= goal or solved > MAX_POINTS_SOLVED:
            break
        doubt = C * (demands.slacks(minima.floors) - demands.slacks(minima.values)).sum()
        if boxes.dimension <= 2 and doubt > (best.cost - lower) / 3:  # the floors hold the gap open
            work = min(8 * work, 4e9)
        # An error in f costs C for each box that it touches.
        pressed = max(1, np.count_nonzero(np.add.reduceat(dual.alpha, starts[:-1])))
        tolerance = max(1e-10, min(tolerance, max(0.02 * (best.cost - lower), 0.2 * goal) / (C * pressed)))
        precision = min(precision, tolerance)
        slacks = np.maximum(0, np.maximum.reduceat(dual.shortfalls, starts[:-1])).repeat(per_box)
        needed = targets - slacks - tolerance / 10
        cuts = cuts.renewed(
            dual.alpha, *_violated(cuts, dual, minima, boxes, signs, needed, tolerance, monitor)
        )

    minima = box_minima(
        best.function,
        boxes,
        signs,
        starts=best.least_points,
        tolerance=min(tolerance / 4, 1e-4),
        max_cells=cell_budget(best.function, boxes, work if quick else max(work, 5e8)),
        squared_norm=best.norm_squared,
        monitor=monitor,
    )
    objective = best.norm_squared / 2 + C * float(demands.slacks(minima.floors).sum())
    objective = min(objective, best.cost) if best.is_proved else objective
    lower = min(lower, objective)  # they cross only by rounding
    gap = (objective - lower) / objective if objective > 0 else 0.0
    is_loose = gap > GAP and not best.is_proved and boxes.dimension > 2
    last = _round(best.function, best_cuts, demands, lower, min(upper, objective))
    if is_loose:  # the floors say little, so J is taken at the worst points found
        objective = best.norm_squared / 2 + C * float(demands.slacks(minima.values).sum())
    rounds = rounds[:-1] if rounds[-1].function is best.function else rounds
    used = best_cuts.alpha > 0
    return Optimum(
        best.function,
        best_cuts.points[used],
        best_cuts.demands[used],
        best_cuts.alpha[used],
        minima,
        objective,
        "optimal" if gap <= GAP else "best found",
        None if is_loose else gap,
        thinned([*rounds, last]),
    )


def _price(demands: Demands, dual: Dual, minima: Minima, C: float, tolerance: float) -> _Candidate:
    """The dual's f with the best b, and J of it. A box whose search ran out counts with its value found."""
    is_closed = minima.floors >= np.minimum(minima.values - 2 * tolerance, demands.targets.ravel())
    is_proved = bool(is_closed.all()) or demands.boxes.dimension <= 2
    least = minima.floors if is_proved else np.where(is_closed, minima.floors, minima.values)
    shift = demands.best_shift(least)
    norm_squared = max(0, dual.norm_squared)
    cost = norm_squared / 2 + C * float(demands.slacks(least + demands.signs.ravel() * shift).sum())
    function = replace(dual.function, bias=dual.function.bias + shift)
    return _Candidate(function, norm_squared, minima.points, cost, is_proved)


def _violated(
    cuts: _Cuts,
    dual: Dual,
    minima: Minima,
    boxes: Boxes,
    signs: Floats,
    needed: Floats,
    tolerance: float,
    monitor: Monitor,
) -> tuple[Floats, Integers]:
    """Points at which s·f is below `needed`, and their demands.

    A box that presses on f in several places needs a new point in each, so each is followed downhill.
    """
    active = dual.alpha > 0
    active &= np.bincount(cuts.demands, active)[cuts.demands] > 1
    owners = cuts.demands[active]
    local = box_minima(
        dual.function,
        boxes[owners],
        signs[owners],
        starts=cuts.points[active],
        tolerance=tolerance / 10,
        max_cells=0,
        squared_norm=dual.norm_squared,
        monitor=monitor,
    )
    owners = np.concatenate([np.arange(len(boxes)), owners])
    points, values = np.vstack([minima.points, local.points]), np.concatenate([minima.values, local.values])
    order = np.lexsort((-values, owners))
    # Two descents that end at the same value have found the same point.
    is_new = (np.diff(owners[order], append=-1) != 0) | (np.diff(values[order], append=0) < -tolerance / 100)
    chosen = order[is_new & (values < needed[owners])[order]]
    return points[chosen], owners[chosen]


def _round(function: Expansion, cuts: _Cuts, demands: Demands, lower: float, upper: float) -> Round:
    used, per_box = cuts.alpha > 0, demands.signs.shape[1]
    weights = cuts.alpha * (demands.signs.ravel()[cuts.demands] if per_box == 2 else 1)
    owners = cuts.demands[used] // per_box
    return Round(function, 1.0, cuts.points[used], owners, weights[used], min(lower, upper), upper)
