"""The paper's Figure 1, word for word: the reference for the fast vote, and its last resort."""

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
    if not is_consistent(f, X, y):
        return votes  # the version space is empty
    for i, (x, s) in enumerate(zip(Q, np.sign(f(Q)), strict=True)):
        monitor(Progress(i, len(Q)))
        if s != 0:
            X_with, y_with = np.vstack([X, x]), np.append(y, -s)
            challenger = fit_svm(kernel, X_with, y_with, C).function
            votes[i] = 0 if is_consistent(challenger, X_with, y_with) else s
    return votes
