"""Minimise J(f) = ½‖f‖² + Σ Cᵢξᵢ, where each constraint must hold at every point of its box.

1. Solve the dual on finitely many points, the cuts. Its value is a lower bound on the least J.
2. Find the worst point of each box under the dual's f. That gives J(f), an upper bound.
3. Add the points that f violates to the cuts, and repeat until the bounds meet.
"""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.minimax.candidate import Candidate
from vsvm_gui.solvers.interval.minimax.constraints import Constraints
from vsvm_gui.solvers.interval.minimax.cuts import Cuts, matched_cuts, opposite_overlaps
from vsvm_gui.solvers.interval.result import Round, thinned
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import Reporter
from vsvm_gui.solvers.svm.bounds import GAP, proved_gap
from vsvm_gui.solvers.svm.dual import Dual, solve_dual
from vsvm_gui.solvers.svm.kernel_sums import norm_squared_of
from vsvm_gui.solvers.svm.solve import svm_tolerance


@dataclass(frozen=True)
class Effort:
    """Limits in counts and not in seconds, so that results repeat. Work is in the units of `Minima.work`."""

    rounds: int
    total_work: float
    proof_work: float  # for one search of all the boxes


SEARCH_WORK = 1e6  # enough to find the worst points; more is spent only on proving that they are
PROOF_STEP = 12  # by which the work grows while only the proof is missing
QUICK, FULL = Effort(12, 3e7, SEARCH_WORK * PROOF_STEP), Effort(200, 1e10, SEARCH_WORK * PROOF_STEP**3)
# With a small C every f costs nearly what a constant does. So the gap must also be this share of f's gain.
SHARE_OF_GAIN = 0.02
# A constant says that there is no boundary, so it is the answer only if J is proved to be this near its cost.
CONSTANT_GAP = 0.05
FIRST_TOLERANCE, LAST_TOLERANCE = 0.02, 1e-3  # on the values of f, for a margin of 1
# The errors in the boxes' minima may take up this share of the open gap, or this share of the goal.
SHARE_OF_GAP, SHARE_OF_GOAL = 0.05, 0.4
ROUNDING = 1e-9  # as a share of a cost


@dataclass(frozen=True, eq=False)
class WorstCase:
    best: Candidate
    gap: float | None
    rounds: tuple[Round, ...]  # the last one shows `best`

    @property
    def objective(self) -> float:
        """J(f): its upper bound if that is tight, and else J at the worst points found."""
        is_tight = self.gap is not None and self.gap <= GAP
        return self.best.proved_cost if is_tight else self.best.found_cost


def minimise_worst_case(
    constraints: Constraints,
    kernel: Kernel,
    effort: Effort = FULL,
    monitor: Monitor = unmonitored,
    gap: float = GAP,
) -> WorstCase:
    """During a long search the monitor is shown the best so far."""
    search, reporter = _Search(constraints, kernel, effort, gap), Reporter(monitor)
    for _ in range(effort.rounds):
        dual = search.raise_lower_bound(reporter.tick)
        search.lower_upper_bound(dual, reporter.tick)
        if search.is_over:
            break
        reporter.advance(better=search.so_far)
        search.add_cuts(dual, reporter.tick)
    return search.conclusion(reporter.tick)


