"""The one dealer: every fold and test set is drawn here, seeded, and evenly from the classes.

Rows are dealt in parcels. Equal rows are one parcel, and so are the rows of one subject: a model that has
seen one of them has as good as seen them all.
"""

import math
from collections.abc import Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

_FEW_VALUES = 10
_LARGEST_SHARE = 0.2  # of a parcel that is still no more than a fold


def parcels_of(rows: Floats, subjects: ArrayLike | Sequence[object] | None = None) -> Integers:
    """Each row's parcel, numbered in order of appearance. A gap, NaN, equals a gap."""
    singly = np.arange(len(rows))
    own = singly if subjects is None else _checked_subjects(subjects, len(rows))
    cells = np.where(np.isnan(rows), np.inf, rows) + 0.0
    equal = _numbered([row.tobytes() for row in cells])
    if not len(rows) or equal.max() + 1 == len(rows) or _is_crowded(cells):
        return own
    parcels, sizes = _joined(own, equal), np.bincount(own)
    # Coarse values meet by chance, which would chain the subjects into one, and leave none to hold out.
    if np.bincount(parcels).max() > max(_LARGEST_SHARE * len(rows), 2 * sizes.max()):
        return _numbered(np.where(sizes[own] > 1, own, len(rows) + equal).tolist())
    return parcels


def dealt_folds(classes: Integers, parcels: Integers, count: int, seed: int) -> list[Booleans]:
    """For each fold, which rows it holds out. With fewer parcels than `count`, one each."""
    parcels, strata, sizes, order = _shuffled(classes, parcels, seed)
    fold_of, totals = np.empty(len(sizes), int), [0] * count
    for stratum in np.unique(strata):
        own, members = [0] * count, order[strata[order] == stratum]
        for parcel in members[np.argsort(-sizes[members], kind="stable")]:
            fold = fold_of[parcel] = min(range(count), key=lambda each: (own[each], totals[each]))
            own[fold] += sizes[parcel]
            totals[fold] += sizes[parcel]
    return [fold_of[parcels] == fold for fold in range(count) if totals[fold]]


def dealt_share(classes: Integers, parcels: Integers, share: float, seed: int) -> Booleans:
    """About this share of the rows. Every class keeps a parcel outside it."""
    if not 0 <= share < 1:
        raise InputError(f"The test share must be at least 0 and below 1, not {share:g}.")
    parcels, strata, sizes, order = _shuffled(classes, parcels, seed)
    turns = np.empty(len(sizes))
    for stratum in np.unique(strata):
        members = order[strata[order] == stratum]
        turns[members] = (sizes[members].cumsum() - sizes[members] / 2) / sizes[members].sum()
        turns[members[-1]] = np.inf
    order = order[np.argsort(turns[order], kind="stable")]
    fits = sizes[order].cumsum() - sizes[order] / 2 < round(share * len(classes))
    return np.isin(parcels, order[fits & np.isfinite(turns[order])])


def _joined(subjects: Integers, equal: Integers) -> Integers:
    """Rows that share either number, also by way of other rows."""
    parcels, before = np.arange(len(equal)), np.empty(0, np.intp)
    while not np.array_equal(parcels, before):
        before = parcels
        for kind in (subjects, equal):
            first = np.full(len(equal), len(equal))
            np.minimum.at(first, kind, parcels)
            parcels = first[kind]
    return np.unique(parcels, return_inverse=True)[1]


def _shuffled(
    classes: Integers, parcels: Integers, seed: int
) -> tuple[Integers, Integers, Integers, Integers]:
    """The parcels numbered from 0, each one's class and size, and an order. A mixed one has its rarest."""
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1}; got {seed!r}.")
    _, parcels, sizes = np.unique(parcels, return_inverse=True, return_counts=True)
    rarest_first = np.argsort(np.bincount(classes)[classes], kind="stable")
    strata = classes[rarest_first[np.unique(parcels[rarest_first], return_index=True)[1]]]
    # Unlike the newer generators, RandomState gives the same draw in every release of numpy.
    return parcels, strata, sizes, np.random.RandomState(seed).permutation(len(sizes))


def _is_crowded(cells: Floats) -> bool:
    """Whether a few values allow no more different rows than there are. New rows then equal old ones too."""
    counts = [len(np.unique(column)) for column in cells.T]
    return max(counts, default=1) <= _FEW_VALUES and math.prod(counts) <= len(cells)


def _checked_subjects(subjects: ArrayLike | Sequence[object], count: int) -> Integers:
    names = np.asarray(subjects, dtype=object)
    if names.shape != (count,):
        raise InputError(f"groups must name one group for each of the {count} rows; got shape {names.shape}.")
    # A row with no subject is one by itself.
    return _numbered([object() if name is None or name != name else name for name in names])


def _numbered(keys: list[object]) -> Integers:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)
