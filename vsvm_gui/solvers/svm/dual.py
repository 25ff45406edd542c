"""An SVM dual in which the points of one box share a budget, at any size.

    max Σ αₚtₚ − ½ Σ αₚα_q sₚs_q K(xₚ, x_q)    with Σ αₚsₚ = 0, α ≥ 0, and Σ α ≤ Cᵢ over box i.

With one point per box and t = 1 it is the ordinary SVM's. A large one is solved in passes, each over the
boxes that have a free multiplier and a batch of those that violate optimality.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.compiled import entry
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.svm.active_set import active_set
from vsvm_gui.solvers.svm.block import SPENT, Block, new_block
from vsvm_gui.solvers.svm.kernel_sums import kernel_matrix, values_at
from vsvm_gui.solvers.svm.smo import smo

WHOLE = 1000  # points up to which the whole dual is one block
BATCH = 256  # violating boxes per pass, at least
MAX_BLOCK = 4000  # points; the matrix then takes 128 MB
# Up to this many free multipliers, a step of the active set costs no more than a dozen of SMO.
FEW_FREE = 200
# Beyond this many, only SMO is quick, and each further digit costs it as much as the last.
MANY_FREE = 500
_ROUGH_SHARE = 0.05  # of the violation, which a pass may leave in its block
_WORK_PER_ENTRY = 20  # of a block's matrix, to solve the block
_SMO_WORK_PER_CALL = 3_000_000  # steps × transfers between two calls of the monitor


@dataclass(frozen=True, eq=False)
class DualProblem:
    kernel: Kernel
    points: Floats  # (N, m)
    signs: Floats  # (N,)
    targets: Floats  # (N,)
    starts: Integers  # (n + 1,): box i holds points[starts[i]:starts[i + 1]], at least one
    budgets: Floats  # (n,): Cᵢ

    @classmethod
    def ordinary(cls, kernel: Kernel, X: Floats, y: Floats, budgets: Floats) -> Self:
        return cls(kernel, X, y, np.ones(len(y)), np.arange(len(y) + 1), budgets)


@dataclass(frozen=True, eq=False)
class Dual:
    alpha: Floats  # (N,)
    function: Expansion  # over the points with α > 0
    shortfalls: Floats  # (N,): tₚ − sₚ f(xₚ)
    value: float
    norm_squared: float  # βᵀKβ for β = αs
    violation: float  # of the optimality conditions, in units of f
    work: int  # roughly, in nanoseconds


def solve_dual(problem: DualProblem, alpha: Floats, tolerance: float, monitor: Monitor = unmonitored) -> Dual:
    """Start from a feasible `alpha`, and stop when no value of f violates optimality by `tolerance`."""
    return deque(dual_passes(problem, alpha, tolerance, monitor), maxlen=1)[0]


def dual_passes(
    problem: DualProblem, alpha: Floats, tolerance: float, monitor: Monitor = unmonitored
) -> Iterator[Dual]:
    """The solution after each pass."""
    kernel, signs, targets, starts = problem.kernel, problem.signs, problem.targets, problem.starts
    # A shift changes no linear SVM, but far from the origin it would drown K in rounding.
    origin = problem.points.mean(axis=0) if kernel.name == "linear" else None
    points = problem.points if origin is None else problem.points - origin

    def described(alpha: Floats, gradient: Floats, violation: float, bias: float) -> Dual:
        norm_squared = float(alpha @ (targets - gradient))
        if not np.isfinite(norm_squared + bias):
            raise SolverError(
                "The kernel's values overflow. Scale the features, or lower gamma or the degree."
            )
        f = expansion(kernel, problem.points, alpha * signs, bias)
        f = f if origin is None else replace(f, bias=bias - float(f.w @ origin))
        value = float(alpha @ targets) - norm_squared / 2
        return Dual(alpha, f, gradient - signs * bias, value, norm_squared, violation, work)

    N, sizes = len(points), np.diff(starts)
    work = _WORK_PER_ENTRY * min(N, WHOLE) ** 2
    gradient = targets - signs * values_at(expansion(kernel, points, alpha * signs, 0), points, monitor)
    if N <= WHOLE:
        K = kernel_matrix(kernel, points, monitor)
        block = new_block(K, starts, problem.budgets, signs, alpha, gradient)
        violation, bias = _solve_block(block, kernel.is_semidefinite, tolerance, tolerance, monitor)
        alpha = block.alpha[:N]
        # A sample that merely touches the margin can keep a trace of α, which would pass for support.
        alpha[(alpha < 1e-10 * alpha.max()) & (alpha * K.diagonal() < tolerance / 1000)] = 0
        yield described(alpha, block.gradient[:N], violation, bias)
        return

    rates, rng = np.empty((4, len(sizes))), np.random.default_rng(0)
    K = np.empty((0, 0))
    for passes in range(200 + N // 10):
        _rate_boxes(starts, problem.budgets, signs, alpha, gradient, rates)
        raising, lowering, level, _ = rates.max(axis=1)
        violation, bias = max(raising + lowering, level), (raising - lowering) / 2
        if passes or not violation > tolerance:
            yield described(alpha, gradient, violation, bias)
        if not violation > tolerance:
            return
        chosen = _choose_boxes(rates, bias, sizes, rng)
        rows = np.flatnonzero(np.repeat(chosen, sizes))
        X, s, block_starts = points[rows], signs[rows], np.concatenate([[0], np.cumsum(sizes[chosen])])
        if not len(K) == len(rows) == N:
            K = kernel_matrix(kernel, X, monitor)
        block = new_block(K, block_starts, problem.budgets[chosen], s, alpha[rows], gradient[rows])
        rough = max(tolerance / 2, violation * _share_to_leave(chosen, rates[3], violation))
        _solve_block(block, kernel.is_semidefinite, tolerance / 2, rough, monitor)
        change = (block.alpha[: len(rows)] - alpha[rows]) * s
        if not change.any():
            break
        gradient, others = gradient.copy(), np.repeat(~chosen, sizes)
        gradient[rows] -= s * (K @ change)
        gradient[others] -= signs[others] * values_at(
            expansion(kernel, X, change, 0), points[others], monitor
        )
        alpha, work = alpha.copy(), work + _WORK_PER_ENTRY * len(rows) ** 2
        alpha[rows] = block.alpha[: len(rows)]
    yield described(alpha, gradient, violation, bias)


def _share_to_leave(chosen: Booleans, free: Floats, violation: float) -> float:
    """A block is not worth solving finely while other boxes will disturb it, or the caller may stop early."""
    if free.sum() > MANY_FREE or not chosen[free > 0].all():
        return _ROUGH_SHARE
    return 0 if chosen.all() else min(_ROUGH_SHARE, violation)


def _solve_block(
    block: Block, is_convex: bool, tolerance: float, rough: float, monitor: Monitor
) -> tuple[float, float]:
    """Returns the violation that is left, and b. SMO is content with the `rough` tolerance.

    The active set goes first while few multipliers are free. Otherwise SMO does, and hands back once it has
    spent about as long as the active set would take.
    """
    N, sizes = len(block.K), np.diff(block.starts)
    transfers = int(sizes @ (sizes + 1)) // 2  # which each step of SMO looks at
    if is_convex and active_set(block, tolerance, FEW_FREE * transfers // N, monitor):
        return smo(block, tolerance, 0)
    steps, steps_per_call = 0, min(4 * N, 1 + _SMO_WORK_PER_CALL // transfers)
    while True:
        monitor(Progress())
        violation, bias = smo(block, rough, steps_per_call)
        steps += steps_per_call
        free = np.count_nonzero(block.alpha) - len(block.starts) + 1
        if not violation > rough or steps > (
            free * free / 64 * N / transfers if is_convex else 80_000 + 320 * N
        ):
            break
    if is_convex and violation > rough:
        active_set(block, tolerance, N, monitor)
        return smo(block, tolerance, 0)
    return violation, bias


@entry
def _rate_boxes(
    starts: Integers, budgets: Floats, signs: Floats, alpha: Floats, gradient: Floats, rates: Floats
) -> None:
    """Per box, the best gain from raising Σαs, from lowering it and from keeping it, and its free variables.

    At the optimum, raising ≤ b ≤ −lowering and keeping ≤ 0.
    """
    for i in range(len(budgets)):
        to_plus = to_minus = -np.inf
        from_plus = from_minus = np.inf
        unspent, positive = budgets[i], 0
        for p in range(starts[i], starts[i + 1]):
            source = gradient[p] if alpha[p] > 0 else np.inf
            if signs[p] > 0:
                to_plus, from_plus = max(to_plus, gradient[p]), min(from_plus, source)
            else:
                to_minus, from_minus = max(to_minus, gradient[p]), min(from_minus, source)
            unspent -= alpha[p]
            positive += alpha[p] > 0
        has_room = unspent > SPENT * budgets[i]
        from_room = 0.0 if has_room else np.inf
        rates[0, i] = max(to_plus - from_room, -from_minus, (to_plus - from_minus) / 2)
        rates[1, i] = max(to_minus - from_room, -from_plus, (to_minus - from_plus) / 2)
        rates[2, i] = max(to_plus - from_plus, to_minus - from_minus)
        rates[3, i] = positive + has_room - 1


def _choose_boxes(rates: Floats, bias: float, sizes: Integers, rng: np.random.Generator) -> Booleans:
    """A mask of the boxes with a free multiplier, which shape f, and of a batch of the others."""
    raising, lowering, level, free = rates
    if 3 * free.sum() > sizes.sum() and sizes.sum() <= MAX_BLOCK:  # a part would cost nearly as much
        return np.ones(len(sizes), dtype=bool)
    is_free = free > 0
    batch = max(BATCH, int(free.sum()))
    needs = [raising - bias, lowering + bias] + ([level] if level.max() > 0 else [])
    count = min(batch // len(needs), len(sizes))
    # The worst violators tend to lie together, and one of them mends the rest; so the picks thin out.
    thinning = np.linspace(0, 1, count) ** 3
    picks = []
    for need in needs:
        need = np.where(is_free, -np.inf, need)
        beyond = max(0, int(np.count_nonzero(need > 0)) - count)
        picks.append(np.argsort(-need)[np.arange(count) + (beyond * thinning).astype(int)])
    order = np.concatenate([np.flatnonzero(is_free), np.stack(picks, axis=1).ravel()])
    if sizes[order].sum() > MAX_BLOCK:
        # Blocks of the worst violators alone undo one another, pass after pass. Random ones converge.
        worst = np.stack([np.argsort(-need)[: MAX_BLOCK // 40] for need in needs], axis=1).ravel()
        others = np.setdiff1d(np.flatnonzero(is_free | (np.max(needs, axis=0) > 0)), worst)
        order = np.concatenate([worst, rng.permutation(others)])
        order = order[np.cumsum(sizes[order]) <= MAX_BLOCK]
    chosen = np.zeros(len(sizes), dtype=bool)
    chosen[order] = True
    return chosen
