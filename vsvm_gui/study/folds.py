"""Seeded, stratified folds."""

from numbers import Integral

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Integers


def stratified_folds(classes: Integers, count: int, seed: int) -> list[Booleans]:
    """For each fold, which samples it holds out. With fewer samples than `count`, one each.

    The classes are dealt out like cards, so one that is smaller than `count` needs no special care.
    """
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1}; got {seed!r}.")
    # Unlike the newer generators, RandomState gives the same draw in every release of numpy.
    order = np.random.RandomState(seed).permutation(len(classes))
    order = order[np.argsort(classes[order], kind="stable")]
    fold_of = np.argsort(order) % count
    return [fold_of == fold for fold in range(min(count, len(classes)))]
