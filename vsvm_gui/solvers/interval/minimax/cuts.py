"""What each box demands of f, and the finitely many points at which the dual enforces that."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.box_minimum.minima import Minima, box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.svm.dual import Dual


@dataclass(frozen=True, eq=False)
class Demands:
    """signs[i, d] · f ≥ targets[i, d] − ξᵢ throughout box i. Flattened, demand d of box i is row i·D + d."""

    boxes: Boxes
    signs: Floats  # (n, D)
    targets: Floats  # (n, D)

    def slacks(self, least: Floats) -> Floats:
        """ξ, given the least value of s·f for each demand."""
        return np.maximum(0, (self.targets - least.reshape(self.targets.shape)).max(axis=1))

    def best_shift(self, least: Floats) -> float:
        """The smallest change of b that minimises Σξ."""
        low, high = self.best_shifts(least)
        return min(max(0.0, low), high)

    def best_shifts(self, least: Floats) -> tuple[float, float]:
        """The range of changes of b that minimise Σξ, which is piecewise linear in it."""
        shortfalls = self.targets - least.reshape(self.targets.shape)
        kinks = shortfalls * self.signs
        if kinks.shape[1] == 2:  # demands that cannot both be met pull to the middle
            kinks = np.where(shortfalls.sum(axis=1)[:, None] > 0, kinks.mean(axis=1)[:, None], kinks)
        rising = int((self.signs > 0).sum())
        low, high = np.sort(kinks, axis=None)[rising - 1 : rising + 1]
        return float(low), float(high)

    def are_separable(self) -> bool:
        """Whether this is a classification in which no box meets one of the other class."""
        if self.signs.shape[1] > 1:
            return False
        plus, minus = self.boxes[self.signs[:, 0] > 0], self.boxes[self.signs[:, 0] < 0]
        meet = np.ones((len(plus), len(minus)), dtype=bool)
        for k in range(self.boxes.dimension):
            meet &= (plus.lo[:, k, None] <= minus.hi[:, k]) & (minus.lo[:, k] <= plus.hi[:, k, None])
        return not meet.any()


@dataclass(frozen=True, eq=False)
class Cuts:
    """The points of the dual, in order of demand."""

    points: Floats
    demands: Integers
    alpha: Floats
    idle: Integers  # rounds in a row with α = 0

    def renewed(self, alpha: Floats, points: Floats, demands: Integers) -> "Cuts":
        """With new points, and without those idle twice. Each demand keeps its newest."""
        zeros = np.zeros(len(demands), dtype=int)
        idle = np.concatenate([np.where(alpha > 0, 0, self.idle + 1), zeros])
        demands = np.concatenate([self.demands, demands])
        order = np.argsort(demands, kind="stable")
        kept = order[(idle[order] < 2) | (np.diff(demands[order], append=-1) != 0)]
        points, alpha = np.vstack([self.points, points]), np.concatenate([alpha, zeros])
        return Cuts(points[kept], demands[kept], alpha[kept], idle[kept])


def violated_points(
    cuts: Cuts,
    dual: Dual,
    minima: Minima,
    boxes: Boxes,
    signs: Floats,
    needed: Floats,
    tolerance: float,
    monitor: Monitor,
) -> tuple[Floats, Integers]:
    """Points at which s·f is below `needed`, and their demands.

    A box that presses on f in several places needs a new point in each, so each is followed downhill.
    """
    active = dual.alpha > 0
    active &= np.bincount(cuts.demands, active)[cuts.demands] > 1
    owners = cuts.demands[active]
    local = box_minima(
        dual.function,
        boxes[owners],
        signs[owners],
        starts=cuts.points[active],
        tolerance=tolerance / 10,
        max_cells=0,
        squared_norm=dual.norm_squared,
        monitor=monitor,
    )
    owners = np.concatenate([np.arange(len(boxes)), owners])
    points, values = np.vstack([minima.points, local.points]), np.concatenate([minima.values, local.values])
    order = np.lexsort((-values, owners))
    # Two descents that end at the same value have found the same point.
    is_new = (np.diff(owners[order], append=-1) != 0) | (np.diff(values[order], append=0) < -tolerance / 100)
    chosen = order[is_new & (values < needed[owners])[order]]
    return points[chosen], owners[chosen]
