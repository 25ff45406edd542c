"""Challengers and rivals: each by incremental steps from the last one, a kept start or the base SVM."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import boolean, entry, inlined_as_source
from vsvm_gui.solvers.kernel_rows import RBF, kernel_row
from vsvm_gui.solvers.version_space.engine.budgets import along, free_keys
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, compute_column
from vsvm_gui.solvers.version_space.engine.events import move_alpha, return_to_margin
from vsvm_gui.solvers.version_space.engine.incremental import detach, intercept, optimise, restore
from vsvm_gui.solvers.version_space.engine.starting import save_start, take_start
from vsvm_gui.solvers.version_space.engine.workspace import (
    EXCEEDED,
    IMPRECISE,
    LARGEST_VALUE,
    OPTIMAL,
    PAUSED,
    UNSOLVED,
    Basis,
    Workspace,
)
from vsvm_gui.solvers.version_space.starts import QueryStarts

# The last challenger is the better start while ‖φ(q) − φ(q′)‖² is below this share of ‖φ(q)‖².
_NEAR = 0.1


@entry
def solve_queries(
    ws: Workspace,
    base: Basis,
    Q: Floats,
    first: int,
    results: Floats,
    coefficients: Floats,
    starts: QueryStarts,
) -> int:
    """Solve for each of Q[first:] until it is time to pause, and return where to go on.

    results[i] becomes (the base f, or 0 on a tie; a challenger's least margin or a rival's flip cost; the
    status; the flip cost's slopes along the first two features). If `coefficients` has rows, row i becomes
    the solution's β followed by its b.
    """
    state, i = ws.state, first
    state["work"] = 0
    while i < len(Q):
        is_warm = False
        if state["status"] != PAUSED:
            results[i, 0], is_warm = _place_query(ws, base, Q, i, starts)
        if state["status"] == UNSOLVED or state["status"] == PAUSED:
            optimise(ws)
        if state["status"] == PAUSED:
            break
        if is_warm and not _is_solved(ws):
            if len(starts.rows):
                starts.shares[starts.rows[i], -1] = 0
            continue  # once more, from the base
        if len(starts.rows) and _is_solved(ws):
            save_start(ws, starts.shares[starts.rows[i]])
        results[i, 1], results[i, 2] = state["least_margin"], state["status"]
        if state["is_rival"]:
            results[i, 1] = _flip_cost(ws, base, results[i, 0])
            _write_slopes(ws, results[i, 3:])
        if len(coefficients):
            for j in range(len(ws.y)):
                coefficients[i, j] = ws.own[j]
            coefficients[i, -1] = intercept(ws)
        i += 1
    return i


@inlined_as_source
def _is_solved(ws: Workspace) -> bool:
    return ws.state["status"] == OPTIMAL or ws.state["status"] == EXCEEDED


@inlined_as_source
def _flip_cost(ws: Workspace, base: Basis, base_f: float) -> float:
    """The rise of the dual objective from the base SVM. Only β that moved enter, so J* never cancels."""
    n = len(ws.y) - 1
    cost = -ws.beta[n] * (ws.f[n] - ws.y[n] + base_f) / 2
    moved = abs(ws.beta[n]) * ws.norm[n]
    for i in range(n):
        change = ws.own[i] - base.own[i]
        cost += change * (ws.y[i] - (ws.f[i] + base.f[i] + base.offset) / 2)
        moved += abs(change) * ws.norm[i]
    return cost if base_f != 0 and cost > ws.state["noise"] * moved else 0.0


@inlined_as_source
def _write_slopes(ws: Workspace, slopes: Floats) -> None:
    """∇Δ = −β ∇f at the query, for the rival's f and the query's β: the envelope theorem."""
    state, points, n = ws.state, ws.points, len(ws.y) - 1
    gamma, degree, is_rbf = state["gamma"], state["degree"], state["kind"] == RBF
    if not is_rbf:
        kernel_row(state["kind"], gamma, state["coef0"], max(0, degree - 1), points, points[:, n], ws.scratch)
    factors = ws.columns[0] if is_rbf else ws.scratch
    for feature in range(min(len(slopes), len(points))):
        total, origin = 0.0, points[feature, n] * is_rbf
        for i in range(n + 1):
            total += ws.own[i] * factors[i] * (points[feature, i] - origin)
        slopes[feature] = -ws.beta[n] * gamma * (2 if is_rbf else degree) * total


@inlined_as_source
def _place_query(
    ws: Workspace, base: Basis, Q: Floats, which: int, starts: QueryStarts
) -> tuple[float, bool]:
    """Put in a query, labelled against the base SVM. Returns its f, and whether it has a warm start."""
    state, n, q = ws.state, len(ws.y) - 1, Q[which]
    column = ws.columns[0]
    could_stay = _is_solved(ws)
    if could_stay:  # take the query out of f
        detach(ws, n)
        add_to_fixed_part(ws, n, -ws.beta[n])
        for k in range(state["size"]):
            ws.lack[ws.members[k]] += ws.beta[n] * along(ws, column, ws.members[k])

    moved = length = 0.0
    for feature in range(len(q)):
        value = q[feature] - ws.centre[feature]
        moved += (value - ws.points[feature, n]) * (value - ws.points[feature, n])
        length += value * value
        ws.points[feature, n] = value
    compute_column(ws, n, column)
    state["watch_number"] += 1
    if not abs(column[n]) < LARGEST_VALUE:
        state["status"] = IMPRECISE
        return 0.0, False
    ws.norm[n] = np.sqrt(abs(column[n]) + state["shift"])
    if state["kind"] == RBF:
        is_near = state["gamma"] * moved < _NEAR
    else:
        is_near = state["degree"] * moved < _NEAR * (length + (abs(state["coef0"]) + 1) / state["gamma"])

    f = base.bias + base.offset
    for i in range(n):
        f += base.own[i] * column[i]
    f = f if abs(f) > base.tie + base.noise * ws.norm[n] else 0.0
    label = -1.0 if f > 0 else 1.0

    is_known = len(starts.rows) > 0 and starts.shares[starts.rows[which], n] * label > 0
    is_warm = not is_known and could_stay and is_near and label == ws.y[n] and free_keys(ws) > 0
    if not is_warm:
        restore(ws, base)
        ws.y[n] = ws.side[n] = label
        ws.weights[n] = state["positive_weight"] if label > 0 else state["negative_weight"]
    state["status"], state["steps"] = UNSOLVED, 0
    fixed_part = state["is_rival"] * label
    for i in range(n):
        fixed_part += abs(ws.side[i]) * ws.beta[i] * column[i]
    ws.fixed_part[n] = fixed_part
    if is_known:
        take_start(ws, starts.shares[starts.rows[which]])
        return f, True
    if is_warm:  # put it back at its new place
        add_to_fixed_part(ws, n, ws.beta[n])
        for k in range(state["size"]):
            ws.lack[ws.members[k]] -= ws.beta[n] * along(ws, column, ws.members[k])
        return_to_margin(ws)
    if not is_warm or ws.side[n] == 0:
        move_alpha(ws, n, boolean(False))
    return f, is_warm
