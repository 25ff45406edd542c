"""Compile the worlds' solver, or load it from numba's cache, before it is needed."""

import numpy as np

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.svm.warm_up import warm_up as warm_up_svm
from vsvm_gui.solvers.worlds.fitting import WorldsProblem, fit_worlds


def warm_up() -> None:
    warm_up_svm()
    lo = np.array([[0.0, 0.0], [1.0, 1.0]])
    fit_worlds(WorldsProblem.of(Boxes(lo, lo + 0.5), np.arange(2), Kernel("rbf"), 1.0), 2)
