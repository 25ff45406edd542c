"""g = Σⱼ cⱼ K(·, pⱼ) laid out for compiled code: its value and derivatives, and a bound over a cell.

Apart from the linear and the polynomial one, each kernel is φ(D) for a convex, falling φ, which is exp(−D) or
max(0, 1 − D), and a distance Dⱼ(x) = Σₖ (square · Δₖ² + cornerₖⱼ · |Δₖ|), where Δ = x − pⱼ.
"""

from math import perm
from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled, compiled_in_place
from vsvm_gui.solvers.interval.box_function import BoxFunction, Function
from vsvm_gui.solvers.kernel_rows import HAUSDORFF, POLY, RBF, TRIANGULAR, decay, kernel_row, row_parameters

# Sums may be reordered, so that the loops over j use vector instructions.
_vectorised = compiled_in_place(
    fastmath={"reassoc", "contract", "nsz", "nnan", "arcp"}, no_cpython_wrapper=True
)


class Terms(NamedTuple):
    kind: int
    gamma: float
    degree: int
    points: Floats  # (m, k)
    c: Floats  # (k,)
    square: float  # γ for the polynomial
    corner: Floats  # (m, k)
    coef0: float  # 0 but for the polynomial
    # A bound on g's third derivatives; for the polynomial, over (γ‖x‖² + |coef0|)^((degree − 3)/2).
    third: float
    scratch: Floats  # (3, k)


def terms_of(function: Function, norm: float) -> Terms:
    """`norm` bounds ‖g‖. By Cauchy–Schwarz, a derivative of g is at most ‖g‖ times the feature map's."""
    c, points = function.coefficients, function.points
    kind, gamma, coef0, d = row_parameters(function.kernel)
    square, corner, offset, third = gamma, np.zeros(points.shape[::-1]), 0.0, 0.0
    if isinstance(function, BoxFunction):
        # A point's squared distance from a box has the box's squared radii as a constant part.
        c = c * np.exp(-gamma * (function.radii**2).sum(axis=1))
        if kind == HAUSDORFF:
            corner += 2 * gamma * function.radii.T
    if kind == TRIANGULAR:
        square = 0.0
        corner += gamma
    elif kind == POLY:
        offset = coef0
        if coef0 < 0:  # g has no norm, but its features are those of |coef0| up to sign
            norm = np.abs(c) @ (gamma * (points**2).sum(axis=1) - coef0) ** (d / 2)
        third = norm * (gamma**3 * (perm(d, 6) + 9 * perm(d, 5) + 18 * perm(d, 4) + 6 * perm(d, 3))) ** 0.5
    elif kind == RBF:
        third = norm * (120 * gamma**3) ** 0.5
    scratch = np.empty((3, len(c)))
    return Terms(kind, gamma, d, points.T.copy(), c.copy(), square, corner, offset, float(third), scratch)


@_vectorised
def value_and_slope(g: Terms, sign: float, x: Floats, slope: Floats) -> float:
    """sign · g(x); its gradient is written to `slope`."""
    P, c, corner, square, work = g.points, g.c, g.corner, g.square, g.scratch
    m, count = P.shape
    value, is_smooth = 0.0, g.kind == RBF
    for j in range(count):
        work[0, j] = g.coef0
    if g.kind == POLY:
        for k in range(m):
            for j in range(count):
                work[0, j] += square * x[k] * P[k, j]
        for j in range(count):
            work[1, j], work[2, j] = c[j], 0.0
        for _ in range(g.degree - 1):
            for j in range(count):
                work[2, j] = work[1, j]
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
        if is_smooth:
            for j in range(count):
                work[0, j] += square * (at - P[k, j]) * (at - P[k, j])
        else:
            for j in range(count):
                d = abs(at - P[k, j])
                work[0, j] += d * (square * d + corner[k, j])
    if g.kind <= HAUSDORFF:
        for j in range(count):
            work[0, j] = c[j] * decay(work[0, j])
            value += work[0, j]
    else:
        for j in range(count):
            value += c[j] * max(0.0, 1 - work[0, j])
            work[0, j] = c[j] * (work[0, j] < 1)
    for k in range(m):
        at, total = x[k], 0.0
        for j in range(count):
            total -= 2 * square * work[0, j] * (at - P[k, j])
        for j in range(0 if is_smooth else count):
            d, kink = at - P[k, j], corner[k, j]
            total -= work[0, j] * ((kink if d > 0 else 0.0) - (kink if d < 0 else 0.0))
        slope[k] = sign * total
    return sign * value


