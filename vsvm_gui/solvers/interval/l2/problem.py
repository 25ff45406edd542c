"""The poster's Algorithm 1: maximise the SVM dual over α and over one point in each box."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.box_minimum.terms import Terms, terms_of
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.reporter import without_partials
from vsvm_gui.solvers.svm.bounds import Status
from vsvm_gui.solvers.svm.solve import solve_svm, svm_tolerance

# Up to this many coordinates a QP is quicker than the Python round it, so a bare compiled one is tried first.
SMALL = 128


class L2Fit(NamedTuple):
    """The SVM on one point per box."""

    points: Floats  # (n, m)
    alpha: Floats  # (n,)
    value: float  # of the dual
    bias: float


@dataclass(frozen=True, eq=False)
class L2Problem:
    boxes: Boxes
    y: Floats
    kernel: Kernel
    budgets: Floats

    @property
    def is_small(self) -> bool:
        return self.boxes.lo.size <= SMALL

    @cached_property
    def tolerance(self) -> float:
        return svm_tolerance(self.budgets.max())

    @cached_property
    def terms(self) -> Terms:
        """Scratch for the compiled steps. The norm changes with every move, so none is given."""
        return terms_of(Expansion(self.kernel, self.boxes.lo, np.zeros(len(self.y)), 0.0), np.inf)

    def fit(self, points: Floats, start: Floats | None, monitor: Monitor) -> L2Fit:
        quiet = without_partials(monitor)
        svm = solve_svm(self.kernel, points, self.y, 1.0, weights=self.budgets, start=start, monitor=quiet)
        return L2Fit(points, svm.alpha, svm.dual_value, svm.function.bias)

    def result(self, path: list[L2Fit], status: Status, quick: bool, monitor: Monitor) -> IntervalResult:
        """Of a search that went through `path`, and ended at its last fit."""
        each = np.arange(len(self.y))
        rounds = [
            Round(expansion(self.kernel, X, alpha * self.y, bias), 1.0, X, each, alpha, value, None)
            for X, alpha, value, bias in path
        ]
        return assess(rounds, self.boxes, self.y, self.budgets, path[-1].value, status, quick, monitor)
