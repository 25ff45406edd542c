"""The compiled steps of the two l2 searches. In each, `g` has one term per box, at that box's point."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled, compiled_in_place
from vsvm_gui.solvers.interval.box_minimum.branch_and_bound import box_minimum
from vsvm_gui.solvers.interval.box_minimum.minima import WORK_PER_CALL
from vsvm_gui.solvers.interval.box_minimum.terms import Terms, fill_row
from vsvm_gui.solvers.svm.block import new_block
from vsvm_gui.solvers.svm.smo import smo

MOVE_TOLERANCE = 1e-3


@compiled()
def small_svm(
    g: Terms, X: Floats, y: Floats, budgets: Floats, tolerance: float, alpha: Floats
) -> tuple[float, float, bool]:
    """Solve the SVM on X, from and into `alpha`. Returns the dual value, b, and whether SMO converged."""
    n, m = X.shape
    K, gradient = np.empty((n, n)), np.ones(n)
    for i in range(n):
        for k in range(m):
            g.points[k, i] = X[i, k]
    for i in range(n):
        fill_row(g, X[i], K[i])
        for j in range(n):
            gradient[i] -= y[i] * y[j] * K[i, j] * alpha[j]
    block = new_block(K, np.arange(n + 1), budgets, y, alpha, gradient)
    violation, bias = smo(block, tolerance, 500 + 20 * n)
    value = 0.0
    for i in range(n):
        alpha[i] = block.alpha[i]
        value += alpha[i] * (1 + block.gradient[i]) / 2
    return value, bias, violation <= tolerance


@compiled()
def next_promising_corner(
    g: Terms,
    lo: Floats,
    hi: Floats,
    y: Floats,
    budgets: Floats,
    tolerance: float,
    best: float,
    choice: int,
    end: int,
) -> int:
    """The first corner choice from `choice` on whose QP may beat `best`, or `end`."""
    X = lo.copy()
    while choice < end:
        place_corners(lo, hi, choice, X)
        value, _, is_converged = small_svm(g, X, y, budgets, tolerance, np.zeros(len(y)))
        if value > best or not is_converged:
            break
        choice += 1
    return choice


@compiled_in_place()
def place_corners(lo: Floats, hi: Floats, choice: int, X: Floats) -> None:
    """Each interval that is not a point takes the next bit of `choice`."""
    for i in range(lo.shape[0]):
        for k in range(lo.shape[1]):
            if lo[i, k] < hi[i, k]:
                X[i, k] = hi[i, k] if choice & 1 else lo[i, k]
                choice >>= 1


@compiled()
def move_points(
    g: Terms, lo: Floats, hi: Floats, y: Floats, alpha: Floats, X: Floats, max_cells: int, turn: int
) -> int:
    """With α fixed, move each point to where the dual is greatest: the least of yᵢ Σ_{j≠i} αⱼyⱼK(x, xⱼ).

    Support boxes move in turns 0 … n − 1, and the rest in turns n … 2n − 1. Works from `turn` for a moment,
    and returns the next.
    """
    (n, m), work = X.shape, 0
    for i in range(n):
        g.c[i] = alpha[i] * y[i]
        for k in range(m):
            g.points[k, i] = X[i, k]
    cells = np.empty((max_cells, 2 * m))
    while turn < 2 * n and work < WORK_PER_CALL:
        i, width = turn % n, 0.0
        for k in range(m):
            width += hi[i, k] - lo[i, k]
        if width > 0 and (alpha[i] > 0) == (turn < n):
            g.c[i] = 0.0
            work += box_minimum(g, y[i], lo[i], hi[i], X[i], np.inf, MOVE_TOLERANCE, cells)[2]
            g.c[i] = alpha[i] * y[i]
            for k in range(m):
                g.points[k, i] = X[i, k]
        turn += 1
    return turn
