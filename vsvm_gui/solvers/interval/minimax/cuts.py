"""The finitely many points at which the dual enforces the constraints."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.minimax.constraints import Constraints
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.svm.dual import DualProblem

IDLE_ROUNDS = 2  # with α = 0, after which a cut is dropped


@dataclass(frozen=True, eq=False)
class Cuts:
    """In order of constraint, with at least one for each."""

    points: Floats  # (N, m)
    constraint: Integers  # (N,)
    alpha: Floats  # (N,)
    idle: Integers  # (N,): rounds in a row with α = 0

    @classmethod
    def one_each(cls, points: Floats, alpha: Floats) -> Self:
        return cls(points, np.arange(len(points)), alpha, np.zeros(len(points), dtype=int))

    def dual_problem(self, constraints: Constraints, kernel: Kernel) -> DualProblem:
        starts = np.searchsorted(self.constraint, np.arange(len(constraints.boxes) + 1) * constraints.per_box)
        signs, targets = constraints.signs[self.constraint], constraints.targets[self.constraint]
        return DualProblem(kernel, self.points, signs, targets, starts, constraints.budgets)

    def renewed(self, points: Floats, constraint: Integers) -> Self:
        """With new cuts, and without the idle ones. Each constraint keeps its newest."""
        zeros = np.zeros(len(constraint), dtype=int)
        idle = np.concatenate([np.where(self.alpha > 0, 0, self.idle + 1), zeros])
        constraint = np.concatenate([self.constraint, constraint])
        order = np.argsort(constraint, kind="stable")
        kept = order[(idle[order] < IDLE_ROUNDS) | (np.diff(constraint[order], append=-1) != 0)]
        points, alpha = np.vstack([self.points, points]), np.concatenate([self.alpha, zeros])
        return type(self)(points[kept], constraint[kept], alpha[kept], idle[kept])


def opposite_overlaps(boxes: Boxes, y: Floats) -> Booleans:
    """(n₊, n₋): which positive boxes meet which negative ones."""
    plus, minus = y > 0, y < 0
    meet = np.ones((plus.sum(), minus.sum()), dtype=bool)
    for lo, hi in zip(boxes.lo.T, boxes.hi.T, strict=True):
        meet &= (lo[plus, None] <= hi[minus]) & (lo[minus] <= hi[plus, None])
        if not meet.any():
            break
    return meet


def matched_cuts(constraints: Constraints, overlaps: Booleans) -> Cuts:
    """Pair as many opposite boxes that meet as can be, and put each pair's α on a common point.

    The terms cancel, so the dual's value is Σα. If that is what the best constant costs, it is optimal.
    """
    boxes, y = constraints.boxes, constraints.signs
    partners = maximum_bipartite_matching(csr_array(overlaps), perm_type="column")
    plus, minus = np.flatnonzero(y > 0)[partners >= 0], np.flatnonzero(y < 0)[partners[partners >= 0]]
    common = Boxes(np.maximum(boxes.lo[plus], boxes.lo[minus]), np.minimum(boxes.hi[plus], boxes.hi[minus]))
    points, alpha = boxes.centres, np.zeros(len(y))
    points[plus] = points[minus] = common.centres
    alpha[plus] = alpha[minus] = np.minimum(constraints.budgets[plus], constraints.budgets[minus])
    return Cuts.one_each(points, alpha)
