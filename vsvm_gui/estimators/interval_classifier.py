"""IntervalSVC: the interval classifiers as a scikit-learn estimator."""

from numbers import Integral
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted

from vsvm_gui.errors import InputError
from vsvm_gui.estimators.base import AbstainingClassifier, ClassWeights, Gamma
from vsvm_gui.estimators.boxes import Input, boxes_around
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.box_function import BOX_KERNELS, Function
from vsvm_gui.solvers.interval.classifier import IntervalClassifier, fit_interval_classifier
from vsvm_gui.solvers.interval.methods import KERNELS, METHODS, USUAL_NU, capped_nu
from vsvm_gui.solvers.kernel_traits import KernelName
from vsvm_gui.solvers.kernels import grid_points
from vsvm_gui.solvers.pairwise import Pair, class_pairs
from vsvm_gui.solvers.svm.bounds import Status, status_of
from vsvm_gui.solvers.validation import checked_choice, checked_kernel, checked_number
from vsvm_gui.solvers.worlds.classifier import WorldsClassifier
from vsvm_gui.solvers.worlds.fitting import Trained, WorldsProblem, fit_worlds
from vsvm_gui.solvers.worlds.model import Worlds

_USUAL_C = 10.0


class IntervalSVC(AbstainingClassifier):
    """An SVM for samples that are boxes. More than two classes are parted pair by pair.

    `vote` and `predict_set` answer a new box only if it is proved to lie wholly on one side. "endpoints"
    and "hausdorff" instead take a box as one query, in `predict` and `decision_function` too. "worlds"
    answers where all its worlds agree and forces a choice by their mean f; a new box has a drawn point of
    its own in each.

    Parameters
    ----------
    method : "minimax", "worlds", "l2", "linf", "midpoint", "endpoints" or "hausdorff"
        "minimax" minimises the worst-case hinge. "worlds" trains the ordinary SVM on many draws of one point
        from each box. "l2" and "linf" are Algorithms 1 and 2 of Utkin, Chekh and Zhuk. The others are the
        ordinary SVM: on the centres, on both ends of each interval, and on a distance between boxes.
    kernel : "rbf", "linear", "poly", "triangular" or "epanechnikov"
        Not every method takes every kernel: see `methods.KERNELS`.
    C : float or None
        As in `sklearn.svm.SVC`. None means 10; for "linf" it means ν = 0.5, as in the Lab.
    gamma, degree, coef0, class_weight
        As in `sklearn.svm.SVC`.
    sigma2 : float
        The width of the triangular and Epanechnikov kernels.
    search : "ascent", "published" or "milp"
        How "l2" and "linf" look for the worst points; "milp" is for "linf" with the triangular kernel.
    random_state : int, RandomState or None
        Seeds the worlds, and the random starts of the ascent.
    input : "centres" or "bounds"
        With "bounds", X is lo₁, hi₁, lo₂, hi₂, … in `fit` and in every query, and there is no `radius`.
    box_scale : float
        Scales the training boxes about their centres: 0 leaves the midpoints.
    nu : float between 0 and 1, or None
        For "linf", in place of C: a pair of classes with n boxes gets C = 1 / (ν n). ν is capped at twice
        the smaller class's share.
    n_worlds : int
        For "worlds". If the true points lie uniformly and independently in their boxes, their SVM
        contradicts an answer with a probability of at most 1 / (n_worlds + 1).

    Attributes
    ----------
    worst_points_, worst_boxes_, worst_weights_ : arrays of shape (k, n_features), (k,) and (k,)
        The worst-case points of all pairs, the index of each one's box, and its α (for "linf", its z).
        "worlds" has none.
    worlds_ : array of shape (n_worlds, n_samples, n_features)
        For "worlds": the drawn points. If no sample is a box there is one world.
    objective_ : float
        J(f) for "minimax", its mean for "worlds", R for "linf", and the SVM's dual value for the others;
        summed over the pairs.
    status_, gap_
        "optimal" (within the relative `gap_`), "best found" or "best corner"; of several pairs, the worst.
        After the MILP they speak of `published_objective_`, the quantity that it minimises, and not of R.
    is_constant_ : bool
        Some pair has no boundary, usually because opposite boxes overlap. `fit` warns.
    published_objective_ : float or None
        The poster's Q, from the "published" and "milp" searches of "linf".
    coef_, intercept_
        With the linear kernel, as in `SVC`.
    result_ : IntervalResult
        For two classes: all of that, with each box's least margin and the rounds of the search.
    classifier_ : IntervalClassifier
        Its `pairs` hold such a result for each pair of classes.

    References
    ----------
    L. V. Utkin, A. I. Chekh and Y. A. Zhuk, "Classification SVM algorithms with interval-valued training
    data using triangular and Epanechnikov kernels", the poster that is followed here. Its journal form is
    "Binary classification SVM-based algorithms with interval-valued training data using triangular and
    Epanechnikov kernels", Neural Networks 80, 53–66, 2016, https://doi.org/10.1016/j.neunet.2016.04.005.
    """

    def __init__(
        self,
        method: Literal["minimax", "worlds", "l2", "linf", "midpoint", "endpoints", "hausdorff"] = "minimax",
        kernel: KernelName = "rbf",
        C: float | None = None,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        sigma2: float = 1.0,
        search: Literal["ascent", "published", "milp"] = "ascent",
        random_state: int | np.random.RandomState | None = 0,
        *,
        input: Input = "centres",
        box_scale: float = 1.0,
        class_weight: ClassWeights = None,
        nu: float | None = None,
        n_worlds: int = 99,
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
        self.input = input
        self.box_scale = box_scale
        self.class_weight = class_weight
        self.nu = nu
        self.n_worlds = n_worlds

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Box i is X[i] ± radius[i]. Without `radius` the samples are points."""
        training, names, classes = self._training_classes(X, y, radius, sample_weight)
        if self.method == "linf":  # a copy also brings a coefficient of its own, which a larger C does not
            training = training.repeated()
            classes = np.searchsorted(names, training.targets)
        centres, radii, weights = training.centres, training.radii, training.weights
        method = checked_choice("method", self.method, (*METHODS, "worlds"))
        boxes, kernel = (
            boxes_around(centres, radii),
            checked_kernel(self.get_params(), centres, KERNELS[method], weights),
        )
        if (class_weights := self._class_weights(training, names)) is not None:
            weights = class_weights[classes] * (1 if weights is None else weights)
        if method == "worlds":
            problem = WorldsProblem.of(boxes, classes, kernel, self._C, weights)
            self._describe_worlds(*fit_worlds(problem, self.n_worlds, self._seed(), scale=self.box_scale))
            self.classes_ = names
            return self
        classifier = fit_interval_classifier(
            boxes,
            classes,
            method,
            kernel,
            self._prices(classes, training.weights),
            weights=weights,
            search=self.search,
            random_state=self._seed(),
        )
        self.classes_ = names
        self._describe(classifier, training.rows)
        if constant := [pair for pair, result in classifier.pairs.items() if result.is_constant]:
            first, second = names[list(constant[0])].tolist()
            advice = (
                "Opposite boxes may overlap: try a box_scale below 1."
                if radii.any()
                else "Try another kernel or a larger C."
            )
            self._warn(f"The solution is constant: it has no boundary between {first} and {second}. {advice}")
        return self

    def vote_grid(self, xs: ArrayLike, ys: ArrayLike) -> Integers:
        """`vote` on a grid of points over two features, of shape (len(ys), len(xs))."""
        self._need_two_classes("A vote", "predict_set_grid")
        left = self.predict_set_grid(xs, ys).astype(np.int64)
        return left[..., 1] - left[..., 0]

    def predict_set_grid(self, xs: ArrayLike, ys: ArrayLike) -> Booleans:
        """`predict_set` on a grid of points over two features, of shape (len(ys), len(xs), n_classes)."""
        check_is_fitted(self)
        if (count := self.n_features_in_ // (2 if self.input == "bounds" else 1)) != 2:
            raise InputError(f"A grid needs two features; the model has {count}.")
        across, down = (check_array(np.ravel(each), ensure_2d=False, dtype=np.float64) for each in (xs, ys))
        if isinstance(self.classifier_, WorldsClassifier) and len(self.classes_) == 2:
            least, _, most = self.classifier_.worlds.fans[0, 1].spread(across, down)
            return np.stack([least <= 0, most >= 0], axis=-1)
        Q = grid_points(across, down)
        return self._classes_left(Q, 0 * Q).reshape(len(down), len(across), -1)

    def decision_range(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """For two classes: a proved lower and upper bound of f over each box, of shape (n, 2).

        For "worlds" they are the least and the greatest f in the worlds drawn, which bound no other world.
        """
        self._need_two_classes("A range of f", "predict_set")
        return self.classifier_.ranges(boxes_around(*self._query_boxes(X, radius)))[0, 1]

    def least_margins(self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """The least y·f found in each box, in units of the margin: above 0 if it is wholly on its side."""
        boxes = boxes_around(*self._query_boxes(X, radius))
        return self.classifier_.least_margins(boxes, self._class_indices(y, len(boxes)))

    @property
    def _predicts_by_centres(self) -> bool:
        return self.method not in BOX_KERNELS

    def _pair_functions(self) -> dict[Pair, Function]:
        return dict(self.classifier_.functions)

    def _pair_values(self, centres: Floats, radii: Floats) -> dict[Pair, Floats]:
        return self.classifier_.values(boxes_around(centres, radii))

    def _classes_left(self, centres: Floats, radii: Floats) -> Booleans:
        return self.classifier_.predict_set(boxes_around(centres, radii))

    @property
    def _C(self) -> float:
        return _USUAL_C if self.C is None else checked_number("C", self.C)

    def _prices(self, classes: Integers, weights: Floats | None) -> float | dict[Pair, float]:
        """C, or each pair's."""
        if self.method != "linf" or (self.nu is None and self.C is not None):
            return self._C
        if (nu := USUAL_NU if self.nu is None else checked_number("nu", self.nu)) > 1:
            raise InputError(f"nu must be at most 1; got {nu:g}.")
        counts = np.bincount(classes, weights).tolist()
        sizes = {pair: (counts[pair[0]], counts[pair[1]]) for pair in class_pairs(len(counts))}
        return {pair: 1 / (capped_nu(nu, *own) * sum(own)) for pair, own in sizes.items()}

    def _seed(self) -> int:
        generator = check_random_state(self.random_state)
        is_number = isinstance(self.random_state, Integral)
        return int(self.random_state if is_number else generator.randint(2**31 - 1))  # type: ignore[arg-type]

    def _describe_worlds(self, worlds: Worlds, trained: Trained) -> None:
        self.classifier_: IntervalClassifier | WorldsClassifier = WorldsClassifier(worlds)
        self.worlds_, self.objective_ = worlds.points, float(trained.objectives.mean())
        self.gap_: float | None = trained.gap if worlds.fans[0, 1].kernel.is_semidefinite else None
        self.status_: Status = status_of(self.gap_)

    def _describe(self, classifier: IntervalClassifier, rows: Integers) -> None:
        """The fitted attributes, over all pairs."""
        self.classifier_, results = classifier, list(classifier.pairs.values())
        if len(results) == 1:
            self.result_ = results[0]
        self.worst_points_: Floats = np.vstack([result.worst_points for result in results])
        self.worst_weights_: Floats = np.concatenate([result.worst_weights for result in results])
        self.worst_boxes_ = np.concatenate(
            [rows[classifier.rows[pair][result.worst_boxes]] for pair, result in classifier.pairs.items()]
        )
        self.objective_ = sum(result.objective for result in results)
        published = [each.published_objective for each in results if each.published_objective is not None]
        self.published_objective_ = sum(published) if published else None
        self.status_ = next((each.status for each in results if each.status != "optimal"), "optimal")
        gaps = [result.gap for result in results if result.gap is not None]
        self.gap_ = max(gaps) if len(gaps) == len(results) else None
        self.is_constant_ = any(result.is_constant for result in results)
