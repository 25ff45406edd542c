"""What the estimators share: reading boxes at the door, and answering by pairs of classes."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import check_array
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from vsvm_gui.errors import DegenerateFitWarning, InputError
from vsvm_gui.estimators.boxes import Input, centres_and_radii, check_bound_names
from vsvm_gui.estimators.callers import check_radius_travels
from vsvm_gui.limits import MAX_BOXES
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.box_function import Function
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.pairwise import Pair, pairs_won
from vsvm_gui.solvers.validation import check_scale, checked_number

Gamma = float | Literal["scale", "auto"]
ClassWeights = Mapping[Any, float] | Literal["balanced"] | None


@dataclass(frozen=True, eq=False)
class Training:
    """The rows of a fit that have any weight."""

    rows: Integers  # their places in X
    centres: Floats
    radii: Floats  # times `box_scale`
    own_radii: Floats
    targets: NDArray[Any]
    weights: Floats | None
    count: int  # of all the rows

    def repeated(self) -> "Training":
        """Whole weights as so many copies of the rows, while those are few."""
        if self.weights is None or (self.weights % 1).any() or self.weights.sum() > MAX_BOXES:
            return self
        each = np.repeat(np.arange(len(self.rows)), self.weights.astype(int))
        centres, radii, own_radii = (part[each] for part in (self.centres, self.radii, self.own_radii))
        return Training(self.rows[each], centres, radii, own_radii, self.targets[each], None, self.count)

    def of(self, values: ArrayLike | None, name: str) -> NDArray[Any] | None:
        """The entries of these rows."""
        if values is None:
            return None
        if len(each := np.asarray(values, dtype=object)) != self.count:
            raise InputError(
                f"{name} must have one entry for each of the {self.count} rows; got {len(each)}."
            )
        return each[self.rows]


def plane_of(f: Function) -> Floats:
    """w, and then b, of f = w·x + b."""
    if not isinstance(f, Expansion) or f.kernel.name != "linear":
        raise AttributeError("coef_ and intercept_ exist only with the linear kernel.")
    return np.append(f.w, f.bias)


def _checked_weights(given: ArrayLike, count: int) -> Floats:
    each = np.full(count, given) if isinstance(given, Real) else given
    weights = check_array(each, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (count,):
        raise InputError(
            f"sample_weight must have one number for each of the {count} rows; got {weights.shape}."
        )
    if weights.min() < 0 or not weights.any():
        raise InputError("sample_weight must have no number below zero, and at least one weight above zero.")
    return weights


class BoxEstimator(BaseEstimator):
    """An estimator whose samples and queries may be boxes. Its constructor stores these two parameters."""

    input: Input
    box_scale: float

    def __sklearn_is_fitted__(self) -> bool:
        # Validation sets the other two before a fit can fail.
        return bool(set(self._fitted_attributes()) - {"n_features_in_", "feature_names_in_"})

    @property
    def _predicts_by_centres(self) -> bool:
        """Whether `predict` gives a box what it gives the box's centre."""
        return True

    def _training_boxes(
        self,
        X: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike | None,
        sample_weight: ArrayLike | None,
        **checks: bool,
    ) -> Training:
        """Forgets the last fit: a failure leaves no model."""
        for name in self._fitted_attributes():
            delattr(self, name)
        rows, targets = validate_data(self, X, y, dtype=np.float64, **checks)
        if self.input == "bounds":
            check_bound_names(getattr(self, "feature_names_in_", ()))
        centres, own_radii = self._boxes(rows, radius)
        radii = checked_number("box_scale", self.box_scale, zero_allowed=True) * own_radii
        check_scale("X", centres - radii, centres + radii)
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(rows))
        kept = np.arange(len(rows)) if weights is None else np.flatnonzero(weights)
        own = None if weights is None else weights[kept]
        return Training(kept, centres[kept], radii[kept], own_radii[kept], targets[kept], own, len(rows))

    def _query_boxes(self, X: ArrayLike, radius: ArrayLike | None = None) -> tuple[Floats, Floats]:
        """The centres and radii of new rows."""
        check_is_fitted(self)
        return self._boxes(validate_data(self, X, dtype=np.float64, reset=False), radius)

    def _warn(self, message: str) -> None:
        """From `fit`, of a model that is constant or answers nothing."""
        warnings.warn(message, DegenerateFitWarning, stacklevel=3)

    def _boxes(self, rows: Floats, radius: ArrayLike | None) -> tuple[Floats, Floats]:
        centres, radii = centres_and_radii(rows, radius, self.input, getattr(self, "feature_names_in_", None))
        if radius is not None and radii.any():
            check_radius_travels(self, self._predicts_by_centres)
        return centres, radii

    def _fitted_attributes(self) -> list[str]:
        return [name for name in vars(self) if name.endswith("_") and not name.startswith("_")]


