"""Compile the interval solvers, or load them from numba's cache, before they are needed."""

import numpy as np

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.limits import search_size
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.svm.warm_up import warm_up as warm_up_svm


def warm_up() -> None:
    """The default method comes first."""
    warm_up_svm()
    lo = np.array([[0.0, 0.0], [1.0, 1.0]])
    boxes, y = Boxes(lo, lo + 0.5), np.array([1.0, -1.0])
    for method in ("minimax", "l2", "linf"):
        solve_interval(boxes, y, method, Kernel("rbf"), 1.0)
    search_size(boxes, y, "linf", "milp", 1.0)
