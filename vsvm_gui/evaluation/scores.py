"""How a model did on each of some samples. Every figure is the mean of one of these measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.solution.counting import whole_percents
from vsvm_gui.solution.gaps import answers_despite_gaps, estimates_despite_gaps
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


OUTCOMES = {
    "Right": "The share of all samples that are given their own class.",
    "Wrong": HEADINGS["wrong"].explanation,
    "Unanswered": "The share that are given no class, such as a box astride the boundary.",
}


@dataclass(frozen=True, eq=False)
class Scores:
    groups: Integers  # each sample's index into Scene.groups
    values: Mapping[Measure, Floats]  # one number per sample; 1 or 0 where the figure is a share

    @classmethod
    def pooled(cls, parts: Sequence["Scores"]) -> Self:
        # Folds may have chosen different methods.
        names = [name for name in parts[0].values if all(name in part.values for part in parts)]
        values = {name: np.concatenate([part.values[name] for part in parts]) for name in names}
        return cls(np.concatenate([part.groups for part in parts]), values)

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def figures(self) -> dict[Measure, float]:
        return {name: float(values.mean()) for name, values in self.values.items()}

    @property
    def outcomes(self) -> dict[str, str]:
        """Of a classifier: the shares right, wrong and unanswered, rounded so that they add up to 100%."""
        answered, wrong = (round(self.values[name].sum()) for name in ("answered", "wrong"))
        counts = np.array([answered - wrong, wrong, len(self) - answered])
        percents = whole_percents(counts / len(self))
        return {
            name: "<1%"
            if count and not share
            else ">99%"
            if share == 100 and count < len(self)
            else f"{share}%"
            for name, count, share in zip(OUTCOMES, counts, percents, strict=True)
        }

    @property
    def by_group(self) -> dict[int, "Scores"]:
        """For each class that is present."""
        members = {int(group): self.groups == group for group in np.unique(self.groups)}
        return {
            group: Scores(self.groups[own], {name: values[own] for name, values in self.values.items()})
            for group, own in members.items()
        }


def score(solution: Solution, cases: Cases, monitor: Monitor, *, forced_only: bool = False) -> Scores:
    """Each box counts at its own size. `forced_only` spares the costly votes."""
    problem, groups = solution.problem, cases.groups
    rows = cases.seen_by(problem.scene)
    if not forced_only:
        if problem.scene.is_regression:
            return of_estimates(estimates_despite_gaps(solution, rows, monitor), problem, rows)
        return of_answers(answers_despite_gaps(solution, rows, monitor), problem, rows, groups)
    lo, hi = problem.scaling.boxes(rows)
    if problem.scene.is_regression:
        return of_estimates(Estimates(*(solution.fitted(lo, hi),) * 3), problem, rows)
    return of_choices(solution.choices(lo, hi), groups)


def of_choices(choices: Integers, groups: Integers) -> Scores:
    return Scores(groups, {"accuracy": (choices == groups).astype(float)})


def of_answers(answers: Answers, problem: Problem, rows: Rows, groups: Integers) -> Scores:
    answer = answers.answer
    values: dict[Measure, np.ndarray] = {
        "answered": answer >= 0,
        "wrong": (answer >= 0) & (answer != groups),
        "accuracy": answers.choice == groups,
    }
    margins = None if answers.least_margins is None else answers.least_margins[np.arange(len(groups)), groups]
    if problem.is_box.any() or (rows.hi > rows.lo).any():
        # The margins are those of the filled-in gaps, on which no answer may rest.
        values["wholly_right"] = (answer == groups) & (True if margins is None else margins > 0)
    if margins is not None:
        values["worst_case_hinge"] = np.maximum(0, 1 - margins)
    return Scores(groups, {name: each.astype(float) for name, each in values.items()})


def of_estimates(estimates: Estimates, problem: Problem, rows: Rows) -> Scores:
    low, high, frame = rows.lo[:, 1], rows.hi[:, 1], problem.frame
    centres = frame.to_user((frame.to_unit(low, 1) + frame.to_unit(high, 1)) / 2, 1)
    values: dict[Measure, Floats] = {
        "error": np.abs(estimates.fitted - centres),
        "covered": ((estimates.low <= low) & (high <= estimates.high)).astype(float),
        "width": estimates.high - estimates.low,
    }
    return Scores(np.zeros(len(rows), np.intp), values)


def figure_text(measure: Measure, value: float, decimals: int = 0) -> str:
    """A share never rounds some to none, or nearly all to all."""
    if not HEADINGS[measure].is_share:
        return f"{value:,.0f}" if 999.5 <= abs(value) < 1e7 else f"{round(value, 12):.3g}"
    least = 10.0 ** -(decimals + 2)
    if 0 < value < least / 2 or 1 - least / 2 <= value < 1:
        return f"<{least:.{decimals}%}" if value < 0.5 else f">{1 - least:.{decimals}%}"
    return f"{value:.{decimals}%}"
