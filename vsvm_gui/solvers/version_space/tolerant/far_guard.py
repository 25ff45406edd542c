"""Leaving rows unlike any seen unanswered, whatever the tolerance.

Away from the samples an `rbf` SVM is its bias alone, and flipping that has a fixed cost. A tolerance below it
would answer all of far space. Raising the tolerance everywhere would cost answers among the samples, so it is
raised only out of their reach.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from scipy.spatial import KDTree

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.training import Optimum

# A sample reaches as far as K stays above this. With γ = "scale", that is about the distance between two
# samples drawn at random.
LEAST_SIMILARITY = 0.1
# Out of reach, δ is at least this many times the flip cost infinitely far away.
FAR_FACTOR = 1.1
_WORK_PER_CALL = 10_000_000  # coordinates compared between two calls of the monitor, at most


class Pairing(Protocol):
    @property
    def base(self) -> Optimum: ...

    def flip_cost_at(self, x: Floats) -> float: ...


@dataclass(frozen=True, eq=False)
class FarGuard:
    samples: KDTree
    reach: float
    delta: float  # the least δ out of reach

    @classmethod
    def of(cls, pairs: Collection[Pairing]) -> Self | None:
        """One for all pairs of classes, as they share δ. None but for `rbf`, which alone has a reach."""
        kernel = next(iter(pairs)).base.function.kernel
        if kernel.name != "rbf" or kernel.gamma == 0:
            return None
        X = np.vstack(
            [pair.base.X for pair in pairs] + [pair.base.centres for pair in pairs if pair.base.boxes]
        )
        if len(pairs) > 1:  # each sample is in several
            X = np.unique(X, axis=0)
        far = X.max(axis=0) + 10 / math.sqrt(kernel.gamma)  # where K is below e⁻¹⁰⁰
        cost = max(pair.flip_cost_at(far) for pair in pairs)
        reach = math.sqrt(-math.log(LEAST_SIMILARITY) / kernel.gamma)
        return cls(KDTree(X), reach, FAR_FACTOR * cost) if cost > 0 else None

    def doubts(self, Q: Floats, costs: Floats, monitor: Monitor = unmonitored) -> Floats:
        """Above 0 where it withholds the answer to rows with these flip costs; continuous, and within ±1."""
        doubts = 1 - np.sqrt(np.minimum(costs / self.delta, 4))
        open_rows, count = np.flatnonzero(doubts > -1), 1 + _WORK_PER_CALL // self.samples.data.size
        for start in range(0, len(open_rows), count):
            monitor(Progress(stage="Voting"))
            rows = open_rows[start : start + count]
            distances = self.samples.query(Q[rows], distance_upper_bound=2 * self.reach)[0]
            doubts[rows] = np.minimum(doubts[rows], distances / self.reach - 1)
        return doubts
