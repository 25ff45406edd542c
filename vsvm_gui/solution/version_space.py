"""Solving a scene as a version space SVM."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Columns, Offer, Problem, Report, Solution, as_column, counted, percent
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.least_c import least_consistent_c
from vsvm_gui.solvers.version_space.model import VersionSpaces, fit_version_spaces

# Shares are counted at the centres of this many cells a side, over the axes' ranges.
SHARE_CELLS = 100
_DRAFT_SHARE_CELLS = 16


@dataclass(frozen=True, eq=False)
class Training:
    """A scene as the version space solvers take it."""

    X: Floats
    radius: Floats | None
    classes: Integers
    groups: Integers  # each solver class's index into Scene.groups
    kernel: Kernel

    @classmethod
    def of(cls, problem: Problem) -> "Training":
        # The solvers' last class is their positive one, and the scene's first is.
        reversed_groups, classes = np.unique(-problem.arrays.groups, return_inverse=True)
        lo, hi = problem.lo, problem.hi
        radius = (hi - lo) / 2 if (hi > lo).any() else None
        return cls((lo + hi) / 2, radius, classes, -reversed_groups, kernel_of(problem.scene.model))


@dataclass(frozen=True, eq=False, kw_only=True)
class VersionSpaceSolution(Solution):
    training: Training
    spaces: VersionSpaces

    def finished(self, monitor: Monitor) -> Solution:
        return _described(self.problem, self.training, self.spaces, False, monitor) if self.is_draft else self

    def class_name(self, solver_class: int) -> str:
        return self.problem.scene.groups[self.training.groups[solver_class]].name

    def readout(self, x: float, y: float) -> str:
        possible = np.flatnonzero(self.spaces.predict_set(self.problem.frame.to_unit([[x, y]]))[0])
        if len(possible) == 1:
            return f"Answers {self.class_name(possible[0])}"
        if 1 < len(possible) < len(self.training.groups):
            return "No answer: " + " or ".join(self.class_name(index) for index in possible[::-1])
        return "No answer"

    def columns(self) -> Columns:
        X, classes = self.training.X, self.training.classes
        margins = np.full(len(X), np.inf)
        for (negative, positive), space in self.spaces.pairs.items():
            signs = (classes == positive).astype(float) - (classes == negative)
            margins = np.where(signs != 0, np.minimum(margins, signs * space.function(X)), margins)
        votes = [self.class_name(answer) if answer >= 0 else None for answer in self.spaces.answer(X)]
        return {"vote": votes, "margin": as_column(margins)}


def solve_version_space(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    training, model = Training.of(problem), problem.scene.model
    spaces = fit_version_spaces(
        training.X,
        training.classes,
        training.kernel,
        model.value("C"),
        radius=training.radius,
        misfits=model.misfits,
        monitor=monitor,
    )
    return _described(problem, training, spaces, draft, monitor)


def _described(
    problem: Problem, training: Training, spaces: VersionSpaces, draft: bool, monitor: Monitor
) -> VersionSpaceSolution:
    names = [problem.scene.groups[group].name for group in training.groups]
    all_empty = all(space.is_empty for space in spaces.pairs.values())
    shares = np.zeros(len(names)) if all_empty else _answered_shares(spaces, len(names), draft, monitor)
    figures: dict[str, Any] = {
        "answered": float(shares.sum()),
        "answered_by_class": dict(zip(names[::-1], shares[::-1].tolist(), strict=True)),
        "support_vectors": len(spaces.support_points),
        "misfits": spaces.misfits.tolist(),
        "set_aside": spaces.set_aside.tolist(),
        "cut_boxes": spaces.cut_boxes.tolist(),
    }
    about = "about " if draft and 0.005 <= shares.sum() < 0.995 else ""
    headline = f"Answers {about}{percent(shares.sum())} of the plane"
    details = []
    if not all_empty:
        details.append(
            ", ".join(f"{name}: {percent(share)}" for name, share in figures["answered_by_class"].items())
        )
    details.append(counted(len(spaces.support_points), "support vector"))
    if len(spaces.set_aside):
        details.append(f"{problem.counted(len(spaces.set_aside))} set aside as misfit (crossed out)")
    if len(spaces.cut_boxes) and not spaces.is_empty:
        details.append(f"The boundary still cuts {counted(len(spaces.cut_boxes), 'box')} (dashed)")
    if not spaces.is_empty:
        report = Report("consistent", headline, tuple(details), figures)
    else:
        least_c = None if draft else _least_c(problem, training, monitor)
        figures["least_consistent_C"] = least_c
        notice, offers = _way_out(problem, spaces, names, least_c, draft)
        headline = "Empty version space" if all_empty else headline
        report = Report("empty", headline, tuple(details), figures, notice, offers)
    return VersionSpaceSolution(problem, report, draft, training=training, spaces=spaces)


def _answered_shares(spaces: VersionSpaces, class_count: int, draft: bool, monitor: Monitor) -> Floats:
    cells = _DRAFT_SHARE_CELLS if draft else SHARE_CELLS
    centres = (np.arange(cells) + 0.5) * 2 / cells - 1
    if draft:
        answers = spaces.answer(grid_points(centres, centres), monitor)
    else:
        answers = spaces.answer_map(centres, centres, monitor).answers
    return np.bincount(answers.ravel() + 1, minlength=class_count + 1)[1:] / answers.size


def _least_c(problem: Problem, training: Training, monitor: Monitor) -> float | None:
    return least_consistent_c(
        training.X,
        training.classes,
        training.kernel,
        radius=training.radius,
        start=PARAMETERS["C"].low,
        monitor=monitor,
    )


def _way_out(
    problem: Problem, spaces: VersionSpaces, names: list[str], least_c: float | None, draft: bool
) -> tuple[str, tuple[Offer, ...]]:
    model, count = problem.scene.model, len(spaces.misfits)
    pairs = [f"{names[j]} and {names[i]}" for (i, j), space in spaces.pairs.items() if space.is_empty]
    between = f" between {pairs[0]}" if len(pairs) == 1 else f" for {len(pairs)} pairs of classes"
    notice = f"No consistent hypothesis{between if len(names) > 2 else ''}: "
    offers = []
    if least_c is not None:
        verb = "Raise" if least_c > model.value("C") else "Lower"
        offers.append(Offer(f"{verb} C to {least_c:g}", {"C": least_c}))
    if model.misfits == "keep":
        notice += f"{counted(count, 'ringed ' + problem.noun)} {'is' if count == 1 else 'are'} misfit."
        offers.append(Offer("Set it aside" if count == 1 else "Set them aside", {"misfits": "set-aside"}))
    else:
        notice += "setting the misfits aside would use up a whole class."
    if least_c is None and not draft:
        notice += " No C up to 10,000 fits them"
        notice += ": move them, or try a more flexible kernel." if not offers else "."
    return notice, tuple(offers)
