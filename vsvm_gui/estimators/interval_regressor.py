"""IntervalSVR: regression with intervals in x and y, as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.methods import KERNELS
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.validation import checked_kernel, checked_radius


class IntervalSVR(RegressorMixin, BaseEstimator):
    """Support vector regression that charges each box for its worst x and its worst y.

    On points it is `sklearn.svm.SVR`, whose parameters it shares. `kernel` is "rbf", "linear" or "poly".

    Attributes
    ----------
    worst_points_, worst_boxes_, worst_weights_ : arrays of shape (k, n_features), (k,) and (k,)
        The worst-case points, the index of each one's box, and its coefficient in f.
    objective_ : float
        ½‖f‖² + C Σξ.
    status_, gap_
        "optimal" (within the relative `gap_`) or "best found".
    is_constant_ : bool
    result_ : RegressionResult
        All of that, with each box's slack and the rounds of the search.
    """

    def __init__(
        self,
        kernel: str = "rbf",
        C: float = 10.0,
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        epsilon: float = 0.1,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.epsilon = epsilon

    def fit(
        self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None, y_radius: ArrayLike | None = None
    ) -> Self:
        """Box i is X[i] ± radius[i], with the response y[i] ± y_radius[i]."""
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)
        centres, middles = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        middles = middles.astype(np.float64)
        radii, spreads = (
            checked_radius("radius", radius, centres),
            checked_radius("y_radius", y_radius, middles),
        )
        kernel = checked_kernel(self.get_params(), centres, KERNELS["regression"])
        boxes = Boxes(centres - radii, centres + radii)
        result = solve_regression(boxes, middles - spreads, middles + spreads, kernel, self.C, self.epsilon)

        self.result_, self.objective_ = result, result.objective
        self.worst_points_, self.worst_boxes_ = result.worst_points, result.worst_boxes
        self.worst_weights_ = result.worst_weights
        self.status_, self.gap_, self.is_constant_ = result.status, result.gap, result.is_constant
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "result_")
        return self.result_.function(validate_data(self, X, dtype=np.float64, reset=False))
