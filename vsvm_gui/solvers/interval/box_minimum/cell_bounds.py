"""A lower bound on a kernel expansion over one cell of a box."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import inner
from vsvm_gui.solvers.interval.box_minimum.terms import (
    Terms,
    fill_hessian,
    size_of_last_terms,
    termwise_bound,
    value_and_slope,
)
from vsvm_gui.solvers.kernel_rows import POLY, RBF

# The Hessian's cost grows as the square of the axes, and past so many its bound is no tighter.
_MOST_AXES = 128


@inner
def bound_cell(
    g: Terms, sign: float, lo: Floats, hi: Floats, cell: Floats, probe: Floats, slope: Floats, hessian: Floats
) -> tuple[float, float]:
    """A lower bound on sign · g over `cell`, and its value at a point of it, which is written to `probe`.

    A cell is its centre and then its half-widths. Along an axis on which g is monotone the minimum is on
    the box's edge: so the cell shrinks to that face, or is ruled out by an infinite bound.
    """
    m = len(probe)
    centre, half = cell[:m], cell[m:]
    radius = extent = axes = 0.0
    for k in range(m):
        axes += half[k] > 0
        radius += half[k] * half[k]
        extent += (abs(centre[k]) + half[k]) * (abs(centre[k]) + half[k])
    third, value = g.third, 0.0
    is_small = g.gamma * radius < 1 and axes <= _MOST_AXES
    is_smooth = g.kind == POLY or (g.kind == RBF and is_small and third < np.inf)
    if is_smooth:
        value = value_and_slope(g, sign, centre, slope)
        if g.kind == RBF:  # far from every point, the terms are too small to vary as the norm allows
            is_smooth = 50 * size_of_last_terms(g) > third * np.sqrt(radius) / g.gamma
        elif third > 0:
            third *= (g.gamma * extent + abs(g.coef0)) ** ((g.degree - 3) / 2)
    if not is_smooth:
        bound, curvature = termwise_bound(g, sign, centre, half, slope)
        for k in range(m):
            e = _least_step(slope[k], 2 * curvature, half[k])
            bound += e * (slope[k] + curvature * e)
            probe[k] = centre[k] + e
        return bound, value_and_slope(g, sign, probe, slope)

    # Taylor's theorem to the second order. Each cross term is shared between its two axes.
    at_centre = fill_hessian(g, sign, centre, value, slope, half, hessian)
    if g.kind == RBF and axes <= 2:
        # Where g is flat its third derivatives are far below what its norm allows, so take the centre's.
        # The norm then bounds only the fourth, at √(14γ) times as much.
        third = min(third, at_centre + third * np.sqrt(14 * g.gamma * radius) / 3)
    bound = value
    for k in range(m):
        across = 0.0
        for other in range(m):
            across += abs(hessian[k, other]) * half[other]
        probe[k] = across + third * radius / 2  # by how much the slope can change
        if half[k] > 0:
            curvature = hessian[k, k] + abs(hessian[k, k]) - across / half[k] - third * np.sqrt(radius) / 3
            e = _least_step(slope[k], curvature, half[k])
            bound += e * (slope[k] + curvature * e / 2)
    for k in range(m):
        is_monotone, probe[k] = half[k] > 0 and abs(slope[k]) > probe[k], centre[k]
        if is_monotone:
            edge = lo[k] if slope[k] > 0 else hi[k]
            if abs(centre[k] - edge) > 2 * half[k]:
                bound = np.inf
            centre[k], half[k] = edge, 0.0
    return bound, value


@inner
def _least_step(slope: float, curvature: float, half: float) -> float:
    """The e in [−half, half] with the least slope · e + curvature · e² / 2."""
    if abs(slope) < curvature * half:
        return -slope / curvature
    return -half if slope > 0 else half
