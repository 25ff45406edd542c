"""Leave-one-out votes."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.training import train


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    votes: Integers  # (n,): ±1 or 0, from the version space of the other samples
    decisions: Floats  # (n,): f of the fold's SVM at the sample left out
    is_consistent: Booleans  # (n,): whether the fold's SVM is consistent with the fold


def leave_one_out(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> LeaveOneOut:
    votes, decisions, consistent = np.zeros(len(X), np.int8), np.zeros(len(X)), np.zeros(len(X), bool)
    for i in range(len(X)):
        space = VersionSpace(train(np.delete(X, i, axis=0), np.delete(y, i), kernel, C, monitor))
        votes[i], decisions[i] = space.vote(X[[i]], monitor)[0], space.function(X[[i]])[0]
        consistent[i] = not space.is_empty
    return LeaveOneOut(votes, decisions, consistent)


def all_folds_consistent(
    X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> bool:
    """Whether the SVM of the whole set, and that of every fold, is consistent."""
    if train(X, y, kernel, C, monitor).is_wrong.any():
        return False
    return bool(leave_one_out(X, y, kernel, C, monitor).is_consistent.all())
