"""The moves of the incremental SVM (Cauwenberghs and Poggio, 2000).

While the margin set stays the same, its α and b are linear in any other α. An *event* ends such a stretch:
an α of the margin set reaches 0 or C and leaves it, or the sample being moved reaches its margin and joins.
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
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, slot_for
from vsvm_gui.solvers.version_space.engine.workspace import STALLED, Workspace

EPSILON = float(np.finfo(np.float64).eps)


@inner
def move_alpha(ws: Workspace, c: int, to_zero: bool) -> None:
    """Move β of sample c until c reaches its margin or a bound, while the margin set stays on its margin.

    With `to_zero` the margin is ignored and α goes to 0, unless the margin set runs empty first.
    If c depends linearly on the margin set (a duplicate, a collinear point, a polynomial kernel at full rank)
    its margin cannot change, and the move goes on until a member leaves. So R never becomes singular.
    """
    state, vectors, beta = ws.state, ws.vectors, ws.beta
    slot = slot_for(ws, c)
    f_c = ws.fixed_part[c] + state["bias"]
    for k in range(state["size"]):
        f_c += beta[ws.members[k]] * ws.columns[slot, ws.members[k]]
    sign = -ws.y[c] if to_zero else (1.0 if f_c < ws.y[c] else -1.0)
    bound = _bound(ws, c, sign)
    counted = beta[c]  # in `fixed_part`
    diagonal = ws.columns[slot, c] + state["shift"]
    rounding = EPSILON * ws.norm[c] * ws.norm[c]
    ws.side[c] = 0  # which also keeps its column in the cache

    while True:
        size = state["size"]
        state["steps"] += 1
        state["work"] += 2 * size * size + 500
        for k in range(size):
            vectors[COLUMN, k] = ws.columns[slot, ws.members[k]] + state["shift"]
        excess = 1 - forward(ws.R, vectors, size, vectors[COLUMN])
        pivot = max(diagonal - squared_length(vectors[COLUMN], size), rounding)
        if size == 0:  # only b can move
            if to_zero:
                add_to_fixed_part(ws, c, beta[c] - counted)
                return
            state["bias"] += ws.y[c] - f_c
            break

        # Per unit of β at c, b moves by bias_rate, the members' β by DIRECTION, and f_c by curvature.
        bias_rate = excess / squared_length(vectors[BALANCE], size)
        curvature = pivot + excess * bias_rate
        for k in range(size):
            vectors[DIRECTION, k] = -sign * (vectors[COLUMN, k] + bias_rate * vectors[BALANCE, k])
        backward(ws.R, vectors, size)

        gap = max(0.0, sign * (ws.y[c] - f_c))
        is_out_of_reach = pivot < 8 * rounding and gap > 0.1  # rounding alone must not close a real gap
        to_margin = np.inf if to_zero or is_out_of_reach else gap / curvature
        to_bound = max(0.0, sign * (bound - beta[c]))
        step, leaving = _advance(ws, min(to_margin, to_bound))
        beta[c] += sign * step
        state["bias"] += sign * step * bias_rate
        f_c += sign * step * curvature
        if leaving >= 0:
            release(ws, leaving, vectors[DIRECTION, leaving])
        elif to_bound <= to_margin:
            beta[c], ws.side[c] = bound, -sign
            add_to_fixed_part(ws, c, bound - counted)
            return
        else:
            break

    if size == len(ws.members):
        state["status"] = STALLED
        return
    append(ws.R, vectors, size, pivot, 1.0)
    ws.members[size], ws.f[c], state["size"] = c, ws.y[c], size + 1
    add_to_fixed_part(ws, c, -counted)


@inner
def return_to_margin(ws: Workspace) -> None:
    """Bring the margin set back to f(xᵢ) = yᵢ, and Σβ to 0: one linear solve, and one more for each event."""
    state, vectors = ws.state, ws.vectors
    while True:
        size = state["size"]
        state["steps"] += 1
        state["work"] += 2 * size * size + 500
        surplus = 0.0
        for i in range(len(ws.y)):
            surplus += ws.beta[i]
        for k in range(size):
            vectors[DIRECTION, k] = ws.y[ws.members[k]] - ws.f[ws.members[k]]
        excess = forward(ws.R, vectors, size, vectors[DIRECTION]) + surplus
        bias_rate = excess / squared_length(vectors[BALANCE], size)
        for k in range(size):
            vectors[DIRECTION, k] -= bias_rate * vectors[BALANCE, k]
        backward(ws.R, vectors, size)
        step, leaving = 1.0, -1
        if size == 1:  # Σβ = 0 fixes a lone α, so its step is mere rounding, and no bound may stop it
            ws.beta[ws.members[0]] -= surplus
        else:
            step, leaving = _advance(ws, 1.0)
        state["bias"] += step * (bias_rate - state["shift"] * surplus)
        for k in range(size):
            i = ws.members[k]
            ws.f[i] = ws.y[i] + (1 - step) * (ws.f[i] - ws.y[i])
        if leaving < 0:
            return
        release(ws, integer(leaving), vectors[DIRECTION, leaving])


@inner
def release(ws: Workspace, place: int, direction: float) -> None:
    """Take members[place] out of the margin set, at the bound in `direction`, or as it is if that is 0."""
    i, size = ws.members[place], ws.state["size"]
    if direction != 0:
        ws.beta[i] = _bound(ws, i, direction)
    add_to_fixed_part(ws, i, ws.beta[i])
    ws.side[i] = -np.sign(direction)
    delete(ws.R, ws.vectors, size, place)
    for k in range(place, size - 1):
        ws.members[k] = ws.members[k + 1]
    ws.state["size"] = size - 1


@inlined
def _advance(ws: Workspace, limit: float) -> tuple[float, int]:
    """Move the members along DIRECTION by at most `limit`. Returns the step, and who stopped it or −1."""
    step, leaving = limit, -1
    for k in range(ws.state["size"]):
        i, rate = ws.members[k], ws.vectors[DIRECTION, k]
        room = abs(_bound(ws, i, rate) - ws.beta[i])
        if room < step * abs(rate):
            step, leaving = room / abs(rate), k
    for k in range(ws.state["size"]):
        ws.beta[ws.members[k]] += step * ws.vectors[DIRECTION, k]
    return step, leaving


@inlined
def _bound(ws: Workspace, i: int, direction: float) -> float:
    """The end of βᵢ's range, between 0 and the largest αᵢ yᵢ, that lies in `direction`."""
    return largest_alpha(ws, i) * ws.y[i] * (direction * ws.y[i] > 0)


@inlined
def largest_alpha(ws: Workspace, i: int) -> float:
    """C. For a rival's query a bound that is never met: Σβ = 0 keeps its α within the sum of the rest."""
    n = len(ws.y)
    return ws.state["C"] * (n if ws.state["is_rival"] and i == n - 1 else 1)
