"""Solving a scene as a tolerant version space."""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.solution.leanings import Leanings, class_costs, leanings_of_costs
from vsvm_gui.solution.methods.version_space import (
    VersionSpaceSolution,
    VersionSpaceTraining,
    answered_report,
    trainer_of,
)
from vsvm_gui.solution.model import Offer, Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.version_space.scores import flip_costs
from vsvm_gui.solvers.version_space.tolerant.lower_bound import repays_bounds
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces, fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.space import Rival


@dataclass(frozen=True, eq=False, kw_only=True)
class TolerantSolution(VersionSpaceSolution):
    spaces: TolerantSpaces

    def finished(self, monitor: Monitor) -> Solution:
        return _described(self.problem, self.training, self.spaces, False, monitor) if self.is_draft else self

    def tolerance_against(self, pair: Pair, rival: Rival) -> str:
        """In words, that of the class which the rival would give."""
        claimed = pair[int(rival.label > 0)]
        tolerance, name = self.spaces.tolerances[claimed], self.class_name(claimed)
        if np.isinf(tolerance):
            return f"the tolerance of {name}, which is never ruled out"
        is_shared = len(set(self.spaces.tolerances)) == 1
        return f"the tolerance of {tolerance:g}" + f" for {name}" * (not is_shared)

    def leanings(
        self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored, *, draft: bool = False
    ) -> Leanings:
        spaces, groups, centres = self.spaces, self.training.groups, (lo + hi) / 2
        is_box, costs = (hi > lo).any(axis=1), np.full((len(lo), len(self.problem.scene.groups)), np.inf)
        signed = {
            (groups[j], groups[i]): flip_costs(space, centres[~is_box], monitor, draft=draft)
            for (i, j), space in spaces.pairs.items()
        }
        costs[~is_box] = class_costs(signed, costs.shape[1])
        if is_box.any():
            radius = (hi - lo)[is_box] / 2
            costs[np.ix_(is_box, groups)] = spaces.class_costs(centres[is_box], monitor, radius=radius)
        limits = np.zeros(costs.shape[1])
        limits[groups] = spaces.tolerances
        name = "Flip cost" + " at least" * any(repays_bounds(space.base) for space in spaces.pairs.values())
        title = f"{name}, as a tolerance"
        found = leanings_of_costs(name, title, costs / spaces.C, limits, self.choices(lo, hi))
        return replace(found, is_squared=True)


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    training = VersionSpaceTraining.of(problem)
    return _described(problem, training, fit(problem, training, monitor), draft, monitor)


def fit(problem: Problem, training: VersionSpaceTraining, monitor: Monitor) -> TolerantSpaces:
    model = problem.scene.model
    spaces = fit_tolerant_spaces(
        training.X,
        training.classes,
        training.kernel,
        model.value("C"),
        radius=training.radius,
        class_weights=training.class_weights,
        guard_far=model.value("guard_far"),
        trainer=trainer_of(problem),
        monitor=monitor,
    )
    return spaces.with_tolerance(class_tolerances(problem, training))


def class_tolerances(problem: Problem, training: VersionSpaceTraining) -> Floats:
    """Of the solvers' classes."""
    by_name = problem.scene.class_tolerances
    return np.array([by_name[name] for name in training.names(problem)])


def _described(
    problem: Problem, training: VersionSpaceTraining, spaces: TolerantSpaces, draft: bool, monitor: Monitor
) -> TolerantSolution:
    report = answered_report(problem, training, spaces, draft, monitor)
    details = report.details
    if len(spaces.misfits):
        svm = "worst-case" if spaces.samples.is_box.any() else "plain"
        details += (f"Tolerates {problem.counted(len(spaces.misfits))} that the {svm} SVM gets wrong",)
    figures = {**report.figures, "tolerance": problem.scene.model.value("tolerance")}
    report = replace(report, status="tolerant", details=details, figures=figures)
    if spaces.is_constant:
        scale = problem.scene.model.box_scale / 2
        offer = Offer(f"Shrink the boxes to {100 * scale:.3g}%", {"box_scale": scale})
        notice = "Boxes of opposite classes overlap so much that no boundary beats a constant."
        report = replace(report, notice=notice, offers=(offer,))
    return TolerantSolution(problem, report, draft, training=training, spaces=spaces)
