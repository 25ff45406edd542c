"""g = Σⱼ cⱼ K(·, pⱼ) laid out for compiled code: its value, its slope, and lower bounds on it over a cell.

Apart from the linear and the polynomial one, each kernel is φ(D) for a convex, falling φ, which is exp(−D) or
max(0, 1 − D), and a distance Dⱼ(x) = offsetⱼ + Σₖ (square · Δₖ² + cornerₖⱼ · |Δₖ|), where Δ = x − pⱼ.
"""

from math import perm
from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled, compiled_in_place
from vsvm_gui.solvers.interval.hausdorff import Function, HausdorffFunction

GAUSSIAN, HAUSDORFF, TRIANGULAR, EPANECHNIKOV, POLYNOMIAL, LINEAR = range(6)

# Sums may be reordered, so that the loops over j use vector instructions.
_VECTORISED = {"reassoc", "contract", "nsz", "nnan", "arcp"}


class Terms(NamedTuple):
    kind: int
    points: Floats  # (m, k)
    c: Floats  # (k,)
    square: float  # γ for the polynomial
    corner: Floats  # (m, k)
    offset: Floats  # (k,); coef0 for the polynomial
    degree: int
    bend: (
        float  # a bound on g's second derivatives; for the polynomial, over (γ‖x‖² + |coef0|)^(degree/2 − 1)
    )
    scratch: Floats  # (3, k)


def terms_of(function: Function, norm: float) -> Terms:
    """`norm` bounds ‖g‖. By Cauchy–Schwarz, a derivative of g is at most ‖g‖ times the feature map's."""
    kernel, c, points = function.kernel, function.coefficients, function.points
    corner, offset, bend = np.zeros(points.shape[::-1]), np.zeros(len(c)), 0.0
    kind, square = GAUSSIAN, kernel.gamma
    if isinstance(function, HausdorffFunction):
        kind, offset = HAUSDORFF, square * (function.radii**2).sum(axis=1)
        corner += 2 * square * function.radii.T
    elif kernel.name == "triangular":
        kind, square = TRIANGULAR, 0.0
        corner += 1 / kernel.sigma2
    elif kernel.name == "epanechnikov":
        kind, square = EPANECHNIKOV, 1 / kernel.sigma2
    elif kernel.name == "linear":
        kind = LINEAR
    elif kernel.name == "poly":
        kind, d = POLYNOMIAL, kernel.degree
        offset += kernel.coef0
        if kernel.coef0 < 0:  # g has no norm, but its features are those of |coef0| up to sign
            norm = np.abs(c) @ (square * (points**2).sum(axis=1) - kernel.coef0) ** (d / 2)
        bend = norm * square * (perm(d, 4) + 4 * perm(d, 3) + 2 * perm(d, 2)) ** 0.5
    else:
        bend = norm * square * 12**0.5
    scratch = np.empty((3, len(c)))
    return Terms(
        kind, points.T.copy(), c.copy(), float(square), corner, offset, kernel.degree, float(bend), scratch
    )


@compiled(fastmath=_VECTORISED)
def _decay(D: float) -> float:
    """exp(−D) to 13 digits, as a Taylor series to the power 256: unlike `exp`, it vectorises."""
    x = -min(D, 64.0) / 256
    e = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x * (1 / 362880 + x * (1 / 3628800 + x / 39916800))))
    e = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * e)))))
    for _ in range(8):
        e *= e
    return e


@compiled_in_place(fastmath=_VECTORISED)
def value_and_slope(g: Terms, sign: float, x: Floats, slope: Floats) -> float:
    """sign · g(x); its gradient is written to `slope`."""
    P, c, corner, square, work = g.points, g.c, g.corner, g.square, g.scratch
    m, count = P.shape
    value = 0.0
    for j in range(count):
        work[0, j] = g.offset[j]
    if g.kind == POLYNOMIAL:
        for k in range(m):
            for j in range(count):
                work[0, j] += square * x[k] * P[k, j]
        for j in range(count):
            work[1, j] = c[j]
        for _ in range(g.degree - 1):
            for j in range(count):
                work[1, j] *= work[0, j]
        for j in range(count):
            value += work[1, j] * (work[0, j] if g.degree else 1.0)
        for k in range(m):
            total = 0.0
            for j in range(count):
                total += work[1, j] * P[k, j]
            slope[k] = sign * g.degree * square * total
        return sign * value

    for k in range(m):
        at = x[k]
        for j in range(count):
            d = abs(at - P[k, j])
            work[0, j] += d * (square * d + corner[k, j])
    if g.kind <= HAUSDORFF:
        for j in range(count):
            work[0, j] = c[j] * _decay(work[0, j])
            value += work[0, j]
    else:
        for j in range(count):
            value += c[j] * max(0.0, 1 - work[0, j])
            work[0, j] = c[j] * (work[0, j] < 1)
    for k in range(m):
        at, total = x[k], 0.0
        for j in range(count):
            d, kink = at - P[k, j], corner[k, j]
            total -= work[0, j] * (2 * square * d + (kink if d > 0 else 0.0) - (kink if d < 0 else 0.0))
        slope[k] = sign * total
    return sign * value


