"""A scene's scaling as a scikit-learn transformer."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from vsvm_gui.data.features import UNSEEN, Feature, Rows
from vsvm_gui.data.scaling import Scaling, column_names
from vsvm_gui.data.table_features import spelling_key
from vsvm_gui.data.tables.dates import parse_date
from vsvm_gui.data.tables.table import listing
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats

_BOUND_ENDINGS = (("_lo", "_hi"), ("_min", "_max"))


class FeatureScaler(TransformerMixin, BaseEstimator):
    """From rows in the user's units to the bounds lo₁, hi₁, lo₂, hi₂, … that a scene's solver sees.

    X has a column for each of `features`, or two, its bounds. A DataFrame's columns are found by name: NAME,
    or NAME_lo and NAME_hi. A category is its text, a date a `datetime`, its text or its days since 1970, and
    a gap NaN or None. Nothing is learnt from X.

    In training a gap is filled. With `opens_gaps`, in a new row it is a box round that filling which holds
    the feature's whole range, so that the forced choice is the same and no answer rests on the filling.
    Without, such a row is refused.
    """

    def __init__(
        self, features: Sequence[Feature] = (), own_units: bool = False, opens_gaps: bool = True
    ) -> None:
        self.features = features
        self.own_units = own_units
        self.opens_gaps = opens_gaps

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Floats:
        return self._bounds(X, is_new=False)

    def transform(self, X: ArrayLike) -> Floats:
        return self._bounds(X, is_new=True)

    def _bounds(self, X: ArrayLike, is_new: bool) -> Floats:
        pairs = self._by_name(X) if hasattr(X, "columns") else self._by_place(X)
        ends = [[_numbers(f, cells) for cells in pair] for f, pair in zip(self.features, pairs, strict=True)]
        rows = Rows(*(np.column_stack(side) for side in zip(*ends, strict=True)))
        if (rows.lo > rows.hi).any():
            row, place = np.argwhere(rows.lo > rows.hi)[0]
            raise InputError(
                f"In row {row}, the lower bound of {self.features[place].name!r} is above the upper."
            )
        scaling = Scaling.of(self.features, self.own_units)
        lo, hi = scaling.boxes(rows)
        if is_new and rows.gaps.any():
            if not self.opens_gaps:
                row, place = np.argwhere(rows.gaps)[0]
                raise InputError(
                    f"Row {row} has no {self.features[place].name!r}, and this model's answer would rest "
                    "on a filled-in value. Fill the gap yourself, or use `vsvm predict`."
                )
            centres, radii = (lo + hi) / 2, np.zeros_like(lo)
            spans = [range(len(f.categories)) or f.range for f in self.features]
            for turn in range(max(map(len, spans))):
                extreme = np.array([span[turn % len(span)] for span in spans], float)
                filled = scaling(np.where(rows.gaps, extreme, rows.lo))
                radii = np.maximum(radii, np.abs(filled - centres) * (filled != lo))
            lo, hi = np.minimum(lo, centres - radii), np.maximum(hi, centres + radii)
        return np.stack([lo, hi], axis=2).reshape(len(lo), 2 * lo.shape[1])

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[Any]:
        return np.array(
            [name + end for name in column_names(self.features) for end in ("_lo", "_hi")], object
        )

    def _by_place(self, X: ArrayLike) -> list[tuple[Any, Any]]:
        cells, count = np.asarray(X, dtype=object), len(self.features)
        if cells.ndim != 2 or cells.shape[1] not in (count, 2 * count):
            raise InputError(
                f"X needs {count} columns, or {2 * count} for bounds, for "
                f"{listing(feature.name for feature in self.features)}; its shape is {cells.shape}."
            )
        step = cells.shape[1] // count
        return list(zip(cells.T[::step], cells.T[step - 1 :: step], strict=True))

    def _by_name(self, frame: Any) -> list[tuple[Any, Any]]:
        pairs = []
        for feature in self.features:
            names = filter(None, (feature.name, feature.source))
            forms = [(name + low, name + high) for name in names for low, high in (("", ""), *_BOUND_ENDINGS)]
            found = next((form for form in forms if set(form) <= set(frame.columns)), None)
            if found is None:
                raise InputError(f"X has no column {feature.name!r}, nor that name with _lo and _hi.")
            pairs.append((frame[found[0]], frame[found[1]]))
        return [tuple(column.to_numpy(dtype=object, na_value=None) for column in pair) for pair in pairs]


def _days(cell: Any) -> Any:
    if cell is None or cell != cell:  # NaN or NaT
        return np.nan
    return cell if isinstance(cell, Real) else parse_date(str(cell), "unknown")


def _numbers(feature: Feature, cells: Any) -> Floats:
    if feature.categories:
        codes = {spelling_key(name): float(code) for code, name in enumerate(feature.categories)}
        # Only NaN differs from itself.
        return np.array(
            [np.nan if c is None or c != c else codes.get(spelling_key(str(c)), UNSEEN) for c in cells]
        )
    try:
        numbers = np.array([_days(cell) for cell in cells] if feature.dates else cells, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{feature.name!r} takes {'dates' if feature.dates else 'numbers'}: {error}."
        ) from error
    if np.isinf(numbers).any() or (feature.log and (numbers <= 0).any()):
        raise InputError(f"{feature.name!r} takes finite numbers{' above 0' * feature.log}.")
    return numbers