@_vectorised
def fill_hessian(
    g: Terms, sign: float, x: Floats, value: float, slope: Floats, half: Floats, hessian: Floats
) -> float:
    """Of sign · g along the axes with half > 0, from the last call of `value_and_slope`; `rbf` or `poly`.

    For `rbf` and up to two such axes, it returns the Frobenius norm of the third derivatives.
    """
    P, is_poly, gamma = g.points, g.kind == POLY, g.gamma
    terms, row = g.scratch, 2 if is_poly else 0  # cⱼ K(x, pⱼ); for the polynomial, of two degrees less
    factor = sign * gamma * gamma * (g.degree * (g.degree - 1) if is_poly else 4)
    squares = 0.0
    for a in range(len(x)):
        for b in range(a + 1):
            hessian[a, b] = hessian[b, a] = 0.0
            if half[a] > 0 and half[b] > 0:
                u, v = (0.0, 0.0) if is_poly else (x[a], x[b])
                ab = aab = abb = 0.0
                for j in range(len(g.c)):
                    moment = terms[row, j] * (P[a, j] - u) * (P[b, j] - v)
                    ab += moment
                    aab += moment * (P[a, j] - u)
                    abb += moment * (P[b, j] - v)
                hessian[a, b] = hessian[b, a] = factor * ab
                if a == b:
                    squares += (factor * aab - 3 * slope[a]) ** 2
                else:
                    squares += 3 * ((factor * aab - slope[b]) ** 2 + (factor * abb - slope[a]) ** 2)
        hessian[a, a] -= 0.0 if is_poly else 2 * gamma * value
    return 2 * gamma * np.sqrt(squares)


@_vectorised
def size_of_last_terms(g: Terms) -> float:
    """Σ|cⱼ K(x, pⱼ)| at the x last given to `value_and_slope`, for the Gaussian kernel."""
    total, terms = 0.0, g.scratch
    for j in range(len(g.c)):
        total += abs(terms[0, j])
    return total


@_vectorised
def termwise_bound(g: Terms, sign: float, x: Floats, half: Floats, slope: Floats) -> tuple[float, float]:
    """(constant, curvature) with sign · g(x + e) ≥ constant + slope·e + curvature‖e‖² for all |e| ≤ half.

    A convex function lies above its tangents and below its chords. That gives each term a line in D, and
    then each |Δₖ| a line in e; the chord of |Δₖ| is Beaumont's bound.
    """
    P, c, corner, square, work = g.points, g.c, g.corner, g.square, g.scratch
    m, count = P.shape
    for j in range(count):
        work[0, j] = work[1, j] = work[2, j] = 0.0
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
            height, at_far = decay(anchor), decay(far)
            tangent = height
        else:
            height, at_far = max(0.0, 1 - anchor), max(0.0, 1 - far)
            tangent = 1.0 if anchor < 1 else 0.0
        fall = tangent if weight > 0 or far - near < 1e-7 else (height - at_far) / (far - near)
        constant += weight * (height + fall * anchor)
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


@_vectorised
def fill_row(g: Terms, x: Floats, row: Floats) -> None:
    """K(x, pⱼ) for the kernels of l2 and linf."""
    kernel_row(g.kind, g.gamma, 0.0, g.degree, g.points, x, row)


@compiled(no_cpython_wrapper=True)
def terms_near(g: Terms, lo: Floats, hi: Floats) -> Terms:
    """Without the terms that are 0 throughout the box, or within rounding of it."""
    if g.kind == POLY:
        return g
    (m, count), reach = g.points.shape, 40.0 if g.kind <= HAUSDORFF else 1.0
    kept, size = np.empty(count, np.int64), 0
    for j in range(count):
        D = 0.0
        for k in range(m):
            d = max(0.0, lo[k] - g.points[k, j], g.points[k, j] - hi[k])
            D += d * (g.square * d + g.corner[k, j])
        kept[size] = j
        size += (reach > D) & (g.c[j] != 0)
    if size == count:
        return g
    points, corner, c = np.empty((m, size)), np.empty((m, size)), np.empty(size)
    total = 0.0
    for index in range(size):
        j = kept[index]
        c[index] = g.c[j]
        total += abs(g.c[j])
        for k in range(m):
            points[k, index], corner[k, index] = g.points[k, j], g.corner[k, j]
    # Σ|c| bounds the norm of the near terms too, and with few of them it is the less.
    third = min(g.third, total * np.sqrt(120 * g.gamma * g.gamma * g.gamma)) if g.third < np.inf else np.inf
    return Terms(g.kind, g.gamma, g.degree, points, c, g.square, corner, g.coef0, third, g.scratch)