@compiled_in_place(fastmath=_VECTORISED)
def size_of_last_terms(g: Terms) -> float:
    """Σ|cⱼ K(x, pⱼ)| at the x last given to `value_and_slope`, for the Gaussian kernel."""
    total, terms = 0.0, g.scratch
    for j in range(len(g.c)):
        total += abs(terms[0, j])
    return total


@compiled_in_place(fastmath=_VECTORISED)
def termwise_bound(g: Terms, sign: float, x: Floats, half: Floats, slope: Floats) -> tuple[float, float]:
    """(constant, curvature) with sign · g(x + e) ≥ constant + slope·e + curvature‖e‖² for all |e| ≤ half.

    A convex function lies above its tangents and below its chords. That gives each term a line in D, and
    then each |Δₖ| a line in e; the chord of |Δₖ| is Beaumont's bound.
    """
    P, c, corner, square, work = g.points, g.c, g.corner, g.square, g.scratch
    m, count = P.shape
    for j in range(count):
        work[0, j] = work[1, j] = work[2, j] = g.offset[j]
    for k in range(m):
        at, h = x[k], half[k]
        for j in range(count):
            d = abs(at - P[k, j])
            near, far = max(d - h, 0.0), d + h
            work[0, j] += d * (square * d + corner[k, j])
            work[1, j] += near * (square * near + corner[k, j])
            work[2, j] += far * (square * far + corner[k, j])
    constant = curvature = 0.0
    is_exponential = g.kind <= HAUSDORFF
    for j in range(count):
        weight, middle, near, far = sign * c[j], work[0, j], work[1, j], work[2, j]
        anchor = middle if weight > 0 else near
        if is_exponential:
            height, at_far = _decay(anchor), _decay(far)
            tangent = height
        else:
            height, at_far = max(0.0, 1 - anchor), max(0.0, 1 - far)
            tangent = 1.0 if anchor < 1 else 0.0
        fall = tangent if weight > 0 or far - near < 1e-7 else (height - at_far) / (far - near)
        constant += weight * (height + fall * (anchor - g.offset[j]))
        work[0, j] = -weight * fall
        curvature += work[0, j] * square
    for k in range(m):
        at, h, total = x[k], half[k] + 1e-300, 0.0
        for j in range(count):
            d = at - P[k, j]
            chord = max(abs(d), h)
            tilt = d / chord
            constant += work[0, j] * (square * d * d + corner[k, j] * (chord if work[0, j] < 0 else tilt * d))
            total += work[0, j] * (2 * square * d + corner[k, j] * tilt)
        slope[k] = total
    return constant, curvature


@compiled_in_place(fastmath=_VECTORISED)
def fill_row(g: Terms, x: Floats, row: Floats) -> None:
    """K(x, pⱼ) for the kernels of l2 and linf."""
    P, corner, square, is_linear = g.points, g.corner, g.square, g.kind == LINEAR
    for j in range(len(row)):
        row[j] = 0.0
    for k in range(len(x)):
        at = x[k]
        for j in range(len(row)):
            d = abs(at - P[k, j])
            row[j] += at * P[k, j] if is_linear else d * (square * d + corner[k, j])
    if g.kind == GAUSSIAN:
        for j in range(len(row)):
            row[j] = _decay(row[j])
    elif not is_linear:
        for j in range(len(row)):
            row[j] = max(0.0, 1 - row[j])


@compiled()
def terms_near(g: Terms, lo: Floats, hi: Floats) -> Terms:
    """Without the terms that are 0 throughout the box, or within rounding of it."""
    if g.kind == POLYNOMIAL:
        return g
    (m, count), reach = g.points.shape, 40.0 if g.kind <= HAUSDORFF else 1.0
    kept, size = np.empty(count, np.int64), 0
    for j in range(count):
        D = g.offset[j]
        for k in range(m):
            d = max(0.0, lo[k] - g.points[k, j], g.points[k, j] - hi[k])
            D += d * (g.square * d + g.corner[k, j])
        kept[size] = j
        size += (reach > D) & (g.c[j] != 0)
    points, corner, c, offset = np.empty((m, size)), np.empty((m, size)), np.empty(size), np.empty(size)
    total = 0.0
    for index in range(size):
        j = kept[index]
        c[index], offset[index] = g.c[j], g.offset[j]
        total += abs(g.c[j])
        for k in range(m):
            points[k, index], corner[k, index] = g.points[k, j], g.corner[k, j]
    # One Gaussian bends by at most 2γ. If together they stay below the norm's bound, bound them one by one.
    bend = g.bend if g.bend < 2 * g.square * total else np.inf
    return Terms(g.kind, points, c, g.square, corner, offset, g.degree, bend, g.scratch)
