"""The incremental SVM: from any feasible α to the optimum, one sample at a time.

One loop serves for training (from α = 0), for a challenger or rival (from the base SVM or a neighbour's),
for another C and for leaving a sample out. It ends only when the KKT conditions, computed afresh at every
sample, hold. So a start changes how long it takes, and never where it ends.
"""

import numpy as np

from vsvm_gui.solvers.compiled import (
    boolean,
    entry,
    index,
    inlined,
    inlined_as_source,
    integer,
)
from vsvm_gui.solvers.version_space.engine.budgets import along, find_own, key_of, largest_alpha, target
from vsvm_gui.solvers.version_space.engine.columns import add_to_fixed_part, compute_f
from vsvm_gui.solvers.version_space.engine.events import (
    EPSILON,
    move_alpha,
    release,
    return_to_margin,
)
from vsvm_gui.solvers.version_space.engine.screening import worst_of_all, worst_watched
from vsvm_gui.solvers.version_space.engine.workspace import (
    EXCEEDED,
    IMPRECISE,
    OPTIMAL,
    PAUSED,
    STALLED,
    UNSOLVED,
    Basis,
    Workspace,
)

TOLERANCE = 1e-9
# Rounding errors in f beyond this make a solve worthless.
_WORST_NOISE = 1e-2
# Multiplications between two returns to Python: about 10 ms.
_WORK_AT_ONCE = 30_000_000
_STEPS_PER_SAMPLE = 200
# Violators taken from the watch list before all samples are looked at again.
_UNCHECKED = 32


@entry
def optimise(ws: Workspace) -> None:
    """Move the worst violator of the KKT conditions until there is none. `status` tells how it ended."""
    state, n = ws.state, len(ws.y)
    state["status"] = UNSOLVED
    tolerance = TOLERANCE * min(1.0, state["C"] * state["shift"]) + 8 * EPSILON
    unchecked = 0
    while state["status"] == UNSOLVED:
        if state["work"] > _WORK_AT_ONCE:
            state["status"] = PAUSED
        elif state["steps"] > _STEPS_PER_SAMPLE * (n + 10):
            state["status"] = STALLED
        else:
            is_watched = state["watching"] and unchecked < _UNCHECKED
            violator = worst_watched(ws, tolerance + state["slack"]) if is_watched else -1
            unchecked += 1
            if violator < 0:
                violator, unchecked = _check(ws, tolerance), 0
            if violator >= 0:
                move_alpha(ws, integer(violator), boolean(False))


@inlined_as_source
def _check(ws: Workspace, tolerance: float) -> int:
    """Compute f afresh and return the worst violator, or mend what rounding has done, or conclude."""
    state, n = ws.state, len(ws.y)
    compute_f(ws)
    find_own(ws)
    weight = surplus = total = 0.0
    dual = -state["is_rival"] * abs(ws.beta[n - 1]) / 2
    for i in range(n):
        weight += abs(ws.beta[i]) * ws.norm[i]
        surplus += ws.own[i]
        total += abs(ws.beta[i])
        dual += ws.own[i] * (ws.y[i] - ws.f[i] / 2)
    weight *= 1 + state["is_shared"]  # a shift's column is the difference of two
    # A long solve may be chasing rounding errors, so it is allowed more of them.
    noise = state["noise"] = 2 * EPSILON * weight * (1 + state["steps"] / n)
    is_settled = abs(surplus) <= 1e-13 * total
    for k in range(state["size"]):
        j = ws.members[k]
        ws.lack[j] = target(ws, j) - along(ws, ws.f, j)
        is_settled &= abs(ws.lack[j]) <= tolerance + noise * ws.norm[j]

    violator = -1
    if not weight < np.inf:
        state["status"] = IMPRECISE
    elif not is_settled:
        return_to_margin(ws)
    elif dual - (noise + tolerance) * (weight + total) > state["dual_limit"]:
        state["status"] = EXCEEDED
    else:
        violator = worst_of_all(ws, tolerance + state["slack"])
        if violator < 0 and EPSILON * (state["drift"] - 64 * weight) * np.sqrt(state["shift"]) > tolerance:
            _recompute_fixed_part(ws)
        elif violator < 0:
            _conclude(ws, tolerance, noise, weight)
    return violator


@inlined_as_source
def _recompute_fixed_part(ws: Workspace) -> None:
    for i in range(len(ws.y)):
        ws.fixed_part[i] = 0
    for j in range(len(ws.y)):
        add_to_fixed_part(ws, j, ws.beta[j] * abs(ws.side[j]))
    ws.fixed_part[-1] += ws.state["is_rival"] * ws.y[-1]
    ws.state["drift"] = 0


