"""Votes on many queries."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.training import Optimum, train_with


class Voter:
    def __init__(self, base: Optimum, monitor: Monitor) -> None:
        self.base, self.monitor, self.fallbacks = base, monitor, 0

    def __call__(self, Q: Floats) -> tuple[Integers, Floats]:
        signs = np.sign(self.base.function(Q))
        least = np.ones(len(Q))
        for i in np.flatnonzero(signs):
            least[i] = train_with(self.base, Q[i], -signs[i], self.monitor).margins.min()
        return np.where(least <= 0, signs, 0).astype(np.int8), least
