"""Functions whose argument is a whole box, given as one row [centre, radius] of length 2m.

On such rows the plain Gaussian kernel is that of the endpoints, as ½(Δlo² + Δhi²) = Δcentre² + Δradius².
The Hausdorff distance (Do and Poulet, 2005) is max(|Δlo|, |Δhi|) = |Δcentre| + |Δradius|.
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


# The methods whose samples are the boxes themselves.
BOX_KERNELS: dict[str, type[Kernel]] = {"endpoints": Kernel, "hausdorff": HausdorffKernel}


@dataclass(frozen=True, eq=False)
class BoxFunction:
    """f(A) = Σⱼ cⱼ K(A, Aⱼ) + b over support boxes with centres `points` and half-widths `radii`, (k, m)."""

    kernel: Kernel  # Gaussian
    points: Floats
    radii: Floats
    coefficients: Floats
    bias: float

    @classmethod
    def of(cls, over_rows: Expansion) -> "BoxFunction":
        centres, radii = np.hsplit(over_rows.points, 2)
        return cls(over_rows.kernel, centres, radii, over_rows.coefficients, over_rows.bias)

    def __call__(self, Q: Floats, radii: Floats | None = None) -> Floats:
        """f at the boxes Q ± radii. A point is a box of zero width."""
        return self._over_rows()(np.hstack([Q, np.zeros_like(Q) if radii is None else radii]))

    def norm_squared(self, monitor: Monitor = unmonitored) -> float:
        return self._over_rows().norm_squared(monitor)

    def _over_rows(self) -> Expansion:
        return Expansion(self.kernel, np.hstack([self.points, self.radii]), self.coefficients, self.bias)

    def grid(self, xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats:
        """f on a grid of points, as in `Expansion.grid`."""

        def factor(Q: Floats, axes: slice) -> Floats:
            supports = np.hstack([self.points[:, axes], self.radii[:, axes]])
            return self.kernel(np.hstack([Q, np.zeros_like(Q)]), supports)

        across, down = factor(xs[:, None], np.s_[:1]), factor(ys[:, None], np.s_[1:2])
        depth = factor(np.asarray(rest, dtype=np.float64)[None], np.s_[2:])[0]
        return (down * (depth * self.coefficients)) @ across.T + self.bias


Function = Expansion | BoxFunction
