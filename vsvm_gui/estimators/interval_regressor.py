"""IntervalSVR: regression with intervals in x and y, as a scikit-learn estimator."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_is_fitted

from vsvm_gui.errors import InputError
from vsvm_gui.estimators.base import BoxEstimator, Gamma, plane_of
from vsvm_gui.estimators.boxes import Input, boxes_around
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.dealer import parcels_of
from vsvm_gui.solvers.interval.coverage import Band, calibrated_band, rows_needed
from vsvm_gui.solvers.interval.methods import KERNELS
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.interval.result import RegressionResult
from vsvm_gui.solvers.validation import check_scale, checked_kernel, checked_number, checked_radius


class IntervalSVR(RegressorMixin, BoxEstimator):
    """Support vector regression that charges each box for its worst x and its worst y.

    On points it is `sklearn.svm.SVR`.

    Parameters
    ----------
    kernel : "rbf", "linear" or "poly"
    C, gamma, degree, coef0, epsilon : as in `SVR`.
    coverage : float below 1, or None
        The share of new responses that `predict_range` is to cover, calibrated by cross-validation on the
        training rows. None or 0 gives the ε-tube, which promises no share.
    random_state : int
        Seeds those folds.
    input : "centres" or "bounds"
        With "bounds", X is lo₁, hi₁, lo₂, hi₂, … in `fit` and in every query, and there is no `radius`.
    box_scale : float
        Scales the training boxes about their centres, in x and in y.

    Attributes
    ----------
    worst_points_, worst_boxes_, worst_weights_ : arrays of shape (k, n_features), (k,) and (k,)
        The worst-case points, the index of each one's box, and its coefficient in f.
    objective_ : float
        ½‖f‖² + C Σξ.
    status_, gap_
        "optimal" (within the relative `gap_`) or "best found".
    is_constant_ : bool
        The curve is flat. `fit` warns.
    half_width_, coverage_ : float
        How far `predict_range` reaches beyond f, and the share that this covers. With too few rows that is
        less than `coverage`, and `fit` warns. For the ε-tube it is 0.
    coef_, intercept_
        With the linear kernel, as in `SVR`.
    result_ : RegressionResult
        All of that, with each box's slack and the rounds of the search.

    References
    ----------
    It carries to regression the minimax strategy of L. V. Utkin, A. I. Chekh and Y. A. Zhuk, "Binary
    classification SVM-based algorithms with interval-valued training data using triangular and Epanechnikov
    kernels", Neural Networks 80, 53–66, 2016, https://doi.org/10.1016/j.neunet.2016.04.005.
    """

    def __init__(
        self,
        kernel: Literal["rbf", "linear", "poly"] = "rbf",
        C: float = 10.0,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        epsilon: float = 0.1,
        *,
        coverage: float | None = None,
        random_state: int = 0,
        input: Input = "centres",
        box_scale: float = 1.0,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.epsilon = epsilon
        self.coverage = coverage
        self.random_state = random_state
        self.input = input
        self.box_scale = box_scale

    @property
    def coef_(self) -> Floats:
        check_is_fitted(self)
        return plane_of(self.result_.function)[None, :-1]

    @property
    def intercept_(self) -> Floats:
        check_is_fitted(self)
        return plane_of(self.result_.function)[-1:]

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None = None,
        y_radius: ArrayLike | None = None,
        *,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Box i is X[i] ± radius[i], with the response y[i] ± y_radius[i].

        `groups` names each row's subject, whose rows stay together in the folds of `coverage`.
        """
        training = self._training_boxes(X, y, radius, sample_weight, y_numeric=True)
        centres, radii, weights = training.centres, training.radii, training.weights
        coverage = checked_number("coverage", self.coverage or 0.0, zero_allowed=True)
        if coverage >= 1:
            raise InputError(f"coverage must be below 1, such as 0.9; got {coverage:g}.")
        middles = training.targets.astype(np.float64)
        own_spreads = checked_radius("y_radius", y_radius, np.zeros(training.count))[training.rows]
        spreads = self.box_scale * own_spreads
        check_scale("y", middles - spreads, middles + spreads)
        kernel = checked_kernel(self.get_params(), centres, KERNELS["regression"], weights)
        boxes, y_lo, y_hi = boxes_around(centres, radii), middles - spreads, middles + spreads

        def solved(rows: Integers) -> RegressionResult:
            own = None if weights is None else weights[rows]
            return solve_regression(
                boxes[rows], y_lo[rows], y_hi[rows], kernel, self.C, self.epsilon, weights=own
            )

        result, band = solved(np.arange(len(centres))), None
        if coverage:  # new rows come at their own size, whatever `box_scale` is
            own = boxes_around(centres, training.own_radii)
            ends = middles - own_spreads, middles + own_spreads
            parcels = parcels_of(np.column_stack([own.lo, own.hi, *ends]), training.of(groups, "groups"))
            band = calibrated_band(
                lambda rows: solved(rows).function, own, *ends, parcels, coverage, self.random_state
            )
        band = band or Band(float(self.epsilon), 0.0, 1)

        self.result_, self.objective_ = result, result.objective
        self.worst_points_, self.worst_boxes_ = result.worst_points, training.rows[result.worst_boxes]
        self.worst_weights_ = result.worst_weights
        self.status_, self.gap_, self.is_constant_ = result.status, result.gap, result.is_constant
        self.half_width_, self.coverage_ = band.half_width, band.share
        if band.share < coverage:
            self._warn(
                f"A coverage of {coverage:g} needs {rows_needed(coverage)} independent rows. "
                f"With {band.rows}, the intervals cover {band.share:.2g}."
            )
        if result.is_constant:
            self._warn("The solution is constant. Try a smaller epsilon or box_scale, or a larger C.")
        return self

    def predict(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """f at each row; for a box, at its centre."""
        centres, _ = self._query_boxes(X, radius)
        return self.result_.function(centres)

    def score(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        radius: ArrayLike | None = None,
    ) -> float:
        """R² of `predict`."""
        return float(r2_score(y, self.predict(X, radius), sample_weight=sample_weight))

    def predict_range(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """The predicted intervals, of shape (n, 2): the proved range of f over each box, ± `half_width_`."""
        boxes = boxes_around(*self._query_boxes(X, radius))
        return value_range(self.result_.function, boxes) + self.half_width_ * np.array([-1, 1])
