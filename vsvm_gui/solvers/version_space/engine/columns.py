"""Columns of the kernel matrix, computed when first needed. The whole matrix is never held."""

import math
from typing import Any

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.engine.jit import in_order, inlined, inner
from vsvm_gui.solvers.version_space.engine.workspace import CACHED_VALUES, Workspace

_TAYLOR = tuple(1 / math.factorial(k) for k in range(12, -1, -1))
_LOG2_E = 1 / math.log(2)
# ln 2 in two parts, the first so short that its multiples are exact.
_LN2_HIGH, _LN2_LOW = 0.693145751953125, 1.4286068203094173e-06


@in_order
def kernel_column(state: Any, points: Floats, j: int, out: Floats) -> None:
    """out[i] = K(xᵢ, xⱼ), for `points` of shape (m, n)."""
    features, n = points.shape
    gamma, coef0 = state["gamma"], state["coef0"]
    for i in range(n):
        out[i] = 0
    if state["is_rbf"]:
        for feature in range(features):
            own = points[feature, j]
            for i in range(n):
                out[i] += (points[feature, i] - own) * (points[feature, i] - own)
        # exp x = 2ᵏ exp(x − k ln 2), written out because a call to the C library cannot be vectorised.
        for i in range(n):
            x = -gamma * out[i]
            x = x if x > -300 else -300.0
            k = np.rint(x * _LOG2_E)
            rest = x - k * _LN2_HIGH - k * _LN2_LOW
            value = 0.0
            for coefficient in _TAYLOR:
                value = value * rest + coefficient
            out[i] = value * np.int64((np.int32(k) + 1023) << 52).view(np.float64)
    else:
        for feature in range(features):
            own = points[feature, j]
            for i in range(n):
                out[i] += points[feature, i] * own
        degree = state["degree"]
        for i in range(n):
            base, power, exponent = gamma * out[i] + coef0, 1.0, degree
            while exponent:
                power = power * base if exponent & 1 else power
                base, exponent = base * base, exponent >> 1
            out[i] = power
    state["work"] += n * (features + 8)


@inlined
def slot_for(ws: Workspace, j: int) -> int:
    """The row of `ws.columns` that holds K(·, xⱼ)."""
    if ws.slot_of[j] < 0:
        _load(ws, j)
    slot = ws.slot_of[j]
    ws.columns[slot, -1] = ws.columns[0, j]  # the query may have moved
    return slot


@inner
def _load(ws: Workspace, j: int) -> None:
    """Compute a column into the next slot in turn, passing over those of the margin set."""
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
    kernel_column(state, ws.points, j, ws.columns[slot])


@inlined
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
