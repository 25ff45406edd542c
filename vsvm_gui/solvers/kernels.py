"""The five kernels, and the functions that they span."""

from dataclasses import dataclass
from math import comb
from typing import Literal

import numpy as np
from numpy.polynomial.polynomial import polyvander
from scipy.spatial.distance import cdist

from vsvm_gui.solvers.arrays import Floats

KernelName = Literal["linear", "poly", "rbf", "triangular", "epanechnikov"]

# Kernel values held at once while evaluating a function: 8 MB.
_BLOCK = 1 << 20


@dataclass(frozen=True)
class Kernel:
    name: KernelName = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    sigma2: float = 1.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K(aᵢ, bⱼ) of shape (len(A), len(B))."""
        match self.name:
            case "linear":
                return A @ B.T
            case "poly":
                return (self.gamma * (A @ B.T) + self.coef0) ** self.degree
            case "rbf":
                exponents = cdist(A, B, "sqeuclidean")
                exponents *= -self.gamma
                return np.exp(exponents, out=exponents)
            case "triangular":
                return np.maximum(0, 1 - cdist(A, B, "cityblock") / self.sigma2)
            case "epanechnikov":
                return np.maximum(0, 1 - cdist(A, B, "sqeuclidean") / self.sigma2)

    @property
    def is_compact(self) -> bool:
        """Zero beyond some distance. These two kernels are also the indefinite ones."""
        return self.name in ("triangular", "epanechnikov")


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """The grid's points row by row, of shape (len(ys) * len(xs), 2)."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σⱼ cⱼ K(x, pⱼ) + b, with `points` of shape (k, m) and `coefficients` of shape (k,)."""

    kernel: Kernel
    points: Floats
    coefficients: Floats
    bias: float

    def __call__(self, Q: Floats) -> Floats:
        values = np.full(len(Q), float(self.bias))
        rows = max(1, _BLOCK // max(1, len(self.points)))
        for start in range(0, len(Q), rows):
            block = slice(start, start + rows)
            values[block] += self.kernel(Q[block], self.points) @ self.coefficients
        return values

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """f on a grid over two features, of shape (len(ys), len(xs))."""
        if self.kernel.name == "linear":
            w = self.coefficients @ self.points
            return w[0] * xs + w[1] * ys[:, None] + self.bias
        if self.kernel.name == "rbf":
            # The kernel is a product over the axes, so a grid is one matrix product.
            across = self.kernel(xs[:, None], self.points[:, :1])
            down = self.kernel(ys[:, None], self.points[:, 1:])
            return (down * self.coefficients) @ across.T + self.bias
        if self.kernel.name == "poly":
            degree = self.kernel.degree
            return polyvander(ys, degree) @ self.multiplied_out().T @ polyvander(xs, degree).T
        return self(grid_points(xs, ys)).reshape(len(ys), len(xs))

    def multiplied_out(self) -> Floats:
        """For `poly` on two features, w with f = Σ w[a, b] x₁ᵃ x₂ᵇ: thousands of terms become a few dozen."""
        d, gamma, coef0 = self.kernel.degree, self.kernel.gamma, self.kernel.coef0
        first, second = (polyvander(gamma * self.points[:, axis], d) for axis in (0, 1))
        weights = (first.T * self.coefficients) @ second
        for a, b in np.ndindex(weights.shape):
            weights[a, b] *= comb(d, a) * comb(d - a, b) * coef0 ** (d - a - b) if a + b <= d else 0
        weights[0, 0] += self.bias
        return weights


def expansion(kernel: Kernel, X: Floats, beta: Floats, bias: float) -> Expansion:
    """The function with coefficients `beta` on X, over its support vectors."""
    support = beta != 0
    return Expansion(kernel, X[support], beta[support], float(bias))
