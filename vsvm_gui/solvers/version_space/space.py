"""The version space of two classes: its base SVM, its votes and its challengers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.box_queries import over_boxes
from vsvm_gui.solvers.version_space.grid import VoteMap, retrace_votes, trace_votes
from vsvm_gui.solvers.version_space.seeds import in_slice, nearest_to_slice, voted
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.training import Optimum
from vsvm_gui.solvers.version_space.voter import Voter
from vsvm_gui.solvers.version_space.wedges import makes_wedges
from vsvm_gui.solvers.version_space.worst_case import WorstPoints, worst_points_for

_ROUNDING = 1e-6  # of a margin
_DRAG_SLACK = 0.01  # by which a challenger's margins may be off in a drag


@dataclass(frozen=True, eq=False)
class Challenger:
    """The SVM trained with a query added under the label that the base SVM does not give it."""

    function: Expansion
    label: int  # that of the query, ±1
    is_consistent: bool
    wrong_points: Floats  # (w, m): what it gets wrong, the query included; of a box, one point
    worst: WorstPoints  # where the boxes press on it


@dataclass(frozen=True, eq=False)
class VersionSpace:
    base: Optimum

    @property
    def function(self) -> Expansion:
        """f of the base SVM, which exists also when the version space is empty."""
        return self.base.function

    @property
    def is_empty(self) -> bool:
        return bool(self.base.is_wrong.any())

    def vote(self, Q: Floats, monitor: Monitor = unmonitored, *, radius: Floats | None = None) -> Integers:
        """+1, −1 or 0 for each of the points or boxes Q ± radius."""
        Q = self._checked(Q)
        if self.is_empty:
            return np.zeros(len(Q), dtype=np.int8)
        voter = Voter(self.base, monitor)
        return over_boxes(lambda points: voter(points)[0], self.function, Q, radius, monitor)

    def vote_map(
        self,
        xs: Floats,
        ys: Floats,
        monitor: Monitor = unmonitored,
        *,
        rest: ArrayLike = (),
        starts: Starts | None = None,
    ) -> tuple[VoteMap, int]:
        """The votes on a grid over the first two features, with the others fixed at `rest`.

        Also how many queries fell back to the literal form.
        """
        xs, ys, fixed = self.checked_grid(xs, ys, rest)
        shape = (len(ys), len(xs))
        if self.is_empty or 0 in shape:
            return VoteMap(np.zeros(shape, np.int8), np.ones(shape, np.float32), 0), 0
        if not (is_rising(xs) and is_rising(ys)):
            (xs, columns), (ys, rows) = np.unique(xs, return_inverse=True), np.unique(ys, return_inverse=True)
            ordered, fallbacks = self.vote_map(xs, ys, monitor, rest=fixed, starts=starts)
            places = np.ix_(rows, columns)
            return VoteMap(ordered.votes[places], ordered.clearance[places], ordered.evaluated), fallbacks
        return self._map_of_rising(xs, ys, fixed, monitor, starts)

    def checked_grid(self, xs: ArrayLike, ys: ArrayLike, rest: ArrayLike) -> tuple[Floats, Floats, Floats]:
        fixed, features = _checked_vector("rest", rest), self.base.X.shape[1]
        if features != 2 + len(fixed):
            given = f", and {len(fixed)} more are fixed" if len(fixed) else ""
            raise InputError(f"A grid needs two features{given}; the model has {features}.")
        return _checked_vector("xs", xs), _checked_vector("ys", ys), fixed

    def _map_of_rising(
        self, xs: Floats, ys: Floats, rest: Floats, monitor: Monitor, starts: Starts | None
    ) -> tuple[VoteMap, int]:
        voter = Voter(self.base, monitor, starts, slack=_DRAG_SLACK * min(1, self.base.C) if starts else 0)
        evaluate = in_slice(voter, rest)
        # Where an island may hide. In the plane, each point votes its own label.
        seeds = (
            voted(evaluate, nearest_to_slice(self.base.X, rest)) if len(rest) else (self.base.X, self.base.y)
        )
        key = starts and (
            starts.pair,
            self.function.kernel,
            self.base.C,
            np.concatenate([xs, ys, rest]).tobytes(),
        )
        if starts and key in starts.votes:
            found = retrace_votes(evaluate, xs, ys, *seeds, starts.votes[key])
        else:
            found = trace_votes(
                evaluate, xs, ys, *seeds, has_wedges=makes_wedges(self.function.kernel, self.base.X)
            )
        if starts:
            starts.votes[key] = found.votes
        return found, voter.fallbacks

    def challenge(self, q: Floats, monitor: Monitor = unmonitored) -> Challenger:
        """The challenger of one point of shape (m,). On the base boundary itself the label tried is +1."""
        query = self._checked(np.reshape(q, (1, -1)))
        found = Voter(self.base, monitor).challengers(query, with_coefficients=True)
        label = -1 if found.signs[0] > 0 else 1
        points, beta = self.base.points.with_query(query[0], label), found.coefficients[0, :-1]
        f = expansion(self.function.kernel, points.X, beta, found.coefficients[0, -1])
        worst = worst_points_for(self.base, f, beta[:-1])
        if found.least_margins[0] > 0:
            return Challenger(f, label, True, query[:0], worst)
        margins = points.y * f(points.X)
        if margins.min() > -found.least_margins[0] / 2 + _ROUNDING:  # it is inside a box of the other class
            return Challenger(f, label, False, query, worst)
        # The least margin is wrong even if rounding puts it just above 0.
        places = points.worst_places(margins)
        return Challenger(f, label, False, points.X[places[margins[places] <= max(0, margins.min())]], worst)

    def _checked(self, Q: Floats) -> Floats:
        Q, features = np.asarray(Q, dtype=np.float64), self.base.X.shape[1]
        if Q.ndim != 2 or Q.shape[1] != features:
            raise InputError(f"Queries must have shape (n, {features}); got {Q.shape}.")
        if not np.isfinite(Q).all():
            raise InputError("Queries must be finite numbers.")
        return Q


def is_rising(axis: Floats) -> bool:
    return len(axis) > 0 and bool(np.all(axis[1:] > axis[:-1]))


def _checked_vector(name: str, values: ArrayLike) -> Floats:
    vector = np.asarray(values, dtype=np.float64)
    if vector.ndim != 1 or not np.isfinite(vector).all():
        raise InputError(f"{name} must be a one-dimensional array of finite numbers.")
    return vector
