"""The paper's rivals: naive Bayes, and typicalness on naive Bayes.

Both need one fit per test row. A fit depends only on each class's totals of φ(x) = (1, x, x²), and its
log-odds are linear in φ, so refitting is adding a row to the totals and scoring is one matrix product.
"""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Added to each variance, so that a feature that is constant in one class does not decide alone.
VARIANCE_FLOOR = 1e-4
_ROWS_AT_ONCE = 64
_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class BayesScores:
    log_odds: Floats  # (q,): log P(+1 | x) − log P(−1 | x)
    p_values: Floats  # (q, 2): the typicalness of the labels −1 and +1


def bayes_scores(
    X: Floats, y: Floats, levels: Integers, Q: Floats | None, monitor: Monitor = unmonitored
) -> BayesScores:
    """Scores for the rows of Q; with None, for each row of X when it is left out.

    For a label's p-value the row joins the training set under that label, and naive Bayes is fitted
    again. It is the share of all those rows whose own label has a posterior no higher than the new row's.
    """
    training = _terms(X)
    queries = training if Q is None else _terms(Q)
    membership = np.column_stack([y < 0, y > 0]).astype(float)
    whole = membership.T @ training
    log_odds, p_values = np.empty(len(queries)), np.empty((len(queries), 2))
    for first in range(0, len(queries), _ROWS_AT_ONCE):
        monitor(Progress(first, len(queries)))
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(queries)))
        block = queries[rows]
        totals = np.repeat(whole[None], len(rows), axis=0)
        if Q is None:
            totals -= membership[rows, :, None] * block[:, None]
        log_odds[rows] = np.sum(_weights(totals, levels) * block, axis=1)
        for side, label in enumerate((-1, 1)):
            joined = totals.copy()
            joined[:, side] += block
            weights = _weights(joined, levels)
            own = label * np.sum(weights * block, axis=1)
            is_stranger = y * (weights @ training.T) <= (own + _TIE * (1 + np.abs(own)))[:, None]
            if Q is None:
                is_stranger[np.arange(len(rows)), rows] = False
            p_values[rows, side] = (is_stranger.sum(axis=1) + 1) / (len(X) + (Q is not None))
    return BayesScores(log_odds, p_values)


def _terms(X: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X, X**2])


def _weights(totals: Floats, levels: Integers) -> Floats:
    """From totals of shape (q, 2, d), the w of shape (q, d) for which the log-odds are w · φ(x).

    A number is normal within its class; a category has its frequency, with one added to each count.
    """
    count, sums, squares = np.split(totals, [1, 1 + len(levels)], axis=-1)
    is_number = levels == 0
    mean = sums / count
    variance = np.maximum(squares / count - mean**2, 0) + VARIANCE_FLOOR
    offsets = is_number * (mean**2 / variance + np.log(variance))
    frequency = (np.maximum(sums, 0) + 1) / (count + levels)
    per_class = np.concatenate(
        [
            np.log(count) - offsets.sum(axis=-1, keepdims=True) / 2,
            np.where(is_number, mean / variance, np.log(frequency)),
            is_number * -0.5 / variance,
        ],
        axis=-1,
    )
    return per_class[:, 1] - per_class[:, 0]
