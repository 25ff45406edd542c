"""Columns of the kernel matrix, computed when first needed. The whole matrix is never held."""

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import inlined, inner
from vsvm_gui.solvers.kernel_rows import kernel_row
from vsvm_gui.solvers.version_space.engine.budgets import along, key_of
from vsvm_gui.solvers.version_space.engine.workspace import CACHED_VALUES, Workspace


@inlined
def compute_column(ws: Workspace, j: int, column: Floats) -> None:
    """column = K(·, xⱼ)."""
    state, points = ws.state, ws.points
    kind = state["kind"]
    kernel_row(kind, state["gamma"], state["coef0"], state["degree"], points, points[:, j], column)
    state["work"] += points.shape[1] * (points.shape[0] + 8)


@inlined
def slot_for(ws: Workspace, j: int) -> int:
    """The row of `ws.columns` that holds K(·, xⱼ), for a shift less the column of its key."""
    if ws.slot_of[j] < 0 or ws.column_keys[j] != key_of(ws, j):
        _load(ws, j)
    slot = ws.slot_of[j]
    ws.columns[slot, -1] = along(ws, ws.columns[0], j)  # the query may have moved
    return slot


@inner
def _load(ws: Workspace, j: int) -> None:
    if ws.slot_of[j] < 0:
        _take_slot(ws, j)
    column, key = ws.columns[ws.slot_of[j]], key_of(ws, j)
    compute_column(ws, j, column)
    ws.column_keys[j], ws.watch_numbers[ws.slot_of[j]] = key, -1
    if key != j:
        compute_column(ws, key, ws.scratch)
        for i in range(len(column)):
            column[i] -= ws.scratch[i]


@inlined
def _take_slot(ws: Workspace, j: int) -> None:
    """The next in turn, passing over those of the margin set."""
    state = ws.state
    slots = min(len(ws.sample_in), max(CACHED_VALUES // len(ws.y), state["size"] * 5 // 4 + 16))
    slot, evicted = state["next_slot"], -1
    for _ in range(slots):
        slot = slot + 1 if slot + 1 < slots else 1
        evicted = ws.sample_in[slot]
        if evicted < 0 or ws.side[evicted] != 0:
            break
    if evicted >= 0:
        ws.slot_of[evicted] = -1
    state["next_slot"], ws.slot_of[j], ws.sample_in[slot] = slot, slot, j


@inner
def add_to_fixed_part(ws: Workspace, j: int, coefficient: float) -> None:
    """fixed_part += coefficient · K(·, xⱼ)."""
    if coefficient != 0:
        slot = slot_for(ws, j)
        for i in range(len(ws.y)):
            ws.fixed_part[i] += coefficient * ws.columns[slot, i]
        ws.state["drift"] += abs(coefficient) * ws.norm[j]
        ws.state["work"] += len(ws.y)


@inlined
def find_members(ws: Workspace) -> None:
    """Bring `member_slots`, and the columns in them, up to date."""
    for k in range(ws.state["size"]):
        ws.member_slots[k] = slot_for(ws, ws.members[k])


@inlined
def compute_f(ws: Workspace) -> None:
    """f at every sample, from the multipliers and not from its last value, so that errors do not add up."""
    n, size, bias = len(ws.y), ws.state["size"], ws.state["bias"]
    f, columns, beta, members, slots = ws.f, ws.columns, ws.beta, ws.members, ws.member_slots
    find_members(ws)
    for i in range(n):
        f[i] = ws.fixed_part[i] + bias
    # Four columns at a time, which saves three quarters of the loads and stores of f.
    for k in range(0, size - 3, 4):
        a, b, c, d = slots[k], slots[k + 1], slots[k + 2], slots[k + 3]
        beta_a, beta_b = beta[members[k]], beta[members[k + 1]]
        beta_c, beta_d = beta[members[k + 2]], beta[members[k + 3]]
        for i in range(n):
            f[i] += (
                beta_a * columns[a, i]
                + beta_b * columns[b, i]
                + beta_c * columns[c, i]
                + beta_d * columns[d, i]
            )
    for k in range(size - size % 4, size):
        beta_a, a = beta[members[k]], slots[k]
        for i in range(n):
            f[i] += beta_a * columns[a, i]
    ws.state["work"] += n * (size + 8) + 500
