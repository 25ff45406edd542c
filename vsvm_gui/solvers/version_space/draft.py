"""Version spaces from the literal forms alone. They compile nothing, and so can draw the first picture."""

import math
from dataclasses import dataclass, replace
from time import thread_time

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import binary_dilation
from sklearn import config_context

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.literal.lattice import lattice, least_on
from vsvm_gui.solvers.interval.literal.minimax import worst_case_svm
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.candidates import first_candidates
from vsvm_gui.solvers.version_space.grid import Fields, VoteMap
from vsvm_gui.solvers.version_space.literal import with_shared_budgets
from vsvm_gui.solvers.version_space.model import VersionSpaces, fit_version_spaces
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.far_guard import FarGuard
from vsvm_gui.solvers.version_space.tolerant.literal import cheapest_rival, objective
from vsvm_gui.solvers.version_space.training import Optimum

# The steps of the lattices, in grid points. Past the second, only the edges are voted on.
_STEPS = (8, 4, 2, 1)
_PRECISION, _ITERATIONS = 1e-4, 200_000
# Newton's method for boxes cannot be cancelled, and its time grows with the cube of the points.
_MOST_SHARED_POINTS, _MOST_TICKS, _GAP = 250, 3, 3e-4
_TOO_MANY = "There are too many samples for a draft."


class _DraftMap(VoteMap):
    def write_field(self, vote: int, out: Fields) -> Fields:
        out[:] = np.where(self.votes == vote, self.clearance, -self.clearance)
        return out


@dataclass(frozen=True, eq=False)
class DraftSpace(VersionSpace):
    """Only its map is literal. With a tolerance it is the tolerant version space."""

    tolerances: tuple[float, float] | None
    seconds: float  # of the processor, for one map. Past them the edges stay coarse
    guard: FarGuard | None = None

    @property
    def is_empty(self) -> bool:
        return self.tolerances is None and super().is_empty

    def vote_map(
        self,
        xs: Floats,
        ys: Floats,
        monitor: Monitor = unmonitored,
        *,
        rest: ArrayLike = (),
        starts: Starts | None = None,
    ) -> tuple[VoteMap, int]:
        shape, deadline = (len(ys), len(xs)), thread_time() + self.seconds
        if self.is_empty:
            return _DraftMap(np.zeros(shape, np.int8), np.ones(shape, np.float32), 0), 0
        points = grid_points(xs, ys, rest).reshape(*shape, -1)
        signs = np.sign(self.function.grid(xs, ys, rest))
        doubts, is_known = np.ones(shape), np.zeros(shape, bool)
        for step in _STEPS:
            rows, columns = (np.unique([*range(0, size, step), size - 1]) for size in shape)
            nodes = np.ix_(rows, columns)
            wanted = np.zeros(shape, bool)
            wanted[nodes] = step >= _STEPS[1] or self._near_an_edge(doubts[nodes], xs[columns], ys[rows])
            for row, column in np.argwhere(wanted & ~is_known):
                monitor(Progress(stage="Voting"))
                if thread_time() > deadline:
                    if step == _STEPS[0]:
                        raise SolverError(_TOO_MANY)
                    break
                with config_context(assume_finite=True, skip_parameter_validation=True):
                    doubts[row, column] = self._doubt(points[row, column], signs[row, column])
                is_known[row, column] = True
            doubts = RegularGridInterpolator((rows, columns), doubts[nodes])(tuple(np.indices(shape)))
        votes = (signs * (doubts <= 0)).astype(np.int8)
        return _DraftMap(votes, (np.abs(doubts) + 1e-30).astype(np.float32), int(is_known.sum())), 0

    def _near_an_edge(self, doubts: Floats, xs: Floats, ys: Floats) -> Booleans:
        """Beside a different vote, or beside a sample, whose island a coarser lattice may have missed."""
        is_answered, has_sample = doubts <= 0, np.zeros(doubts.shape, bool)
        x, y = self.base.X[:, :2].T
        has_sample[np.abs(ys[:, None] - y).argmin(axis=0), np.abs(xs[:, None] - x).argmin(axis=0)] = True
        return np.where(is_answered, binary_dilation(~is_answered), binary_dilation(is_answered | has_sample))

    def _doubt(self, x: Floats, sign: float) -> float:
        """Above 0 where there is no answer: the challenger's least margin, or 1 − √(Δ / δ)."""
        C, kernel = self.base.C, self.function.kernel
        if self.tolerances is None:
            points = self.base.points.with_query(x, -1.0 if sign > 0 else 1.0)
            return float(_roughly(points, kernel, C).margins.min())
        cost = self.flip_cost_at(x)
        far = float(self.guard.doubts(x[None], np.array([cost]))[0]) if self.guard else -3.0
        return max(far, 1 - math.sqrt(cost / max(self.tolerances[int(sign < 0)] * C, 1e-300)))

    def flip_cost_at(self, x: Floats) -> float:
        points, C, f = self.base.points, self.base.C, self.function
        rival = cheapest_rival(points, f.kernel, C, x, f(x[None])[0], _GAP)
        return max(1e-12, objective(rival, points, C) - self.base.objective)


