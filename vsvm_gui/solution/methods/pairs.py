"""An interval SVM on more than two classes: one model for each pair, and a class is out when it loses one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.methods.interval import IntervalSolution, as_it_answers
from vsvm_gui.solution.model import Answers, Columns, Offer, Report, Solution, Status
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.wording import kept_words, own_size_lines, status_words
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.box_function import Function
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.reporter import without_partials

Solve = Callable[[Problem, bool, Monitor], Solution]
_WEAKEST_FIRST: tuple[Status, ...] = ("refused", "waiting", "best corner", "best found", "optimal")


@dataclass(frozen=True, eq=False, kw_only=True)
class PairsSolution(Solution):
    pairs: dict[
        Pair, IntervalSolution
    ]  # by indices into Scene.groups; the first of the two is the positive one

    @property
    def family(self) -> str:
        return "pairs"

    @property
    def functions(self) -> dict[Pair, Function]:
        """Each pair's f, unless it is constant."""
        results = {pair: each.result for pair, each in self.pairs.items()}
        return {pair: result.function for pair, result in results.items() if not result.is_constant}

    def finished(self, monitor: Monitor) -> Solution:
        if not self.is_draft:
            return self
        return _joined(
            self.problem,
            {pair: each.finished(without_partials(monitor)) for pair, each in self.pairs.items()},
        )

    @property
    def lacks_offers(self) -> bool:
        return any(each.lacks_offers for each in self.pairs.values())

    def with_offers(self, monitor: Monitor) -> Solution:
        return _joined(self.problem, {pair: each.with_offers(monitor) for pair, each in self.pairs.items()})

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        shape = len(lo), len(self.problem.scene.groups)
        possible, margins = np.zeros(shape, bool), np.full(shape, np.inf)
        possible[:, np.unique(list(self.pairs))] = True
        for pair, solution in self.pairs.items():
            found = solution.answers(lo, hi, monitor)
            assert found.least_margins is not None
            possible[:, pair] &= found.possible
            margins[:, pair] = np.minimum(margins[:, pair], found.least_margins)
        return Answers(possible, self.choices(lo, hi), np.where(np.isinf(margins), 0, margins))

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        wins = np.zeros((len(lo), len(self.problem.scene.groups)), int)
        for pair, solution in self.pairs.items():
            wins[np.arange(len(lo)), np.array(pair)[solution.choices(lo, hi)]] += 1
        return wins.argmax(axis=1)

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        query, groups = self.query(x, y, rest), self.problem.scene.groups
        left = [groups[index].name for index in np.flatnonzero(self.answers(query, query).possible[0])]
        if len(left) == 1:
            return f"{left[0]} wins all its pairs"
        return f"Undecided: {' or '.join(left) or 'each class loses a pair'}"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        """Beside its vote, each sample has its figures from the pair in which its margin is least."""
        problem, groups = self.problem, self.problem.scene.groups
        lo, hi = problem.sample_lo, problem.sample_hi
        if not problem.scene.model.sees_sizes:
            lo = hi = (lo + hi) / 2
        by_pair = {pair: solution.columns(monitor) for pair, solution in self.pairs.items()}
        hardest = [
            min(
                (own for pair, own in by_pair.items() if group in pair),
                key=lambda own: own["margin"][row] or 0,
                default={},
            )
            for row, group in enumerate(problem.samples.groups)
        ]
        names = next(iter(by_pair.values()))
        columns = {
            name: [own[name][row] if own else None for row, own in enumerate(hardest)] for name in names
        }
        votes = self.answers(lo, hi, monitor).answer
        return columns | {"vote": [groups[vote].name if vote >= 0 else None for vote in votes]}


def takes_pairs(problem: Problem) -> bool:
    return problem.scene.model.family == "interval" and len(problem.scene.groups) > 2


def solve_by_pairs(problem: Problem, solve: Solve, draft: bool, monitor: Monitor) -> Solution:
    present = np.unique(problem.arrays.groups).tolist()
    pairs = {
        pair: solve(_of_pair(problem, pair), draft, without_partials(monitor))
        for pair in combinations(present, 2)
    }
    if unsolved := [each.report for each in pairs.values() if not each.has_model]:
        report = min(unsolved, key=lambda report: report.status != "refused")
        return Solution(
            problem,
            replace(
                report, notice=f"{report.notice} That is for one of {counted(len(pairs), 'pair')} of classes."
            ),
        )
    return _joined(problem, pairs)


