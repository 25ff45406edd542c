"""Flip costs of many queries, with the literal form for those that the engine gives up."""

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.batches import Batch, BatchSolver
from vsvm_gui.solvers.version_space.engine.workspace import EXCEEDED, IMPRECISE, STALLED, TOO_LARGE, TOO_MANY
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.literal import cheapest_rival, objective
from vsvm_gui.solvers.version_space.training import MOST_LITERAL_POINTS, Optimum

# Costs that agree this closely count as equal, so that a copy of the row that set δ stays unanswered.
_TIE = 1e-7
# The relative duality gap at which its result is trusted.
_LITERAL_GAP = 1e-5
_SMALL_STEP = 1e-5  # over which its slopes are taken


def exceeds(costs: Floats, delta: float | Floats) -> Booleans:
    """Δ > δ."""
    return costs > delta * (1 + _TIE)


class RivalFinder:
    """Finds the cheapest rivals of one base SVM. A cost that is seen to pass `limit` is given as infinite.

    Among boxes a cost is a lower bound: a rival pays only for the base SVM's points, and that SVM's gap is
    taken off.
    """

    def __init__(
        self,
        base: Optimum,
        monitor: Monitor,
        limit: float = np.inf,
        starts: Starts | None = None,
        *,
        slack: float = 0.0,
    ) -> None:
        self.fallbacks = 0
        self._base, self._monitor = base, monitor
        self._solve = BatchSolver(base, monitor, limit * (1 + 2 * _TIE) + base.gap, starts, slack=slack)
        self.work_per_query = self._solve.work_per_query

    def rivals(self, Q: Floats, *, with_coefficients: bool = False) -> Batch:
        batch = self._solve(Q, with_coefficients)
        if np.any(batch.statuses == IMPRECISE):
            raise SolverError(TOO_LARGE)
        batch.values[batch.statuses == EXCEEDED] = np.inf
        for i in np.flatnonzero(batch.statuses == STALLED):
            self._monitor(Progress(int(i), len(Q), stage="Voting"))
            self._fall_back(Q[i], batch, int(i))
        np.maximum(batch.values - self._base.gap, 0, out=batch.values)
        return batch

    def _fall_back(self, q: Floats, batch: Batch, i: int) -> None:
        points, C, best = self._base.points, self._base.C, self._base.function
        if len(points.y) > MOST_LITERAL_POINTS:
            raise SolverError(TOO_MANY)
        batch.signs[i] = np.sign(best(q[None])[0])
        f = cheapest_rival(points, best.kernel, C, q, batch.signs[i])
        upper = objective(f, points, C)
        lower = float(f.coefficients[:-1] @ (points.y - f(points.X) / 2))
        if upper - lower > _LITERAL_GAP * upper:
            raise SolverError(TOO_LARGE)
        batch.values[i] = max(0, lower - self._base.objective)
        steps = _SMALL_STEP * np.eye(2, len(q))
        batch.slopes[i] = -f.coefficients[-1] * (f(q + steps) - f(q - steps)) / (2 * _SMALL_STEP)
        batch.coefficients[i : i + 1] = np.append(f.coefficients, f.bias)
        self.fallbacks += 1
