"""Solving a scene as a version space SVM."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.scene.geometry import frame_of
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.solution.counting import counted, named_shares, percent
from vsvm_gui.solution.functions import Function, Sides
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.leanings import Leanings, class_costs, leanings_of_costs, unanswered_leanings
from vsvm_gui.solution.model import Answers, Columns, Offer, Report, Solution, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.box_queries import least_values
from vsvm_gui.solvers.version_space.dragging import train_in_drag
from vsvm_gui.solvers.version_space.least_c import least_consistent_c
from vsvm_gui.solvers.version_space.members import Members
from vsvm_gui.solvers.version_space.model import Trainer, VersionSpaces, fit_version_spaces
from vsvm_gui.solvers.version_space.scores import CONSISTENT_SLACK, challengers_slacks
from vsvm_gui.solvers.version_space.tolerant.lower_bound import repays_bounds
from vsvm_gui.solvers.version_space.worst_case import train_on_boxes

# Shares are counted at the centres of this many cells a side, over the axes' ranges.
SHARE_CELLS = 100
_DRAFT_SHARE_CELLS = 16


@dataclass(frozen=True, eq=False)
class VersionSpaceTraining:
    """A scene as the version space solvers take it."""

    X: Floats
    radius: Floats | None
    classes: Integers
    groups: Integers  # each solver class's index into Scene.groups
    kernel: Kernel
    class_weights: Floats | None

    @classmethod
    def of(cls, problem: Problem) -> "VersionSpaceTraining":
        # The solvers' last class is their positive one, and the scene's first is.
        reversed_groups, classes = np.unique(-problem.arrays.groups, return_inverse=True)
        lo, hi = problem.lo, problem.hi
        radius = (hi - lo) / 2 if (hi > lo).any() else None
        weights = None if problem.class_weights is None else problem.class_weights[-reversed_groups]
        return cls((lo + hi) / 2, radius, classes, -reversed_groups, kernel_of(problem.scene.model), weights)

    def names(self, problem: Problem) -> list[str]:
        """Of the solvers' classes."""
        return [problem.scene.groups[group].name for group in self.groups]


@dataclass(frozen=True, eq=False, kw_only=True)
class VersionSpaceSolution(Solution):
    training: VersionSpaceTraining
    spaces: VersionSpaces
    # Those found so far, by their number and slice. Threads that race here find the same ones.
    members: dict[tuple[float, ...], Members] = field(default_factory=dict, init=False)

    def finished(self, monitor: Monitor) -> Solution:
        return _described(self.problem, self.training, self.spaces, False, monitor) if self.is_draft else self

    @property
    def functions(self) -> dict[Sides, Function]:
        groups = self.training.groups.tolist()
        return {(groups[j], groups[i]): space.function for (i, j), space in self.spaces.pairs.items()}

    def class_name(self, solver_class: int) -> str:
        return self.problem.scene.groups[self.training.groups[solver_class]].name

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        groups, centres = self.training.groups, (lo + hi) / 2
        possible = np.zeros((len(lo), len(self.problem.scene.groups)), bool)
        possible[:, groups] = self.spaces.predict_set(centres, monitor, radius=(hi - lo) / 2)
        return Answers(possible, self.choices(lo, hi))

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        return self.training.groups[self.spaces.predict((lo + hi) / 2)]

    def leanings(
        self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored, *, draft: bool = False
    ) -> Leanings:
        groups, centres, count = self.training.groups, (lo + hi) / 2, len(self.problem.scene.groups)
        pairs = {(groups[j], groups[i]): space for (i, j), space in self.spaces.pairs.items()}
        if all(space.is_empty for space in pairs.values()):
            return unanswered_leanings(self.functions, centres, self.choices(lo, hi), count)
        costs = class_costs(
            {key: challengers_slacks(space, centres, monitor) for key, space in pairs.items()}, count
        )
        name = "Challenger's slack" + " at least" * any(repays_bounds(space.base) for space in pairs.values())
        title = f"{name}; answered from 1 on"
        found = leanings_of_costs(name, title, costs, np.full(count, CONSISTENT_SLACK), self.choices(lo, hi))
        if (is_box := np.asarray((hi > lo).any(axis=1))).any():
            is_box[is_box] = self.answers(lo[is_box], hi[is_box], monitor).answer < 0
        return found.withholding(is_box)

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        possible = np.flatnonzero(self.spaces.predict_set(self.query(x, y, rest))[0])
        if len(possible) == 1:
            return f"Answers {self.class_name(possible[0])}"
        if 1 < len(possible) < len(self.training.groups):
            return "No answer: " + " or ".join(self.class_name(index) for index in possible[::-1])
        return "No answer"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        problem, groups = self.problem, self.training.groups
        boxes, own = Boxes(problem.sample_lo, problem.sample_hi), problem.samples.groups
        margins = np.full(len(boxes), np.nan)
        for (negative, positive), space in self.spaces.pairs.items():
            rows = np.flatnonzero((own == groups[positive]) | (own == groups[negative]))
            signs = np.where(own[rows] == groups[positive], 1.0, -1.0)
            margins[rows] = np.fmin(margins[rows], least_values(space.function, boxes[rows], signs, monitor))
        answers = self.spaces.answer(boxes.centres, monitor, radius=boxes.radii)
        votes = [self.class_name(answer) if answer >= 0 else None for answer in answers]
        return {"vote": votes, "margin": as_column(margins)}


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    training, model = VersionSpaceTraining.of(problem), problem.scene.model
    spaces = fit_version_spaces(
        training.X,
        training.classes,
        training.kernel,
        model.value("C"),
        radius=training.radius,
        class_weights=training.class_weights,
        misfits=model.value("misfits"),
        trainer=trainer_of(problem),
        monitor=monitor,
    )
    return _described(problem, training, spaces, draft, monitor)


