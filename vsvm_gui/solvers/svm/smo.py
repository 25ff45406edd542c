"""Sequential minimal optimisation: cheap steps, and few of them if the kernel matrix is well conditioned.

A transfer between equal signs is feasible alone. Any other raises or lowers Σαs, and is paired with one that
undoes that. With one point per box this is libsvm's step (Fan, Chen and Lin, 2005).
"""

from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.compiled import compiled, index, inlined, inner
from vsvm_gui.solvers.svm.block import Block

_FLAT = 1e-12  # stands in for a curvature that is not positive, so that the step runs to a bound
_PLACES = (1 << 22) - 1  # the bits of a score that give way to its index


class _Transfers(NamedTuple):
    """Transfer e moves `unit[e]` of α from `source[e]` to `target[e]`, which raises Σαs by 1 or keeps it.

    The first N are between each point and its box's budget; those between two points follow, box by box.
    """

    source: Integers
    target: Integers
    pair_starts: Integers  # (n + 1,): where those between the points of box i begin
    unit: Floats
    rate: Floats  # of gain
    curvature: Floats
    can_raise: Floats  # 1 if it raises Σαs and its source holds something, else 0
    can_lower: Floats  # 1 if it lowers Σαs when run backwards, and its target holds something


@compiled(fastmath={"contract"})
def smo(block: Block, tolerance: float, max_steps: int) -> tuple[float, float]:
    """Improve the block in place. Returns the violation of optimality that is left, and b."""
    t = _transfers(block)
    N, rate, alpha = len(block.K), t.rate, block.alpha
    up_row, down_row, direction = np.empty(len(rate)), np.zeros(len(rate)), np.zeros(len(alpha))
    steps, bias = 0, 0.0
    while True:
        # At the optimum no transfer between equal signs gains, and highest ≤ b ≤ lowest.
        first, last = _extremes(t, bias)
        highest, lowest = rate[first], rate[last]
        level, level_gain, steepest = _best_level(block, t, tolerance)
        violation, bias = max(highest - lowest, steepest), (highest + lowest) / 2
        if not violation > tolerance or steps >= max_steps:
            break
        up, down, forth, back, slope, bend = first, last, 1.0, 1.0, 0.0, 1.0
        if highest - lowest > tolerance:
            _fill_row(block, t, up, up_row)
            down = _best_partner(t, up, up_row)
            slope, bend = highest - rate[down], t.curvature[up] + t.curvature[down] - 2 * up_row[down]
        if level >= 0 and level_gain >= _gain(slope, bend, min(alpha[t.source[up]], alpha[t.target[down]])):
            up, down, forth, back = level, level, np.sign(rate[level]), 0.0
            slope, bend = abs(rate[up]), t.curvature[up]
            _fill_row(block, t, up, up_row)
        else:
            _fill_row(block, t, down, down_row)

        ends = (t.source[up], t.target[up], t.source[down], t.target[down])
        direction[ends[0]] -= forth * t.unit[up]
        direction[ends[1]] += forth * t.unit[up]
        direction[ends[2]] += back * t.unit[down]
        direction[ends[3]] -= back * t.unit[down]
        step = slope / max(bend, _FLAT)
        for p in ends:
            if direction[p] < 0:
                step = min(step, alpha[p] / -direction[p])
        for p in ends:
            change, direction[p] = step * direction[p], 0.0
            # What is left of an emptied variable is rounding, which would pass for a free multiplier.
            alpha[p] = alpha[p] + change if alpha[p] + change > 1e-13 * abs(change) else 0.0
        for e in range(len(rate)):
            rate[e] -= step * (forth * up_row[e] - back * down_row[e])
        _mark_possible(block, t, block.box[ends[0]])
        _mark_possible(block, t, block.box[ends[2]])
        steps += 1
    for p in range(N):
        block.gradient[p] = block.signs[p] * rate[p]
    return violation, bias


