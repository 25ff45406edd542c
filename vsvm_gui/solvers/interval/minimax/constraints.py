"""What the boxes ask of f, and what it costs to fall short."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes


@dataclass(frozen=True, eq=False)
class Constraints:
    """signs[c] · f ≥ targets[c] − ξᵢ throughout box i, at the price Cᵢξᵢ.

    Classification has one constraint per box, with s = y and t = 1. Regression has two, 2i and 2i + 1.
    """

    boxes: Boxes
    budgets: Floats  # (n,): Cᵢ
    signs: Floats
    targets: Floats

    @property
    def per_box(self) -> int:
        return len(self.signs) // len(self.boxes)

    @cached_property
    def owners(self) -> Integers:
        """The box of each constraint."""
        return np.arange(len(self.boxes)).repeat(self.per_box)

    @cached_property
    def regions(self) -> Boxes:
        """Where each constraint holds."""
        return self.boxes if self.per_box == 1 else self.boxes[self.owners]

    def slacks(self, least: Floats) -> Floats:
        """ξ, given the least value of s·f under each constraint."""
        return np.maximum(0, (self.targets - least).reshape(-1, self.per_box).max(axis=1))

    def loss(self, least: Floats) -> float:
        return float(self.budgets @ self.slacks(least))

    def best_shifts(self, least: Floats) -> tuple[float, float]:
        """The range of changes of b that minimise the loss, which is convex and piecewise linear in it."""
        shortfalls = self.targets - least
        kinks = shortfalls * self.signs
        if self.per_box == 2:  # two constraints that cannot both be met pull to their middle
            conflict = (shortfalls[::2] + shortfalls[1::2] > 0).repeat(2)
            kinks = np.where(conflict, (kinks[::2] + kinks[1::2]).repeat(2) / 2, kinks)
        order, budgets = np.argsort(kinks), self.budgets[self.owners]
        slopes = np.cumsum(budgets[order]) - budgets[self.signs > 0].sum()  # to the right of each kink
        level = 1e-12 * budgets.sum()
        low, high = kinks[order[np.searchsorted(slopes, (-level, level)).clip(max=len(order) - 1)]]
        return float(low), float(high)
