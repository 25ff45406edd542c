"""The kernels of kernels.py for compiled code, a row of the matrix at a time."""

import math

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled_in_place, in_order
from vsvm_gui.solvers.kernels import Kernel

# A kernel's `kind` in compiled code.
RBF, HAUSDORFF, TRIANGULAR, EPANECHNIKOV, POLY, LINEAR = range(6)
KINDS = {"rbf": RBF, "triangular": TRIANGULAR, "epanechnikov": EPANECHNIKOV, "poly": POLY, "linear": LINEAR}

# Of (eʳ − 1 − r) / r², from the highest power down, as (even, odd) pairs.
_TAYLOR = tuple((1 / math.factorial(k), 1 / math.factorial(k + 1)) for k in range(10, 0, -2))
_LAST_TERM = 1 / math.factorial(12)
# Adding this rounds to a whole number k, and leaves the exponent of 2ᵏ in the last bits.
_ROUNDER = 1.5 * 2**52 + 1023
_LOG2_E = 1 / math.log(2)
# ln 2 in two parts, the first so short that its multiples are exact.
_LN2_HIGH, _LN2_LOW = 0.693145751953125, 1.4286068203094173e-06


def row_parameters(kernel: Kernel) -> tuple[int, float, float, int]:
    """The first four arguments of `kernel_row`."""
    kind = HAUSDORFF if kernel.is_between_boxes else KINDS[kernel.name]
    gamma = 1 / kernel.sigma2 if kernel.is_compact else kernel.gamma
    return kind, float(gamma), float(kernel.coef0), int(kernel.degree)


@compiled_in_place(fastmath={"contract"}, no_cpython_wrapper=True, forceinline=True)
def decay(distance: float) -> float:
    """exp(−distance) as 2ᵏ exp(−distance − k ln 2): unlike a call to the C library, it is vectorised."""
    x = -distance if distance < 300 else -300.0
    rounded = x * _LOG2_E + _ROUNDER
    k = rounded - _ROUNDER
    rest = x - k * _LN2_HIGH - k * _LN2_LOW
    # Two chains, which the processor works on side by side.
    square, even, odd = rest * rest, _LAST_TERM, 0.0
    for of_even, of_odd in _TAYLOR:
        even, odd = even * square + of_even, odd * square + of_odd
    power_of_two = np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)
    return (1 + (rest + square * (even + rest * odd))) * power_of_two


@in_order
def kernel_row(
    kind: int, gamma: float, coef0: float, degree: int, points: Floats, x: Floats, row: Floats
) -> None:
    """row[j] = K(x, pⱼ), for `points` of shape (m, n)."""
    features, n = points.shape
    for j in range(n):
        row[j] = 0.0
    # Four features in a sweep save most of the loads and stores of the row.
    done = features - features % 4 if kind == RBF else 0
    for k in range(0, done, 4):
        x0, x1, x2, x3 = x[k], x[k + 1], x[k + 2], x[k + 3]
        for j in range(n):
            a, b, c, d = (
                points[k, j] - x0,
                points[k + 1, j] - x1,
                points[k + 2, j] - x2,
                points[k + 3, j] - x3,
            )
            row[j] += (a * a + b * b) + (c * c + d * d)
    for k in range(done, features // 2 if kind == HAUSDORFF else features):
        own = x[k]
        if kind >= POLY:
            for j in range(n):
                row[j] += points[k, j] * own
        elif kind == HAUSDORFF:
            radius = k + features // 2
            own_radius = x[radius]
            for j in range(n):
                distance = abs(points[k, j] - own) + abs(points[radius, j] - own_radius)
                row[j] += distance * distance
        elif kind == TRIANGULAR:
            for j in range(n):
                row[j] += abs(points[k, j] - own)
        else:
            for j in range(n):
                row[j] += (points[k, j] - own) * (points[k, j] - own)
    if kind <= HAUSDORFF:
        for j in range(n):
            row[j] = decay(gamma * row[j])
    elif kind == POLY:
        for j in range(n):
            base, power, exponent = gamma * row[j] + coef0, 1.0, degree
            while exponent:
                power = power * base if exponent & 1 else power
                base, exponent = base * base, exponent >> 1
            row[j] = power
    elif kind != LINEAR:
        for j in range(n):
            row[j] = max(0.0, 1 - gamma * row[j])
