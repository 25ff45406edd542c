"""The poster's Algorithm 2: for each vertex z of Z, minimise Q = Σᵢⱼ yᵢyⱼzⱼK(xᵢ, xⱼ) over the points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.optimize import Bounds, minimize

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.linf.beaumont import KernelModel
from vsvm_gui.solvers.interval.linf.dual import solve_linf_dual
from vsvm_gui.solvers.interval.linf.highs import run_simplex
from vsvm_gui.solvers.interval.linf.polytope import cheapest_vertex, vertex_counts, vertices
from vsvm_gui.solvers.interval.linf.primal import solve_primal
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.interval.starts import facing_points
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.reporter import Reporter


@dataclass(frozen=True, eq=False)
class PointProgram:
    """The solution of one vertex's program."""

    points: Floats
    value: float  # SLSQP's Q, or the LP's lower bound on it


def published_objective(kernel: Kernel, X: Floats, y: Floats, C: float) -> float:
    """Q at fixed points: min over Z of Σ yᵢgᵢ."""
    costs = y * (kernel(X, X) @ y)
    return float(costs @ cheapest_vertex(costs, y, C))


class Incumbent:
    """The points with the least Q so far, and a round for each improvement."""

    def __init__(self, boxes: Boxes, y: Floats, kernel: Kernel, C: float) -> None:
        self._boxes, self._y, self._kernel, self._C = boxes, y, kernel, C
        self._rounds: list[Round] = []
        self.q = np.inf

    @property
    def points(self) -> Floats:
        return self._rounds[-1].worst_points

    def offer(self, points: Floats, bound: float | None = None) -> bool:
        q = published_objective(self._kernel, points, self._y, self._C)
        if q >= self.q - 1e-9:
            return False
        self.q = q
        self._rounds.append(solve_linf_dual(self._kernel, points, self._y, self._C).as_round(bound, q))
        return True

    def result(self, monitor: Monitor, bound: float | None = None, quick: bool = False) -> IntervalResult:
        """The primal LP at the best points."""
        fit = solve_primal(self._kernel, self.points, self._y, self._C)
        bound = None if bound is None else min(bound, self.q)
        rounds = [*self._rounds[:-1], fit.as_round(bound, self.q)]
        result = assess(
            rounds,
            self._boxes,
            self._y,
            np.full(len(self._y), self._C),
            fit.value,
            "best found",
            quick,
            monitor,
        )
        return replace(result, published_objective=self.q, bound=bound)


def solve_linf_published(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> IntervalResult:
    total = vertex_counts(int((y < 0).sum()), int((y > 0).sum()), C).total
    incumbent = Incumbent(boxes, y, kernel, C)
    reporter = Reporter(monitor, total)
    so_far = partial(incumbent.result, reporter.tick, quick=True)
    if not boxes.is_wide.any():
        incumbent.offer(boxes.lo)
        return incumbent.result(reporter.tick)
    make_solver = beaumont_solver if kernel.name == "triangular" else slsqp_solver
    solve_for = make_solver(boxes, y, kernel, reporter.tick)
    for done, z in enumerate(vertices(y, C), start=1):
        reporter.advance(done, so_far if incumbent.offer(solve_for(z).points) else None)
    return incumbent.result(reporter.tick)


def beaumont_solver(
    boxes: Boxes, y: Floats, kernel: Kernel, monitor: Monitor = unmonitored
) -> Callable[[Floats], PointProgram]:
    """z ↦ the LP's solution. Only the costs depend on z, so each LP starts from the last one's basis."""
    model = KernelModel(boxes, y, kernel.sigma2, exact=False, monitor=monitor)
    highs = model.load(presolve="off")
    # Q = Σⱼ zⱼ cⱼ, where cⱼ = 1 + Σ_{i≠j} yᵢyⱼtᵢⱼ = constants[j] + slopes[j] · variables.
    constants, slopes = np.ones(len(y)), np.zeros((len(y), highs.getNumCol()))
    for (i, j), t in model.t.items():
        constants[[i, j]] += y[i] * y[j] * t.expression.constant
        for variable, weight in t.expression.items():
            slopes[[i, j], variable.index] += y[i] * y[j] * weight
    columns = np.arange(highs.getNumCol(), dtype=np.int32)

    def solve_for(z: Floats) -> PointProgram:
        highs.changeColsCost(len(columns), columns, z @ slopes)
        run_simplex(highs, 500, 100 * len(columns) + 1000, monitor)
        return PointProgram(
            model.points(highs.getSolution().col_value), float(z @ constants) + highs.getObjectiveValue()
        )

    return solve_for


def slsqp_solver(
    boxes: Boxes, y: Floats, kernel: Kernel, monitor: Monitor = unmonitored
) -> Callable[[Floats], PointProgram]:
    """z ↦ a local minimum of Q for the Epanechnikov kernel, from the midpoints or the facing points."""
    is_free, sigma = boxes.lo < boxes.hi, kernel.sigma2**0.5
    unit = Kernel("epanechnikov", sigma2=1.0)  # in units of σ, where SLSQP's first step has a sensible length
    bounds = Bounds(boxes.lo[is_free] / sigma, boxes.hi[is_free] / sigma)
    starts = [start[is_free] / sigma for start in (boxes.centres, facing_points(boxes.lo, boxes.hi, y))]
    X = boxes.lo / sigma

    def solve_for(z: Floats) -> PointProgram:
        weights = np.outer(y, y) * (z + z[:, None])

        def q_and_slope(coordinates: Floats) -> tuple[float, Floats]:
            monitor(Progress())
            X[is_free] = coordinates
            K = unit(X, X)
            pulls = weights * (K > 0)
            return (weights * K).sum() / 2, 2 * (pulls @ X - pulls.sum(axis=1)[:, None] * X)[is_free]

        start = min(starts, key=lambda coordinates: q_and_slope(coordinates)[0])
        found = minimize(
            q_and_slope, start, jac=True, method="SLSQP", bounds=bounds, options={"maxiter": 100}
        )
        X[is_free] = found.x
        return PointProgram(np.clip(sigma * X, boxes.lo, boxes.hi), float(found.fun))

    return solve_for
