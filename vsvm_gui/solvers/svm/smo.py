"""Sequential minimal optimisation for an SVM dual in which the points of one box share a budget.

    max Σ αₚtₚ − ½ Σ αₚα_q sₚs_q K(xₚ, x_q)    with Σ αₚsₚ = 0, α ≥ 0, and Σ α ≤ C over each box.

The unspent part of a box's budget is kept on a dummy point with s = 0. Every move is then a *transfer*
between two points of one box. Between equal signs it is feasible alone. Otherwise it raises or lowers
Σαs, and is paired with one that undoes that. With one point per box this is libsvm's step.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.compiled import compiled, compiled_in_place

_FLAT = 1e-12  # stands in for a curvature that is not positive, so that the step runs to a bound
_STEPS_PER_SHRINK = 40


@compiled()
def _transfers(K: Floats, s: Floats, starts: Integers) -> tuple[Integers, Floats, Floats]:
    """Each pair (p, q) of one box with s_p ≤ s_q, the α that moves per unit of Σαs, and the curvature."""
    N, count = len(K), 0
    for i in range(len(starts) - 1):
        count += (starts[i + 1] - starts[i]) * (starts[i + 1] - starts[i] + 1) // 2
    ends, unit, curvature = np.empty((count, 2), np.int64), np.empty(count), np.empty(count)
    e = 0
    for i in range(len(starts) - 1):
        for p in range(starts[i], starts[i + 1]):
            for other in range(starts[i], p + 1):
                q = N + i if other == p else other
                ends[e, 0], ends[e, 1] = (p, q) if s[p] <= s[q] else (q, p)
                unit[e] = 0.5 if s[p] * s[q] < 0 else 1.0
                length = K[p, p] if q >= N else K[p, p] + K[q, q] - 2 * s[p] * s[q] * K[p, q]
                curvature[e] = length * unit[e] ** 2
                e += 1
    return ends, unit, curvature


@compiled()
def smo(
    K: Floats,
    signs: Floats,
    starts: Integers,
    C: float,
    alpha: Floats,
    gradient: Floats,
    tolerance: float,
    max_steps: int,
) -> tuple[float, float]:
    """Improve `alpha` and its `gradient` tₚ − sₚ Σ α_q s_q K(xₚ, x_q), both (N,), in place.

    Box i holds the points starts[i]:starts[i + 1]. Returns the violation of optimality that is left, and b.
    """
    N, n = len(K), len(starts) - 1
    a, g, s = np.zeros(N + n), np.zeros(N + n), np.zeros(N + n)
    effect, direction = np.zeros(N + n), np.zeros(N + n)
    for i in range(n):
        room = C
        for p in range(starts[i], starts[i + 1]):
            a[p], g[p], s[p] = alpha[p], gradient[p], signs[p]
            room -= a[p]
        a[N + i] = room if room > 1e-13 * C else 0.0
    ends, unit, curvature = _transfers(K, s, starts)
    live, moved = np.empty(len(unit), np.int64), np.empty(4, np.int64)
    live_count, since_shrink, steps = 0, _STEPS_PER_SHRINK, 0

    while True:
        sees_all = since_shrink >= _STEPS_PER_SHRINK or steps >= max_steps
        if sees_all:
            live_count, since_shrink = len(unit), 0
            for e in range(live_count):
                live[e] = e
        # At the optimum no transfer between equal signs gains, and highest ≤ b ≤ lowest.
        highest, lowest, steepest, best_gain, up, down = -np.inf, np.inf, 0.0, 0.0, -1, -1
        level = -1
        for index in range(live_count):
            e = live[index]
            p, q = ends[e, 0], ends[e, 1]
            rate = (g[q] - g[p]) * unit[e]
            if s[p] != s[q]:
                if a[p] > 0 and rate > highest:
                    highest, up = rate, e
                if a[q] > 0 and rate < lowest:
                    lowest = rate
            elif abs(rate) > tolerance and a[p if rate > 0 else q] > 0:
                steepest = max(steepest, abs(rate))
                gain = _gain(abs(rate), curvature[e], a[p if rate > 0 else q])
                if gain > best_gain:
                    best_gain, level = gain, e
        violation = max(highest - lowest, steepest)
        if violation <= tolerance or steps >= max_steps:
            if sees_all:
                break
            since_shrink = _STEPS_PER_SHRINK
            continue
        if sees_all:  # Until the next look at all of them, skip the transfers that are far from gaining.
            live_count = 0
            for e in range(len(unit)):
                p, q = ends[e, 0], ends[e, 1]
                rate = (g[q] - g[p]) * unit[e]
                low, high = (lowest, highest) if s[p] != s[q] else (0.0, 0.0)
                if (a[p] > 0 and rate > low - violation) or (a[q] > 0 and rate < high + violation):
                    live[live_count] = e
                    live_count += 1

        slope, bend = 0.0, 1.0
        if highest - lowest > tolerance:  # The partner of `up` that gains most (Fan, Chen and Lin, 2005).
            effect[:] = 0.0
            _add_row(effect, K, s, ends[up, 1], unit[up])
            _add_row(effect, K, s, ends[up, 0], -unit[up])
            pair_gain = 0.0
            for index in range(live_count):
                e = live[index]
                p, q = ends[e, 0], ends[e, 1]
                rise = highest - (g[q] - g[p]) * unit[e]
                if rise > 0 and a[q] > 0 and s[p] != s[q]:
                    joint = max(curvature[up] + curvature[e] - 2 * (effect[q] - effect[p]) * unit[e], _FLAT)
                    if rise * rise > pair_gain * joint:
                        pair_gain, down, slope, bend = rise * rise / joint, e, rise, joint
            if level >= 0 and best_gain > _gain(slope, bend, min(a[ends[up, 0]], a[ends[down, 1]])):
                down = -1
        if down >= 0:
            moved[0], moved[1], moved[2], moved[3] = ends[up, 0], ends[up, 1], ends[down, 0], ends[down, 1]
            direction[moved[0]] -= unit[up]
            direction[moved[1]] += unit[up]
            direction[moved[2]] += unit[down]
            direction[moved[3]] -= unit[down]
        else:
            p, q = ends[level, 0], ends[level, 1]
            moved[0], moved[1], moved[2], moved[3] = p, q, p, q
            slope, bend = abs(g[q] - g[p]), max(curvature[level], _FLAT)
            direction[q] = 1.0 if g[q] > g[p] else -1.0
            direction[p] = -direction[q]

        step = slope / bend
        for end in moved:
            if direction[end] < 0:
                step = min(step, -a[end] / direction[end])
        for end in moved:
            change, direction[end] = step * direction[end], 0.0
            if change != 0:
                # What is left of an emptied point is rounding, which would pass for a free multiplier.
                a[end] = a[end] + change if a[end] + change > 1e-13 * abs(change) else 0.0
                _add_row(g, K, s, int(end), -change)
        steps += 1
        since_shrink += 1

    for p in range(N):
        alpha[p], gradient[p] = a[p], g[p]
    return violation, (highest + lowest) / 2


@compiled()
def _gain(slope: float, curvature: float, longest: float) -> float:
    step = min(slope / max(curvature, _FLAT), longest)
    return step * (slope - curvature * step / 2)


@compiled_in_place()
def _add_row(target: Floats, K: Floats, s: Floats, p: int, weight: float) -> None:
    """target_q += weight · sₚ s_q K(xₚ, x_q); a dummy point adds nothing."""
    if p < len(K):
        weight *= s[p]
        for q in range(len(K)):
            target[q] += weight * s[q] * K[p, q]
