"""The Gaussian kernel on the Hausdorff distance between boxes (Do and Poulet, 2005).

A box is one row [centre, radius] of length 2m, because max(|lo − lo′|, |hi − hi′|) = |Δcentre| + |Δradius|.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored


@dataclass(frozen=True)
class HausdorffKernel(Kernel):
    """exp(−γ Σₖ (|Δcentreₖ| + |Δradiusₖ|)²)."""

    is_between_boxes: ClassVar[bool] = True

    def __call__(self, A: Floats, B: Floats) -> Floats:
        m = A.shape[1] // 2
        squares = np.zeros((len(A), len(B)))
        for k in range(m):
            squares += (np.abs(A[:, k, None] - B[:, k]) + np.abs(A[:, m + k, None] - B[:, m + k])) ** 2
        return np.exp(-self.gamma * squares)


@dataclass(frozen=True, eq=False)
class HausdorffFunction:
    """f(A) = Σⱼ cⱼ K(A, Aⱼ) + b over support boxes with centres `points` and half-widths `radii`, (k, m)."""

    kernel: HausdorffKernel
    points: Floats
    radii: Floats
    coefficients: Floats
    bias: float

    def __call__(self, Q: Floats, radii: Floats | None = None) -> Floats:
        """f at the boxes Q ± radii. A point is a box of zero width."""
        return self._over_rows()(np.hstack([Q, np.zeros_like(Q) if radii is None else radii]))

    def norm_squared(self, monitor: Monitor = unmonitored) -> float:
        return self._over_rows().norm_squared(monitor)

    def _over_rows(self) -> Expansion:
        return Expansion(self.kernel, np.hstack([self.points, self.radii]), self.coefficients, self.bias)

    def grid(self, xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats:
        """f on a grid of points, as in `Expansion.grid`."""
        across, down = (
            np.exp(-self.kernel.gamma * (np.abs(ticks[:, None] - self.points[:, k]) + self.radii[:, k]) ** 2)
            for k, ticks in enumerate((xs, ys))
        )
        depths = ((np.abs(np.asarray(rest) - self.points[:, 2:]) + self.radii[:, 2:]) ** 2).sum(axis=1)
        return (down * (np.exp(-self.kernel.gamma * depths) * self.coefficients)) @ across.T + self.bias


Function = Expansion | HausdorffFunction
