"""The yardstick: the same answer for every sample."""

from collections.abc import Sequence

import numpy as np

from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.scores import Scores, of_answers, of_estimates
from vsvm_gui.solution.model import Answers, Estimates


def score_best_constant(folds: Sequence[Fold]) -> list[Scores]:
    """The commonest class of the training samples, or their median response with a band like the scene's.

    All folds share it. Each one's own commonest class is the one that it holds out least of.
    """
    if folds[0].scene.is_regression:
        responses = [fold.training.rows.columns([1]) for fold in folds]
        median = float(np.median(np.concatenate([(own.lo + own.hi) / 2 for own in responses])))
        return [_of_level(fold, median) for fold in folds]
    commonest = int(np.bincount(np.concatenate([fold.training.groups for fold in folds])).argmax())
    return [_of_class(fold, commonest) for fold in folds]


def _of_level(fold: Fold, level: float) -> Scores:
    problem, frame, half = fold.problem, fold.problem.frame, fold.scene.model.value("epsilon")
    levels = np.full(len(fold.held_out), middle := frame.to_unit(level, 1))
    if coverage := fold.scene.model.value("coverage"):
        reaches = np.maximum(middle - problem.sample_lo[:, 1], problem.sample_hi[:, 1] - middle)[
            problem.training
        ]
        half = np.quantile(reaches, min(1, coverage * (1 + 1 / len(reaches))), method="inverted_cdf")
    estimates = Estimates(*(frame.to_user(levels + step, 1) for step in (0, -half, half)))
    return of_estimates(estimates, fold.problem, fold.held_out.seen_by(fold.scene))


def _of_class(fold: Fold, group: int) -> Scores:
    cases = fold.held_out
    possible = np.tile(np.arange(len(fold.scene.groups)) == group, (len(cases), 1))
    answers = Answers(possible, np.full(len(cases), group), 2.0 * possible - 1)
    return of_answers(answers, fold.problem, cases.seen_by(fold.scene), cases.groups)
