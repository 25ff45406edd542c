"""The SVM dual of smo.py at any size: solve it on the boxes that are furthest from optimal, and repeat."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.hausdorff import HausdorffKernel
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.svm.interior_point import interior_point
from vsvm_gui.solvers.svm.smo import smo

WORKING_SET = 500  # points solved together; memory is its square
MAX_PASSES = 200
_BLOCK = 1 << 19  # kernel values between two calls of the monitor


@dataclass(frozen=True, eq=False)
class Dual:
    alpha: Floats  # (N,)
    function: Expansion  # over the points with α > 0
    shortfalls: Floats  # (N,): tₚ − sₚ f(xₚ)
    value: float
    norm_squared: float  # βᵀKβ for β = αs
    is_converged: bool
    work: int  # roughly, in the units of Minima.work

    def svm_primal(self, C: float) -> float:
        """½‖f‖² + C Σ hinge, with one point per box. It equals `value` at a stationary point."""
        return max(self.value, self.norm_squared / 2 + C * float(np.maximum(0, self.shortfalls).sum()))

    def check_converged(self, C: float) -> None:
        if not self.is_converged and self.svm_primal(C) > 1.001 * self.value:
            raise SolverError("The SVM did not converge. Try a smaller C, or scale the features.")


def is_semidefinite(kernel: Kernel) -> bool:
    if kernel.name == "poly":
        return kernel.coef0 >= 0
    return not (kernel.is_compact or isinstance(kernel, HausdorffKernel))


def evaluate(function: Expansion, Q: Floats, monitor: Monitor) -> Floats:
    """function(Q), in blocks between which it can be cancelled."""
    values = np.empty(len(Q))
    rows = max(1, _BLOCK // max(1, len(function.points)))
    for start in range(0, len(Q), rows):
        monitor(Progress())
        values[start : start + rows] = function(Q[start : start + rows])
    return values


def solve_svm(
    kernel: Kernel,
    X: Floats,
    y: Floats,
    C: float,
    alpha: Floats | None = None,
    monitor: Monitor = unmonitored,
) -> Dual:
    """The ordinary SVM: one point per box."""
    start = np.zeros(len(X)) if alpha is None else alpha
    return solve_dual(
        kernel, X, y, np.ones(len(X)), np.arange(len(X) + 1), C, start, svm_tolerance(C), monitor
    )


def svm_tolerance(C: float) -> float:
    """A small C makes f small, and a large one multiplies the errors in the margins."""
    return max(1e-9, 1e-6 * min(C, 1, 100 / C))


def solve_dual(
    kernel: Kernel,
    points: Floats,
    signs: Floats,
    targets: Floats,
    starts: Integers,
    C: float,
    alpha: Floats,
    tolerance: float,
    monitor: Monitor = unmonitored,
) -> Dual:
    """Start from a feasible `alpha`. Box i holds points[starts[i]:starts[i + 1]], at least one."""
    alpha, sizes, is_convex = alpha.copy(), np.diff(starts), is_semidefinite(kernel)
    passes = 0
    if len(points) <= WORKING_SET:
        K = kernel(points, points)
        gradient = targets - signs * (K @ (alpha * signs))
        violation, bias = _solve_block(K, signs, starts, C, alpha, gradient, tolerance, is_convex, monitor)
    else:
        gradient = targets - signs * evaluate(expansion(kernel, points, alpha * signs, 0), points, monitor)
        for passes in range(MAX_PASSES + 1):
            violation, bias, ranking = _rank_boxes(signs, starts, C, alpha, gradient)
            if not violation > tolerance or passes == MAX_PASSES:
                break
            chosen = np.zeros(len(sizes), dtype=bool)
            chosen[ranking[: max(2, np.searchsorted(np.cumsum(sizes[ranking]), WORKING_SET))]] = True
            rows = np.flatnonzero(np.repeat(chosen, sizes))
            X, s, block = points[rows], signs[rows], alpha[rows]
            block_starts = np.concatenate([[0], np.cumsum(sizes[chosen])])
            precision = max(tolerance / 2, violation / 1000)
            _solve_block(
                kernel(X, X), s, block_starts, C, block, gradient[rows], precision, is_convex, monitor
            )
            gradient -= signs * evaluate(expansion(kernel, X, (block - alpha[rows]) * s, 0), points, monitor)
            alpha[rows] = block
    norm_squared = float(alpha @ (targets - gradient))
    if not np.isfinite(norm_squared + bias):
        raise SolverError("The kernel's values overflow. Scale the features, or lower gamma or the degree.")
    function = expansion(kernel, points, alpha * signs, bias)
    value = float(alpha @ targets) - norm_squared / 2
    work = 50 * max(1, passes) * min(len(points), WORKING_SET) ** 2
    return Dual(alpha, function, gradient - signs * bias, value, norm_squared, violation <= tolerance, work)


def _solve_block(
    K: Floats,
    signs: Floats,
    starts: Integers,
    C: float,
    alpha: Floats,
    gradient: Floats,
    tolerance: float,
    is_convex: bool,
    monitor: Monitor,
) -> tuple[float, float]:
    """SMO, helped once by the interior-point method if it has spent about as long as that would take."""
    for attempt in range(4 if is_convex else 40):
        monitor(Progress())
        violation, bias = smo(K, signs, starts, C, alpha, gradient, tolerance, 2000 + 8 * len(K))
        if not violation > tolerance:
            break
        if is_convex and attempt == 0:
            with np.errstate(all="ignore"):  # its answer is taken only if it is an improvement
                interior_point(K, signs, starts, C, alpha, gradient, monitor)
    return violation, bias


def _rank_boxes(
    signs: Floats, starts: Integers, C: float, alpha: Floats, gradient: Floats
) -> tuple[float, float, Integers]:
    """The violation of optimality, b, and the boxes in order of need. The conditions are those of `smo`."""
    first = starts[:-1]
    has_room = C - np.add.reduceat(alpha, first) > 1e-13 * C

    def best(side: int) -> Floats:
        return np.maximum.reduceat(np.where(signs == side, gradient, -np.inf), first)

    def worst(side: int) -> Floats:
        return np.minimum.reduceat(np.where((signs == side) & (alpha > 0), gradient, np.inf), first)

    to_plus, to_minus, from_plus, from_minus = best(1), best(-1), worst(1), worst(-1)
    from_room = np.where(has_room, 0, np.inf)
    raising = np.max([to_plus - from_room, -from_minus, (to_plus - from_minus) / 2], axis=0)
    lowering = np.max([to_minus - from_room, -from_plus, (to_minus - from_plus) / 2], axis=0)
    level = np.maximum(to_plus - from_plus, to_minus - from_minus)
    bias = (raising.max() - lowering.max()) / 2
    # Boxes with a free multiplier shape f, so they go in even when they are optimal.
    is_free = np.add.reduceat(alpha > 0, first) + has_room > 1
    orders = [np.argsort(-raising), np.argsort(-lowering), np.argsort(-np.where(is_free, np.inf, level))]
    if level.max() > 0:
        orders.append(np.argsort(-level))
    in_turn = np.stack(orders, axis=1).ravel()
    ranking = in_turn[np.sort(np.unique(in_turn, return_index=True)[1])]
    return max(raising.max() + lowering.max(), level.max()), bias, ranking
