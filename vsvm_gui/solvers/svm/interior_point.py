"""Mehrotra's interior-point method for the dual of smo.py.

SMO crawls when C is large and the kernel matrix has low rank. This takes some twenty steps whatever they are.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

MAX_STEPS = 50


def interior_point(
    K: Floats,
    signs: Floats,
    starts: Integers,
    C: float,
    alpha: Floats,
    gradient: Floats,
    monitor: Monitor = unmonitored,
) -> None:
    """Improve `alpha` and `gradient` in place, as `smo` does. K must be positive semidefinite."""
    N, sizes = len(K), np.diff(starts)
    box = np.repeat(np.arange(len(sizes)), sizes)
    Q = K * np.outer(signs, signs)
    targets, balance = gradient + Q @ alpha, float(signs @ alpha)
    rows, columns = np.nonzero(box[:, None] == box)
    ridge = 1e-14 * Q.trace() / N

    # x holds α and then each box's unspent budget; w their multipliers, which for a box is its slack ξ.
    x = C / (np.concatenate([sizes[box], sizes]) + 1.0)
    w = np.full(len(x), 1 + np.abs(targets - Q @ x[:N]).mean())
    b = 0.0
    for _ in range(MAX_STEPS):
        monitor(Progress())
        ascent = targets - Q @ x[:N] - b * signs
        if x @ w <= 1e-12 * abs(targets @ x[:N]):
            break
        system = Q.copy()
        system[rows, columns] += (w / x)[N + box[rows]]
        system.flat[:: N + 1] += (w / x)[:N] + ridge
        factor, failed = dpotrf(system.T, lower=True, overwrite_a=True, clean=False)
        if failed:
            break
        along_signs = dpotrs(factor, signs, lower=True)[0]
        goal = np.zeros(len(x))  # for x·w: first 0 (the predictor), then the central path (the corrector)
        for _ in range(2):
            pull = goal / x
            free = dpotrs(factor, ascent + pull[:N] - pull[N + box], lower=True)[0]
            db = (signs @ (x[:N] + free) - balance) / (signs @ along_signs)
            da = free - db * along_signs
            dx = np.concatenate([da, -np.add.reduceat(da, starts[:-1])])
            dw = pull - w - w / x * dx
            step = 1 / max(1, -(dx / x).min() / 0.995, -(dw / w).min() / 0.995)
            goal = ((x + step * dx) @ (w + step * dw) / (x @ w)) ** 3 * (x @ w) / len(x) - dx * dw
        x, w, b = x + step * dx, w + step * dw, b + step * db

    found = _rounded(x, w, signs, box, C, balance)
    if found is not None:
        change = found - alpha
        pushed = Q @ change
        if change @ (gradient - pushed / 2) > 0:
            alpha[:] = found
            gradient -= pushed


def _rounded(x: Floats, w: Floats, signs: Floats, box: Integers, C: float, balance: float) -> Floats | None:
    """α with exact zeros and exactly full boxes, or None if that cannot keep Σαs at `balance`."""
    N = len(signs)
    owner = np.concatenate([box, np.arange(len(x) - N)])
    s = np.concatenate([signs, np.zeros(len(x) - N)])
    x = np.where(x < np.minimum(w, 1e-6) * x[:N].max(), 0, x)
    x *= C / np.bincount(owner, x)[owner]
    # Tilt the boxes that are split between signs, which leaves their sums and their zeros alone.
    tilt = x * (s - np.bincount(owner, x * s)[owner] / C)
    excess, leverage = s @ x - balance, s @ tilt
    if abs(excess) > 1e-13 * x[:N].sum():
        if 2 * abs(excess) >= leverage:
            return None
        x -= excess / leverage * tilt
    return x[:N]
