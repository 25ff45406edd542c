"""Finding the sample that violates the KKT conditions most.

Sample i violates them by sideᵢ (yᵢ − f(xᵢ)) if that is above 0: its margin is below 1 though α could rise,
or above 1 though α could fall. For a shift of a sample whose budget is spent, f at the key stands in place of
yᵢ. Most samples are nowhere near a violation. So a look at all of them leaves a short watch list, and the
next such look comes only when the list is clean.
"""

import numpy as np

from vsvm_gui.solvers.compiled import index, inlined
from vsvm_gui.solvers.version_space.engine.budgets import key_of
from vsvm_gui.solvers.version_space.engine.columns import slot_for
from vsvm_gui.solvers.version_space.engine.workspace import BUCKETS, Workspace

# With fewer samples than this, a look at all of them costs no more than one at the list.
_WORTH_WATCHING = 128


@inlined
def worst_of_all(ws: Workspace, tolerance: float) -> int:
    """The worst violator according to `ws.f`, or −1. Renews the watch list."""
    state, n, noise = ws.state, len(ws.y), ws.state["noise"]
    side, y, f, norm, watched, scores = ws.side, ws.y, ws.f, ws.norm, ws.watched, ws.scores
    worst, violator = tolerance, -1
    if state["is_shared"]:
        for i in range(n):
            ws.scratch[i] = f[key_of(ws, i)] if _is_shift_of_spent(ws, i) else y[i]
        y = ws.scratch
    if n < _WORTH_WATCHING:
        for i in range(n):
            violation = side[i] * (y[i] - f[i]) - noise * norm[i]
            if violation > worst:
                worst, violator = violation, i
        return violator

    # The worst of each bucket (i mod BUCKETS) is nearly as good a list as the worst overall, with no sorting.
    for k in range(BUCKETS):
        scores[k], watched[k] = -np.inf, k
    for start in range(0, n, BUCKETS):
        for k in range(min(BUCKETS, n - start)):
            j = index(start + k)
            violation = side[j] * (y[j] - f[j]) - noise * norm[j]
            is_worse = (violation > scores[k]) & (side[j] != 0)
            scores[k] = violation if is_worse else scores[k]
            watched[k] = start + k if is_worse else watched[k]
    for k in range(BUCKETS):
        if scores[k] > worst:
            worst, violator = scores[k], watched[k]
    # A member that leaves the margin set often has to come back.
    for k in range(state["size"]):
        watched[BUCKETS + k] = ws.members[k]
    state["watching"] = BUCKETS + state["size"]
    state["watch_number"] += 1
    return violator


@inlined
def worst_watched(ws: Workspace, tolerance: float) -> int:
    """The worst violator on the watch list, or −1."""
    state, size = ws.state, ws.state["size"]
    _sum_members_at_buckets(ws)
    worst, violator = tolerance, -1
    for place in range(state["watching"]):
        i = ws.watched[place]
        if ws.side[i] != 0:
            level = _f_at(ws, key_of(ws, i)) if _is_shift_of_spent(ws, i) else ws.y[i]
            f = ws.fixed_part[i] + ws.scores[place] if place < BUCKETS else _f_at(ws, i)
            violation = ws.side[i] * (level - f) - state["noise"] * ws.norm[i]
            if violation > worst:
                worst, violator = violation, ws.watched[place]
    state["work"] += BUCKETS * size
    return violator


@inlined
def _sum_members_at_buckets(ws: Workspace) -> None:
    """`scores` = f − `fixed_part` at the head of the list. In the columns those values lie far apart."""
    state, scores, values = ws.state, ws.scores, ws.watched_values
    for place in range(BUCKETS):
        scores[place] = state["bias"]
    for k in range(state["size"]):
        i = ws.members[k]
        slot = ws.member_slots[k] = ws.slot_of[i]
        if ws.watch_numbers[slot] != state["watch_number"]:
            column = ws.columns[slot_for(ws, i)]
            for place in range(BUCKETS):
                values[index(slot), place] = column[index(ws.watched[place])]
            ws.watch_numbers[slot] = state["watch_number"]
        beta = ws.beta[i]
        for place in range(BUCKETS):
            scores[place] += beta * values[index(slot), place]


@inlined
def _is_shift_of_spent(ws: Workspace, i: int) -> bool:
    key = key_of(ws, i)
    return key != i and ws.side[key] == -ws.y[i]


@inlined
def _f_at(ws: Workspace, i: int) -> float:
    f = ws.fixed_part[i] + ws.state["bias"]
    for k in range(ws.state["size"]):
        f += ws.beta[index(ws.members[k])] * ws.columns[index(ws.member_slots[k]), index(i)]
    return f