class AbstainingClassifier(ClassifierMixin, BoxEstimator, ABC):
    """One model per pair of classes, which gives a forced choice and a vote that may abstain."""

    class_weight: ClassWeights
    classes_: NDArray[Any]

    @property
    def coef_(self) -> Floats:
        """With the linear kernel, w of each pair of classes, of shape (n_pairs, n_features), as in `SVC`."""
        return self._planes()[:, :-1]

    @property
    def intercept_(self) -> Floats:
        """With the linear kernel, b of each pair of classes."""
        return self._planes()[:, -1]

    @abstractmethod
    def _pair_functions(self) -> Mapping[Pair, Function]:
        """Each pair's f."""

    @abstractmethod
    def _classes_left(self, centres: Floats, radii: Floats) -> Booleans:
        """The classes not ruled out, of shape (n, k)."""

    def decision_function(self, X: ArrayLike, radius: ArrayLike | None = None) -> Floats:
        """f, of shape (n,): above 0 means `classes_[1]`. For more than two classes, the pairs won, (n, k)."""
        values = self._pair_values(*self._query_boxes(X, radius))
        return values[0, 1] if len(values) == 1 else pairs_won(values).astype(np.float64)

    def predict(self, X: ArrayLike, radius: ArrayLike | None = None) -> NDArray[Any]:
        """The forced choice; for a box, that at its centre."""
        won = pairs_won(self._pair_values(*self._query_boxes(X, radius)))
        return self.classes_[won.argmax(axis=1)]

    def predict_set(self, X: ArrayLike, radius: ArrayLike | None = None) -> Booleans:
        """The classes not ruled out, of shape (n, n_classes). A row is answered when exactly one is left."""
        return self._classes_left(*self._query_boxes(X, radius))

    def vote(self, X: ArrayLike, radius: ArrayLike | None = None) -> Integers:
        """For two classes: +1 for `classes_[1]`, −1 for `classes_[0]`, and 0 for no answer."""
        self._need_two_classes("A vote", "predict_set")
        left = self.predict_set(X, radius).astype(np.int64)
        return left[:, 1] - left[:, 0]

    def score(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        radius: ArrayLike | None = None,
    ) -> float:
        """The accuracy of the forced choice. The scorers of `vsvm_gui.metrics` see abstentions too."""
        return float(accuracy_score(y, self.predict(X, radius), sample_weight=sample_weight))

    def _pair_values(self, centres: Floats, radii: Floats) -> dict[Pair, Floats]:
        return {pair: f(centres) for pair, f in self._pair_functions().items()}

    def _planes(self) -> Floats:
        check_is_fitted(self)
        planes = np.array([plane_of(f) for f in self._pair_functions().values()])
        # With more than two classes, `SVC` makes the first of a pair the positive one.
        return planes if len(planes) == 1 else -planes

    def _training_classes(
        self, X: ArrayLike, y: ArrayLike, radius: ArrayLike | None, sample_weight: ArrayLike | None
    ) -> tuple[Training, NDArray[Any], Integers]:
        """Also the sorted labels for `classes_`, and each sample's index among those."""
        training = self._training_boxes(X, y, radius, sample_weight)
        check_classification_targets(training.targets)
        names, classes = np.unique(training.targets, return_inverse=True)
        if len(names) < 2:
            among = "y has" if training.weights is None else "the rows with any weight have"
            raise InputError(f"A classifier needs at least two classes, but {among} one class.")
        return training, names, classes

    def _class_weights(self, training: Training, names: NDArray[Any]) -> Floats | None:
        if self.class_weight is None:
            return None
        weights = compute_class_weight(self.class_weight, classes=names, y=training.targets)
        if not np.all(np.isfinite(weights) & (weights > 0)):
            raise InputError(f"Every class_weight must be a finite number above 0; got {weights.min():g}.")
        return weights

    def _class_indices(self, y: ArrayLike, count: int) -> Integers:
        """The index in `classes_` of each of `count` new labels."""
        labels, places = np.ravel(y).tolist(), {name: i for i, name in enumerate(self.classes_.tolist())}
        if len(labels) != count:
            raise InputError(f"There are {count} rows but {len(labels)} labels.")
        if unknown := set(labels) - set(places):
            raise InputError(f"y has the label {unknown.pop()!r}, which the model was not fitted on.")
        return np.array([places[label] for label in labels])

    def _need_two_classes(self, what: str, alternative: str) -> None:
        check_is_fitted(self)
        if len(self.classes_) != 2:
            raise InputError(f"{what} needs two classes; there are {len(self.classes_)}. Use {alternative}.")
