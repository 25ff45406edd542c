"""A part of the dual that is small enough for its kernel matrix to be held."""

from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.compiled import compiled

# An unspent budget below this share of the whole is rounding.
SPENT = 1e-13


class Block(NamedTuple):
    """N points in n boxes. Variable N + i is the unspent budget of box i: a point with s = 0 and t = 0.

    Every feasible move is then made of *transfers* between two variables of one box.
    """

    K: Floats  # (N, N)
    starts: Integers  # (n + 1,): box i holds the points starts[i]:starts[i + 1]
    box: Integers  # (N + n,)
    signs: Floats  # (N + n,)
    alpha: Floats  # (N + n,)
    gradient: Floats  # (N + n,): tₚ − sₚ Σ α_q s_q K(xₚ, x_q)


@compiled()
def new_block(
    K: Floats, starts: Integers, budgets: Floats, signs: Floats, alpha: Floats, gradient: Floats
) -> Block:
    N, n = len(K), len(budgets)
    block = Block(K, starts, np.empty(N + n, np.int64), np.zeros(N + n), np.zeros(N + n), np.zeros(N + n))
    for i in range(n):
        unspent = budgets[i]
        for p in range(starts[i], starts[i + 1]):
            block.box[p], block.signs[p], block.alpha[p], block.gradient[p] = (
                i,
                signs[p],
                alpha[p],
                gradient[p],
            )
            unspent -= alpha[p]
        block.box[N + i], block.alpha[N + i] = i, unspent if unspent > SPENT * budgets[i] else 0.0
    return block
