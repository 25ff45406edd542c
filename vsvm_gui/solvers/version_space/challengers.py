"""The fast vote: each challenger by incremental steps from the last one, or from the base SVM."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.columns import add_outside, kernel_column
from vsvm_gui.solvers.version_space.events import drive, settle
from vsvm_gui.solvers.version_space.incremental import detach, intercept, optimise, restore
from vsvm_gui.solvers.version_space.jit import boolean, entry, folded
from vsvm_gui.solvers.version_space.workspace import (
    IMPRECISE,
    LARGEST_VALUE,
    OPTIMAL,
    PAUSED,
    UNSOLVED,
    Basis,
    Workspace,
)

# The last challenger is the better start while ‖φ(q) − φ(q′)‖² is below this share of ‖φ(q)‖².
_NEAR = 0.1


@entry
def challenge_queries(
    ws: Workspace, base: Basis, Q: Floats, first: int, results: Floats, coefficients: Floats
) -> int:
    """Train the challengers of Q[first:] until it is time to pause, and return where to go on.

    results[i] becomes (sign of the base f, the challenger's least margin, its status). If `coefficients` has
    rows, row i becomes the challenger's β followed by its b.
    """
    now, i = ws.now, first
    now["work"] = 0
    while i < len(Q):
        is_warm = False
        if now["status"] != PAUSED:
            results[i, 0], is_warm = _pose(ws, base, Q[i])
        if now["status"] == UNSOLVED or now["status"] == PAUSED:
            optimise(ws)
        if now["status"] == PAUSED:
            break
        if is_warm and now["status"] != OPTIMAL:
            continue  # once more, from the base
        results[i, 1], results[i, 2] = now["least_margin"], now["status"]
        if len(coefficients):
            for j in range(len(ws.y)):
                coefficients[i, j] = ws.beta[j]
            coefficients[i, -1] = intercept(ws)
        i += 1
    return i


@folded
def _pose(ws: Workspace, base: Basis, q: Floats) -> tuple[float, bool]:
    """Put the query at q, labelled against the base SVM. Returns sign f(q), and whether it kept its α."""
    now, n = ws.now, len(ws.y) - 1
    column = ws.columns[0]
    could_stay = now["status"] == OPTIMAL
    if could_stay:  # take the query out of f
        detach(ws, n)
        add_outside(ws, n, -ws.beta[n])
        for k in range(now["size"]):
            ws.f[ws.members[k]] -= ws.beta[n] * column[ws.members[k]]

    moved = length = 0.0
    for feature in range(len(q)):
        value = q[feature] - ws.centre[feature]
        moved += (value - ws.points[feature, n]) * (value - ws.points[feature, n])
        length += value * value
        ws.points[feature, n] = value
    kernel_column(now, ws.points, n, column)
    if not abs(column[n]) < LARGEST_VALUE:
        now["status"] = IMPRECISE
        return 0.0, False
    ws.norm[n] = np.sqrt(abs(column[n]) + now["shift"])
    if now["is_rbf"]:
        is_near = now["gamma"] * moved < _NEAR
    else:
        is_near = now["degree"] * moved < _NEAR * (length + (abs(now["coef0"]) + 1) / now["gamma"])

    f = base.bias + base.offset
    for i in range(n):
        f += base.beta[i] * column[i]
    sign = np.sign(f) if abs(f) > base.tie + base.noise * ws.norm[n] else 0.0
    label = -1.0 if sign > 0 else 1.0

    is_warm = could_stay and is_near and label == ws.y[n] and now["size"] > 0
    if not is_warm:
        restore(ws, base)
        ws.y[n] = ws.side[n] = label
    now["status"], now["steps"] = UNSOLVED, 0
    outside = 0.0
    for i in range(n):
        outside += abs(ws.side[i]) * ws.beta[i] * column[i]
    ws.outside[n] = outside
    if is_warm:  # put it back at its new place
        add_outside(ws, n, ws.beta[n])
        for k in range(now["size"]):
            ws.f[ws.members[k]] += ws.beta[n] * column[ws.members[k]]
        settle(ws)
    if not is_warm or ws.side[n] == 0:
        drive(ws, n, boolean(False))
    return sign, is_warm
