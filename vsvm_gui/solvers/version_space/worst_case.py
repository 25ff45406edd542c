"""The SVM of boxes: minimise J(f) = ½‖f‖² + Σ Cᵢ max over box i of hinge(yᵢ f(x)), as `minimax` does.

The cutting planes are those of interval/minimax. But here the incremental engine solves each round, from the
round before, because challengers and rivals go on from its exact optimum on the last round's points.
"""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.box_minimum.minima import Minima, box_minima, cell_budget
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.candidates import first_candidates
from vsvm_gui.solvers.version_space.engine.growing import grown
from vsvm_gui.solvers.version_space.engine.workspace import TOO_MANY, new_workspace
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.training import Optimum, is_above_rounding, optimum_in, solve, train_on

MAX_ROUNDS = 60
# The gap may be this share of ½‖f‖², which is never more than J; or, where f is flat, this share of C.
_GAP, _FLAT_GAP = 1e-3, 3e-4
# The errors in the boxes' minima may take up this share of it.
_SHARE_OF_GAP = 0.3
# A box that does not press on f gets a new point where its margin is so much less than at its old ones.
_NOTABLY_LESS = 0.02
_IDLE_ROUNDS = 3  # with α = 0, after which a point gives way to a new one
_SEARCH_WORK = 1e6  # for one search of all the boxes, in the units of `Minima.work`
_PLACE_TOLERANCE = 1e-5  # on f, when only the place of a minimum is wanted
# With more points on the margin than both of these, in all and for each box, the rounds take minutes.
_MOST_PRESSING, _MOST_FOR_EACH = 800, 20
_TOO_NARROW = "The kernel is too narrow for boxes of this size. Try a smaller gamma, or smaller boxes."


@dataclass(frozen=True, eq=False)
class WorstPoints:
    points: Floats  # (k, m)
    owners: Integers  # (k,): the sample of each
    alpha: Floats  # (k,)


def train_on_boxes(
    samples: Points, boxes: Boxes | None, kernel: Kernel, C: float, monitor: Monitor
) -> Optimum:
    """`samples` gives each box's label and weight. Without `boxes` they are points."""
    if boxes is None:
        return train_on(samples, kernel, C, monitor)
    X, owners = first_candidates(boxes, kernel)
    points = replace(samples, X=X, y=samples.y[owners], owners=owners)
    # Rounds in a row with α = 0. A lattice stays, for the challengers and rivals.
    idle = np.where(np.bincount(owners)[owners] > 1, -np.inf, 0)
    # A box without a lattice needs its worst point even if that changes nothing.
    least_rounds = 2 if np.any(boxes.is_wide[owners] & (idle == 0)) else 1
    ws = new_workspace(points, kernel, C)
    for rounds in range(1, MAX_ROUNDS + 1):
        if not solve(ws, monitor):
            raise SolverError(TOO_MANY)
        base = optimum_in(ws, points, kernel, C)
        goal = max(_GAP * base.w_norm**2 / 2, _FLAT_GAP * C * min(1.0, C))
        pressing = samples.weights[np.unique(points.owners[base.alpha > 0])]
        tolerance = _SHARE_OF_GAP * goal / (C * max(pressing.sum(), samples.weights.max()))
        worst = _search(base, boxes, samples.y, tolerance, monitor)
        gap = max(0.0, C * (samples.loss(worst.values) - points.loss(base.margins)))
        if rounds == MAX_ROUNDS or (gap <= goal and rounds >= least_rounds):
            break
        if ws.state["size"] > max(_MOST_PRESSING, _MOST_FOR_EACH * len(boxes)):
            raise SolverError(_TOO_NARROW)
        X, owners = _new_points(base, boxes, worst, tolerance, monitor)
        if not len(owners):
            break
        idle = np.where((base.alpha > 0) & (idle >= 0), 0, idle + 1)
        is_kept = (idle < _IDLE_ROUNDS) | ~np.isin(points.owners, owners) | (ws.side[:-1] == 0)
        is_kept[ws.keys[:-1]] |= ws.beta[ws.keys[:-1]] != 0
        points, idle = _renewed(points, is_kept, X, owners, samples.y), np.append(idle[is_kept], 0 * owners)
        ws = grown(ws, is_kept, points, kernel)
    is_wrong = base.is_wrong | (boxes.is_wide & (worst.values <= ws.state["tie"]))
    constant_cost = 2 * C * min(samples.weights[samples.y == label].sum() for label in (-1, 1))
    is_constant = bool(constant_cost - base.objective <= _FLAT_GAP * C * min(1.0, C))
    return replace(
        base, is_wrong=is_wrong, boxes=boxes, least_points=worst.points, gap=gap, is_constant=is_constant
    )


