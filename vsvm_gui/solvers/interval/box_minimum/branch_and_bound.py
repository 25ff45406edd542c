"""The minimum of a kernel expansion over one box, in any dimension, with a proved lower bound."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled, compiled_in_place
from vsvm_gui.solvers.interval.box_minimum.crossings import least_crossing
from vsvm_gui.solvers.interval.box_minimum.terms import (
    GAUSSIAN,
    POLYNOMIAL,
    TRIANGULAR,
    Terms,
    size_of_last_terms,
    terms_near,
    termwise_bound,
    value_and_slope,
)

MAX_DESCENT_STEPS = 30


@compiled_in_place()
def _copy(source: Floats, target: Floats) -> None:
    """target[:] = source, which takes numba seconds longer to compile."""
    for k in range(len(source)):
        target[k] = source[k]


@compiled_in_place()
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


@compiled_in_place()
def _bound_cell(
    g: Terms, sign: float, lo: Floats, hi: Floats, centre: Floats, half: Floats, probe: Floats, slope: Floats
) -> tuple[float, float]:
    """A lower bound on the cell centre ± half, and the value at a point of it, which is written to `probe`.

    Where g is monotone along an axis the cell shrinks to a face, or is ruled out by an infinite bound.
    """
    radius = extent = 0.0
    for k in range(len(centre)):
        radius += half[k] ** 2
        extent += (abs(centre[k]) + half[k]) ** 2
    bend, value = g.bend, 0.0
    is_smooth = g.kind == POLYNOMIAL or (g.kind == GAUSSIAN and g.square * radius < 1 and bend < np.inf)
    if is_smooth:
        value = value_and_slope(g, sign, centre, slope)
        if g.kind == GAUSSIAN:  # far from every point, the terms are too small to bend as the norm allows
            is_smooth = 16 * g.square * size_of_last_terms(g) > bend
        elif bend > 0:
            bend *= (g.square * extent + abs(g.offset[0])) ** (g.degree / 2 - 1)
    if is_smooth:
        floor = value - bend * radius / 2  # Taylor's theorem
        for k in range(len(centre)):
            floor -= abs(slope[k]) * half[k]
            probe[k] = centre[k]
            if half[k] > 0 and slope[k] ** 2 > bend**2 * radius:
                edge = lo[k] if slope[k] > 0 else hi[k]
                if abs(centre[k] - edge) > 2 * half[k]:
                    floor = np.inf
                centre[k], half[k] = edge, 0.0
        return floor, value

    floor, curvature = termwise_bound(g, sign, centre, half, slope)
    for k in range(len(centre)):
        e = -half[k] if slope[k] > 0 else half[k]
        if abs(slope[k]) < 2 * curvature * half[k]:
            e = -slope[k] / (2 * curvature)
        floor += e * (slope[k] + curvature * e)
        probe[k] = centre[k] + e
    return floor, value_and_slope(g, sign, probe, slope)


@compiled()
def box_minimum(
    g: Terms, sign: float, lo: Floats, hi: Floats, x: Floats, cutoff: float, tolerance: float, cells: Floats
) -> tuple[float, float, int]:
    """Move x to the minimum of sign · g over the box. Returns that value, a lower bound, and the work done.

    It stops once the bound is within `tolerance` of the value or above `cutoff`, or when it has bounded as
    many cells as the scratch array `cells`, (budget, 2m + 1), has rows. A row is centre, half-widths, bound.
    """
    m = len(x)
    work = np.empty((6, m))
    scanned, g = g.points.size, terms_near(g, lo, hi)
    per_cell = g.points.size + 60
    if g.kind == TRIANGULAR and m == 2:
        value = least_crossing(g, sign, lo, hi, x, value_and_slope(g, sign, x, work[0]))
        if not np.isnan(value):
            return value, value, scanned + 20 * per_cell
    value = _descend(g, sign, lo, hi, x, tolerance, work)
    if len(cells) < 2:
        return value, -np.inf, scanned + 8 * per_cell

    probe, centre, half = work[3], work[4], work[5]
    for k in range(m):
        cells[0, k], cells[0, m + k] = (lo[k] + hi[k]) / 2, (hi[k] - lo[k]) / 2
    cells[0, -1] = -np.inf
    open_cells, used, closed_floor = 1, 0, np.inf
    while open_cells:
        lowest = 0
        for cell in range(open_cells):
            if cells[cell, -1] < cells[lowest, -1]:
                lowest = cell
        parent_floor = cells[lowest, -1]
        if parent_floor >= min(value - tolerance, cutoff) or used + 2 > len(cells):
            closed_floor = min(closed_floor, parent_floor)
            break
        axis = 0
        for k in range(m):
            centre[k], half[k] = cells[lowest, k], cells[lowest, m + k]
            if half[k] > half[axis]:
                axis = k
        open_cells -= 1
        _copy(cells[open_cells], cells[lowest])
        for side in range(2 if used and half[axis] > 0 else 1):
            child = cells[open_cells]
            _copy(centre, child)
            _copy(half, child[m:])
            if used:
                child[m + axis] /= 2
                child[axis] += (2 * side - 1) * child[m + axis]
            floor, reached = _bound_cell(g, sign, lo, hi, child[:m], child[m:-1], probe, work[0])
            used += 1
            # Above the plane the cells may run out early, so the first few all start a local search.
            if reached < value - tolerance / 100 or (m > 2 and used < 8):
                for k in range(m):
                    probe[k] = min(max(probe[k], lo[k]), hi[k])
                reached = _descend(g, sign, lo, hi, probe, tolerance, work)
                if reached < value:
                    value = reached
                    _copy(probe, x)
            child[-1] = max(floor, parent_floor)
            if child[-1] < min(value - tolerance, cutoff):
                open_cells += 1
            else:
                closed_floor = min(closed_floor, child[-1])
    return value, min(value, closed_floor), scanned + (used + 8) * (per_cell + open_cells // 4)
