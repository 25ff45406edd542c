"""IntervalSVC: the interval classifiers as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.hausdorff import HausdorffFunction
from vsvm_gui.solvers.interval.methods import KERNELS, METHODS
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.validation import checked_choice, checked_kernel, checked_radius


class IntervalSVC(ClassifierMixin, BaseEstimator):
    """A two-class SVM for samples that are boxes, `X[i] ± radius[i]`.

    Parameters
    ----------
    method : "minimax", "l2", "linf", "midpoint" or "hausdorff"
        "minimax" minimises the worst-case hinge. "l2" and "linf" are Algorithms 1 and 2 of Utkin, Chekh
        and Zhuk. The other two are baselines.
    kernel : "rbf", "linear", "poly", "triangular" or "epanechnikov"
        Not every method takes every kernel: see `methods.KERNELS`.
    C, gamma, degree, coef0
        As in `sklearn.svm.SVC`.
    sigma2 : float
        The width of the triangular and Epanechnikov kernels.
    search : "ascent", "published" or "milp"
        How "l2" and "linf" look for the worst points; "milp" is for "linf" with the triangular kernel.
    random_state : int, RandomState or None
        Seeds the random starts of the ascent.

    Attributes
    ----------
    worst_points_, worst_boxes_, worst_weights_ : arrays of shape (k, n_features), (k,) and (k,)
        The worst-case points, the index of each one's box, and its α (for "linf", its z).
    objective_ : float
        J(f) for "minimax", R for "linf", and the SVM's dual value for the others.
    status_, gap_
        "optimal" (within the relative `gap_`), "best found" or "best corner". After the MILP they
        speak of `published_objective_`, the quantity that it minimises, and not of R.
    is_constant_ : bool
        The solution has no boundary, usually because opposite boxes overlap.
    published_objective_ : float or None
        The poster's Q, from the "published" and "milp" searches of "linf".
    result_ : IntervalResult
        All of that, with each box's least margin and the rounds of the search.
    """

    def __init__(
        self,
        method: str = "minimax",
        kernel: str = "rbf",
        C: float = 10.0,
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        sigma2: float = 1.0,
        search: str = "ascent",
        random_state: Any = 0,
    ) -> None:
        self.method = method
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.sigma2 = sigma2
        self.search = search
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None) -> Self:
        """Box i is X[i] ± radius[i]. Without `radius` the samples are points."""
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)
        centres, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        classes, indices = np.unique(labels, return_inverse=True)
        if len(classes) != 2:
            found = "one class" if len(classes) == 1 else f"{len(classes)} classes"
            raise InputError(f"Only binary classification is supported, but y has {found}.")
        radii = checked_radius("radius", radius, centres)
        kernel = checked_kernel(
            self.get_params(), centres, KERNELS[checked_choice("method", self.method, METHODS)]
        )
        generator = check_random_state(self.random_state)
        seed = int(
            self.random_state if isinstance(self.random_state, Integral) else generator.randint(2**31 - 1)
        )
        boxes = Boxes(centres - radii, centres + radii)
        result = solve_interval(
            boxes, 2 * indices - 1, self.method, kernel, self.C, search=self.search, random_state=seed
        )

        self.classes_, self.result_ = classes, result
        self.worst_points_, self.worst_boxes_ = result.worst_points, result.worst_boxes
        self.worst_weights_ = result.worst_weights
        self.objective_, self.published_objective_ = result.objective, result.published_objective
        self.status_, self.gap_, self.is_constant_ = result.status, result.gap, result.is_constant
        return self

    def decision_function(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """f at each row; above 0 means `classes_[1]`. Only "hausdorff" looks at the `radius` of a query."""
        check_is_fitted(self, "result_")
        centres = validate_data(self, X, dtype=np.float64, reset=False)
        f, radii = self.result_.function, checked_radius("radius", radius, centres)
        return f(centres, radii) if isinstance(f, HausdorffFunction) else f(centres)

    def predict(self, X: ArrayLike, radius: ArrayLike | None = None) -> np.ndarray:
        is_positive = self.decision_function(X, radius) > 0
        return self.classes_[is_positive.astype(int)]

    def least_margins(self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """The least y·f found in each box, in units of the margin: above 0 if it is wholly on its side."""
        check_is_fitted(self, "result_")
        centres, labels = validate_data(self, X, y, dtype=np.float64, reset=False)
        if unknown := set(labels.tolist()) - set(self.classes_.tolist()):
            raise InputError(f"y has the label {unknown.pop()!r}, which the model was not fitted on.")
        radii, signs = (
            checked_radius("radius", radius, centres),
            np.where(labels == self.classes_[1], 1.0, -1.0),
        )
        minima = box_minima(self.result_.function, Boxes(centres - radii, centres + radii), signs)
        return minima.values / self.result_.margin
