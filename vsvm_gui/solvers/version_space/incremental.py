"""The incremental SVM: from any feasible α to the optimum, one sample at a time.

One loop serves for training (from α = 0), for a challenger (from the base SVM or a neighbour's challenger),
for another C and for leaving a sample out. It ends only when the KKT conditions, computed afresh at every
sample, hold. So a start changes how long it takes, and never where it ends.
"""

import numpy as np

from vsvm_gui.solvers.version_space.columns import add_outside, compute_f
from vsvm_gui.solvers.version_space.events import EPSILON, drive, release, settle
from vsvm_gui.solvers.version_space.jit import boolean, entry, folded, index, inlined, integer
from vsvm_gui.solvers.version_space.screening import worst_of_all, worst_watched
from vsvm_gui.solvers.version_space.workspace import (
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
    """Drive the worst violator of the KKT conditions until there is none. `status` tells how it ended."""
    now, n = ws.now, len(ws.y)
    now["status"] = UNSOLVED
    tolerance = TOLERANCE * min(1.0, now["C"] * now["shift"]) + 8 * EPSILON
    unchecked = 0
    while now["status"] == UNSOLVED:
        if now["work"] > _WORK_AT_ONCE:
            now["status"] = PAUSED
        elif now["steps"] > _STEPS_PER_SAMPLE * (n + 10):
            now["status"] = STALLED
        else:
            violator = worst_watched(ws, tolerance) if now["watching"] and unchecked < _UNCHECKED else -1
            unchecked += 1
            if violator < 0:
                violator, unchecked = _check(ws, tolerance), 0
            if violator >= 0:
                drive(ws, integer(violator), boolean(False))


@folded
def _check(ws: Workspace, tolerance: float) -> int:
    """Compute f afresh and return the worst violator, or mend what rounding has done, or conclude."""
    now, n = ws.now, len(ws.y)
    compute_f(ws)
    weight = surplus = total = 0.0
    for i in range(n):
        weight += abs(ws.beta[i]) * ws.norm[i]
        surplus += ws.beta[i]
        total += abs(ws.beta[i])
    # A long solve may be chasing rounding errors, so it is allowed more of them.
    noise = now["noise"] = 2 * EPSILON * weight * (1 + now["steps"] / n)
    is_settled = abs(surplus) <= 1e-13 * total
    for k in range(now["size"]):
        j = index(ws.members[k])
        is_settled &= abs(ws.y[j] - ws.f[j]) <= tolerance + noise * ws.norm[j]

    violator = -1
    if not weight < np.inf:
        now["status"] = IMPRECISE
    elif not is_settled:
        settle(ws)
    else:
        violator = worst_of_all(ws, tolerance)
        if violator < 0 and EPSILON * (now["drift"] - 64 * weight) * np.sqrt(now["shift"]) > tolerance:
            _recompute_outside(ws)
        elif violator < 0:
            _conclude(ws, tolerance, noise, weight)
    return violator


@folded
def _recompute_outside(ws: Workspace) -> None:
    for i in range(len(ws.y)):
        ws.outside[i] = 0
    for j in range(len(ws.y)):
        add_outside(ws, j, ws.beta[j] * abs(ws.side[j]))
    ws.now["drift"] = 0


@inlined
def _conclude(ws: Workspace, tolerance: float, noise: float, weight: float) -> None:
    """Fix b, and find the least margin. Only a sample with α = C can have a margin below 1."""
    now, n, C = ws.now, len(ws.y), ws.now["C"]
    is_bias_unique = False
    for k in range(now["size"]):
        i = ws.members[k]
        alpha = ws.beta[i] * ws.y[i]
        if min(alpha, C - alpha) * ws.norm[i] > 1e-12 * weight:
            is_bias_unique = True
            break
    offset = 0.0
    if not is_bias_unique:  # take the midpoint of its range, as libsvm does
        low, high = -np.inf, np.inf
        for i in range(n):
            side = ws.side[i]
            for k in range(now["size"]):
                if ws.members[k] == i:
                    is_zero = abs(ws.beta[i]) < C / 2
                    ws.beta[i], side = (0.0, ws.y[i]) if is_zero else (C * ws.y[i], -ws.y[i])
            if side > 0:
                low = max(low, ws.y[i] - ws.f[i])
            elif side < 0:
                high = min(high, ws.y[i] - ws.f[i])
        offset = (low + high) / 2

    least, norm = 1.0, np.sqrt(now["shift"])
    for i in range(n):
        if abs(ws.beta[i]) > C / 2:
            least, norm = min(least, ws.y[i] * (ws.f[i] + offset)), max(norm, ws.norm[i])
    now["offset"], now["tie"] = offset, tolerance + noise * norm
    now["least_margin"] = least - now["tie"]
    now["status"] = OPTIMAL if noise * norm < _WORST_NOISE else IMPRECISE


@entry
def intercept(ws: Workspace) -> float:
    """b of the last optimum, about the user's origin instead of the workspace's centre."""
    bias = ws.now["bias"] + ws.now["offset"]
    for feature in range(len(ws.centre)):
        w = 0.0
        for i in range(len(ws.y)):
            w += ws.beta[i] * ws.points[feature, i]
        bias -= w * ws.centre[feature]
    return bias


@entry
def restore(ws: Workspace, basis: Basis) -> None:
    """Go back to a saved optimum."""
    size = len(basis.members)
    for i in range(len(ws.y)):
        ws.beta[i], ws.side[i] = basis.beta[i], basis.side[i]
    for i in range(len(ws.y)):
        ws.outside[i], ws.f[i] = basis.outside[i], basis.f[i]
    for j in range(size):
        ws.members[j] = basis.members[j]
        for row in range(len(ws.vectors)):
            ws.vectors[row, j] = basis.vectors[row, j]
        for k in range(index(j), index(size)):
            ws.R[j, k] = basis.R[j, k]
    now = ws.now
    now["size"], now["bias"], now["drift"], now["steps"] = size, basis.bias, 0, 0
    now["watching"] = 0
    now["work"] += size * size


@folded
def detach(ws: Workspace, c: int) -> None:
    """Take c out of the margin set, if it is there, and leave its α as it is."""
    for k in range(ws.now["size"]):
        if ws.members[k] == c:
            release(ws, integer(k), 0.0)
            break


@entry
def unlearn(ws: Workspace, c: int) -> None:
    """Lower α of sample c to 0 and leave c out. If α is 0 already, nothing moves."""
    detach(ws, c)
    while ws.beta[c] * ws.y[c] > 0:
        if ws.now["size"] == 0:
            # Σβ = 0 needs an α of the other class to fall too: that of the sample nearest its margin.
            partner = -1
            for i in range(len(ws.y)):
                is_candidate = ws.beta[i] * ws.y[c] < 0
                if is_candidate and (partner < 0 or ws.y[i] * (ws.f[i] - ws.f[partner]) > 0):
                    partner = i
            if partner < 0:  # what is left of α is rounding
                break
            drive(ws, integer(partner), boolean(False))
        drive(ws, c, boolean(True))
    ws.beta[c] = ws.side[c] = 0
