"""Starting a query from the multipliers that it ended with in a nearly equal problem."""

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.cholesky import COLUMN, append, forward, squared_length
from vsvm_gui.solvers.compiled import index, inlined, inner
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, slot_for
from vsvm_gui.solvers.version_space.engine.events import EPSILON, largest_alpha, return_to_margin
from vsvm_gui.solvers.version_space.engine.workspace import STALLED, Workspace

# A pivot within this many rounding errors of 0 means that the free samples have become dependent.
_LEAST_PIVOT = 64


@inlined
def remember(ws: Workspace, shares: NDArray[np.float32]) -> None:
    C = ws.state["C"]
    for i in range(len(ws.y)):
        shares[i] = ws.beta[i] / C


@inner
def recall(ws: Workspace, shares: NDArray[np.float32]) -> None:
    """From the base SVM, take up these multipliers, with the free ones on their margin. It may stall."""
    state, beta, side = ws.state, ws.beta, ws.side
    state["size"] = 0
    for i in range(len(ws.y)):
        if shares[i] == 0 and beta[i] == 0 and side[i] != 0:
            continue
        counted = beta[i] * abs(side[i])  # in `fixed_part`
        beta[i] = state["C"] * shares[i]
        if beta[i] == 0 or abs(beta[i]) >= largest_alpha(ws, i):
            side[i] = ws.y[i] if beta[i] == 0 else -ws.y[i]
            add_to_fixed_part(ws, i, beta[i] - counted)
        else:
            side[i] = 0
            add_to_fixed_part(ws, i, -counted)
            _join_margin_set(ws, i)
    if state["size"] == 0:
        state["status"] = STALLED
    if state["status"] != STALLED:
        for k in range(state["size"]):
            ws.f[ws.members[k]] += ws.fixed_part[ws.members[k]] + state["bias"]
        return_to_margin(ws)


@inlined
def _join_margin_set(ws: Workspace, c: int) -> None:
    """Also sums, in f at the members, the part that comes from the members."""
    state, vectors, size = ws.state, ws.vectors, ws.state["size"]
    column = ws.columns[slot_for(ws, c)]
    f_c = ws.beta[c] * column[c]
    for k in range(size):
        i = index(ws.members[k])
        vectors[COLUMN, k] = column[i] + state["shift"]
        ws.f[i] += ws.beta[c] * column[i]
        f_c += ws.beta[i] * column[i]
    forward(ws.R, vectors, size, vectors[COLUMN])
    pivot = column[c] + state["shift"] - squared_length(vectors[COLUMN], size)
    state["work"] += size * size
    if size == len(ws.members) or not pivot > _LEAST_PIVOT * EPSILON * ws.norm[c] * ws.norm[c]:
        state["status"] = STALLED
        return
    append(ws.R, vectors, size, pivot, 1.0)
    ws.members[size], ws.f[c], state["size"] = c, f_c, size + 1
