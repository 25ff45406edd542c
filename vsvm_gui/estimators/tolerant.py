"""The tolerant version space as a scikit-learn estimator."""

import warnings
from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from vsvm_gui.errors import DegenerateFitWarning, InputError
from vsvm_gui.estimators.base import ClassWeights, Gamma
from vsvm_gui.estimators.boxes import Input
from vsvm_gui.estimators.version_space import VersionSpaceClassifier
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.validation import checked_kernel, checked_number
from vsvm_gui.solvers.version_space.model import KERNELS
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    Calibration,
    calibrate,
    cross_calibrate,
    rows_needed,
    too_few_rows,
)
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces, fit_tolerant_spaces

ByClass = float | Mapping[Any, float]

_USUAL_ERROR_RATE = 0.05


class TolerantSVC(VersionSpaceClassifier):
    """An SVM that answers only where every nearly as good function agrees. Noise never empties it.

    With J(f) = ½‖f‖² + C Σ hinge(yᵢ f(xᵢ)), those are the f with J(f) ≤ min J + tolerance · C.

    Parameters
    ----------
    kernel : "linear", "poly" or "rbf"
    C, gamma, degree, coef0, class_weight : as in `SVC`. `gamma="scale"` is resolved once, in `fit`.
    tolerance : float, at least 0, or a dict with one for each class
        In units of hinge loss: at 1, a rival may pay as much as one more sample on the boundary.
    guard_far : bool
        With "rbf", leave rows unlike any seen unanswered, however low the tolerance. `error_rate` and
        `calibrate` always do.
    error_rate : float between 0 and 1, a dict with one for each class, or None
        If given, `fit` chooses the tolerances by 10-fold validation, aiming to answer wrongly at most this
        share of each class's new rows, answered or not. That is an estimate; `calibrate` proves it.
    per_class : bool
        If False, one tolerance keeps the rate over all classes together, and a rare class can fare worse.
    random_state : seeds the folds.
    input : "centres" or "bounds"
        With "bounds", X is lo₁, hi₁, lo₂, hi₂, … in `fit` and in every query, and there is no `radius`.
    box_scale : float
        Scales the training boxes about their centres.

    Attributes
    ----------
    classes_ : the labels, sorted. Of two, `classes_[1]` is the positive one.
    class_tolerance_ : for each of `classes_`, `tolerance` or what `error_rate` or `calibrate` chose. A class
        is ruled out where its flip cost is higher. One with too few rows for its rate has infinity.
    tolerance_ : the greatest of those.
    spaces_ : the fitted `TolerantSpaces`, with each pair's base SVM and cheapest rivals.

    References
    ----------
    R. El-Yaniv and Y. Wiener, "Agnostic Selective Classification", Advances in Neural Information Processing
    Systems 24, 2011: voting among the hypotheses of nearly least loss.

    G. Cauwenberghs and T. Poggio, "Incremental and Decremental Support Vector Machine Learning", Advances in
    Neural Information Processing Systems 13, 2000: how the cheapest rival is found.

    V. Vovk, A. Gammerman and G. Shafer, Algorithmic Learning in a Random World, Springer, 2005: the proof of
    the error rate. `VersionSpaceSVC` cites the method that this one extends.
    """

    spaces_: TolerantSpaces

    def __init__(
        self,
        kernel: Literal["linear", "poly", "rbf"] = "rbf",
        *,
        C: float = 10.0,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        tolerance: ByClass = 1.0,
        error_rate: ByClass | None = None,
        random_state: int | RandomState | None = 0,
        input: Input = "centres",
        box_scale: float = 1.0,
        guard_far: bool = True,
        per_class: bool = True,
        class_weight: ClassWeights = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tolerance = tolerance
        self.error_rate = error_rate
        self.random_state = random_state
        self.input = input
        self.box_scale = box_scale
        self.guard_far = guard_far
        self.per_class = per_class
        self.class_weight = class_weight

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Sample i is the box X[i] ± radius[i]; without `radius`, a point.

        `groups` names each row's subject, whose rows stay together in the folds of `error_rate`.
        """
        training, names, classes = self._training_classes(X, y, radius, sample_weight)
        kernel = checked_kernel(self.get_params(), training.centres, KERNELS, training.weights)
        for name in ("guard_far", "per_class"):
            if not isinstance(getattr(self, name), bool | np.bool_):
                raise InputError(f"{name} must be True or False; got {getattr(self, name)!r}.")
        guard_far = self.guard_far or self.error_rate is not None
        tolerances = [
            each
            if each == np.inf and isinstance(self.tolerance, Mapping)
            else checked_number("tolerance", each, zero_allowed=True)
            for each in _by_class("tolerance", self.tolerance, names)
        ]
        spaces = fit_tolerant_spaces(
            training.centres,
            classes,
            kernel,
            self.C,
            radius=training.radii,
            weights=training.weights,
            class_weights=self._class_weights(training, names),
            guard_far=guard_far,
        )
        spaces = spaces.with_tolerance(np.array(tolerances))
        if self.error_rate is not None:
            rates = self._rates(self.error_rate, names)
            seed = check_random_state(self.random_state).randint(np.iinfo(np.int32).max)
            subjects = training.of(groups, "groups")
            found = cross_calibrate(spaces, held_out_radius=training.own_radii, groups=subjects, seed=seed)
            spaces = spaces.with_tolerance(self._tolerances(found, rates, names))
        self.classes_ = names
        return self._with_spaces(spaces)

    def calibrate(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        error_rate: ByClass | None = None,
    ) -> Self:
        """Choose the tolerances on rows that `fit` has not seen, from the same source as the rows to come.

        On average, at most `error_rate` of each class's new rows are then answered wrongly. It defaults to
        the model's `error_rate`, or to 0.05 if that is None.
        """
        centres, radii = self._query_boxes(X, radius)
        classes = self._class_indices(y, len(centres))
        rate = next(rate for rate in (error_rate, self.error_rate, _USUAL_ERROR_RATE) if rate is not None)
        guarded = self.spaces_.with_far_guard()
        found = calibrate(guarded, centres, classes, radius=radii, scores_only=True)
        tolerances = self._tolerances(found, self._rates(rate, self.classes_), self.classes_)
        return self._with_spaces(guarded.with_tolerance(tolerances))

    def _with_spaces(self, spaces: TolerantSpaces) -> Self:
        self.spaces_, self.class_tolerance_ = spaces, spaces.tolerances
        self.tolerance_ = float(self.class_tolerance_.max())
        return self

    def _rates(self, rate: ByClass, names: np.ndarray) -> list[float]:
        if isinstance(rate, Mapping) and not self.per_class:
            raise InputError("An error_rate for each class needs per_class=True.")
        rates = _by_class("error_rate", rate, names)
        for each in rates:
            rows_needed(each)
        return rates

    def _tolerances(self, found: Calibration, rates: list[float], names: np.ndarray) -> Floats:
        tolerances = found.tolerances_for(rates, pooled=not self.per_class)
        for k in np.flatnonzero(np.isinf(tolerances)):
            why = too_few_rows(f'Class "{names[k]}"', int(found.counts[k]), rates[k])
            warnings.warn(why, DegenerateFitWarning, stacklevel=3)
        return tolerances

    def flip_cost(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """For two classes: Δ, the least rise of J that denies a row its forced choice.

        The row is answered when Δ passes the other class's tolerance times C, unless the far guard
        withholds that. A box has the lesser Δ of its centre and worst point, or 0 if the boundary cuts it.
        """
        self._need_two_classes("A flip cost", "predict_set")
        centres, radii = self._query_boxes(X, radius)
        return self.spaces_.flip_cost(centres, radius=radii)


def _by_class(parameter: str, given: ByClass, names: np.ndarray) -> list[float]:
    if not isinstance(given, Mapping):
        return [given] * len(names)
    if set(given) != set(names.tolist()):
        raise InputError(f"{parameter} must name the classes {names.tolist()}; got {list(given)}.")
    return [given[name] for name in names.tolist()]
