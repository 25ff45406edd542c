"""An active-set method for the dual, whose number of steps hardly depends on C or on the kernel's rank.

Each box has one *key* variable, which gives what the others take. Its other positive variables are *free*.
Take Newton's step in the free variables, as far as every α stays positive; if one reaches 0, it leaves.
After a whole step, the variable that would gain most enters. The last step lands on the optimum exactly.
"""

from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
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
from vsvm_gui.solvers.compiled import entry, inner
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.svm.block import Block

_OPTIMAL, _PAUSED, _FULL = range(3)
_STEPS_PER_POINT = 40  # several times what is seen; only rounding can make the method cycle
_WORK_PER_CALL = 20_000_000  # multiplications between two calls of the monitor
# Added to the diagonal, as a share of it. Along a direction with no curvature, the step then runs to a bound.
_RIDGE = 1e-14


class _FreeSet(NamedTuple):
    key: Integers  # (n,)
    members: Integers  # the free variables: the first `size` are in the factor, the rest wait to enter it
    is_member: Booleans  # (N + n,)
    rates: Floats  # (N + n,): the gain per unit moved from its key to a member, at the present b
    direction: Floats  # (N + n,)
    unapplied: Floats  # (N + n,): changes of α that the gradient does not know yet
    changed: Integers  # (N + n,): scratch
    R: Floats
    vectors: Floats


def active_set(block: Block, tolerance: float, max_free: int, monitor: Monitor) -> bool:
    """Improve the block in place. False if it stopped short, which it does at `max_free` free variables."""
    total, n = len(block.alpha), len(block.starts) - 1
    capacity = min(max_free, total - n)
    if np.count_nonzero(block.alpha) - n > capacity:
        return False
    free = _FreeSet(
        np.empty(n, np.int64),
        np.empty(capacity + 1, np.int64),
        np.zeros(total, np.bool_),
        np.zeros(total),
        np.zeros(total),
        np.zeros(total),
        np.empty(total, np.int64),
        np.empty((capacity, capacity)),
        np.empty((4, capacity)),
    )
    rho = float(block.K.trace()) / len(block.K) or 1.0
    status, size, count, bias, steps = _PAUSED, 0, -1, 0.0, 0
    while status == _PAUSED and steps < _STEPS_PER_POINT * total:
        monitor(Progress())
        status, size, count, bias, steps = _advance(block, free, rho, tolerance, size, count, bias, steps)
    return status == _OPTIMAL


@entry
def _advance(
    block: Block, free: _FreeSet, rho: float, tolerance: float, size: int, count: int, bias: float, steps: int
) -> tuple[int, int, int, float, int]:
    """Work for a few milliseconds. Of the `count` members (−1 at first), `size` are in the factor."""
    if count < 0:
        count = _choose_keys(block, free)
    status, work, is_stationary = _PAUSED, 0, True
    while True:
        is_due = work > _WORK_PER_CALL
        if is_stationary or is_due:
            work += _update_gradient(block, free) + 10 * len(block.alpha)
            steepest = _steepest(block, free, bias, tolerance / 2)
            if is_due:
                break
            if steepest < 0:
                status = _OPTIMAL
                break
            if not free.is_member[steepest] and size == count:
                if count == len(free.R):
                    status = _FULL
                    break
                free.members[count], free.is_member[steepest] = steepest, True
                count += 1
            is_stationary = False
        work += 2 * size * size + 500
        if size < count:
            _extend_factor(block, free, rho, size)
            size += 1
            continue
        bias += _newton_direction(block, free, size)
        emptied = _move(block, free, size)
        is_stationary = emptied < 0
        if emptied >= 0:
            size, count = _remove(block, free, size, emptied)
        steps += 1
    return status, size, count, bias, steps


@inner
def _choose_keys(block: Block, free: _FreeSet) -> int:
    """Each box's largest variable is its key. Returns the number of members."""
    alpha, box, key, count = block.alpha, block.box, free.key, 0
    for i in range(len(key)):
        key[i] = len(block.K) + i
    for p in range(len(alpha)):
        if alpha[p] > alpha[key[box[p]]]:
            key[box[p]] = p
    for p in range(len(alpha)):
        if alpha[p] > 0 and p != key[box[p]]:
            free.members[count], free.is_member[p] = p, True
            count += 1
    return count


@inner
def _update_gradient(block: Block, free: _FreeSet) -> int:
    """Returns the work done."""
    K, s, gradient, change, changed = block.K, block.signs, block.gradient, free.unapplied, free.changed
    N, count = len(K), 0
    for p in range(N):
        changed[count] = p
        count += change[p] != 0
    # Four rows at a time, which saves three quarters of the loads and stores of the gradient.
    for k in range(0, count, 4):
        a, b = changed[k], changed[min(k + 1, count - 1)]
        c, d = changed[min(k + 2, count - 1)], changed[min(k + 3, count - 1)]
        beta_a, change[a] = s[a] * change[a], 0.0
        beta_b, change[b] = s[b] * change[b], 0.0
        beta_c, change[c] = s[c] * change[c], 0.0
        beta_d, change[d] = s[d] * change[d], 0.0
        for q in range(N):
            gradient[q] -= s[q] * (beta_a * K[a, q] + beta_b * K[b, q] + beta_c * K[c, q] + beta_d * K[d, q])
    return count * N


