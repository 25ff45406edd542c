"""How a model did on each of some samples. Every figure is the mean of one of these measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from vsvm_gui.solution.model import Answers, Estimates, Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor

Measure = Literal[
    "answered", "wrong", "accuracy", "wholly_right", "worst_case_hinge", "error", "covered", "width"
]


@dataclass(frozen=True)
class Heading:
    title: str
    explanation: str
    is_share: bool = True


HEADINGS: dict[Measure, Heading] = {
    "answered": Heading(
        "Answered", "The share of samples given one class. A box astride a boundary gets none."
    ),
    "wrong": Heading("Wrong", "The share of all samples that are given a wrong class."),
    "accuracy": Heading(
        "Accuracy", "The share right when every sample must get a class; a box, at its centre."
    ),
    "wholly_right": Heading("Wholly right", "The share of boxes that lie wholly on their own side."),
    "worst_case_hinge": Heading(
        "Worst-case hinge", "The mean hinge loss at the worst point of each box.", False
    ),
    "error": Heading("Error", "The mean distance from f to the response, both at the centre.", False),
    "covered": Heading("Covered", "The share of responses that lie wholly within the predicted interval."),
    "width": Heading("Width", "The mean width of the predicted intervals.", False),
}


@dataclass(frozen=True, eq=False)
class Scores:
    groups: Integers  # each sample's index into Scene.groups
    values: Mapping[Measure, Floats]  # one number per sample; 1 or 0 where the figure is a share

    @classmethod
    def pooled(cls, parts: Sequence["Scores"]) -> Self:
        values = {name: np.concatenate([part.values[name] for part in parts]) for name in parts[0].values}
        return cls(np.concatenate([part.groups for part in parts]), values)

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def figures(self) -> dict[Measure, float]:
        return {name: float(values.mean()) for name, values in self.values.items()}

    @property
    def by_group(self) -> dict[int, "Scores"]:
        """For each class that is present."""
        members = {int(group): self.groups == group for group in np.unique(self.groups)}
        return {
            group: Scores(self.groups[own], {name: values[own] for name, values in self.values.items()})
            for group, own in members.items()
        }


def score(solution: Solution, samples: Integers, monitor: Monitor, *, forced_only: bool = False) -> Scores:
    """Of these samples of its scene, each box at its own size. `forced_only` spares the costly votes."""
    problem = solution.problem
    lo, hi, groups = problem.sample_lo[samples], problem.sample_hi[samples], problem.samples.groups[samples]
    if problem.scene.is_regression:
        lo, hi = ((lo + hi) / 2,) * 2 if forced_only else (lo, hi)
        return _of_estimates(solution.estimates(lo, hi, monitor), problem, samples)
    if forced_only:
        return Scores(groups, {"accuracy": (solution.choices(lo, hi) == groups).astype(float)})
    return _of_answers(solution.answers(lo, hi, monitor), problem, groups)


def score_best_constant(problem: Problem, samples: Integers) -> Scores:
    """The commonest class of the training samples, or their median response with the scene's ε round it."""
    count, groups = len(samples), problem.samples.groups[samples]
    if problem.scene.is_regression:
        median, epsilon = (
            np.median(problem.lo[:, 1] + problem.hi[:, 1]) / 2,
            problem.scene.model.value("epsilon"),
        )
        levels = (problem.frame.to_user(np.full(count, median + step), 1) for step in (0, -epsilon, epsilon))
        return _of_estimates(Estimates(*levels), problem, samples)
    commonest = np.bincount(problem.arrays.groups).argmax()
    possible = np.tile(np.arange(len(problem.scene.groups)) == commonest, (count, 1))
    return _of_answers(Answers(possible, np.full(count, commonest), 2.0 * possible - 1), problem, groups)


def _of_answers(answers: Answers, problem: Problem, groups: Integers) -> Scores:
    answer = answers.answer
    values: dict[Measure, np.ndarray] = {
        "answered": answer >= 0,
        "wrong": (answer >= 0) & (answer != groups),
        "accuracy": answers.choice == groups,
    }
    margins = None if answers.least_margins is None else answers.least_margins[np.arange(len(groups)), groups]
    if (problem.sample_hi > problem.sample_lo).any():
        values["wholly_right"] = answer == groups if margins is None else margins > 0
    if margins is not None:
        values["worst_case_hinge"] = np.maximum(0, 1 - margins)
    return Scores(groups, {name: each.astype(float) for name, each in values.items()})


def _of_estimates(estimates: Estimates, problem: Problem, samples: Integers) -> Scores:
    drawn = problem.samples[samples]
    is_covered = (estimates.low <= drawn.drawn_lo[:, 1]) & (drawn.drawn_hi[:, 1] <= estimates.high)
    values: dict[Measure, Floats] = {
        "error": np.abs(estimates.fitted - drawn.centres[:, 1]),
        "covered": is_covered.astype(float),
        "width": estimates.high - estimates.low,
    }
    return Scores(drawn.groups, values)


def figure_text(measure: Measure, value: float, decimals: int = 0) -> str:
    """A share never rounds some to none, or nearly all to all."""
    if not HEADINGS[measure].is_share:
        return f"{value:,.0f}" if 999.5 <= abs(value) < 1e7 else f"{round(value, 12):.3g}"
    least = 10.0 ** -(decimals + 2)
    if 0 < value < least / 2 or 1 - least / 2 <= value < 1:
        return f"<{least:.{decimals}%}" if value < 0.5 else f">{1 - least:.{decimals}%}"
    return f"{value:.{decimals}%}"
