"""One order of the samples and of the two classes, so that no result depends on how they were listed.

An indefinite kernel leaves several stationary points, and a search that is not exhaustive several ends.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.result import IntervalResult, Round

Step = TypeVar("Step", Round, IntervalResult)


@dataclass(frozen=True, eq=False)
class Ordering:
    """The solver sees boxes[order] with the labels sign · y[order]."""

    order: Integers
    sign: float

    @classmethod
    def of(cls, boxes: Boxes, y: Floats, budgets: Floats) -> Self:
        keys = np.hstack([boxes.hi, boxes.lo]).T
        kept, swapped = np.lexsort([budgets, y, *keys]), np.lexsort([budgets, -y, *keys])
        return cls(kept, 1.0) if y[kept].tolist() >= (-y[swapped]).tolist() else cls(swapped, -1.0)

    def restore(self, result: IntervalResult) -> IntervalResult:
        place = np.argsort(self.order)
        return replace(
            self.restore_step(result),
            least_margins=result.least_margins[place],
            least_points=result.least_points[place],
            rounds=tuple(self.restore_step(step) for step in result.rounds),
        )

    def restore_step(self, step: Step) -> Step:
        f, owners = step.function, self.order[step.worst_boxes]
        by_box = np.argsort(owners, kind="stable")
        return replace(
            step,
            function=replace(f, coefficients=self.sign * f.coefficients, bias=self.sign * f.bias),
            worst_points=step.worst_points[by_box],
            worst_boxes=owners[by_box],
            worst_weights=step.worst_weights[by_box],
        )
