"""The tolerant version space of two classes: V = {f : J(f) ≤ J* + δ}."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.box_queries import over_boxes
from vsvm_gui.solvers.version_space.grid import VoteMap
from vsvm_gui.solvers.version_space.space import Challenger, VersionSpace
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.cost_map import Levels, cost_maps
from vsvm_gui.solvers.version_space.tolerant.far_guard import FarGuard
from vsvm_gui.solvers.version_space.tolerant.lower_bound import least_flip_costs, repays_bounds
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder, exceeds
from vsvm_gui.solvers.version_space.worst_case import worst_points_for


@dataclass(frozen=True, eq=False)
class Rival(Challenger):
    """The f of least J that does not give a query the base SVM's label.

    `is_consistent` says that it is a member of V, and `wrong_points` holds what it gets wrong that the base
    SVM gets right.
    """

    cost: float  # Δ


@dataclass(frozen=True, eq=False)
class TolerantSpace(VersionSpace):
    # Of the negative class and of the positive one: each is ruled out where calling it costs more.
    tolerances: tuple[float, float] = (0.0, 0.0)
    guard: FarGuard | None = None

    @property
    def deltas(self) -> Floats:
        """In the units of J."""
        return np.array(self.tolerances) * self.base.C

    def delta_against(self, signs: Floats | Integers) -> Floats:
        """The δ that an answer of each sign must pass: that of the class which it rules out."""
        return np.where(signs > 0, self.deltas[0], self.deltas[1])

    @property
    def levels(self) -> Levels:
        negative, positive = self.deltas.tolist()
        return Levels(self.base, (positive, negative))

    @property
    def is_empty(self) -> bool:
        return False  # the base SVM is a member

    def flip_cost_at(self, x: Floats) -> float:
        return float(abs(self.signed_flip_cost(x[None])[0]))

    def vote(self, Q: Floats, monitor: Monitor = unmonitored, *, radius: Floats | None = None) -> Integers:
        Q, votes = self._checked(Q), np.zeros(len(Q), np.int8)
        deltas = self.delta_against(self.function(Q, monitor=monitor))
        for delta in np.unique(deltas[np.isfinite(deltas)]):
            rows = deltas == delta
            signed = self.answered_until(
                Q[rows], monitor, delta, radius=None if radius is None else radius[rows]
            )
            votes[rows] = np.sign(signed) * exceeds(np.abs(signed), delta)
        return votes

    def answered_until(
        self,
        Q: Floats,
        monitor: Monitor = unmonitored,
        limit: float = np.inf,
        *,
        radius: Floats | None = None,
    ) -> Floats:
        """`signed_flip_cost`, which is the δ at which an answer stops; or 0 where the guard withholds it."""
        at_points = partial(self._guarded_cost, monitor=monitor, limit=limit)
        return over_boxes(at_points, self.function, self._checked(Q), radius, monitor)

    def _guarded_cost(self, Q: Floats, monitor: Monitor, limit: float) -> Floats:
        if self.guard is None:
            return self.signed_flip_cost(Q, monitor, limit)
        signed = self.signed_flip_cost(Q, monitor, max(limit, self.guard.delta))
        return np.where(self.guard.doubts(Q, np.abs(signed), monitor) > 0, 0.0, signed)

    def signed_flip_cost(self, Q: Floats, monitor: Monitor = unmonitored, limit: float = np.inf) -> Floats:
        """Δ with the sign of the base f. Above `limit` it may be given as infinite, which is quicker."""
        Q = self._checked(Q)
        signed, rows = np.zeros(len(Q)), np.arange(len(Q))
        # In the plane a query starts from its neighbour's rival, which is quicker than any bound.
        if limit < np.inf and Q.shape[1] > 2 and repays_bounds(self.base):
            least = least_flip_costs(self.base, Q, monitor)
            signed, rows = np.copysign(np.inf, least), np.flatnonzero(~exceeds(np.abs(least), limit))
        order = rows[self._neighbours_in_turn(Q[rows], monitor)]
        found = RivalFinder(self.base, monitor, limit).rivals(Q[order])
        signed[order] = np.where(found.signs == 0, 0, np.copysign(found.values, found.signs))
        return signed

    def challenge(self, q: Floats, monitor: Monitor = unmonitored) -> Rival:
        """The cheapest rival of one point of shape (m,). Its boundary passes through that point."""
        base, query = self.base, self._checked(np.reshape(q, (1, -1)))
        found = RivalFinder(base, monitor).rivals(query, with_coefficients=True)
        beta, bias = found.coefficients[0, :-1], found.coefficients[0, -1]
        f = expansion(self.function.kernel, np.vstack([base.X, query]), beta, bias)
        is_member = not exceeds(found.values, self.delta_against(found.signs))[0]
        margins = base.y * f(base.X)
        places = base.points.worst_places(margins)
        is_given_up = (margins[places] < 0) & ~base.is_wrong & np.any(query != base.X[places], axis=1)
        label, worst = -1 if found.signs[0] > 0 else 1, worst_points_for(base, f, beta[:-1])
        return Rival(f, label, is_member, base.X[places[is_given_up]], worst, float(found.values[0]))

    def _neighbours_in_turn(self, Q: Floats, monitor: Monitor) -> Integers:
        """One side of the boundary, then the other, each in a k-d tree's order.

        Among dense samples a rival is many events away from the base SVM, but few from its neighbour's.
        """
        if len(Q) < 3:
            return np.arange(len(Q))
        order = KDTree(Q, leafsize=1).indices
        return order[np.argsort(self.function(Q[order], monitor=monitor) > 0, kind="stable")]

    def _map_of_rising(
        self, xs: Floats, ys: Floats, rest: Floats, monitor: Monitor, starts: Starts | None
    ) -> tuple[VoteMap, int]:
        pair = starts.pair if starts else (0, 1)
        return next(cost_maps({pair: self.levels}, self.guard, xs, ys, rest, monitor, starts))[1:]