def _of_pair(problem: Problem, pair: Pair) -> Problem:
    """The other classes are there as test samples, so that every sample keeps its number."""
    scene, own = problem.scene, np.isin(problem.samples.groups, pair)
    classes = tuple(scene.groups[index].name for index in pair)
    samples = tuple(
        sample if is_own else msgspec.structs.replace(sample, label=classes[0], role="test")
        for sample, is_own in zip(scene.samples, own.tolist(), strict=True)
    )
    two = msgspec.structs.replace(
        scene, classes=classes, samples=samples, model=scene.model.changed(positive=None)
    )
    groups = (problem.samples.groups == pair[1]).astype(np.intp)
    arrays = replace(problem.samples, groups=groups, is_test=problem.samples.is_test | ~own)
    weights = None if problem.class_weights is None else problem.class_weights[list(pair)]
    return replace(problem, scene=two, samples=arrays, given_weights=weights)


def _joined(problem: Problem, pairs: dict[Pair, Solution]) -> PairsSolution:
    solved = {pair: each for pair, each in pairs.items() if isinstance(each, IntervalSolution)}
    groups, reports = problem.scene.groups, [solution.report for solution in pairs.values()]
    names = [" and ".join(groups[index].name for index in pair) for pair in pairs]
    figures = _joined_figures([report.figures for report in reports])
    figures["pairs"] = [
        {"classes": [groups[index].name for index in pair], "status": report.status, **report.figures}
        for pair, report in zip(pairs, reports, strict=True)
    ]
    kept = kept_words(problem, len(figures["wrong_boxes"]), "on their side")
    details = [f"One model for each of {counted(len(pairs), 'pair')} of classes"]
    details += own_size_lines(problem, figures)
    if problem.is_box.any():
        details.append(
            f"Worst-case hinge {round(figures['worst_case_hinge'], 6):.3g}, the mean over the pairs"
        )
    statuses: list[Status] = [report.status for report in reports if report.status != "constant"]
    status: Status = min(statuses, key=_WEAKEST_FIRST.index) if statuses else "constant"
    proofs = {report.details[0] for report in reports}
    details.insert(0, proofs.pop() if len(proofs) == 1 else status_words(status, figures["gap"]))
    constant = [name for name, report in zip(names, reports, strict=True) if report.status == "constant"]
    notice = (
        f"No boundary between {'; '.join(constant[:3])}: the solution is constant there." if constant else ""
    )
    headline = kept if statuses else reports[0].headline
    if constant and statuses:
        headline, details = f"Constant for {len(constant)} of {len(pairs)} pairs", [kept, *details]
    report = Report(
        status, headline, tuple(details), figures, notice, _smallest(o for r in reports for o in r.offers)
    )
    return as_it_answers(
        PairsSolution(problem, report, any(each.is_draft for each in pairs.values()), pairs=solved)
    )


def _joined_figures(parts: list[Any]) -> dict[str, Any]:
    """Those that mean something for all pairs together. The rest are under `pairs`."""
    rules: dict[str, Callable[[list[Any]], Any]] = {
        "objective": sum,
        "gap": lambda gaps: None if None in gaps else max(gaps),
        "is_constant": all,
        "is_indefinite": any,
        "worst_case_hinge": lambda hinges: float(np.mean(hinges)),
        **dict.fromkeys(("wrong_boxes", "wrong_at_own_size"), lambda lists: sorted(set().union(*lists))),
        **dict.fromkeys(
            ("worst_points", "worst_boxes", "worst_weights"), lambda lists: [x for own in lists for x in own]
        ),
    }
    return {
        name: rule([part[name] for part in parts])
        for name, rule in rules.items()
        if all(name in part for part in parts)
    }


def _smallest(offers: Iterable[Offer]) -> tuple[Offer, ...]:
    """The box size that suits the hardest pair."""
    return tuple(sorted(offers, key=lambda offer: offer.changes.get("box_scale", np.inf))[:1])
