"""The triangular kernel between two boxes' points, in linear constraints.

tᵢⱼ = max(0, w) with w = 1 − Σₖ aₖ/σ² and aₖ = |xᵢₖ − xⱼₖ|. A small Q wants tᵢⱼ small within a class and large
between classes. Where that pushes a maximum upwards, a switch chooses its branch. With binary switches the
model is exact; with switches in [0, 1] it is Beaumont's bound.
"""

from dataclasses import dataclass
from itertools import combinations

import highspy
import numpy as np
import pulp
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


@dataclass(frozen=True, eq=False)
class Ranged:
    """An affine expression with the least and the greatest value that it can take."""

    expression: pulp.LpAffineExpression
    low: float
    high: float


class KernelModel:
    """A PuLP problem with variables x (n, m), and t[i, j] for each pair i < j that can be within reach."""

    def __init__(
        self, boxes: Boxes, y: Floats, sigma2: float, exact: bool, monitor: Monitor = unmonitored
    ) -> None:
        self.problem = pulp.LpProblem("least_q", pulp.LpMinimize)
        self._boxes, self._sigma2, self._count = boxes, sigma2, 0
        self._switch_kind = pulp.LpBinary if exact else pulp.LpContinuous
        # In units of σ² from the box's lower corner, which keeps every coefficient near 1.
        widths = (boxes.hi - boxes.lo) / sigma2
        self.x = [[self.variable(0, width) for width in row] for row in widths.tolist()]
        self.t: dict[tuple[int, int], Ranged] = {}
        for i, j in combinations(range(len(y)), 2):
            if j == i + 1:
                monitor(Progress())
            lows, highs = (boxes.lo[i] - boxes.hi[j]) / sigma2, (boxes.hi[i] - boxes.lo[j]) / sigma2
            if np.maximum(0, np.maximum(lows, -highs)).sum() >= 1:
                continue
            offsets = ((boxes.lo[i] - boxes.lo[j]) / sigma2).tolist()
            distances = [
                self._absolute(Ranged(self.x[i][k] - self.x[j][k] + offsets[k], low, high), y[i] == y[j])
                for k, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True))
            ]
            w = Ranged(
                1 - pulp.lpSum(a.expression for a in distances),
                1 - sum(a.high for a in distances),
                1 - sum(a.low for a in distances),
            )
            self.t[i, j] = self._positive_part(w, y[i] != y[j])

    def variable(
        self, low: float | None, high: float | None, kind: str = pulp.LpContinuous
    ) -> pulp.LpVariable:
        self._count += 1
        return self.problem.add_variable(f"v{self._count:07}", low, high, kind)

    def load(self, **options: float | str) -> highspy.Highs:
        """Hand the problem to HiGHS unsolved, since PuLP can neither solve again nor report a node limit."""
        self.problem.objective = (
            self.problem.objective or pulp.LpAffineExpression()
        ) + pulp.LpAffineExpression([(x, 0) for row in self.x for x in row])
        solver = pulp.HiGHS(msg=False, threads=1, **options)
        solver.createAndConfigureSolver(self.problem)
        solver.buildSolverModel(self.problem)
        return self.problem.solverModel

    def points(self, solution: ArrayLike) -> Floats:
        """The points of a solution that HiGHS found for the loaded problem."""
        steps = np.asarray(solution)[[[x.index for x in row] for row in self.x]]
        return np.clip(self._boxes.lo + self._sigma2 * steps, self._boxes.lo, self._boxes.hi)

    def _absolute(self, delta: Ranged, is_pushed_up: bool) -> Ranged:
        d, low, high = delta.expression, delta.low, delta.high
        if low >= 0:
            return delta
        if high <= 0:
            return Ranged(-d, -high, -low)
        a = self.variable(0, max(-low, high))
        if is_pushed_up:
            g = self.variable(0, 1, self._switch_kind)
            self.problem += a <= d - 2 * low * (1 - g)
            self.problem += a <= -d + 2 * high * g
        else:
            self.problem += a >= d
            self.problem += a >= -d
        return Ranged(1 * a, 0, max(-low, high))

    def _positive_part(self, w: Ranged, is_pushed_up: bool) -> Ranged:
        if w.low >= 0:
            return w
        t = self.variable(0, w.high)
        if is_pushed_up:
            g = self.variable(0, 1, self._switch_kind)
            self.problem += t <= w.high * g
            self.problem += t <= w.expression - w.low * (1 - g)
        else:
            self.problem += t >= w.expression
        return Ranged(1 * t, 0, w.high)


@compiled()
def count_switches(lo: Floats, hi: Floats, y: Floats, sigma2: float) -> int:
    """The switches that KernelModel would make, without making them."""
    count = 0
    for i in range(len(y)):
        for j in range(i + 1, len(y)):
            nearest, furthest, straddled = 0.0, 0.0, 0
            for k in range(lo.shape[1]):
                low, high = (lo[i, k] - hi[j, k]) / sigma2, (hi[i, k] - lo[j, k]) / sigma2
                nearest += max(0.0, low, -high)
                furthest += max(-low, high)
                straddled += (low < 0) & (high > 0)
            if nearest < 1:
                count += straddled if y[i] == y[j] else int(furthest > 1)
    return count