def trainer_of(problem: Problem) -> Trainer:
    return partial(train_in_drag, problem.starts) if problem.starts else train_on_boxes


def _described(
    problem: Problem, training: VersionSpaceTraining, spaces: VersionSpaces, draft: bool, monitor: Monitor
) -> VersionSpaceSolution:
    report = answered_report(problem, training, spaces, draft, monitor)
    if spaces.is_empty:
        least_c = None if draft or problem.is_brief else _least_c(problem, training, monitor)
        notice, offers = _way_out(problem, spaces, training.names(problem), least_c, draft)
        figures = {**report.figures, "least_consistent_C": least_c}
        report = replace(report, status="empty", figures=figures, notice=notice, offers=offers)
    return VersionSpaceSolution(problem, report, draft, training=training, spaces=spaces)


def answered_report(
    problem: Problem, training: VersionSpaceTraining, spaces: VersionSpaces, draft: bool, monitor: Monitor
) -> Report:
    """How much is answered, for either kind of version space."""
    names = training.names(problem)
    all_empty = all(space.is_empty for space in spaces.pairs.values())
    if problem.is_brief:
        return Report("consistent", "")
    shares = np.zeros(len(names)) if all_empty else _answered_shares(problem, spaces, draft, monitor)
    worst = spaces.worst
    supports = len(np.unique(worst.owners)) if problem.is_box.any() else len(spaces.support_points)
    figures: dict[str, Any] = {
        "answered": float(shares.sum()),
        "answered_by_class": dict(zip(names[::-1], shares[::-1].tolist(), strict=True)),
        "support_vectors": supports,
        "misfits": problem.in_scene(spaces.misfits),
        "set_aside": problem.in_scene(spaces.set_aside),
        "cut_boxes": problem.in_scene(spaces.cut_boxes),
    }
    if problem.is_box.any():
        figures |= {
            "worst_points": problem.scaling.frame.to_user(worst.points).tolist(),
            "worst_boxes": problem.in_scene(worst.owners),
            "worst_weights": worst.alpha.tolist(),
        }
    about = "about " if draft and 0.005 <= shares.sum() < 0.995 else ""
    samples = "box centres" if problem.is_box.any() else "samples"
    headline = (
        f"Answers {about}{percent(shares.sum())} of the {samples if problem.scene.is_sliced else 'plane'}"
    )
    details = []
    if not all_empty:
        details.append(named_shares(figures["answered_by_class"]))
    details.append(counted(supports, "support vector"))
    if len(spaces.set_aside):
        details.append(f"{problem.counted(len(spaces.set_aside))} set aside as misfit (crossed out)")
    if len(spaces.cut_boxes) and not spaces.is_empty:
        details.append(f"{counted(len(spaces.cut_boxes), 'box')} not wholly on the right side (dashed)")
    return Report("consistent", "Empty version space" if all_empty else headline, tuple(details), figures)


def _answered_shares(problem: Problem, spaces: VersionSpaces, draft: bool, monitor: Monitor) -> Floats:
    """Of the axes' ranges; or, since a slice is not the whole model, of all samples."""
    cells = _DRAFT_SHARE_CELLS if draft else SHARE_CELLS
    home = frame_of(problem.scene.home, problem.scene.axes.log)
    steps = (np.arange(cells) + 0.5) * 2 / cells - 1
    xs, ys = (problem.frame.to_unit(home.to_user(steps, axis), axis) for axis in (0, 1))
    if problem.scene.is_sliced:
        stride = 1 + len(problem.sample_lo) // cells**2
        answers = spaces.answer((problem.sample_lo[::stride] + problem.sample_hi[::stride]) / 2, monitor)
    elif draft:
        answers = spaces.answer(grid_points(xs, ys), monitor)
    else:
        answers = spaces.answer_map(xs, ys, monitor).answers
    return np.bincount(answers.ravel() + 1, minlength=spaces.class_count + 1)[1:] / answers.size


def _least_c(problem: Problem, training: VersionSpaceTraining, monitor: Monitor) -> float | None:
    return least_consistent_c(
        training.X,
        training.classes,
        training.kernel,
        radius=training.radius,
        class_weights=training.class_weights,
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
    offers = [Offer("Tolerate the noise", {"method": "tolerant"})]
    if least_c is not None:
        verb = "Raise" if least_c > model.value("C") else "Lower"
        offers.append(Offer(f"{verb} C to {least_c:g}", {"C": least_c}))
    if model.value("misfits") == "keep":
        notice += f"{counted(count, 'ringed ' + problem.noun)} {'is' if count == 1 else 'are'} misfit."
        offers.append(Offer("Set it aside" if count == 1 else "Set them aside", {"misfits": "set-aside"}))
    else:
        notice += "setting the misfits aside would use up a whole class."
    if least_c is None and not draft:
        notice += " No C up to 10,000 fits them"
        notice += ": move them, or try a more flexible kernel." if model.value("misfits") != "keep" else "."
    return notice, tuple(offers)
