"""The one scaling: from rows in the user's units to the solvers' arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.data.features import Feature, Rows
from vsvm_gui.data.values import Span
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

Place = int | slice
_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Frame:
    """Maps each of some ranges to [−1, 1]. Where `log`, `centre` and `half` are logarithms to base 10."""

    centre: Floats
    half: Floats
    log: Booleans

    @classmethod
    def of(cls, ranges: Sequence[Span], log: ArrayLike = False) -> "Frame":
        is_log = np.broadcast_to(log, len(ranges))
        low, high = flattened(np.array(ranges, float).reshape(-1, 2).T, is_log)
        return cls((low + high) / 2, (high - low) / 2, is_log)

    def to_unit(self, points: ArrayLike, axis: Place = _ALL) -> Floats:
        return (flattened(points, self.log[axis]) - self.centre[axis]) / self.half[axis]

    def to_user(self, points: ArrayLike, axis: Place = _ALL) -> Floats:
        """Any columns past the frame's own are dropped, so that a canvas can show points of more features."""
        unit = np.asarray(points, dtype=float)
        unit = unit[..., : len(self.half)] if axis is _ALL else unit
        return unflattened(unit * self.half[axis] + self.centre[axis], self.log[axis])


def flattened(values: ArrayLike, log: ArrayLike) -> Floats:
    """With the logarithm taken where `log`: the coordinates in which a picture is linear."""
    numbers = np.asarray(values, dtype=float)
    return np.where(log, np.log10(numbers.clip(min=1e-300)), numbers) if np.count_nonzero(log) else numbers


def unflattened(values: ArrayLike, log: ArrayLike) -> Floats:
    numbers = np.asarray(values, dtype=float)
    return np.where(log, 10 ** numbers.clip(-300, 300), numbers) if np.count_nonzero(log) else numbers


@dataclass(frozen=True, eq=False)
class Scaling:
    """Fills gaps, maps numbers by `frame`, and gives each category a column, after those of the numbers."""

    is_nominal: Booleans  # per feature
    frame: Frame  # of the numbers
    fill: Rows  # one row
    categories: tuple[Floats, ...]  # per nominal feature, the codes that get a column
    farthest: float = np.inf
    number_second: bool = False  # the only number is a response, which solvers expect in the second column

    @classmethod
    def of(cls, features: Sequence[Feature], own_units: bool = False) -> "Scaling":
        """As the features say: the Lab's units."""
        numbers = [feature for feature in features if not feature.categories]
        frame = Frame.of([feature.range for feature in numbers], [feature.log for feature in numbers])
        if own_units:
            frame = Frame(np.zeros(len(numbers)), np.ones(len(numbers)), frame.log)
        return cls(
            np.array([bool(feature.categories) for feature in features]),
            frame,
            Rows.of(features, [[_fill(feature)] for feature in features]),
            tuple(np.arange(len(f.categories), dtype=float) for f in features if f.categories),
        )

    @classmethod
    def fit(cls, X: Floats, is_nominal: Booleans, *, rescale: bool = True) -> "Scaling":
        """Learnt from the training rows X: the paper's units, in which each number runs from 0 to 1.

        Without `rescale` the numbers stay as they are, and only gaps and categories are learnt.
        """
        known = [column[~np.isnan(column)] for column in X.T]
        known = [values if len(values) else np.zeros(1) for values in known]
        numbers = [values for values, nominal in zip(known, is_nominal, strict=True) if not nominal]
        least, spread = (
            np.array([(v.min(), np.ptp(v)) if rescale else (0, 1) for v in numbers]).reshape(-1, 2).T
        )
        frame = Frame(least, np.where(spread > 0, spread, 1.0), np.zeros(len(numbers), bool))
        fill = np.array([[_commonest(v) if n else v.mean() for v, n in zip(known, is_nominal, strict=True)]])
        categories = tuple(np.unique(known[place]) for place in np.flatnonzero(is_nominal))
        # A new row may lie outside [0, 1], but not so far that a polynomial kernel loses all precision.
        return cls(is_nominal, frame, Rows(fill, fill), categories, 100.0 if rescale else np.inf)

    @property
    def levels(self) -> Integers:
        """Per column of the solvers: 0 for a number, else how many categories its feature has."""
        return np.array([0] * len(self.frame.half) + [len(codes) for codes in self.categories for _ in codes])

    def __call__(self, X: Floats) -> Floats:
        """Points, of shape (len(X), len(levels)). A category that is not known is none of the known ones."""
        return self._scaled(X, self.fill.lo)

    def boxes(self, rows: Rows) -> tuple[Floats, Floats]:
        return self._scaled(rows.lo, self.fill.lo), self._scaled(rows.hi, self.fill.hi)

    def _scaled(self, X: Floats, fill: Floats) -> Floats:
        filled = np.where(np.isnan(X), fill, X)
        numbers = self.frame.to_unit(filled[:, ~self.is_nominal]).clip(-self.farthest, self.farthest)
        nominal = zip(filled[:, self.is_nominal].T, self.categories, strict=True)
        columns = np.ascontiguousarray(
            np.hstack([numbers, *(own[:, None] == codes for own, codes in nominal)])
        )
        if self.number_second:
            columns[:, [0, 1]] = columns[:, [1, 0]]
        return columns


def column_names(features: Sequence[Feature]) -> list[str]:
    """Of the columns that `Scaling.of(features)` gives."""
    numbers = [feature.name for feature in features if not feature.categories]
    return numbers + [f"{feature.name}={name}" for feature in features for name in feature.categories]


def _fill(feature: Feature) -> float | Span | str:
    if feature.fill is not None:
        return feature.fill
    return feature.categories[0] if feature.categories else sum(feature.range) / 2


def _commonest(values: Floats) -> float:
    codes, counts = np.unique(values, return_counts=True)
    return float(codes[counts.argmax()])
