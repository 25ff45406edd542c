"""Compile the interval solvers, or load them from numba's cache, before they are needed."""

import numpy as np

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.kernels import Kernel


def warm_up() -> None:
    lo = np.array([[0.0, 0.0], [1.0, 1.0]])
    solve_interval(Boxes(lo, lo + 0.5), np.array([1, -1]), "minimax", Kernel("rbf"), 1.0)
