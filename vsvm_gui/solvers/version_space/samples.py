"""The samples of all classes, after the checks that every entry to the solvers makes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.svm.solve import checked_budgets
from vsvm_gui.solvers.version_space.points import Points


@dataclass(frozen=True, eq=False)
class Samples:
    X: Floats  # (n, m)
    classes: Integers  # (n,): 0 … k − 1
    radius: Floats  # (n, m)
    weights: Floats  # (n,)
    class_weights: Floats  # (k,)

    @classmethod
    def checked(
        cls,
        X: Floats,
        classes: Integers,
        radius: Floats | None = None,
        weights: Floats | None = None,
        class_weights: Floats | None = None,
    ) -> Self:
        X, classes = np.asarray(X, dtype=np.float64), np.asarray(classes)
        if len(X) != len(classes):
            raise InputError(f"There are {len(X)} samples but {len(classes)} labels.")
        present = np.unique(classes)
        if len(present) < 2:
            raise InputError(f"A version space needs at least two classes; got {len(present)} class.")
        if not np.array_equal(present, np.arange(len(present))):
            raise InputError(f"Classes must be numbered from 0 with none missing; got {present.tolist()}.")
        radius = np.zeros(X.shape) if radius is None else np.asarray(radius, dtype=np.float64)
        if not np.isfinite(X + radius).all():
            raise InputError("Samples must be finite numbers.")
        return cls(
            X,
            classes,
            radius,
            checked_budgets(1, weights, len(X)),
            checked_budgets(1, class_weights, len(present)),
        )

    @property
    def class_count(self) -> int:
        return len(self.class_weights)

    @property
    def is_box(self) -> Booleans:
        return np.asarray((self.X - self.radius < self.X + self.radius).any(axis=1))

    def rows(self, pair: Pair, without: ArrayLike = ()) -> Integers:
        is_own = (self.classes == pair[0]) | (self.classes == pair[1])
        is_own[np.asarray(without, np.int64)] = False
        return np.flatnonzero(is_own)

    def of_pair(self, pair: Pair, rows: Integers) -> tuple[Points, Boxes | None]:
        """Those rows' centres, with +1 for the pair's second class; and their boxes, if any is wide."""
        X, classes, radius = self.X[rows], self.classes[rows], self.radius[rows]
        weights, (negative, positive) = (
            self.weights[rows] * self.class_weights[classes],
            self.class_weights[[*pair]],
        )
        points = Points(
            X, np.where(classes == pair[1], 1.0, -1.0), np.arange(len(X)), weights, (negative, positive)
        )
        return points, Boxes(X - radius, X + radius) if np.any(X - radius < X + radius) else None