@inner
def _steepest(block: Block, free: _FreeSet, bias: float, least_rate: float) -> int:
    """Bring the rates up to date, and return the variable with the greatest above `least_rate`, or −1."""
    s, gradient, steepest = block.signs, block.gradient, -1
    for p in range(len(s)):
        key = free.key[block.box[p]]
        rate = free.rates[p] = gradient[p] - gradient[key] - bias * (s[p] - s[key])
        if free.is_member[p]:
            rate = abs(rate)
        if rate > least_rate:
            least_rate, steepest = rate, p
    return steepest


@inner
def _extend_factor(block: Block, free: _FreeSet, rho: float, size: int) -> None:
    """Take in the first member that waits. An entry is the inner product of two transfers from keys."""
    K, s, column, last = block.K, block.signs, free.vectors[COLUMN], len(block.K) - 1
    p = free.members[size]
    u = free.key[block.box[p]]
    row_p, row_u = K[min(p, last)], K[min(u, last)]  # any row serves for a budget, whose sign is 0
    for k in range(size + 1):
        q = free.members[k]
        v = free.key[block.box[q]]
        with_q = s[p] * row_p[min(q, last)] - s[u] * row_u[min(q, last)]
        with_v = s[p] * row_p[min(v, last)] - s[u] * row_u[min(v, last)]
        column[k] = s[q] * with_q - s[v] * with_v + rho * (s[p] - s[u]) * (s[q] - s[v])
    ridge = _RIDGE * (abs(column[size]) + rho)
    forward(free.R, free.vectors, size, column)
    pivot = max(0.0, column[size] - squared_length(column, size)) + ridge
    append(free.R, free.vectors, size, pivot, s[p] - s[u])


@inner
def _newton_direction(block: Block, free: _FreeSet, size: int) -> float:
    """Fill `direction` with the step to the optimum over the members. Returns the change of b."""
    s, step, balance = block.signs, free.vectors[DIRECTION], free.vectors[BALANCE]
    unbalancing = 0
    for k in range(size):
        p = free.members[k]
        step[k] = free.rates[p]
        unbalancing += s[p] != s[free.key[block.box[p]]]
    along_balance = forward(free.R, free.vectors, size, step)
    shift = along_balance / squared_length(balance, size) if unbalancing else 0.0
    for k in range(size):
        step[k] -= shift * balance[k]
    backward(free.R, free.vectors, size)
    for k in range(size):
        p = free.members[k]
        key = free.key[block.box[p]]
        free.rates[p] -= shift * (s[p] - s[key])
        if unbalancing > 1 or s[p] == s[key]:  # one alone cannot move without changing Σαs
            free.direction[p] = step[k]
            free.direction[key] -= step[k]
    return shift


@inner
def _move(block: Block, free: _FreeSet, size: int) -> int:
    """Follow `direction` to its end, or until a variable reaches 0. Returns that variable, or −1."""
    alpha, direction, length, emptied = block.alpha, free.direction, 1.0, -1
    for k in range(size):
        member = free.members[k]
        for p in (member, free.key[block.box[member]]):
            if alpha[p] + length * direction[p] < 0:
                length, emptied = alpha[p] / -direction[p], p
    for k in range(size):
        member = free.members[k]
        free.rates[member] *= 1 - length
        for p in (member, free.key[block.box[member]]):
            change, direction[p] = length * direction[p], 0.0
            free.unapplied[p] += change
            # What is left of an emptied variable is rounding, which would pass for a free multiplier.
            alpha[p] = alpha[p] + change if alpha[p] + change > 1e-12 * abs(change) else 0.0
    return emptied


@inner
def _remove(block: Block, free: _FreeSet, size: int, emptied: int) -> tuple[int, int]:
    """Take a variable out. A key is succeeded by the largest member of its box, whose others enter anew."""
    members, box, count = free.members, block.box[emptied], size
    is_key = free.key[box] == emptied
    for k in range(count - 1, -1, -1):
        p = members[k]
        if p == emptied or (is_key and block.box[p] == box):
            delete(free.R, free.vectors, size, k)
            size -= 1
            for later in range(k, size):
                members[later] = members[later + 1]
            members[size] = p
    leaving = size
    for k in range(size, count):
        if block.alpha[members[k]] > block.alpha[members[leaving]]:
            leaving = k
    p, members[leaving] = members[leaving], members[count - 1]
    free.is_member[p] = False
    if is_key:
        free.key[box] = p
        for k in range(size, count - 1):
            free.rates[members[k]] -= free.rates[p]
    return size, count - 1
