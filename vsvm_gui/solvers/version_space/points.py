"""What the SVM of two classes is trained on: samples, each as one point or as several."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Points:
    """A sample pays C · weight for the hinge loss at its worst point, so its points' α share that budget."""

    X: Floats  # (p, m)
    y: Floats  # (p,), ±1
    owners: Integers  # (p,): the sample that each point stands for. Every sample has one at least
    weights: Floats  # (samples,)
    query_weights: tuple[float, float] = (1.0, 1.0)  # of a challenger's query with the label −1, and +1

    @classmethod
    def of(cls, X: Floats, y: Floats, weights: Floats | None = None, owners: Integers | None = None) -> Self:
        """By default each point is a sample of weight 1."""
        owners = np.arange(len(y)) if owners is None else owners
        return cls(X, y, owners, np.ones(owners.max() + 1) if weights is None else weights)

    @property
    def is_shared(self) -> bool:
        return len(self.y) > len(self.weights)

    def least(self, values: Floats) -> Floats:
        """For each sample, the least of the values at its points."""
        least = np.full(len(self.weights), np.inf)
        np.minimum.at(least, self.owners, values)
        return least

    def worst_places(self, values: Floats) -> Integers:
        """For each sample, which of its points has the least value."""
        order, places = np.argsort(-values), np.empty(len(self.weights), np.int64)
        places[self.owners[order]] = order
        return places

    def loss(self, margins: Floats) -> float:
        """Σ weight · hinge, given y f at each point."""
        return float(self.weights @ np.maximum(0, 1 - self.least(margins)))

    def with_query(self, x: Floats, label: float, weight: float | None = None) -> Self:
        """With one more sample, which by default weighs as a challenger's query does."""
        return replace(
            self,
            X=np.vstack([self.X, x]),
            y=np.append(self.y, label),
            owners=np.append(self.owners, len(self.weights)),
            weights=np.append(self.weights, weight or self.query_weights[int(label > 0)]),
        )
