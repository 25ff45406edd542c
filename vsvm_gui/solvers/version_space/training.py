"""Training one SVM."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


@dataclass(frozen=True, eq=False)
class Optimum:
    X: Floats
    y: Floats
    C: float
    function: Expansion
    margins: Floats

    @property
    def is_wrong(self) -> Booleans:
        return self.margins <= 0


def train(X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored) -> Optimum:
    monitor(Progress())
    f = fit_svm(kernel, X, y, C, 1e-4).function
    return Optimum(X, y, C, f, y * f(X))


def train_with(base: Optimum, x: Floats, label: float, monitor: Monitor = unmonitored) -> Optimum:
    return train(np.vstack([base.X, x]), np.append(base.y, label), base.function.kernel, base.C, monitor)
