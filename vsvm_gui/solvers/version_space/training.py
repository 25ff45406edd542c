"""Training an SVM in float64, with pauses for the monitor."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.libsvm import Svm, fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.engine.following import change_c
from vsvm_gui.solvers.version_space.engine.incremental import intercept, optimise
from vsvm_gui.solvers.version_space.engine.queries import solve_queries
from vsvm_gui.solvers.version_space.engine.workspace import (
    IMPRECISE,
    OPTIMAL,
    PAUSED,
    STALLED,
    TOO_LARGE,
    UNSOLVED,
    Basis,
    Workspace,
    new_workspace,
    saved,
)
from vsvm_gui.solvers.version_space.starts import NO_MEMORY


@dataclass(frozen=True, eq=False)
class Optimum:
    """An SVM, with the problem that it solves."""

    X: Floats  # (n, m)
    y: Floats  # (n,), ±1
    C: float
    function: Expansion
    margins: Floats  # (n,): yᵢ f(xᵢ)
    is_wrong: Booleans  # (n,): the margin is at most 0, to within rounding
    w_norm: float  # ‖w‖ = √(Σ βᵢβⱼ K(xᵢ, xⱼ))
    basis: Basis | None  # None if the incremental solver gave up, and libsvm found this

    @property
    def objective(self) -> float:
        """J* = ½‖w‖² + C Σ hinge."""
        return self.w_norm**2 / 2 + self.C * float(np.maximum(0, 1 - self.margins).sum())

    def workspace(self) -> Workspace:
        return new_workspace(self.X, self.y, self.function.kernel, self.C)


def train(X: Floats, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored) -> Optimum:
    """The soft-margin SVM on X of shape (n, m), with labels y of ±1."""
    ws = new_workspace(X, y, kernel, C)
    if not solve(ws, monitor):
        svm, margins = train_by_libsvm(X, y, kernel, C)
        return Optimum(
            X, y, C, svm.function, margins, margins <= 0, math.sqrt(abs(svm.alpha @ margins)), None
        )
    return _optimum(ws, X, y, kernel, C)


class WarmTrainer:
    """`train` at one C after another, each solve starting from the one before."""

    def __init__(self, X: Floats, y: Floats, kernel: Kernel) -> None:
        self._problem = X, y, kernel
        self._ws: Workspace | None = None

    def at(self, C: float, monitor: Monitor = unmonitored) -> Optimum:
        ws, self._ws = self._ws or new_workspace(*self._problem, C), None
        change_c(ws, float(C))
        with suppress(SolverError):  # a fresh start may have less rounding
            if solve(ws, monitor):
                self._ws = ws
                return _optimum(ws, *self._problem, C)
        return train(*self._problem, C, monitor)


def _optimum(ws: Workspace, X: Floats, y: Floats, kernel: Kernel, C: float) -> Optimum:
    beta, margins = ws.beta[:-1], y * (ws.f[:-1] + ws.state["offset"])
    alpha = np.abs(beta)
    is_wrong = (alpha > C / 2) & (margins <= ws.state["tie"])
    f = expansion(kernel, X, beta, intercept(ws))
    return Optimum(X, y, C, f, margins, is_wrong, math.sqrt(abs(alpha @ margins)), saved(ws))


def train_by_libsvm(X: Floats, y: Floats, kernel: Kernel, C: float) -> tuple[Svm, Floats]:
    """The last resort, with its margins. libsvm holds K in float32, so its result is checked in float64."""
    svm = fit_svm(kernel, X, y, C)
    margins = y * svm.function(X)
    if np.any((svm.alpha < C) & (margins < 0.9)) or np.any((svm.alpha > 0) & (margins > 1.1)):
        raise SolverError(TOO_LARGE)
    return svm, margins


def solve(ws: Workspace, monitor: Monitor) -> bool:
    """Optimise from the workspace's present α. False if that stalls, and libsvm may yet succeed."""
    ws.state["steps"], ws.state["status"] = 0, PAUSED
    while ws.state["status"] == PAUSED:
        monitor(Progress(stage="Training"))
        ws.state["work"] = 0
        optimise(ws)
    if ws.state["status"] == IMPRECISE:  # libsvm would do worse
        raise SolverError(TOO_LARGE)
    return bool(ws.state["status"] == OPTIMAL)


def solve_query(ws: Workspace, base: Optimum, q: Floats, monitor: Monitor) -> tuple[float, float]:
    """`solve_queries` for one point, from `base`. The solution and its status stay in `ws`."""
    if base.basis is None:
        ws.state["status"] = STALLED
        return 0.0, 0.0
    ws.state["C"], ws.state["status"] = base.C, UNSOLVED
    Q, results, no_coefficients = np.array([q], np.float64), np.zeros((1, 3)), np.zeros((0, 0))
    while True:
        monitor(Progress(stage="Voting"))
        if solve_queries(ws, base.basis, Q, 0, results, no_coefficients, NO_MEMORY):
            return float(results[0, 0]), float(results[0, 1])
