"""A function with its worst points, and the cost J that they show it to have."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import Minima, box_minima, cell_budget
from vsvm_gui.solvers.interval.minimax.constraints import Constraints
from vsvm_gui.solvers.interval.minimax.cuts import Cuts
from vsvm_gui.solvers.interval.result import Round
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.svm.dual import Dual


@dataclass(frozen=True, eq=False)
class Candidate:
    """found_cost ≤ J(f) ≤ proved_cost."""

    constraints: Constraints
    cuts: Cuts  # with the α that gave f
    function: Expansion
    norm_squared: float
    minima: Minima  # of s·f, under each constraint

    @classmethod
    def constant(cls, constraints: Constraints, kernel: Kernel, cuts: Cuts) -> Self:
        """Of the best constants the middle one, as in libsvm."""
        bias = sum(constraints.best_shifts(np.zeros(len(constraints.signs)))) / 2
        values, centres = constraints.signs * bias, constraints.regions.centres
        f = Expansion(kernel, centres[:0], np.zeros(0), bias)
        return cls(constraints, cuts, f, 0.0, Minima(centres, values, values))

    @cached_property
    def found_cost(self) -> float:
        return self.norm_squared / 2 + self.constraints.loss(self.minima.values)

    @cached_property
    def proved_cost(self) -> float:
        return self.norm_squared / 2 + self.constraints.loss(self.minima.lower_bounds)

    @classmethod
    def unsearched(cls, constraints: Constraints, cuts: Cuts, dual: Dual, starts: Floats) -> Self:
        """The dual's f, of whose minima nothing is known yet."""
        unknown = np.full(len(starts), np.inf)
        return cls(
            constraints, cuts, dual.function, max(0.0, dual.norm_squared), Minima(starts, unknown, -unknown)
        )

    def searched(self, tolerance: float, cutoffs: Floats, work: float, monitor: Monitor) -> Self:
        """Search on, for about `work` at most, wherever the bound is neither tight nor above its cutoff."""
        known, f = self.minima, self.function
        is_open = known.lower_bounds < np.minimum(known.values - tolerance, cutoffs)
        regions = self.constraints.regions if is_open.all() else self.constraints.regions[is_open]
        found = box_minima(
            f,
            regions,
            self.constraints.signs[is_open],
            starts=known.points[is_open],
            cutoffs=cutoffs[is_open],
            tolerance=tolerance,
            max_cells=cell_budget(f, regions, work),
            squared_norm=self.norm_squared,
            monitor=monitor,
        )
        points, values, bounds = known.points.copy(), known.values.copy(), known.lower_bounds.copy()
        points[is_open], values[is_open] = found.points, found.values
        bounds[is_open] = np.clip(bounds[is_open], found.lower_bounds, found.values)
        return replace(self, minima=Minima(points, values, bounds, found.work))

    def with_best_bias(self) -> Self:
        """The dual's b suits its cuts, not the whole boxes. It is moved no further than need be."""
        low, high = self.constraints.best_shifts(self.minima.values)
        shift = min(max(0.0, low), high)
        function = replace(self.function, bias=self.function.bias + shift)
        return replace(self, function=function, minima=self.minima.raised(self.constraints.signs * shift))

    def as_round(self, lower: float, upper: float) -> Round:
        """In regression the weights carry the constraint's sign."""
        used = self.cuts.alpha > 0
        constraint, weights = self.cuts.constraint[used], self.cuts.alpha[used]
        if self.constraints.per_box == 2:
            weights = weights * self.constraints.signs[constraint]
        boxes = self.constraints.owners[constraint]
        return Round(self.function, 1.0, self.cuts.points[used], boxes, weights, min(lower, upper), upper)