@inlined
def _conclude(ws: Workspace, tolerance: float, noise: float, weight: float) -> None:
    """Fix b, and find the least margin. One below 1 is at the key of a sample whose budget is spent."""
    state, n = ws.state, len(ws.y)
    is_bias_unique = False
    for k in range(state["size"]):
        i = ws.members[k]
        alpha = ws.beta[i] * ws.y[i]
        if key_of(ws, i) == i and min(alpha, largest_alpha(ws, i) - alpha) * ws.norm[i] > 1e-12 * weight:
            is_bias_unique = True
            break
    offset = 0.0
    if not is_bias_unique:  # take the midpoint of its range, as libsvm does
        low, high = -np.inf, np.inf
        for i in range(n):
            key, budget = key_of(ws, i), largest_alpha(ws, i)
            is_spent = ws.side[key] == -ws.y[i] or (ws.side[key] == 0 and abs(ws.beta[key]) > budget / 2)
            side = (-ws.y[i] * (key == i)) if is_spent else ws.y[i]
            if ws.side[i] == 0 and not _is_member(ws, i):  # it is left out
                continue
            if key == i:
                ws.beta[i] = budget * ws.y[i] * is_spent
            elif not is_spent:
                ws.beta[i] = 0
            if side > 0:
                low = max(low, ws.y[i] - ws.f[i])
            elif side < 0:
                high = min(high, ws.y[i] - ws.f[i])
        offset = (low + high) / 2
        find_own(ws)

    least, norm = 1.0, np.sqrt(state["shift"])
    for i in range(n):
        if abs(ws.beta[i]) > state["C"] * ws.weights[i] / 2:
            least, norm = min(least, ws.y[i] * (ws.f[i] + offset)), max(norm, ws.norm[i])
    state["offset"], state["tie"] = offset, tolerance + noise * norm
    state["least_margin"] = least - state["tie"]
    state["status"] = OPTIMAL if noise * norm < _WORST_NOISE else IMPRECISE


@inlined
def _is_member(ws: Workspace, i: int) -> bool:
    is_member = False
    for k in range(ws.state["size"]):
        is_member |= ws.members[k] == i
    return is_member


@entry
def intercept(ws: Workspace) -> float:
    """b of the last optimum, about the user's origin instead of the workspace's centre."""
    bias = ws.state["bias"] + ws.state["offset"]
    for feature in range(len(ws.centre)):
        w = 0.0
        for i in range(len(ws.y)):
            w += ws.own[i] * ws.points[feature, i]
        bias -= w * ws.centre[feature]
    return bias


@entry
def restore(ws: Workspace, basis: Basis) -> None:
    """Go back to a saved optimum."""
    size = len(basis.members)
    for i in range(len(ws.y)):
        ws.beta[i], ws.side[i] = basis.beta[i], basis.side[i]
    for i in range(len(ws.y)):
        ws.fixed_part[i], ws.f[i] = basis.fixed_part[i], basis.f[i]
    for i in range(len(ws.keys)):
        ws.keys[i] = basis.keys[i]
    for j in range(size):
        ws.members[j] = basis.members[j]
        for row in range(len(ws.vectors)):
            ws.vectors[row, j] = basis.vectors[row, j]
        for k in range(index(j), index(size)):
            ws.R[j, k] = basis.R[j, k]
    state = ws.state
    state["size"], state["bias"], state["drift"], state["steps"] = size, basis.bias, 0, 0
    state["watching"] = 0
    state["work"] += size * size


@inlined_as_source
def detach(ws: Workspace, c: int) -> None:
    """Take c out of the margin set, if it is there, and leave its α as it is."""
    for k in range(ws.state["size"]):
        if ws.members[k] == c:
            release(ws, integer(k), 0.0)
            break


@entry
def unlearn(ws: Workspace, c: int) -> None:
    """Lower α of sample c to 0 and leave c out. If α is 0 already, nothing moves."""
    detach(ws, c)
    while ws.beta[c] * ws.y[c] > 0:
        if ws.state["size"] == 0:
            # Σβ = 0 needs an α of the other class to fall too: that of the sample nearest its margin.
            partner = -1
            for i in range(len(ws.y)):
                is_candidate = ws.beta[i] * ws.y[c] < 0
                if is_candidate and (partner < 0 or ws.y[i] * (ws.f[i] - ws.f[partner]) > 0):
                    partner = i
            if partner < 0:  # what is left of α is rounding
                break
            move_alpha(ws, integer(partner), boolean(False))
        move_alpha(ws, c, boolean(True))
    ws.beta[c] = ws.side[c] = 0
