"""The paper's Figure 1, step for step: the reference for the fast vote."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


def is_consistent(f: Expansion, X: Floats, y: Floats) -> bool:
    """yᵢ f(xᵢ) > 0 for every sample."""
    return bool(np.all(y * f(X) > 0))


def literal_vote(
    X: Floats, y: Floats, kernel: Kernel, C: float, Q: Floats, monitor: Monitor = unmonitored
) -> Integers:
    """+1, −1 or 0 for each row of Q, by one libsvm fit per query. The labels y are ±1."""
    votes = np.zeros(len(Q), dtype=np.int8)
    f = fit_svm(kernel, X, y, C).function
    if is_consistent(f, X, y):  # otherwise the version space is empty
        for i, x in enumerate(Q):
            monitor(Progress(i, len(Q)))
            votes[i] = literal_vote_against(f, X, y, C, x)
    return votes


def literal_vote_against(f: Expansion, X: Floats, y: Floats, C: float, x: Floats) -> int:
    """The vote on x, given the consistent SVM f: its label s, unless an SVM is also consistent with −s."""
    s = int(np.sign(f(x[None])[0]))
    if s == 0:
        return 0
    X, y = np.vstack([X, x]), np.append(y, -s)
    challenger = fit_svm(f.kernel, X, y, C).function
    return 0 if is_consistent(challenger, X, y) else s
