"""IntervalSVR: regression with intervals in x and y, as a scikit-learn estimator."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_is_fitted

from vsvm_gui.estimators.base import BoxEstimator, Gamma, plane_of
from vsvm_gui.estimators.boxes import Input, boxes_around
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.methods import KERNELS
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.validation import check_scale, checked_kernel, checked_radius


class IntervalSVR(RegressorMixin, BoxEstimator):
    """Support vector regression that charges each box for its worst x and its worst y.

    On points it is `sklearn.svm.SVR`.

    Parameters
    ----------
    kernel : "rbf", "linear" or "poly"
    C, gamma, degree, coef0, epsilon : as in `SVR`.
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
        input: Input = "centres",
        box_scale: float = 1.0,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.epsilon = epsilon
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
        self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None, y_radius: ArrayLike | None = None
    ) -> Self:
        """Box i is X[i] ± radius[i], with the response y[i] ± y_radius[i]."""
        centres, radii, targets = self._training_boxes(X, y, radius, y_numeric=True)
        middles = targets.astype(np.float64)
        spreads = self.box_scale * checked_radius("y_radius", y_radius, middles)
        check_scale("y", middles - spreads, middles + spreads)
        kernel = checked_kernel(self.get_params(), centres, KERNELS["regression"])
        result = solve_regression(
            boxes_around(centres, radii), middles - spreads, middles + spreads, kernel, self.C, self.epsilon
        )

        self.result_, self.objective_ = result, result.objective
        self.worst_points_, self.worst_boxes_ = result.worst_points, result.worst_boxes
        self.worst_weights_ = result.worst_weights
        self.status_, self.gap_, self.is_constant_ = result.status, result.gap, result.is_constant
        self._fitted_epsilon = float(self.epsilon)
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
        """The predicted intervals, of shape (n, 2): the proved range of f over each box, widened by ε."""
        boxes = boxes_around(*self._query_boxes(X, radius))
        return value_range(self.result_.function, boxes) + self._fitted_epsilon * np.array([-1, 1])
