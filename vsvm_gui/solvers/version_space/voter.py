"""The paper's vote on many queries, with the literal form for those that the engine gives up."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.batches import Batch, BatchSolver
from vsvm_gui.solvers.version_space.engine.workspace import IMPRECISE, OPTIMAL, TOO_LARGE
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.training import Optimum, train_literally

# Coordinates compared at once.
_VALUES_AT_ONCE = 1 << 20


@dataclass(frozen=True, eq=False)
class Challengers:
    signs: Floats  # (q,): of the base f; the challenger's label is −1 where this is +1, otherwise +1
    least_margins: Floats  # (q,): above 0 where the challenger is consistent
    # If asked for, (q, n + 2): β of the points, β of the query, and b.
    coefficients: Floats

    @property
    def votes(self) -> Integers:
        return (self.signs * (self.least_margins <= 0)).astype(np.int8)


class Voter:
    """Trains challengers for one base SVM. Each starts from the last, so neighbours should come in turn."""

    def __init__(
        self, base: Optimum, monitor: Monitor, starts: Starts | None = None, *, slack: float = 0.0
    ) -> None:
        self.fallbacks = 0
        self._base, self._monitor = base, monitor
        self._solve = BatchSolver(base, monitor, starts=starts, slack=slack)

    def __call__(self, Q: Floats) -> tuple[Integers, Floats]:
        """The votes on Q, and the challengers' least margins."""
        found = self.challengers(Q)
        return found.votes, found.least_margins

    def challengers(self, Q: Floats, *, with_coefficients: bool = False) -> Challengers:
        batch = self._solve(Q, with_coefficients)
        for i in np.flatnonzero(batch.statuses != OPTIMAL):
            self._monitor(Progress(int(i), len(Q), stage="Voting"))
            twins = self._base.y[np.all(Q[i] == self._base.X, axis=1)]
            if len(twins) and not with_coefficients:  # no function gives one point two labels
                batch.signs[i], batch.values[i] = twins[0], -1
            elif batch.statuses[i] == IMPRECISE:
                raise SolverError(TOO_LARGE)
            else:
                self._fall_back(Q[i], batch, int(i))
        if self._base.boxes:
            self._see_to_interiors(Q, batch)
        return Challengers(batch.signs, batch.values, batch.coefficients)

    def _see_to_interiors(self, Q: Floats, batch: Batch) -> None:
        """A challenger that slips between a box's points to reach a query inside it is not consistent."""
        boxes, rows = self._base.boxes, np.flatnonzero(batch.values > 0)
        assert boxes is not None
        wide = boxes[boxes.is_wide]
        at_once = 1 + _VALUES_AT_ONCE // wide.lo.size
        for some in np.split(rows, range(at_once, len(rows), at_once)):
            is_inside = np.any(
                np.all((wide.lo <= Q[some, None]) & (Q[some, None] <= wide.hi), axis=2), axis=1
            )
            batch.values[some[is_inside]] *= -1

    def _fall_back(self, q: Floats, batch: Batch, i: int) -> None:
        """Train one challenger by a literal form, which raises SolverError if it fails too."""
        base = self._base
        sign = np.sign(base.function(q[None])[0])
        points = base.points.with_query(q, -1.0 if sign > 0 else 1.0)
        found = train_literally(points, base.function.kernel, base.C)
        batch.signs[i], batch.values[i] = sign, found.margins.min()
        batch.coefficients[i : i + 1] = np.append(found.alpha * points.y, found.function.bias)
        self.fallbacks += 1
