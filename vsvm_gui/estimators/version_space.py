"""The version space SVM as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.validation import checked_kernel, checked_radius, forget_fit
from vsvm_gui.solvers.version_space.model import KERNELS, fit_version_spaces
from vsvm_gui.solvers.version_space.space import VersionSpace


class VersionSpaceSVC(ClassifierMixin, BaseEstimator):
    """An SVM that answers only where no consistent SVM disagrees (Smirnov et al.).

    Parameters
    ----------
    kernel : "linear", "poly" or "rbf"
    C, gamma, degree, coef0 : as in `SVC`. `gamma="scale"` is resolved once, on the training data.
    misfits : "keep" or "set-aside"
        Whether samples that the SVM gets wrong empty the version space, or are left out.

    Attributes
    ----------
    classes_ : the labels, sorted. Of two, `classes_[1]` is the positive one.
    is_empty_ : some pair of classes has no consistent hypothesis, and so rules nothing out.
    misfits_ : indices of the samples that make it so, or that were set aside.
    set_aside_ : indices of the samples that were set aside.
    cut_boxes_ : indices of the boxes that a base boundary cuts between their corners.
    spaces_ : the fitted `VersionSpaces`, with each pair's base SVM and challengers.
    """

    def __init__(
        self,
        kernel: str = "rbf",
        *,
        C: float = 10.0,
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        misfits: str = "keep",
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.misfits = misfits

    def fit(self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None) -> Self:
        """Sample i is the box X[i] ± radius[i]; without `radius`, a point."""
        forget_fit(self)
        centres, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        names, classes = np.unique(labels, return_inverse=True)
        self.spaces_ = fit_version_spaces(
            centres,
            classes,
            checked_kernel(self.get_params(), centres, KERNELS),
            self.C,
            radius=checked_radius("radius", radius, centres),
            misfits=self.misfits,
        )
        self.classes_ = names
        self.is_empty_ = self.spaces_.is_empty
        self.misfits_ = self.spaces_.misfits
        self.set_aside_ = self.spaces_.set_aside
        self.cut_boxes_ = self.spaces_.cut_boxes
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The forced choice of the underlying SVM."""
        Q = self._queries(X)
        return self.classes_[self.spaces_.predict(Q)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """f of the underlying SVM, of shape (n,). For more than two classes, the pairs won, (n, k)."""
        Q = self._queries(X)
        if len(self.classes_) == 2:
            return self.spaces_.pairs[0, 1].function(Q)
        return self.spaces_.wins(Q).astype(np.float64)

    def predict_set(self, X: ArrayLike) -> Booleans:
        """The classes not ruled out, of shape (n, n_classes)."""
        Q = self._queries(X)
        return self.spaces_.predict_set(Q)

    def predict_set_grid(self, xs: ArrayLike, ys: ArrayLike) -> Booleans:
        """`predict_set` on a grid over two features, of shape (len(ys), len(xs), n_classes)."""
        check_is_fitted(self, "spaces_")
        return self.spaces_.predict_set_grid(np.asarray(xs), np.asarray(ys))

    def vote(self, X: ArrayLike) -> Integers:
        """For two classes: +1 for `classes_[1]`, −1 for `classes_[0]`, and 0 for no answer."""
        return self._only_space("predict_set").vote(self._queries(X)).astype(np.int64)

    def vote_grid(self, xs: ArrayLike, ys: ArrayLike) -> Integers:
        """`vote` on a grid over two features, of shape (len(ys), len(xs)), evaluated along the edges."""
        return (
            self._only_space("predict_set_grid")
            .vote_map(np.asarray(xs), np.asarray(ys))[0]
            .votes.astype(np.int64)
        )

    def _queries(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "spaces_")
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _only_space(self, alternative: str) -> VersionSpace:
        check_is_fitted(self, "spaces_")
        if len(self.classes_) != 2:
            raise InputError(f"A vote needs two classes; there are {len(self.classes_)}. Use {alternative}.")
        return self.spaces_.pairs[0, 1]
