"""Starting a query from the multipliers that it ended with in a nearly equal problem of points."""

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.compiled import index, inlined, inlined_as_source
from vsvm_gui.solvers.version_space.engine.budgets import largest_alpha
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, slot_for
from vsvm_gui.solvers.version_space.engine.events import EPSILON, join, return_to_margin
from vsvm_gui.solvers.version_space.engine.workspace import STALLED, Workspace

# A pivot within this many rounding errors of 0 means that the free samples have become dependent.
_LEAST_PIVOT = 64


@inlined
def save_start(ws: Workspace, shares: NDArray[np.float32]) -> None:
    n, C = len(ws.y) - 1, ws.state["C"]
    for i in range(n):
        shares[i] = ws.beta[i] / (C * ws.weights[i])
    shares[n] = ws.beta[n] / largest_alpha(ws, n)


@inlined_as_source
def take_start(ws: Workspace, shares: NDArray[np.float32]) -> None:
    """From the base SVM, take up these multipliers, with the free ones on their margin. It may stall."""
    state, beta, side = ws.state, ws.beta, ws.side
    state["size"] = 0
    for i in range(len(ws.y)):
        if shares[i] == 0 and beta[i] == 0 and side[i] != 0:
            continue
        counted = beta[i] * abs(side[i])  # in `fixed_part`
        beta[i] = largest_alpha(ws, i) * shares[i]
        if shares[i] == 0 or abs(shares[i]) >= 1:
            side[i] = ws.y[i] if beta[i] == 0 else -ws.y[i]
            add_to_fixed_part(ws, i, beta[i] - counted)
        else:
            side[i] = 0
            add_to_fixed_part(ws, i, -counted)
            if not join(ws, i) > _LEAST_PIVOT * EPSILON * ws.norm[i] * ws.norm[i]:
                state["status"] = STALLED
    if state["size"] == 0:
        state["status"] = STALLED
    if state["status"] != STALLED:
        for j in range(state["size"]):
            i = ws.members[j]
            column, f = ws.columns[slot_for(ws, i)], ws.fixed_part[i] + state["bias"]
            for k in range(state["size"]):
                f += beta[index(ws.members[k])] * column[index(ws.members[k])]
            ws.lack[i] = ws.y[i] - f
        return_to_margin(ws)
