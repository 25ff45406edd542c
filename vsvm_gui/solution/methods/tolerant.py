"""Solving a scene as a tolerant version space."""

from dataclasses import dataclass, replace

from vsvm_gui.solution.methods.version_space import (
    VersionSpaceSolution,
    VersionSpaceTraining,
    answered_report,
)
from vsvm_gui.solution.model import Offer, Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces, fit_tolerant_spaces


@dataclass(frozen=True, eq=False, kw_only=True)
class TolerantSolution(VersionSpaceSolution):
    spaces: TolerantSpaces

    def finished(self, monitor: Monitor) -> Solution:
        return _described(self.problem, self.training, self.spaces, False, monitor) if self.is_draft else self


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    training = VersionSpaceTraining.of(problem)
    return _described(problem, training, fit(problem, training, monitor), draft, monitor)


def fit(problem: Problem, training: VersionSpaceTraining, monitor: Monitor) -> TolerantSpaces:
    model = problem.scene.model
    return fit_tolerant_spaces(
        training.X,
        training.classes,
        training.kernel,
        model.value("C"),
        model.value("tolerance"),
        radius=training.radius,
        guard_far=model.value("guard_far"),
        monitor=monitor,
    )


def _described(
    problem: Problem, training: VersionSpaceTraining, spaces: TolerantSpaces, draft: bool, monitor: Monitor
) -> TolerantSolution:
    report = answered_report(problem, training, spaces, draft, monitor)
    details = report.details
    if len(spaces.misfits):
        svm = "worst-case" if spaces.samples.is_box.any() else "plain"
        details += (f"Tolerates {problem.counted(len(spaces.misfits))} that the {svm} SVM gets wrong",)
    figures = {**report.figures, "tolerance": spaces.tolerance}
    report = replace(report, status="tolerant", details=details, figures=figures)
    if spaces.is_constant:
        scale = problem.scene.model.box_scale / 2
        offer = Offer(f"Shrink the boxes to {100 * scale:.3g}%", {"box_scale": scale})
        notice = "Boxes of opposite classes overlap so much that no boundary beats a constant."
        report = replace(report, notice=notice, offers=(offer,))
    return TolerantSolution(problem, report, draft, training=training, spaces=spaces)
