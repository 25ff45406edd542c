"""The margin set's linear system, kept as a Cholesky factor that is updated one sample at a time.

Because Σβ = 0, adding a constant ρ to the kernel changes no SVM, and it turns the bordered matrix of
Cauwenberghs and Poggio into a positive definite one: RᵀR = K + ρ over the margin set, with R upper
triangular. Their explicit inverse drifts when samples nearly coincide; a factor does not.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.engine.jit import index, inlined, inner

# The rows of `vectors`: R⁻ᵀ1, 1 / diag R, and two to compute in.
ONES, RECIPROCALS, COLUMN, DIRECTION = range(4)


@inlined
def forward(R: Floats, vectors: Floats, size: int, v: Floats) -> float:
    """Replace v by R⁻ᵀv, and return its product with R⁻ᵀ1."""
    product = 0.0
    for j in range(size):
        value = v[j] * vectors[RECIPROCALS, j]
        v[j] = value
        product += value * vectors[ONES, j]
        for k in range(index(j + 1), index(size)):
            v[k] -= value * R[j, k]
    return product


@inlined
def backward(R: Floats, vectors: Floats, size: int) -> None:
    """Replace v = vectors[DIRECTION] by R⁻¹v."""
    for j in range(size - 1, -1, -1):
        value = vectors[DIRECTION, index(j)]
        for k in range(index(j + 1), index(size)):
            value -= R[index(j), k] * vectors[DIRECTION, k]
        vectors[DIRECTION, index(j)] = value * vectors[RECIPROCALS, index(j)]


@inlined
def squared_length(v: Floats, size: int) -> float:
    total = 0.0
    for k in range(size):
        total += v[k] * v[k]
    return total


@inlined
def append(R: Floats, vectors: Floats, size: int, pivot: float) -> None:
    """Add a last sample, given vectors[COLUMN] = R⁻ᵀ(its column) and its squared distance from the span."""
    rest = 1.0
    for k in range(size):
        R[k, size] = vectors[COLUMN, k]
        rest -= vectors[COLUMN, k] * vectors[ONES, k]
    R[size, size] = np.sqrt(pivot)
    vectors[RECIPROCALS, size] = 1 / R[size, size]
    vectors[ONES, size] = rest / R[size, size]


@inner
def delete(R: Floats, vectors: Floats, size: int, place: int) -> None:
    """Take out one sample's column, and make R triangular again by Givens rotations."""
    last = index(size - 1)
    for j in range(place + 1):
        for k in range(index(place), last):
            R[j, k] = R[j, k + index(1)]
    for j in range(index(place), last):
        below = j + index(1)
        length = np.sqrt(R[j, j] * R[j, j] + R[below, below] * R[below, below])
        vectors[RECIPROCALS, j] = 1 / length
        cos, sin = R[j, j] * vectors[RECIPROCALS, j], R[below, below] * vectors[RECIPROCALS, j]
        R[j, j] = length
        for k in range(below, last):
            upper, lower = R[j, k], R[below, k + index(1)]
            R[j, k], R[below, k] = cos * upper + sin * lower, cos * lower - sin * upper
        upper, lower = vectors[ONES, j], vectors[ONES, below]
        vectors[ONES, j], vectors[ONES, below] = cos * upper + sin * lower, cos * lower - sin * upper
