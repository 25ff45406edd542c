"""The moves of the incremental SVM (Cauwenberghs and Poggio, 2000).

While the margin set stays the same, its α and b are linear in any other α. An *event* ends such a stretch:
an α of the margin set reaches 0 or its budget and leaves it, a key hands over to one of its shifts (see
budgets.py), or the sample being moved reaches its margin and joins.
"""

import numpy as np

from vsvm_gui.solvers.cholesky import (
    BALANCE,
    COLUMN,
    DIRECTION,
    append,
    backward,
    delete,
    forward,
    squared_length,
)
from vsvm_gui.solvers.compiled import inlined, inner, integer
from vsvm_gui.solvers.version_space.engine.budgets import (
    along,
    bound,
    first_emptied,
    free_keys,
    heir_of,
    key_of,
    target,
)
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, slot_for
from vsvm_gui.solvers.version_space.engine.workspace import STALLED, Workspace

EPSILON = float(np.finfo(np.float64).eps)


@inner
def move_alpha(ws: Workspace, c: int, to_zero: bool) -> None:
    """Move β of point c until c reaches its margin or a bound, while the margin set stays on its margin.

    With `to_zero` the margin is ignored and α goes to 0, unless the margin set runs empty first.
    If c depends linearly on the margin set (a duplicate, a collinear point, a polynomial kernel at full rank)
    its margin cannot change, and the move goes on until a member leaves. So R never becomes singular.
    """
    state, vectors, beta = ws.state, ws.vectors, ws.beta
    if (
        beta[key_of(ws, c)] == 0 and ws.side[key_of(ws, c)] != 0
    ):  # of an idle sample, any point may be the key
        ws.keys[ws.owners[c]] = c
    column = ws.columns[slot_for(ws, c)]
    lack = target(ws, c) - along(ws, ws.fixed_part, c) - (key_of(ws, c) == c) * state["bias"]
    for k in range(state["size"]):
        lack -= beta[ws.members[k]] * along(ws, column, ws.members[k])
    sign = -ws.y[c] if to_zero else (1.0 if lack > 0 else -1.0)
    counted = beta[c]  # in `fixed_part`
    rounding = EPSILON * ws.norm[c] * ws.norm[c]
    ws.side[c] = 0  # which also keeps its column in the cache

    while True:
        size, is_key, keys = state["size"], key_of(ws, c) == c, free_keys(ws)
        state["steps"] += 1
        state["work"] += 2 * size * size + 500
        pivot, excess = _project(ws, c)
        if keys == 0 and is_key:  # only b can move
            if to_zero:
                add_to_fixed_part(ws, c, beta[c] - counted)
                return
            state["bias"] += lack
            break

        # Per unit of β at c, b moves by bias_rate, the members' β by DIRECTION, and f at c by curvature.
        bias_rate = excess / squared_length(vectors[BALANCE], size) if keys else 0.0
        curvature = pivot + excess * bias_rate
        for k in range(size):
            vectors[DIRECTION, k] = -sign * (vectors[COLUMN, k] + bias_rate * vectors[BALANCE, k])
        backward(ws.R, vectors, size)
        if keys == 1 and not is_key:
            _hold_lone_key(ws)

        gap, end = max(0.0, sign * lack), bound(ws, c, sign)
        is_out_of_reach = pivot < 8 * rounding and gap > 0.1  # rounding alone must not close a real gap
        to_margin = np.inf if to_zero or is_out_of_reach else gap / curvature
        to_bound = max(0.0, sign * (end - beta[c]))
        step, leaving, emptied = _advance(ws, min(to_margin, to_bound), c, sign)
        beta[c] += sign * step
        state["bias"] += sign * step * bias_rate
        lack -= sign * step * curvature
        if state["is_shared"] and end == 0 and step == to_bound and max(leaving, emptied) < 0:
            emptied = c if heir_of(ws, c, c) >= 0 else -1  # its shifts have reached 0 with it
        if emptied >= 0:
            heir = heir_of(ws, emptied, c)
            if emptied == c:
                add_to_fixed_part(ws, c, -counted)
                c, counted = heir, 0.0
            _hand_over(ws, emptied, heir)
            if ws.side[c] != 0:  # it has taken over a spent budget
                return
        elif leaving >= 0:
            release(ws, leaving, vectors[DIRECTION, leaving])
        elif to_bound <= to_margin:
            beta[c], ws.side[c] = end, -sign
            add_to_fixed_part(ws, c, end - counted)
            return
        else:
            break

    ws.lack[c] = 0
    _append(ws, c, pivot)
    add_to_fixed_part(ws, c, -counted)


@inner
def return_to_margin(ws: Workspace) -> None:
    """Make up the margin set's `lack`, and bring Σβ to 0: one linear solve, and one more for each event."""
    state, vectors = ws.state, ws.vectors
    while True:
        size = state["size"]
        state["steps"] += 1
        state["work"] += 2 * size * size + 500
        surplus = 0.0
        for i in range(len(ws.y)):
            surplus += ws.beta[i]
        for k in range(size):
            i = ws.members[k]
            vectors[DIRECTION, k] = ws.lack[i]
            surplus -= 0.0 if key_of(ws, i) == i else ws.beta[i]
        excess = forward(ws.R, vectors, size, vectors[DIRECTION]) + surplus
        bias_rate = excess / squared_length(vectors[BALANCE], size)
        for k in range(size):
            vectors[DIRECTION, k] -= bias_rate * vectors[BALANCE, k]
        backward(ws.R, vectors, size)
        if free_keys(ws) == 1:
            ws.beta[_hold_lone_key(ws)] -= surplus
        step, leaving, emptied = _advance(ws, 1.0, integer(-1), 0.0)
        state["bias"] += step * (bias_rate - state["shift"] * surplus)
        for k in range(size):
            ws.lack[ws.members[k]] *= 1 - step
        if emptied >= 0:
            _hand_over(ws, emptied, heir_of(ws, emptied, integer(-1)))
        elif leaving >= 0:
            release(ws, leaving, vectors[DIRECTION, leaving])
        else:
            return


