"""BoxScaler: scaling that keeps the two bounds of a feature together."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from vsvm_gui.errors import InputError
from vsvm_gui.estimators.boxes import check_bound_names, split_bounds
from vsvm_gui.solvers.arrays import Floats


class BoxScaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Maps the columns lo₁, hi₁, lo₂, hi₂, … to [−1, 1], both bounds of a feature by one scale.

    Any other scaler gives each column its own, which changes the widths and can put a lower bound above its
    upper. Follow it with an estimator that has `input="bounds"`.

    Attributes
    ----------
    centre_, scale_ : arrays of shape (n_features_in_ / 2,)
        A bound x becomes (x − centre_) / scale_. A feature that never varies has the scale 1.
    """

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        lo, hi = split_bounds(validate_data(self, X, dtype=np.float64))
        check_bound_names(getattr(self, "feature_names_in_", ()))
        least, greatest = lo.min(axis=0), hi.max(axis=0)
        self.centre_: Floats = (least + greatest) / 2
        self.scale_: Floats = np.where(least < greatest, (greatest - least) / 2, 1.0)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "scale_")
        bounds = validate_data(self, X, dtype=np.float64, reset=False)
        split_bounds(bounds)
        return (bounds - self.centre_.repeat(2)) / self.scale_.repeat(2)

    def inverse_transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "scale_")
        bounds = check_array(X, dtype=np.float64)
        if bounds.shape[1] != self.n_features_in_:
            raise InputError(f"X has {bounds.shape[1]} columns, but the scaler has {self.n_features_in_}.")
        return bounds * self.scale_.repeat(2) + self.centre_.repeat(2)
