"""The minimum of a kernel expansion over one box, in any dimension, with a proved lower bound."""

from heapq import heappop, heappush

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled, inner
from vsvm_gui.solvers.interval.box_minimum.cell_bounds import bound_cell
from vsvm_gui.solvers.interval.box_minimum.crossings import least_crossing
from vsvm_gui.solvers.interval.box_minimum.terms import (
    Terms,
    terms_near,
    value_and_slope,
)
from vsvm_gui.solvers.kernel_rows import RBF, TRIANGULAR

MAX_DESCENT_STEPS = 30
_FIRST_STEP = 30  # about 3 / (γ‖g‖)


@inner
def _copy(source: Floats, target: Floats) -> None:
    """target[:] = source, which takes numba seconds longer to compile."""
    for k in range(len(source)):
        target[k] = source[k]


@inner
def _wide_axes(half: Floats) -> int:
    count = 0
    for width in half:
        count += width > 0
    return count


@inner
def _descend(
    g: Terms, sign: float, lo: Floats, hi: Floats, x: Floats, tolerance: float, work: Floats
) -> float:
    """Move x down to a local minimum by projected gradients with Barzilai–Borwein steps; return its value."""
    slope, trial, trial_slope = work[0], work[1], work[2]
    value = value_and_slope(g, sign, x, slope)
    width = steepness = 0.0
    for k in range(len(x)):
        width, steepness = max(width, hi[k] - lo[k]), max(steepness, abs(slope[k]))
    if not steepness > 1e-100:
        return value
    step = width / steepness
    if (
        g.kind == RBF and g.third < np.inf
    ):  # a start is often near a minimum, so suit the step to the curvature
        step = min(step, _FIRST_STEP * np.sqrt(g.gamma) / g.third)
    for _ in range(MAX_DESCENT_STEPS):
        promised = 0.0
        for k in range(len(x)):
            trial[k] = min(max(x[k] - step * slope[k], lo[k]), hi[k])
            promised += slope[k] * (x[k] - trial[k])
        if promised <= tolerance / 100:
            break
        reached = value_and_slope(g, sign, trial, trial_slope)
        if reached >= value:
            step /= 4
            continue
        length = bend = 0.0
        for k in range(len(x)):
            length += (trial[k] - x[k]) ** 2
            bend += (trial[k] - x[k]) * (trial_slope[k] - slope[k])
            x[k], slope[k] = trial[k], trial_slope[k]
        value, step = reached, length / bend if bend > 0 else 4 * step
    return value


@compiled(no_cpython_wrapper=True)
def box_minimum(
    g: Terms, sign: float, lo: Floats, hi: Floats, x: Floats, cutoff: float, tolerance: float, cells: Floats
) -> tuple[float, float, int]:
    """Move x to the minimum of sign · g over the box. Returns that value, a lower bound, and the work done.

    It stops once the bound is within `tolerance` of the value or above `cutoff`, or when it has bounded as
    many cells as the scratch array `cells`, (budget, 2m), has rows. A row is a centre and half-widths.
    """
    m, wide = len(x), 0
    for k in range(m):
        wide += lo[k] < hi[k]
    work = np.empty((4, m))
    if not wide:
        value = value_and_slope(g, sign, x, work[0])
        return value, value, g.points.size
    scanned, g = g.points.size, terms_near(g, lo, hi)
    per_cell = g.points.size + len(g.c) * wide * wide // 8 + 60
    if g.kind == TRIANGULAR and m == 2:
        value = least_crossing(g, sign, lo, hi, x, value_and_slope(g, sign, x, work[0]))
        if not np.isnan(value):
            return value, value, scanned + 20 * per_cell
    value = _descend(g, sign, lo, hi, x, tolerance, work)
    if len(cells) < 2:
        return value, -np.inf, scanned + 8 * per_cell

    probe, hessian = work[3], np.empty((m, m))
    for k in range(m):
        cells[0, k], cells[0, m + k] = (lo[k] + hi[k]) / 2, (hi[k] - lo[k]) / 2
    open_cells = [(-np.inf, 0)]  # a heap of lower bounds and rows
    has_shrunk = np.empty(len(cells), np.bool_)  # since it was bounded, so that it is bounded again unsplit
    has_shrunk[0] = True
    rows, used, closed_bound = 1, 0, np.inf
    while open_cells:
        parent_bound, parent = heappop(open_cells)
        if parent_bound >= min(value - tolerance, cutoff) or used + 2 > len(cells):
            closed_bound = min(closed_bound, parent_bound)
            break
        axis = 0
        for k in range(m):
            if cells[parent, m + k] > cells[parent, m + axis]:
                axis = k
        is_split = not has_shrunk[parent] and cells[parent, m + axis] > 0
        if is_split:  # one half takes the parent's row
            cells[parent, m + axis] /= 2
            _copy(cells[parent], cells[rows])
            cells[parent, axis] -= cells[parent, m + axis]
            cells[rows, axis] += cells[parent, m + axis]
            rows += 1
        for side in range(1 + is_split):
            row = rows - 1 if side else parent
            axes = _wide_axes(cells[row, m:])
            bound, reached = bound_cell(g, sign, lo, hi, cells[row], probe, work[0], hessian)
            has_shrunk[row] = _wide_axes(cells[row, m:]) < axes
            used += 1
            # Above the plane the cells may run out early, so the first few all start a local search.
            if reached < value - tolerance / 100 or (wide > 2 and used < 8):
                for k in range(m):
                    probe[k] = min(max(probe[k], lo[k]), hi[k])
                reached = _descend(g, sign, lo, hi, probe, tolerance, work)
                if reached < value:
                    value = reached
                    _copy(probe, x)
            bound = max(bound, parent_bound)
            if bound < min(value - tolerance, cutoff):
                heappush(open_cells, (bound, row))
            else:
                closed_bound = min(closed_bound, bound)
    return value, min(value, closed_bound), scanned + (used + 8) * per_cell
