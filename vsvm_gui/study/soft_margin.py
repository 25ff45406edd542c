"""Two ways to abstain that need no consistent SVM, on one and the same soft-margin SVM.

The tolerant version space answers where the flip cost is above the tolerance. The conformal threshold
answers where |f| is larger than that of all but a share ε of the training rows that validation gets wrong.
"""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.leave_one_out import leave_one_out_flip_costs
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.training import train
from vsvm_gui.study.start import SOFT_C, soft_kernel
from vsvm_gui.study.trials import Trial

CALIBRATION_FOLDS = 5


@dataclass(frozen=True, eq=False)
class SoftScores:
    decisions: Floats  # f at each row tested
    tolerances: Floats  # the flip cost there in units of C, with the sign of f
    p_values: Floats | None  # None under leave-one-out, where the other rows' decisions calibrate each


def soft_scores(trial: Trial, seed: int, part: range, monitor: Monitor) -> SoftScores:
    X, y, kernel = trial.X, trial.y, soft_kernel(trial.X, "rbf")
    if trial.Q is None:
        decisions, costs = leave_one_out_flip_costs(X, y, kernel, SOFT_C, np.array(part), monitor)
        return SoftScores(decisions, costs / SOFT_C, None)
    space, Q = TolerantSpace(train(X, y, kernel, SOFT_C, monitor)), trial.Q[part]
    validated = np.zeros(len(y))
    for fold in dealt_folds((y > 0).astype(int), trial.parcels, CALIBRATION_FOLDS, seed):
        validated[fold] = train(X[~fold], y[~fold], kernel, SOFT_C, monitor).function(X[fold])
    decisions = space.function(Q)
    return SoftScores(
        decisions, space.signed_flip_cost(Q, monitor) / SOFT_C, p_values(decisions, -y * validated)
    )


def p_values(decisions: Floats, scores: Floats) -> Floats:
    """The least ε at which each decision is answered. A calibration row's score is −y f.

    Beyond the largest score all would tie at 1 / (n + 1). There it falls on with |f|, to keep their order.
    """
    sizes, largest = np.abs(decisions), max(scores.max(), np.finfo(float).eps)
    at_least = len(scores) - np.searchsorted(np.sort(scores), sizes)
    return (1 + at_least) / (len(scores) + 1) * largest / np.maximum(sizes, largest)


def leave_one_out_p_values(y: Floats, decisions: Floats) -> Floats:
    """Each row is calibrated on all the others."""
    scores = -y * decisions
    return np.concatenate([p_values(decisions[[i]], np.delete(scores, i)) for i in range(len(y))])
