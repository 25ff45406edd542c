"""The version space SVM as a scikit-learn estimator."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from vsvm_gui.estimators.base import AbstainingClassifier, ClassWeights, Gamma
from vsvm_gui.estimators.boxes import Input
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.validation import checked_kernel
from vsvm_gui.solvers.version_space.model import KERNELS, VersionSpaces, fit_version_spaces


class VersionSpaceClassifier(AbstainingClassifier):
    """The queries of a classifier whose `fit` sets `classes_` and `spaces_`.

    A box is answered when f has one sign throughout it, and its centre and its worst point get that answer.
    """

    spaces_: VersionSpaces

    def predict_set_grid(self, xs: ArrayLike, ys: ArrayLike) -> Booleans:
        """`predict_set` on a grid of points over two features, of shape (len(ys), len(xs), n_classes)."""
        check_is_fitted(self)
        return self.spaces_.predict_set_grid(np.asarray(xs), np.asarray(ys))

    def vote_grid(self, xs: ArrayLike, ys: ArrayLike) -> Integers:
        """`vote` on a grid of points over two features, of shape (len(ys), len(xs)), by its edges."""
        self._need_two_classes("A vote", "predict_set_grid")
        return self.spaces_.pairs[0, 1].vote_map(np.asarray(xs), np.asarray(ys))[0].votes.astype(np.int64)

    def _pair_functions(self) -> dict[Pair, Expansion]:
        return {pair: space.function for pair, space in self.spaces_.pairs.items()}

    def _classes_left(self, centres: Floats, radii: Floats) -> Booleans:
        return self.spaces_.predict_set(centres, radius=radii)


class VersionSpaceSVC(VersionSpaceClassifier):
    """An SVM that answers only where no consistent SVM disagrees.

    Parameters
    ----------
    kernel : "linear", "poly" or "rbf"
    C, gamma, degree, coef0, class_weight : as in `SVC`. `gamma="scale"` is resolved once, in `fit`.
    misfits : "keep" or "set-aside"
        Whether samples that the SVM gets wrong empty the version space, or are left out.
    input : "centres" or "bounds"
        With "bounds", X is lo₁, hi₁, lo₂, hi₂, … in `fit` and in every query, and there is no `radius`.
    box_scale : float
        Scales the training boxes about their centres.

    Attributes
    ----------
    classes_ : the labels, sorted. Of two, `classes_[1]` is the positive one.
    is_empty_ : some pair of classes has no consistent hypothesis, and so rules nothing out. `fit` warns.
    misfits_ : indices of the samples that make it so, or that were set aside.
    set_aside_ : indices of the samples that were set aside.
    cut_boxes_ : indices of the boxes that are not wholly on their side, and were not set aside.
    coef_, intercept_ : with the linear kernel, those of the base SVMs.
    spaces_ : the fitted `VersionSpaces`, with each pair's base SVM and challengers.

    References
    ----------
    E. N. Smirnov, I. G. Sprinkhuizen-Kuyper, G. I. Nalbantov and S. Vanderlooy, "Version Space Support
    Vector Machines: An Extended Paper". The method is also the chapter "Combining Version Spaces and Support
    Vector Machines for Reliable Classification" of Reliable Knowledge Discovery, Springer, 2012,
    https://doi.org/10.1007/978-1-4614-1903-7_6.
    """

    def __init__(
        self,
        kernel: Literal["linear", "poly", "rbf"] = "rbf",
        *,
        C: float = 10.0,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        misfits: Literal["keep", "set-aside"] = "keep",
        input: Input = "centres",
        box_scale: float = 1.0,
        class_weight: ClassWeights = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.misfits = misfits
        self.input = input
        self.box_scale = box_scale
        self.class_weight = class_weight

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Sample i is the box X[i] ± radius[i]; without `radius`, a point."""
        training, names, classes = self._training_classes(X, y, radius, sample_weight)
        spaces = fit_version_spaces(
            training.centres,
            classes,
            checked_kernel(self.get_params(), training.centres, KERNELS, training.weights),
            self.C,
            radius=training.radii,
            weights=training.weights,
            class_weights=self._class_weights(training, names),
            misfits=self.misfits,
        )
        self.classes_, self.spaces_, self.is_empty_ = names, spaces, spaces.is_empty
        self.misfits_, self.set_aside_, self.cut_boxes_ = (
            training.rows[each] for each in (spaces.misfits, spaces.set_aside, spaces.cut_boxes)
        )
        if spaces.is_empty:
            effect = "it answers nothing" if len(names) == 2 else "some pair of classes rules nothing out"
            self._warn(
                f"The version space is empty, so {effect}: the SVM gets {len(spaces.misfits)} of "
                f'{len(classes)} samples wrong. Raise C, pass misfits="set-aside", or use TolerantSVC.'
            )
        return self