class _Search:
    def __init__(self, constraints: Constraints, kernel: Kernel, effort: Effort, gap: float) -> None:
        self.constraints, self.kernel, self.effort, self.gap = constraints, kernel, effort, gap
        self.cuts = Cuts.one_each(constraints.regions.centres, np.zeros(len(constraints.signs)))
        self.best = self.latest = self.constant = Candidate.constant(constraints, kernel, self.cuts)
        self.constant_cost = self.constant.found_cost
        self.lower, self.upper = 0.0, self.constant_cost
        self.rounds: list[Round] = []
        self.work_left, self.search_work = effort.total_work, SEARCH_WORK

        self.must_gain = False
        if constraints.per_box == 1:
            overlaps = opposite_overlaps(constraints.boxes, constraints.signs)
            # The Gaussian kernel can part any boxes that do not meet, so then some f beats every constant.
            self.must_gain = kernel.name == "rbf" and not overlaps.any()
            if overlaps.any(axis=0).all() or overlaps.any(axis=1).all():
                matched = matched_cuts(constraints, overlaps)
                if matched.alpha.sum() >= self.constant_cost * (1 - ROUNDING):
                    self.cuts = matched
        # The scale of f: the margin, or the spread of the responses; or C, if that keeps f smaller.
        C, spread = constraints.budgets.max(), np.ptp(constraints.signs * constraints.targets)
        self.tolerance = FIRST_TOLERANCE * float(min(1, C, spread + ROUNDING))
        if not constraints.boxes.is_wide.any():  # one round will do
            self.tolerance = min(self.tolerance, svm_tolerance(C))

    @property
    def goal(self) -> float:
        """How near the bounds must come."""
        at_centres = self.rounds[0].lower if self.rounds else self.lower
        gain = self.constant_cost - (self.lower if self.must_gain else at_centres or 0)
        near = min(0.9 * self.gap * self.best.found_cost, SHARE_OF_GAIN * gain)  # 0.9: room for rounding
        return max(near, ROUNDING * self.constant_cost / max(1, self.constraints.budgets.max()))

    @property
    def lacks_only_proof(self) -> bool:
        found, proved, goal = self.best.found_cost - self.lower, self.best.proved_cost - self.lower, self.goal
        return found <= (1 - SHARE_OF_GOAL) * goal and proved > goal

    @property
    def is_over(self) -> bool:
        return self.best.proved_cost - self.lower <= self.goal or self.lacks_only_proof or self.work_left < 0

    def raise_lower_bound(self, monitor: Monitor) -> Dual:
        problem = self.cuts.dual_problem(self.constraints, self.kernel)
        dual = solve_dual(problem, self.cuts.alpha, self.tolerance, monitor)
        self.cuts, self.lower = replace(self.cuts, alpha=dual.alpha), max(self.lower, dual.value)
        self.work_left -= dual.work
        return dual

    def lower_upper_bound(self, dual: Dual, monitor: Monitor) -> None:
        latest = Candidate.unsearched(self.constraints, self.cuts, dual, self.latest.minima.points)
        # Beside a costly dual, a closer search is cheap, and gives bounds worth showing.
        self.latest = self._searched(latest, max(self.search_work, dual.work / 10), monitor)
        if self.latest.found_cost < self.best.found_cost - ROUNDING * self.constant_cost:
            self.best = self.latest

        # An error in f costs Cᵢ for each box that presses on f.
        pressing = np.unique(self.constraints.owners[self.cuts.constraint[dual.alpha > 0]])
        price = max(self.constraints.budgets[pressing].sum(), self.constraints.budgets.max())
        allowed = max(SHARE_OF_GAP * (self.best.found_cost - self.lower), SHARE_OF_GOAL * self.goal)
        self.tolerance = max(ROUNDING / 100, min(self.tolerance, allowed / price))

        self._prove(monitor)
        self.rounds.append(self.latest.as_round(self.lower, self.upper))

    def _prove(self, monitor: Monitor) -> None:
        """Search the boxes harder while that alone may close the gap. It may find worse points instead."""
        work, has_hope = self.search_work, True
        while self.lacks_only_proof and has_hope and work < self.effort.proof_work:
            old, work = self.best, PROOF_STEP * work
            new = self._searched(old, work, monitor)
            self.best = new if new.found_cost < self.constant_cost else self.constant
            self.latest = new if old is self.latest else self.latest
            if new.found_cost - old.found_cost > SHARE_OF_GOAL * self.goal:  # f is flat, and will stay so
                self.search_work = SEARCH_WORK * PROOF_STEP
            # The last step takes seconds, so the one before must have removed most of the doubt.
            doubt, before = new.proved_cost - new.found_cost, old.proved_cost - old.found_cost
            has_hope = work * PROOF_STEP < self.effort.proof_work or doubt < before / 2

    def add_cuts(self, dual: Dual, monitor: Monitor) -> None:
        constraints, cuts = self.constraints, self.cuts
        slacks = np.zeros(len(constraints.boxes))
        np.maximum.at(slacks, constraints.owners[cuts.constraint], dual.shortfalls)
        enough = constraints.targets - slacks[constraints.owners] - self.tolerance / 2
        points, values, constraint = self._low_points(dual, monitor)
        order = np.lexsort((-values, constraint))
        # Two descents that end at the same value have found the same point.
        is_last = np.diff(constraint[order], append=-1) != 0
        is_new = is_last | (np.diff(values[order], append=0) < -self.tolerance / 100)
        chosen = order[is_new & (values < enough[constraint])[order]]
        self.cuts = cuts.renewed(points[chosen], constraint[chosen])

    def so_far(self) -> WorstCase:
        best = self._answer()
        return self._with_rounds(best, proved_gap(self.lower, best.proved_cost))

    def conclusion(self, monitor: Monitor) -> WorstCase:
        """Both bounds are taken afresh from f and α, so that no claim rests on the solvers' running sums."""
        best, cuts = self._answer(), self.latest.cuts
        norm_squared = norm_squared_of(self.latest.function, monitor)
        self.lower = float(cuts.alpha @ self.constraints.targets[cuts.constraint]) - norm_squared / 2
        if best is self.constant:
            best = replace(best, cuts=cuts)
        else:
            best = replace(best, norm_squared=max(0.0, norm_squared_of(best.function, monitor)))
            # The margins of the boxes that cost nothing are reported too.
            everywhere = np.full(len(self.constraints.signs), np.inf)
            best = best.searched(min(self.tolerance, LAST_TOLERANCE), everywhere, SEARCH_WORK, monitor)
        return self._with_rounds(best, proved_gap(self.lower, best.proved_cost))

    def _answer(self) -> Candidate:
        if self.best is self.constant and self.lower < (1 - CONSTANT_GAP) * self.constant_cost:
            return self.latest
        return self.best

    def _with_rounds(self, best: Candidate, gap: float | None) -> WorstCase:
        last = best.as_round(self.lower, min(self.upper, best.proved_cost))
        earlier = self.rounds[:-1] if best.cuts is self.latest.cuts else self.rounds
        return WorstCase(best, gap, thinned([*earlier, last]))

    def _searched(self, candidate: Candidate, work: float, monitor: Monitor) -> Candidate:
        # A box in which f is well above its target costs nothing, whatever its minimum.
        cutoffs = self.constraints.targets + 2 * self.tolerance
        candidate = candidate.searched(self.tolerance, cutoffs, work, monitor).with_best_bias()
        self.work_left -= candidate.minima.work
        self.upper = min(self.upper, candidate.proved_cost)
        return candidate

    def _low_points(self, dual: Dual, monitor: Monitor) -> tuple[Floats, Floats, Integers]:
        """Points, s·f there, and their constraints: each box's worst, and its other local minima.

        A box that presses on f in several places needs a new cut in each, so each is followed downhill.
        """
        cuts, shift = self.cuts, dual.function.bias - self.latest.function.bias
        worst = self.latest.minima.raised(self.constraints.signs * shift)
        active = dual.alpha > 0
        active &= np.bincount(cuts.constraint, active)[cuts.constraint] > 1
        constraint = cuts.constraint[active]
        local = box_minima(
            dual.function,
            self.constraints.regions[constraint],
            self.constraints.signs[constraint],
            starts=cuts.points[active],
            tolerance=self.tolerance / 10,
            max_cells=0,
            squared_norm=dual.norm_squared,
            monitor=monitor,
        )
        self.work_left -= local.work
        return (
            np.vstack([worst.points, local.points]),
            np.concatenate([worst.values, local.values]),
            np.concatenate([np.arange(len(worst.values)), constraint]),
        )