@compiled(no_cpython_wrapper=True)
def _transfers(block: Block) -> _Transfers:
    K, s, g, starts = block.K, block.signs, block.gradient, block.starts
    N, n = len(K), len(starts) - 1
    pair_starts = np.empty(n + 1, np.int64)
    pair_starts[0] = N
    for i in range(n):
        size = starts[i + 1] - starts[i]
        pair_starts[i + 1] = pair_starts[i] + size * (size - 1) // 2
    ends, columns = np.empty((2, pair_starts[n]), np.int64), np.empty((5, pair_starts[n]))
    t = _Transfers(ends[0], ends[1], pair_starts, columns[0], columns[1], columns[2], columns[3], columns[4])
    pair = N
    for i in range(n):
        for p in range(starts[i], starts[i + 1]):
            for other in range(starts[i], p + 1):
                e, q = (p, N + i) if other == p else (pair, other)
                pair += other != p
                t.source[e], t.target[e] = (p, q) if s[p] <= s[q] else (q, p)
                t.unit[e] = 0.5 if s[p] * s[q] < 0 else 1.0
                t.rate[e] = (g[t.target[e]] - g[t.source[e]]) * t.unit[e]
                length = K[p, p] if q >= N else K[p, p] + K[q, q] - 2 * s[p] * s[q] * K[p, q]
                t.curvature[e] = length * t.unit[e] * t.unit[e]
        _mark_possible(block, t, i)
    return t


@inner
def _mark_possible(block: Block, t: _Transfers, i: int) -> None:
    for bounds in ((block.starts[i], block.starts[i + 1]), (t.pair_starts[i], t.pair_starts[i + 1])):
        for e in range(bounds[0], bounds[1]):
            unbalances = block.signs[t.source[e]] != block.signs[t.target[e]]
            t.can_raise[e] = unbalances and block.alpha[t.source[e]] > 0
            t.can_lower[e] = unbalances and block.alpha[t.target[e]] > 0


@inner
def _fill_row(block: Block, t: _Transfers, e: int, row: Floats) -> None:
    """The inner products, in the kernel's space, of transfer e with every transfer."""
    K, s, N = block.K, block.signs, len(block.K)
    p, q = t.source[e], t.target[e]
    taken, given = t.unit[e] * s[p], t.unit[e] * s[q]
    p, q = (p if p < N else q), (q if q < N else p)  # any row serves for a budget, whose sign is 0
    for j in range(N):
        row[j] = given * K[q, j] - taken * K[p, j]
    for j in range(N, len(row)):
        u, v = index(t.source[j]), index(t.target[j])
        row[j] = t.unit[j] * (s[v] * row[v] - s[u] * row[u])


@inlined
def _ranked(score: float, e: int) -> int:
    """An integer that is ordered as `score` is and ends in e. A loop for the greatest is then vectorised."""
    bits = np.float64(score).view(np.int64)
    return int(((bits ^ ((bits >> 63) & 0x7FFF_FFFF_FFFF_FFFF)) | _PLACES) - e)


@inner
def _extremes(t: _Transfers, bias: float) -> tuple[int, int]:
    """The transfer with the highest rate among those that can raise Σαs, and the lowest that can lower it."""
    rate, can_raise, can_lower = t.rate, t.can_raise, t.can_lower
    highest = lowest = _ranked(-np.inf, len(rate))
    for e in range(len(rate)):
        excess = rate[e] - bias
        highest = max(highest, _ranked(excess if can_raise[e] > 0 else -np.inf, e))
        lowest = max(lowest, _ranked(-excess if can_lower[e] > 0 else -np.inf, e))
    return ~highest & _PLACES, ~lowest & _PLACES


@inner
def _best_partner(t: _Transfers, up: int, row: Floats) -> int:
    """The transfer that gains most when it undoes `up`, whose row is given."""
    rate, curvature, can_lower = t.rate, t.curvature, t.can_lower
    highest, own, best = rate[up], curvature[up], 0
    for e in range(len(rate)):
        slope, bend = (highest - rate[e]) * can_lower[e], own + curvature[e] - 2 * row[e]
        best = max(best, _ranked(slope * abs(slope) / (bend if bend > _FLAT else _FLAT), e))
    return ~best & _PLACES


@inner
def _best_level(block: Block, t: _Transfers, tolerance: float) -> tuple[int, float, float]:
    """Of the transfers between equal signs: the best or −1, its gain, and the steepest rate."""
    best, best_gain, steepest = -1, 0.0, 0.0
    for e in range(len(block.K), len(t.rate)):
        rate = t.rate[e]
        held = block.alpha[t.source[e] if rate > 0 else t.target[e]]
        if abs(rate) > tolerance and held > 0 and t.unit[e] == 1:
            steepest, gain = max(steepest, abs(rate)), _gain(abs(rate), t.curvature[e], held)
            if gain > best_gain:
                best, best_gain = e, gain
    return best, best_gain, steepest


@inlined
def _gain(slope: float, curvature: float, longest: float) -> float:
    step = min(slope / max(curvature, _FLAT), longest)
    return step * (slope - curvature * step / 2)
