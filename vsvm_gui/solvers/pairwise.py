"""More than two classes, by one model per pair. The classes are 0 … k − 1.

A class is ruled out when it loses a pair's vote, and there is an answer when exactly one is left.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

Pair = tuple[int, int]  # (i, j) with i < j, where class j is +1

# In right answers. At 3, to answer pays where the answer is right more than three times in four.
WRONG_ANSWER_COST = 3.0


def class_pairs(class_count: int) -> list[Pair]:
    return list(combinations(range(class_count), 2))


def pair_rows(classes: Integers, pair: Pair) -> tuple[Integers, Floats]:
    """The rows that belong to either class, and their labels of ±1."""
    rows = np.flatnonzero((classes == pair[0]) | (classes == pair[1]))
    return rows, np.where(classes[rows] == pair[1], 1.0, -1.0)


def classes_left(votes: Mapping[Pair, Integers]) -> Booleans:
    """From each pair's votes of +1, −1 or 0, the classes that lose none, along a new last axis."""
    left = np.ones((*votes[0, 1].shape, max(votes)[1] + 1), dtype=bool)
    for (i, j), vote in votes.items():
        left[..., i] &= vote <= 0
        left[..., j] &= vote >= 0
    return left


def only_class(left: Booleans) -> Integers:
    """Along the last axis: the class if exactly one is left, otherwise −1."""
    return np.where(left.sum(axis=-1) == 1, left.argmax(axis=-1), -1)


def pairs_won(values: Mapping[Pair, Floats]) -> Integers:
    """From each pair's f, how many pairs choose each class, along a new last axis.

    Its argmax is the forced choice: as in libsvm, the first class on a tie.
    """
    won = np.zeros((*values[0, 1].shape, max(values)[1] + 1), dtype=np.int64)
    for (i, j), f in values.items():
        won[..., i] += f <= 0
        won[..., j] += f > 0
    return won
