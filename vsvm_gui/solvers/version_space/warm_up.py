"""Compiling ahead of the first real problem."""

import numpy as np

from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.leave_one_out import leave_one_out
from vsvm_gui.solvers.version_space.model import fit_version_spaces


def warm_up() -> None:
    """Compile, or load from the cache, every numba function of the version space solvers."""
    X, classes = np.array([[-1.0, 0.0], [-0.5, 0.5], [1.0, 0.0], [0.5, 0.5]]), np.array([0, 0, 1, 1])
    xs, ys = np.linspace(-1, 1, 200), np.linspace(-1, 1, 20)
    fit_version_spaces(X, classes, Kernel(), 10.0, radius=np.full(X.shape, 0.1)).answer_map(xs, ys)
    leave_one_out(X, 2.0 * classes - 1, Kernel(), 10.0)
