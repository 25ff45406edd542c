"""The five kernels, and the functions that they span."""

from dataclasses import dataclass, replace
from math import comb
from typing import ClassVar, assert_never

import numpy as np
from numpy.polynomial.polynomial import polyvander
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernel_traits import KERNEL_TRAITS, KernelName, KernelTraits
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Kernel values held at once while evaluating a function: 1 MB, which stays in the processor's cache.
_BLOCK = 1 << 17
# An SVM's coefficients sum to 0. A sum below this share of their sizes is rounding.
_BALANCED = 1e-9


@dataclass(frozen=True)
class Kernel:
    name: KernelName = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    sigma2: float = 1.0
    is_between_boxes: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if self.name not in KERNEL_TRAITS:
            raise InputError(f"The kernel must be one of {', '.join(KERNEL_TRAITS)}, not {self.name!r}.")

    @property
    def traits(self) -> KernelTraits:
        return KERNEL_TRAITS[self.name]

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
        assert_never(self.name)

    @property
    def is_compact(self) -> bool:
        """Zero beyond some distance."""
        return self.traits.is_compact

    @property
    def is_semidefinite(self) -> bool:
        is_shifted_down = "coef0" in self.traits.parameters and self.coef0 < 0
        return self.traits.is_semidefinite and not (is_shifted_down or self.is_between_boxes)


def grid_points(xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats:
    """The grid's points row by row, each followed by `rest`; of shape (len(ys) * len(xs), 2 + len(rest))."""
    plane = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return np.hstack([plane, np.tile(rest, (len(plane), 1))])


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σⱼ cⱼ K(x, pⱼ) + b, with `points` of shape (k, m) and `coefficients` of shape (k,)."""

    kernel: Kernel
    points: Floats
    coefficients: Floats
    bias: float

    @property
    def w(self) -> Floats:
        """Σⱼ cⱼpⱼ, with which a `linear` f is w·x + b. It stays accurate far from the origin."""
        c, origin = self.coefficients, self.points[:1].sum(axis=0)
        w = c @ (self.points - origin)
        return w if abs(c.sum()) <= _BALANCED * np.abs(c).sum() else w + c.sum() * origin

    def __call__(self, Q: Floats, *, monitor: Monitor = unmonitored) -> Floats:
        if self.kernel.name == "linear":
            return Q @ self.w + self.bias
        values = np.full(len(Q), float(self.bias))
        rows = max(1, _BLOCK // max(1, len(self.points)))
        for start in range(0, len(Q), rows):
            monitor(Progress())
            block = slice(start, start + rows)
            values[block] += self.kernel(Q[block], self.points) @ self.coefficients
        return values

    def norm_squared(self, monitor: Monitor = unmonitored) -> float:
        """‖f‖² = cᵀKc, which an indefinite kernel can make negative."""
        if self.kernel.name == "linear":
            return float(self.w @ self.w)
        return float(self.coefficients @ replace(self, bias=0.0)(self.points, monitor=monitor))

    def grid(self, xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats:
        """f on a grid over the first two features, with the others at `rest`; of shape (len(ys), len(xs))."""
        fixed = np.asarray(rest, dtype=np.float64)
        if self.kernel.name == "linear":
            w = self.w
            return w[0] * xs + w[1] * ys[:, None] + (w[2:] @ fixed + self.bias)
        if self.kernel.name == "rbf":
            # The kernel is a product over the axes, so a grid is one matrix product.
            across = self.kernel(xs[:, None], self.points[:, :1])
            down = self.kernel(ys[:, None], self.points[:, 1:2])
            depth = self.kernel(fixed[None], self.points[:, 2:])[0]
            return (down * (depth * self.coefficients)) @ across.T + self.bias
        if self.kernel.name == "poly":
            degree = self.kernel.degree
            return polyvander(ys, degree) @ self.multiplied_out(fixed).T @ polyvander(xs, degree).T
        return self(grid_points(xs, ys, fixed)).reshape(len(ys), len(xs))

    def multiplied_out(self, rest: ArrayLike = ()) -> Floats:
        """For `poly`, w with f = Σ w[a, b] x₁ᵃ x₂ᵇ in the slice: thousands of terms become a few dozen."""
        d, gamma = self.kernel.degree, self.kernel.gamma
        first, second = (polyvander(gamma * self.points[:, axis], d) for axis in (0, 1))
        constant = polyvander(self.kernel.coef0 + gamma * (self.points[:, 2:] @ np.asarray(rest)), d)
        weights = np.zeros((d + 1, d + 1))
        for a in range(d + 1):
            for b in range(d + 1 - a):
                products = first[:, a] * second[:, b] * constant[:, d - a - b]
                weights[a, b] = comb(d, a) * comb(d - a, b) * (self.coefficients @ products)
        weights[0, 0] += self.bias
        return weights


def expansion(kernel: Kernel, X: Floats, beta: Floats, bias: float) -> Expansion:
    """The function with coefficients `beta` on X, over its support vectors."""
    support = beta != 0
    return Expansion(kernel, X[support], beta[support], float(bias))
