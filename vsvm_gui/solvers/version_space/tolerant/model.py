"""One tolerant version space for each pair of classes. Each class has its δ, and is ruled out beyond that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.validation import checked_number
from vsvm_gui.solvers.version_space.grid import VoteMap
from vsvm_gui.solvers.version_space.model import Trainer, VersionSpaces, fit_version_spaces
from vsvm_gui.solvers.version_space.space import is_rising
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.cost_map import cost_maps
from vsvm_gui.solvers.version_space.tolerant.far_guard import FarGuard
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.worst_case import train_on_boxes


@dataclass(frozen=True, eq=False)
class TolerantSpaces(VersionSpaces):
    """`misfits` are the plain SVMs' training errors, which do no harm here. Nothing is set aside."""

    pairs: Mapping[Pair, TolerantSpace]

    @property
    def tolerances(self) -> Floats:
        """Of each class. An infinite one is never ruled out."""
        later = (self.pairs[0, k].tolerances[1] for k in range(1, self.class_count))
        return np.array([self.pairs[0, 1].tolerances[0], *later])

    @property
    def C(self) -> float:
        return self.pairs[0, 1].base.C

    @property
    def guard(self) -> FarGuard | None:
        return self.pairs[0, 1].guard

    def with_tolerance(self, tolerance: float | Floats) -> Self:
        """One for all classes, or one for each. The same SVMs, with no new training."""
        each = np.broadcast_to(tolerance, self.class_count).tolist()
        pairs = {
            (i, j): replace(space, tolerances=(each[i], each[j])) for (i, j), space in self.pairs.items()
        }
        return replace(self, pairs=pairs)

    def with_far_guard(self, guard_far: bool = True) -> Self:
        guard = (self.guard or FarGuard.of(self.pairs.values())) if guard_far else None
        pairs = {pair: replace(space, guard=guard) for pair, space in self.pairs.items()}
        return replace(self, pairs=pairs)

    def class_costs(
        self,
        Q: Floats,
        monitor: Monitor = unmonitored,
        *,
        radius: Floats | None = None,
        only: Integers | None = None,
        limit: float = np.inf,
    ) -> Floats:
        """The least δ at which each class is not ruled out: the greatest Δ among the pairs that it loses.

        The result has shape (len(Q), k). A box costs what `answered_until` says of it. `only` names for
        each row the one class whose cost is wanted, and leaves the others unfinished. A cost above `limit`
        may be given as infinite.
        """
        costs = np.zeros((len(Q), self.class_count))
        for (i, j), space in self.pairs.items():
            rows = np.arange(len(Q))
            if only is not None:
                rows = rows[only == np.where(space.function(Q) > 0, i, j)]
            signed = space.answered_until(
                Q[rows], monitor, limit, radius=None if radius is None else radius[rows]
            )
            costs[rows, i] = np.maximum(costs[rows, i], signed)
            costs[rows, j] = np.maximum(costs[rows, j], -signed)
        return costs

    def flip_cost(
        self,
        Q: Floats,
        monitor: Monitor = unmonitored,
        *,
        radius: Floats | None = None,
        limit: float = np.inf,
    ) -> Floats:
        """The δ from which a second class is possible, were there no guard. For two classes, Δ."""
        costs = self.with_far_guard(False).class_costs(Q, monitor, radius=radius, limit=limit)
        return np.sort(costs, axis=1)[:, 1]

    def _vote_maps(
        self, xs: Floats, ys: Floats, rest: ArrayLike, monitor: Monitor, starts: Starts | None
    ) -> Iterator[tuple[Pair, VoteMap, int]]:
        xs, ys, fixed = self.pairs[0, 1].checked_grid(xs, ys, rest)
        if not (is_rising(xs) and is_rising(ys)):
            return super()._vote_maps(xs, ys, rest, monitor, starts)
        levels = {pair: space.levels for pair, space in self.pairs.items()}
        return cost_maps(levels, self.guard, xs, ys, fixed, monitor, starts)


def fit_tolerant_spaces(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    C: float,
    tolerance: float = 1.0,
    *,
    radius: Floats | None = None,
    weights: Floats | None = None,
    class_weights: Floats | None = None,
    guard_far: bool = False,
    monitor: Monitor = unmonitored,
    trainer: Trainer = train_on_boxes,
) -> TolerantSpaces:
    """Fit to the samples X ± radius, of shape (n, m), whose `classes` are 0 … k − 1. δ = tolerance · C.

    The weights are those of `fit_version_spaces`.
    """
    tolerance = checked_number("tolerance", tolerance, zero_allowed=True)
    plain = fit_version_spaces(
        X,
        classes,
        kernel,
        C,
        radius=radius,
        weights=weights,
        class_weights=class_weights,
        monitor=monitor,
        trainer=trainer,
    )
    pairs = {pair: TolerantSpace(space.base, (tolerance, tolerance)) for pair, space in plain.pairs.items()}
    spaces = TolerantSpaces(plain.class_count, pairs, plain.misfits, plain.set_aside, plain.samples)
    return spaces.with_far_guard(guard_far)
