"""Solving a scene as possible worlds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.scene.geometry import frame_of
from vsvm_gui.solution.counting import counted, named_shares, percent
from vsvm_gui.solution.equations import number
from vsvm_gui.solution.functions import Sides, by_class
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.leanings import Leanings, leanings_of_f
from vsvm_gui.solution.model import Answers, Columns, Report, Solution, as_column
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import only_class
from vsvm_gui.solvers.worlds.fitting import WorldsProblem, fit_worlds
from vsvm_gui.solvers.worlds.model import Tally, Worlds

# Shares are counted at the centres of this many cells a side, over the axes' ranges.
_SHARE_CELLS, _DRAFT_SHARE_CELLS = 100, 24
# A draft of a large scene takes the first worlds only: as many as hold this many samples, and a few at least.
_DRAFT_SAMPLES, _FEWEST_IN_DRAFT = 8_000, 5


@dataclass(frozen=True, eq=False, kw_only=True)
class WorldsSolution(Solution):
    training: WorldsProblem
    groups: Integers  # each solver class's index into Scene.groups
    worlds: Worlds
    doubt = "depends on where the training points lie"

    def finished(self, monitor: Monitor) -> Solution:
        return solve(self.problem, False, monitor) if self.is_draft else self

    @property
    def fans(self) -> dict[Sides, Fan]:
        groups = self.groups.tolist()
        return {(groups[j], groups[i]): fan for (i, j), fan in self.worlds.fans.items()}

    @cached_property
    def functions(self) -> dict[Sides, Expansion]:
        """The mean f."""
        return {sides: fan.mean for sides, fan in self.fans.items()}

    def class_name(self, solver_class: int) -> str:
        return self.problem.scene.groups[self.groups[solver_class]].name

    def answers(self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored) -> Answers:
        tally = self.worlds.tally(Boxes(lo, hi), monitor)
        possible = np.zeros((len(lo), len(self.problem.scene.groups)), bool)
        possible[:, self.groups] = tally.possible
        return Answers(possible, self.groups[tally.choice])

    def leanings(
        self, lo: Floats, hi: Floats, monitor: Monitor = unmonitored, *, draft: bool = False
    ) -> Leanings:
        tally, count = self.worlds.tally(Boxes(lo, hi), monitor), len(self.problem.scene.groups)
        margins, answer = np.zeros((len(lo), count)), only_class(tally.possible)
        margins[:, self.groups] = tally.least_margins
        towards = self.groups[np.where(answer >= 0, answer, tally.choice)]
        found = leanings_of_f(towards, answer >= 0, margins, tally.ranges[0, 1] if count == 2 else None)
        return replace(found, title=f"{found.title}, over all worlds")

    def choices(self, lo: Floats, hi: Floats) -> Integers:
        return self.answers(lo, hi).choice

    def readout(self, x: float, y: float, rest: ArrayLike = ()) -> str:
        query = self.query(x, y, rest)
        return self.verdict(self.worlds.tally(Boxes(query, query)))

    def verdict(self, tally: Tally) -> str:
        """Of its first row, with the worlds on each side."""
        (answer,), choosing = only_class(tally.possible), tally.choosing[0]
        is_exact = len(self.worlds.points) == 1 and not np.ptp(tally.ranges[0, 1][0])
        if is_exact:
            return f"Answers {self.class_name(answer)}" if answer >= 0 else "No class wins all its pairs"
        if answer >= 0:
            return f"Answers {self.class_name(answer)} in {_all(self.worlds.count)}"
        sides = [(int(choosing[c]), self.class_name(c)) for c in np.argsort(choosing)[::-1] if choosing[c]]
        if len(sides) == 1:
            return "No answer: in some world no class wins all its pairs"
        (most, name), *others = sides
        counts = [f"{name} in {counted(most, 'world')}", *(f"{name} in {count}" for count, name in others)]
        return f"No answer: {', '.join(counts)}"

    def columns(self, monitor: Monitor = unmonitored) -> Columns:
        """`margin` is that of the mean f, at the centre."""
        problem = self.problem
        tally = self.worlds.tally(Boxes(problem.sample_lo, problem.sample_hi), monitor)
        centres, margins = (problem.sample_lo + problem.sample_hi) / 2, np.full(len(tally.choice), np.nan)
        for group, values in by_class(self.functions, lambda f: f(centres)).items():
            margins = np.where(problem.samples.groups == group, values, margins)
        votes = [self.class_name(answer) if answer >= 0 else None for answer in only_class(tally.possible)]
        return {"vote": votes, "margin": as_column(margins)}


def worlds_problem(problem: Problem) -> tuple[WorldsProblem, Integers]:
    """A scene as the worlds' solvers take it, and each of their classes' index into Scene.groups."""
    # The solvers' last class is their positive one, and the scene's first is.
    reversed_groups, classes = np.unique(-problem.arrays.groups, return_inverse=True)
    model = problem.scene.model
    training = WorldsProblem.of(
        Boxes(problem.lo, problem.hi), classes, kernel_of(model), model.value("C"), problem.weights
    )
    return training, -reversed_groups


def draft_count(problem: Problem) -> int:
    affordable = max(_FEWEST_IN_DRAFT, _DRAFT_SAMPLES // len(problem.training))
    return int(min(problem.scene.model.value("n_worlds"), affordable))


def solve(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
    (training, groups), model = worlds_problem(problem), problem.scene.model
    count = draft_count(problem) if draft else model.value("n_worlds")
    worlds, trained = fit_worlds(training, count, model.random_state, monitor, scale=model.box_scale)
    solution = WorldsSolution(
        problem, Report("optimal", ""), draft, training=training, groups=groups, worlds=worlds
    )
    if problem.is_brief:
        return solution
    return replace(solution, report=_report(solution, trained.objectives, monitor))


def _all(count: int) -> str:
    return "the one world" if count == 1 else f"all {count:,} worlds"


def _report(solution: WorldsSolution, objectives: Floats, monitor: Monitor) -> Report:
    problem, count = solution.problem, solution.worlds.count
    shares = _answered_shares(solution, monitor)
    by_name = {solution.class_name(c): float(shares[c]) for c in reversed(range(len(shares)))}
    figures: dict[str, Any] = {
        "answered": float(shares.sum()),
        "answered_by_class": by_name,
        "n_worlds": count,
        "objective": float(objectives.mean()),
        "objective_range": [float(objectives.min()), float(objectives.max())],
    }
    about = "about " if solution.is_draft and 0.005 <= shares.sum() < 0.995 else ""
    where = "samples" if problem.scene.is_sliced else "plane"
    details = [named_shares(by_name)]
    if not solution.training.boxes.is_wide.any():
        headline = "Every sample is exact, so there is one world"
        details.append("Draw a box to see what depends on where its true point lies.")
    else:
        headline = f"The worlds agree on {about}{percent(shares.sum())} of the {where}"
        least, most = (number(end, 3) for end in figures["objective_range"])
        details.append(f"{counted(count, 'world')}, with objectives from {least} to {most}")
    return Report("optimal", headline, tuple(details), figures)


def _answered_shares(solution: WorldsSolution, monitor: Monitor) -> Floats:
    """Of the axes' ranges; or, since a slice is not the whole model, of all samples."""
    problem, cells = solution.problem, _DRAFT_SHARE_CELLS if solution.is_draft else _SHARE_CELLS
    if problem.scene.is_sliced:
        some = Boxes(problem.sample_lo, problem.sample_hi)[:: 1 + len(problem.sample_lo) // cells**2]
        answers = only_class(solution.worlds.tally(some, monitor).possible)
        return np.bincount(answers + 1, minlength=len(solution.groups) + 1)[1:] / len(answers)
    home, steps = (
        frame_of(problem.scene.home, problem.scene.axes.log),
        (np.arange(cells) + 0.5) * 2 / cells - 1,
    )
    xs, ys = (problem.frame.to_unit(home.to_user(steps, axis), axis) for axis in (0, 1))
    return (solution.worlds.class_fields(xs, ys, (), monitor)[0] > 0).mean(axis=(1, 2))
