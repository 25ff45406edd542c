"""Compile the ordinary SVM's solver, or load it from numba's cache, before it is needed."""

import numpy as np

from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.svm.dual import WHOLE
from vsvm_gui.solvers.svm.kernel_sums import MANY_FEATURES, kernel_matrix
from vsvm_gui.solvers.svm.solve import solve_svm


def warm_up() -> None:
    """A problem that takes passes runs every compiled function but that for many features."""
    X = np.linspace(-1, 1, WHOLE + 2)[:, None]
    solve_svm(Kernel("rbf"), X, np.sign(X[:, 0]), 1.0)
    kernel_matrix(Kernel("rbf"), np.zeros((2, MANY_FEATURES)), unmonitored)
