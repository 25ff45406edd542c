"""The least value of ±f in each of many boxes."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.interval.box_function import Function
from vsvm_gui.solvers.interval.box_minimum.branch_and_bound import box_minimum
from vsvm_gui.solvers.interval.box_minimum.terms import Terms, terms_of
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernel_rows import RBF
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Coordinates of kernel terms that compiled code handles between two calls of the monitor.
WORK_PER_CALL = 4_000_000
MIN_CELLS, MAX_CELLS = 8, 50_000  # per box


@dataclass(frozen=True, eq=False)
class Minima:
    points: Floats  # (n, m)
    values: Floats  # (n,): signᵢ f at those points
    lower_bounds: Floats  # (n,): signᵢ f is proved to be no lower anywhere in box i
    work: int = 0  # in coordinates of kernel terms, about a nanosecond each

    def raised(self, amounts: Floats) -> "Minima":
        return Minima(self.points, self.values + amounts, self.lower_bounds + amounts, self.work)


def cell_budget(function: Function, boxes: Boxes, work: float) -> int:
    """Cells per box at which all the boxes together cost about `work` coordinates of kernel terms."""
    per_cell = max(1, boxes.is_wide.sum()) * (function.points.size + 100)
    return int(min(max(work / per_cell, MIN_CELLS), MAX_CELLS))


def box_minima(
    function: Function,
    boxes: Boxes,
    signs: Floats,
    *,
    starts: Floats | None = None,
    cutoffs: Floats | None = None,
    tolerance: float = 1e-6,
    max_cells: int | None = None,
    squared_norm: float | None = None,
    monitor: Monitor = unmonitored,
) -> Minima:
    """Minimise signᵢ f over box i, from `starts`, until the bound is within `tolerance` or above the cutoff.

    With `max_cells` = 0 it only descends to the nearest local minimum.
    """
    points = boxes.centres if starts is None else starts.copy()
    if isinstance(function, Expansion) and function.kernel.name == "linear":
        slopes = signs[:, None] * function.w
        points = np.where(slopes > 0, boxes.lo, np.where(slopes < 0, boxes.hi, points))
        values = (slopes * points).sum(axis=1) + signs * function.bias
        return Minima(points, values, values)

    if squared_norm is None:
        squared_norm = function.norm_squared(monitor)
    if max_cells is None:
        max_cells = cell_budget(function, boxes, 5e8)
    norm = abs(squared_norm) ** 0.5
    g = terms_of(function, norm)
    shift = signs * function.bias
    cutoffs = np.full(len(boxes), np.inf) if cutoffs is None else cutoffs - shift
    found, cells = np.empty((2, len(boxes))), np.empty((max_cells, 2 * boxes.dimension))
    done = work = 0
    while done < len(boxes):
        monitor(Progress())
        done, spent = _minimise_some(
            g, signs, boxes.lo, boxes.hi, points, cutoffs, tolerance, cells, found, done
        )
        work += spent
    if g.kind == RBF:  # by Cauchy–Schwarz, |g| ≤ ‖g‖
        found[1] = np.clip(-norm, found[1], found[0])
    return Minima(points, found[0] + shift, found[1] + shift, work)


@compiled()
def _minimise_some(
    g: Terms,
    signs: Floats,
    lo: Floats,
    hi: Floats,
    points: Floats,
    cutoffs: Floats,
    tolerance: float,
    cells: Floats,
    found: Floats,
    i: int,
) -> tuple[int, int]:
    """Go on from box i for a few milliseconds. Returns the next box, and the work done."""
    work = 0
    while i < len(signs) and work < WORK_PER_CALL:
        found[0, i], found[1, i], used = box_minimum(
            g, signs[i], lo[i], hi[i], points[i], cutoffs[i], tolerance, cells
        )
        work += used
        i += 1
    return i, work