def draft_version_spaces(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    C: float,
    *,
    radius: Floats | None,
    weights: Floats | None = None,
    class_weights: Floats | None = None,
    misfits: str,
    tolerances: Floats | None,
    guard_far: bool = False,
    seconds: float,
) -> VersionSpaces:
    """As `fit_version_spaces`, for one `answer_map` in about so many seconds."""
    spaces = fit_version_spaces(
        X,
        classes,
        kernel,
        C,
        radius=radius,
        weights=weights,
        class_weights=class_weights,
        misfits=misfits,
        trainer=_trained,
    )
    each = seconds / len(spaces.pairs)
    pairs = {
        (i, j): DraftSpace(space.base, None if tolerances is None else (tolerances[i], tolerances[j]), each)
        for (i, j), space in spaces.pairs.items()
    }
    guard = FarGuard.of(pairs.values()) if guard_far else None
    return replace(spaces, pairs={pair: replace(space, guard=guard) for pair, space in pairs.items()})


def _trained(samples: Points, boxes: Boxes | None, kernel: Kernel, C: float, monitor: Monitor) -> Optimum:
    """Boxes stand as their first candidates, and their worst points on a finer lattice."""
    if boxes is None:
        return _roughly(samples, kernel, C)
    X, owners = first_candidates(boxes, kernel, _MOST_TICKS)
    if len(X) > _MOST_SHARED_POINTS:
        raise SolverError(_TOO_MANY)
    fine, y, each = lattice(boxes), samples.y, np.arange(len(boxes))
    fit = worst_case_svm(kernel, fine, y, np.ones(len(y)), each, C * samples.weights, monitor)
    rows = np.column_stack([np.append(owners, fit.constraints), np.vstack([X, fit.function.points])])
    distinct, places = np.unique(rows.round(12), axis=0, return_inverse=True)
    places = places.ravel()  # numpy 2.0.0 gives a column
    owners = distinct[:, 0].astype(np.int64)
    points = replace(samples, X=distinct[:, 1:], y=y[owners], owners=owners)
    base = Optimum.of(
        points, C, fit.function, np.bincount(places[len(X) :], fit.alpha, len(owners)).astype(np.float64)
    )
    return replace(base, boxes=boxes, least_points=least_on(fine, fit.function, y)[0])


def _roughly(points: Points, kernel: Kernel, C: float) -> Optimum:
    if points.is_shared:
        f = with_shared_budgets(points, kernel, C, np.ones(len(points.y)), _GAP)
        return Optimum.of(points, C, f, np.abs(f.coefficients))
    svm = fit_svm(kernel, points.X, points.y, C, _PRECISION, _ITERATIONS, weights=points.weights)
    return Optimum.of(points, C, svm.function, svm.alpha)
