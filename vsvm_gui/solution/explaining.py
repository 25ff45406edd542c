"""Why a row gets no answer, and which of its features weigh most in what the model makes of it."""

import numpy as np

from vsvm_gui.data.features import Cell, Feature, Rows
from vsvm_gui.data.values import bounds
from vsvm_gui.solution.gaps import choices_of_fillings, donors, estimates_despite_gaps, with_fillings
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Answers, Estimates, Solution
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.monitor import Monitor, unmonitored

MISSING = "depends on a missing value"
ASTRIDE = "a box astride the boundary"
FAR = "far from the data"
FAULTY = "a faulty cell"
ONE_CLASS = "training had one class only"
_OF_THE_MODEL = {"empty": "the version space is empty", "constant": "the model has no boundary"}

_NAMED_FEATURES = 3
_NEGLIGIBLE = 0.1  # of the heaviest feature's weight

Reasons = list[str | None]  # None where there is an answer


def reasoned_answers(
    solution: Solution, rows: Rows, monitor: Monitor = unmonitored
) -> tuple[Answers, Reasons]:
    """The answers of `answers_despite_gaps`, with the first reason that holds for each that is withheld."""
    lo, hi = solution.problem.scaling.boxes(rows)
    filled, chosen = solution.answers(lo, hi, monitor), choices_of_fillings(solution, rows, monitor)
    found = with_fillings(filled, chosen)
    is_open, centres = filled.answer < 0, (lo + hi) / 2
    is_wide = (hi > lo).any(axis=1) & (not solution.problem.scene.model.sees_sizes)
    is_astride, is_far = is_open & is_wide, is_open.copy()
    if is_astride.any():
        is_astride[is_astride] = (
            solution.answers(centres[is_astride], centres[is_astride], monitor).answer >= 0
        )
    is_far[is_open] = _are_far(solution, centres[is_open])
    chosen[np.arange(len(rows)), filled.choice] = True
    cause = _OF_THE_MODEL.get(solution.report.status, "")
    reasons = np.select(
        [found.answer >= 0, is_open & bool(cause), ~is_open | (chosen.sum(axis=1) > 1), is_astride, is_far],
        ["", cause, MISSING, ASTRIDE, FAR],
        solution.doubt,
    )
    return found, [reason or None for reason in reasons.tolist()]


def reasoned_estimates(
    solution: Solution, rows: Rows, monitor: Monitor = unmonitored
) -> tuple[Estimates, Reasons]:
    """A row has no answer where some filling of its gaps is fitted outside the interval of the usual one."""
    usual = solution.estimates(*solution.problem.scaling.boxes(rows), monitor)
    found = estimates_despite_gaps(solution, rows, monitor)
    doubts = (usual.low - found.low > usual.fitted - usual.low) | (
        found.high - usual.high > usual.high - usual.fitted
    )
    return found, [MISSING if doubt else None for doubt in doubts]


def _are_far(solution: Solution, points: Floats) -> Booleans:
    """As the far guard has it. Only `rbf` has a reach."""
    from vsvm_gui.solvers.version_space.tolerant.far_guard import LEAST_SIMILARITY

    problem, kernel = solution.problem, kernel_of(solution.problem.scene.model)
    if kernel.name != "rbf":
        return np.zeros(len(points), bool)
    nearest = (point.clip(problem.lo, problem.hi) for point in points)
    return np.array(
        [kernel(p[None], own).max() < LEAST_SIMILARITY for p, own in zip(points, nearest, strict=True)], bool
    )


def feature_weights(solution: Solution, row: Rows, towards: int = 0) -> Floats:
    """For each of the problem's features: how much the row's own value raises its score for this class.

    That is the score, less its mean when this one value is swapped for those of other rows. A regression's
    score is its fitted response.
    """
    problem, given = solution.problem, donors(solution.problem)
    is_swapped = np.eye(row.lo.shape[1] + 1, row.lo.shape[1], dtype=bool)[:, None]
    ends = (np.where(is_swapped, other, own) for other, own in ((given.lo, row.lo), (given.hi, row.hi)))
    lo, hi = problem.scaling.boxes(Rows(*(each.reshape(-1, each.shape[2]) for each in ends)))
    if problem.scene.is_regression:
        scores = solution.fitted((lo + hi) / 2, (lo + hi) / 2)
    else:
        scores = solution.class_scores(lo, hi).get(towards, np.zeros(len(lo)))
    means = scores.reshape(-1, len(given)).mean(axis=1)
    return np.where(row.gaps[0], 0.0, means[-1] - means[:-1])


def explanation(solution: Solution, row: Rows) -> str:
    """What the model says of one row, and why, in a few sentences."""
    scene, features = solution.problem.scene, solution.problem.features
    if scene.is_regression:
        found, (reason,) = reasoned_estimates(solution, row)
        guess, words = 0, ("Raising it", "Lowering it")
        verdict = f"{found.fitted[0]:.4g}, from {found.low[0]:.4g} to {found.high[0]:.4g}"
    else:
        answers, (reason,) = reasoned_answers(solution, row)
        guess = int(answers.guess[0])
        verdict = scene.groups[guess].name
        words = f"For {verdict}", "Against"
    sentences = [f"No answer ({reason}). The best guess is {verdict}." if reason else f"Answers {verdict}."]
    weights, (cells,) = feature_weights(solution, row, guess), row.cells(features)
    heaviest = np.argsort(-np.abs(weights), kind="stable")[: _NAMED_FEATURES + 1]
    for sign, lead in zip((1, -1), words, strict=True):
        places = [i for i in heaviest if sign * weights[i] > max(1e-9, _NEGLIGIBLE * np.abs(weights).max())]
        if places:
            sentences.append(f"{lead}: {', '.join(_valued(features[i], cells[i]) for i in places)}.")
    is_needed = np.arange(len(features)) != (1 if scene.is_regression else -1)
    if gaps := [features[place].name for place in np.flatnonzero(row.gaps[0] & is_needed)]:
        more = f" and {len(gaps) - _NAMED_FEATURES} more" * (len(gaps) > _NAMED_FEATURES)
        sentences.append(f"Missing: {', '.join(gaps[:_NAMED_FEATURES])}{more}.")
    return " ".join(sentences)


def _valued(feature: Feature, cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return f"{feature.name} = {cell or 'an unknown category'}"
    ends = dict.fromkeys(bounds(cell))
    texts = (str(np.datetime64(round(end), "D")) if feature.dates else f"{end:.4g}" for end in ends)
    return f"{feature.name} = {' to '.join(texts)}"
