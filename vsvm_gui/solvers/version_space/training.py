"""Training an SVM in float64, with pauses for the monitor."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.libsvm import fit_svm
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
    TOO_MANY,
    UNSOLVED,
    Basis,
    Workspace,
    new_workspace,
    saved,
)
from vsvm_gui.solvers.version_space.literal import with_shared_budgets
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.starts import NO_STARTS

# The literal forms that need the whole kernel matrix take no more points than this.
MOST_LITERAL_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Optimum:
    """An SVM, with the problem that it solves."""

    points: Points
    C: float
    function: Expansion
    alpha: Floats  # (p,)
    margins: Floats  # (p,): yᵢ f(xᵢ)
    is_wrong: Booleans  # (samples,): somewhere in it the margin is at most 0, to within rounding
    w_norm: float  # ‖w‖ = √(Σ βᵢβⱼ K(xᵢ, xⱼ))
    basis: Basis | None  # None if the incremental solver gave up, and a literal form found this
    boxes: Boxes | None = None  # the samples, if any of them is wide
    least_points: Floats | None = None  # (samples, m): where each of those has its least margin
    gap: float = 0.0  # by which J(f) over the whole boxes exceeds `objective`
    is_constant: bool = False  # boxes overlap so that no f beats a constant, and its ripples mean nothing

    @classmethod
    def of(cls, points: Points, C: float, f: Expansion, alpha: Floats) -> "Optimum":
        """As a literal form found it."""
        margins = points.y * f(points.X)
        return cls(
            points, C, f, alpha, margins, points.least(margins) <= 0, math.sqrt(abs(alpha @ margins)), None
        )

    @property
    def X(self) -> Floats:
        return self.points.X

    @property
    def y(self) -> Floats:
        return self.points.y

    @property
    def is_pressing(self) -> Booleans:
        """At each point, whether α is above 0 by more than rounding."""
        return is_above_rounding(self.alpha)

    @property
    def centres(self) -> Floats:
        """Of the samples."""
        return self.boxes.centres if self.boxes else self.X

    @property
    def objective(self) -> float:
        """J* = ½‖w‖² + Σ Cᵢ hinge, on the points."""
        return self.w_norm**2 / 2 + self.C * self.points.loss(self.margins)

    def workspace(self) -> Workspace:
        return new_workspace(self.points, self.function.kernel, self.C, self.basis and self.basis.frame)


def is_above_rounding(alpha: Floats) -> Booleans:
    return alpha > 1e-9 * alpha.max()


def train(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    C: float,
    monitor: Monitor = unmonitored,
    *,
    weights: Floats | None = None,
) -> Optimum:
    """The soft-margin SVM on X of shape (n, m), with labels y of ±1, and Cᵢ = C · weights[i]."""
    return train_on(Points.of(X, y, weights), kernel, C, monitor)


def train_on(points: Points, kernel: Kernel, C: float, monitor: Monitor) -> Optimum:
    ws = new_workspace(points, kernel, C)
    return optimum_in(ws, points, kernel, C) if solve(ws, monitor) else train_literally(points, kernel, C)


class WarmTrainer:
    """`train_on` at one C after another, each solve starting from the one before."""

    def __init__(self, points: Points, kernel: Kernel) -> None:
        self._problem = points, kernel
        self._ws: Workspace | None = None

    def at(self, C: float, monitor: Monitor = unmonitored) -> Optimum:
        ws, self._ws = self._ws or new_workspace(*self._problem, C), None
        change_c(ws, float(C))
        with suppress(SolverError):  # a fresh start may have less rounding
            if solve(ws, monitor):
                self._ws = ws
                return optimum_in(ws, *self._problem, C)
        return train_on(*self._problem, C, monitor)


def optimum_in(ws: Workspace, points: Points, kernel: Kernel, C: float) -> Optimum:
    """What the last solve ended with."""
    margins = points.y * (ws.f[:-1] + ws.state["offset"])
    alpha, keys = np.maximum(0, ws.own[:-1] * points.y), ws.keys[:-1]
    is_wrong = (np.abs(ws.beta[keys]) > C * points.weights / 2) & (margins[keys] <= ws.state["tie"])
    f = expansion(kernel, points.X, ws.own[:-1], intercept(ws))
    return Optimum(points, C, f, alpha, margins, is_wrong, math.sqrt(abs(alpha @ margins)), saved(ws))


def train_literally(points: Points, kernel: Kernel, C: float) -> Optimum:
    """The last resort. libsvm holds K in float32, and Newton's method may stop short, so it is checked."""
    if not points.is_shared:
        svm = fit_svm(kernel, points.X, points.y, C, weights=points.weights)
        found = Optimum.of(points, C, svm.function, svm.alpha)
    elif len(points.y) > MOST_LITERAL_POINTS:
        raise SolverError(TOO_MANY)
    else:
        f = with_shared_budgets(points, kernel, C, np.ones(len(points.y)))
        found = Optimum.of(points, C, f, np.abs(f.coefficients))
    shares = np.bincount(points.owners, found.alpha) / (C * points.weights)
    is_used = found.alpha > 1e-6 * found.alpha.max()
    if np.any((shares < 1 - 1e-6) & (points.least(found.margins) < 0.9)) or np.any(
        found.margins[is_used] > 1.1
    ):
        raise SolverError(TOO_LARGE)
    return found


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
    Q, results, no_coefficients = np.array([q], np.float64), np.zeros((1, 5)), np.zeros((0, 0))
    while True:
        monitor(Progress(stage="Voting"))
        if solve_queries(ws, base.basis, Q, 0, results, no_coefficients, NO_STARTS):
            return float(results[0, 0]), float(results[0, 1])
