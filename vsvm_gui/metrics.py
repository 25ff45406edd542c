"""Scorers for classifiers that may abstain, to pass as `scoring=` or to call as `scorer(model, X, y)`.

The model may be a `Pipeline` or a fitted search. A classifier with no `predict_set` answers every row.
Each share is of all the rows. Boxes reach a scorer within X, so give the estimator `input="bounds"`.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_consistent_length, column_or_1d

from vsvm_gui.solvers.arrays import Booleans
from vsvm_gui.solvers.pairwise import WRONG_ANSWER_COST, only_class

__all__ = ["answer_score", "share_answered", "share_wholly_right", "share_wrong"]


def share_answered(model: Any, X: ArrayLike, y: ArrayLike) -> float:
    """The share of rows for which exactly one class is left."""
    is_right, is_wrong = _right_and_wrong(model, X, y)
    return float(np.mean(is_right | is_wrong))


def share_wrong(model: Any, X: ArrayLike, y: ArrayLike) -> float:
    """The share of rows answered wrongly. Less is better, so report it, and search by `answer_score`."""
    return float(np.mean(_right_and_wrong(model, X, y)[1]))


def answer_score(model: Any, X: ArrayLike, y: ArrayLike, *, cost: float = WRONG_ANSWER_COST) -> float:
    """The mean of 1 for a right answer, −`cost` for a wrong one and 0 for none.

    An answer pays if it is right more than cost / (1 + cost) of the time, and an empty version space
    scores 0. For another cost, pass `functools.partial(answer_score, cost=9)`.
    """
    is_right, is_wrong = _right_and_wrong(model, X, y)
    return float(np.mean(is_right) - cost * np.mean(is_wrong))


def share_wholly_right(model: Any, X: ArrayLike, y: ArrayLike) -> float:
    """The share of boxes whose every point gets the right class.

    For a version space, the box must be answered.
    """
    classifier, rows = _last_step(model, X)
    if hasattr(classifier, "least_margins") and np.isin(y, classifier.classes_).all():
        return float(np.mean(classifier.least_margins(rows, y) > 0))
    return float(np.mean(_right_and_wrong(classifier, rows, y)[0]))


def _right_and_wrong(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Booleans, Booleans]:
    check_consistent_length(X, y)
    classifier, rows = _last_step(model, X)
    if hasattr(classifier, "predict_set"):
        answers = only_class(classifier.predict_set(rows))
        labels, is_answered = classifier.classes_[answers], answers >= 0
    else:
        labels = classifier.predict(rows)
        is_answered = np.ones(len(labels), dtype=bool)
    agrees = labels == column_or_1d(y)
    return is_answered & agrees, is_answered & ~agrees


def _last_step(model: Any, X: Any) -> tuple[Any, Any]:
    """The classifier at the end of any searches and pipelines, and the rows as they reach it."""
    if hasattr(model, "best_estimator_"):
        return _last_step(model.best_estimator_, X)
    if isinstance(model, Pipeline):
        return _last_step(model[-1], model[:-1].transform(X) if len(model) > 1 else X)
    return model, X