def worst_points_for(base: Optimum, f: Expansion, beta: Floats) -> WorstPoints:
    """Of the base SVM, a challenger or a rival, which has the coefficients `beta` on the base SVM's points.

    Each point with α > 0 goes downhill to where its box is really worst for f.
    """
    points, alpha = base.points, np.abs(beta)
    if base.boxes is None:
        return WorstPoints(points.X[:0], points.owners[:0], alpha[:0])
    used = is_above_rounding(alpha) & base.boxes.is_wide[points.owners]
    owners, starts = points.owners[used], points.X[used]
    if f.kernel.name == "linear":  # its points are corners, and as bad as any
        return WorstPoints(starts, owners, alpha[used])
    found = box_minima(
        f, base.boxes[owners], points.y[used], starts=starts, tolerance=_PLACE_TOLERANCE, max_cells=0
    )
    return WorstPoints(found.points, owners, alpha[used])


def _search(base: Optimum, boxes: Boxes, y: Floats, tolerance: float, monitor: Monitor) -> Minima:
    """Each box's worst point, starting from its worst so far."""
    points, f = base.points, base.function
    return box_minima(
        f,
        boxes,
        y,
        starts=points.X[points.worst_places(base.margins)],
        cutoffs=np.ones(len(y)),  # a box beyond its margin costs nothing, whatever its minimum
        tolerance=tolerance,
        max_cells=cell_budget(f, boxes, _SEARCH_WORK),
        squared_norm=base.w_norm**2,
        monitor=monitor,
    )


def _new_points(
    base: Optimum, boxes: Boxes, worst: Minima, tolerance: float, monitor: Monitor
) -> tuple[Floats, Integers]:
    """Each box's worst point; and where a box presses on f in several places, what lies downhill of each."""
    points, is_active = base.points, base.alpha > 0
    is_active &= np.bincount(points.owners, is_active)[points.owners] > 1
    X, values, owners = worst.points, worst.values, np.arange(len(boxes))
    if is_active.any() and base.function.kernel.name != "linear":
        local = box_minima(
            base.function,
            boxes[points.owners[is_active]],
            points.y[is_active],
            starts=points.X[is_active],
            tolerance=tolerance,
            max_cells=0,
            squared_norm=base.w_norm**2,
            monitor=monitor,
        )
        X, values = np.vstack([X, local.points]), np.append(values, local.values)
        owners = np.append(owners, points.owners[is_active])
    order = np.lexsort((-values, owners))
    X, values, owners = X[order], values[order], owners[order]
    # Two descents that end at the same value have found the same point.
    is_new = (np.diff(owners, append=-1) != 0) | (np.diff(values, append=0) < -tolerance / 10)
    is_new &= points.least(base.margins)[owners] - values > np.where(values < 1, tolerance, _NOTABLY_LESS)
    is_new &= boxes.is_wide[owners]
    return X[is_new], owners[is_new]


def _renewed(points: Points, is_kept: Booleans, X: Floats, owners: Integers, y: Floats) -> Points:
    owners = np.append(points.owners[is_kept], owners)
    return replace(points, X=np.vstack([points.X[is_kept], X]), y=y[owners], owners=owners)
