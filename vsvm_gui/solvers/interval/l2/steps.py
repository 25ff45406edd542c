"""The compiled steps of the two l2 searches. In each, `g` has one term per box, at that box's point."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.compiled import compiled, compiled_in_place
from vsvm_gui.solvers.interval.box_minimum.branch_and_bound import box_minimum
from vsvm_gui.solvers.interval.box_minimum.minima import WORK_PER_CALL
from vsvm_gui.solvers.interval.box_minimum.terms import LINEAR, TRIANGULAR, Terms, fill_row
from vsvm_gui.solvers.svm.smo import smo

MOVE_TOLERANCE = 1e-3


@compiled()
def _fit(
    g: Terms, X: Floats, y: Floats, C: float, tolerance: float, alpha: Floats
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
    violation, bias = smo(K, y, np.arange(n + 1), C, alpha, gradient, tolerance, 500 + 20 * n)
    value = 0.0
    for i in range(n):
        value += alpha[i] * (1 + gradient[i]) / 2
    return value, bias, violation <= tolerance


@compiled()
def next_promising_corner(
    g: Terms,
    lo: Floats,
    hi: Floats,
    y: Floats,
    C: float,
    tolerance: float,
    best: float,
    choice: int,
    end: int,
) -> int:
    """The first corner choice from `choice` on whose QP may beat `best`, or `end`."""
    X, alpha = lo.copy(), np.empty(len(y))
    while choice < end:
        place_corners(lo, hi, choice, X)
        alpha[:] = 0.0
        value, _, is_converged = _fit(g, X, y, C, tolerance, alpha)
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
    g: Terms, lo: Floats, hi: Floats, y: Floats, X: Floats, order: Integers, cells: Floats, turn: int
) -> int:
    """With α fixed, move each point to where the dual is greatest: the least of yᵢ Σ_{j≠i} αⱼyⱼK(x, xⱼ).

    Box order[t] has term t of `g`, if there is one. Works from `turn` for a moment, and returns the next.
    """
    m, terms = g.points.shape
    work = 0
    while turn < len(order) and work < WORK_PER_CALL:
        i, own = order[turn], 0.0
        if turn < terms:
            own, g.c[turn] = g.c[turn], 0.0
        if g.kind == LINEAR:  # K(x, x) is not constant, so the point goes where it shortens w most
            for k in range(m):
                w = 0.0
                for j in range(terms):
                    w += g.c[j] * g.points[k, j]
                if own != 0:
                    X[i, k] = min(max(-w / own, lo[i, k]), hi[i, k])
                elif w != 0:
                    X[i, k] = lo[i, k] if y[i] * w > 0 else hi[i, k]
        else:
            width = 0.0
            for k in range(m):
                width += hi[i, k] - lo[i, k]
            if width > 0:
                work += box_minimum(g, y[i], lo[i], hi[i], X[i], np.inf, MOVE_TOLERANCE, cells)[2]
        if turn < terms:
            g.c[turn] = own
            for k in range(m):
                g.points[k, turn] = X[i, k]
        turn += 1
    return turn


@compiled()
def climb(
    g: Terms,
    lo: Floats,
    hi: Floats,
    y: Floats,
    C: float,
    tolerance: float,
    least_gain: float,
    cells: Floats,
    X: Floats,
    alpha: Floats,
    outcomes: Floats,
) -> int:
    """Alternate the SVM and the moves from X[0] and alpha[0], until a round gains too little.

    Round t fills X[t], alpha[t] and outcomes[t], which is (dual value, b). Returns the number of rounds.
    """
    n, m = lo.shape
    order, is_thorough = np.empty(n, np.int64), False
    for t in range(len(X)):
        outcomes[t, 0], outcomes[t, 1], _ = _fit(g, X[t], y, C, tolerance, alpha[t])
        has_stalled = t > 0 and outcomes[t, 0] <= outcomes[t - 1, 0] * (1 + least_gain)
        if t + 1 == len(X) or (has_stalled and is_thorough):
            return t + 1
        # Going downhill is cheap. Whole boxes are searched only when that stalls; crossings are always exact.
        is_thorough = has_stalled or g.kind == TRIANGULAR or g.kind == LINEAR
        front, back = 0, n - 1
        for i in range(n):  # support boxes first
            if alpha[t, i] > 0:
                turn, front = front, front + 1
            else:
                turn, back = back, back - 1
            order[turn], g.c[turn], alpha[t + 1, i] = i, alpha[t, i] * y[i], alpha[t, i]
            for k in range(m):
                X[t + 1, i, k] = g.points[k, turn] = X[t, i, k]
        turn = 0
        while turn < n:
            turn = move_points(g, lo, hi, y, X[t + 1], order, cells if is_thorough else cells[:0], turn)
    return len(X)