@inner
def release(ws: Workspace, place: int, direction: float) -> None:
    """Take members[place] out of the margin set, at the bound in `direction`, or as it is if that is 0."""
    i = ws.members[place]
    if direction != 0:
        ws.beta[i] = bound(ws, i, direction)
    add_to_fixed_part(ws, i, ws.beta[i])
    ws.side[i] = -np.sign(direction)
    _remove(ws, place)


@inner
def join(ws: Workspace, c: int) -> float:
    """Put c into the margin set as it is. Returns its squared distance from the span of the others."""
    ws.state["work"] += ws.state["size"] * ws.state["size"]
    pivot = _project(ws, c)[0]
    _append(ws, c, pivot)
    return pivot


@inner
def _hand_over(ws: Workspace, key: int, heir: int) -> None:
    """Make `heir` the key in place of one whose own α is 0. The sample's members all change."""
    state, size, total = ws.state, ws.state["size"], ws.beta[key]
    for k in range(size - 1, -1, -1):
        if key_of(ws, ws.members[k]) == key:
            _remove(ws, k)
    was_member = False
    for k in range(state["size"], size):
        was_member |= ws.members[k] == key
    is_spent, lack = ws.side[key] != 0, ws.lack[heir]
    add_to_fixed_part(ws, key, -total * is_spent)
    ws.keys[ws.owners[key]], ws.beta[heir], ws.side[heir] = heir, total, ws.side[key]
    ws.beta[key], ws.side[key] = 0.0, ws.y[key]
    add_to_fixed_part(ws, heir, total * is_spent)
    for k in range(state["size"], size):
        i = ws.members[k]
        if i != key and (i != heir or was_member):
            ws.lack[i] += ws.lack[key] if i == heir else -lack
            join(ws, i)


@inner
def _project(ws: Workspace, c: int) -> tuple[float, float]:
    """Set COLUMN for c. Returns its squared distance from the margin set's span, and its excess in Σβ."""
    state, vectors, size = ws.state, ws.vectors, ws.state["size"]
    column, share = ws.columns[slot_for(ws, c)], 1.0 if key_of(ws, c) == c else 0.0
    for k in range(size):
        i = ws.members[k]
        vectors[COLUMN, k] = along(ws, column, i) + (key_of(ws, i) == i) * share * state["shift"]
    excess = share - forward(ws.R, vectors, size, vectors[COLUMN])
    pivot = along(ws, column, c) + share * state["shift"] - squared_length(vectors[COLUMN], size)
    return max(pivot, EPSILON * ws.norm[c] * ws.norm[c]), excess


@inlined
def _append(ws: Workspace, c: int, pivot: float) -> None:
    size = ws.state["size"]
    if size == len(ws.members):
        ws.state["status"] = STALLED
    else:
        append(ws.R, ws.vectors, size, pivot, 1.0 if key_of(ws, c) == c else 0.0)
        ws.members[size], ws.state["size"] = c, size + 1


@inlined
def _remove(ws: Workspace, place: int) -> None:
    """Move members[place] to just past the end of the margin set."""
    i, size = ws.members[place], ws.state["size"]
    delete(ws.R, ws.vectors, size, place)
    for k in range(place, size - 1):
        ws.members[k] = ws.members[k + 1]
    ws.members[size - 1], ws.state["size"] = i, size - 1


@inlined
def _hold_lone_key(ws: Workspace) -> int:
    """Σβ = 0 fixes the only free key, so its step is mere rounding, and no bound may stop it. Returns it."""
    for k in range(ws.state["size"]):
        if key_of(ws, ws.members[k]) == ws.members[k]:
            ws.vectors[DIRECTION, k] = 0
            return ws.members[k]
    return -1


@inner
def _advance(ws: Workspace, limit: float, moving: int, sign: float) -> tuple[float, int, int]:
    """Move the members along DIRECTION by at most `limit`.

    Returns the step, and what stopped it: the place of a member that leaves, or a key that is emptied. Else
    −1.
    """
    step, leaving, emptied, rates = limit, -1, -1, ws.vectors[DIRECTION]
    for k in range(ws.state["size"]):
        room = abs(bound(ws, ws.members[k], rates[k]) - ws.beta[ws.members[k]])
        if room < step * abs(rates[k]):
            step, leaving = room / abs(rates[k]), k
    if ws.state["is_shared"]:
        step, emptied = first_emptied(ws, rates, moving, sign, step)
        if emptied < 0 and leaving >= 0:
            i = ws.members[leaving]
            if rates[leaving] * ws.y[i] < 0 and heir_of(ws, i, moving) >= 0:  # its shifts reach 0 with it
                emptied = i
    for k in range(ws.state["size"]):
        ws.beta[ws.members[k]] += step * rates[k]
    return step, leaving, emptied
