"""Many decision functions with one kernel: the SVMs of possible worlds, or members of a version space."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Grid values held at once: 1 MB, which stays in the processor's cache.
_BLOCK = 1 << 17


class Spread(NamedTuple):
    """Of f over the members, at each point of a grid."""

    least: Floats
    mean: Floats
    most: Floats


@dataclass(frozen=True, eq=False)
class Fan:
    """Member w is f(x) = Σⱼ coefficients[w, j] K(x, points[w, j]) + biases[w]."""

    kernel: Kernel
    points: Floats  # (N, n, m)
    coefficients: Floats  # (N, n)
    biases: Floats  # (N,)

    @classmethod
    def of(cls, members: Sequence[Expansion]) -> Self:
        shape = len(members), max(len(f.points) for f in members), members[0].points.shape[1]
        points, coefficients = np.zeros(shape), np.zeros(shape[:2])
        for w, f in enumerate(members):
            points[w, : len(f.points)], coefficients[w, : len(f.points)] = f.points, f.coefficients
        return cls(members[0].kernel, points, coefficients, np.array([f.bias for f in members]))

    def __len__(self) -> int:
        return len(self.biases)

    def __getitem__(self, w: int) -> Expansion:
        return expansion(self.kernel, self.points[w], self.coefficients[w], self.biases[w])

    def part(self, members: slice) -> Self:
        own = self.points[members], self.coefficients[members], self.biases[members]
        return replace(self, points=own[0], coefficients=own[1], biases=own[2])

    @property
    def mean(self) -> Expansion:
        support = self.coefficients != 0
        shares = self.coefficients[support] / len(self)
        return Expansion(self.kernel, self.points[support], shares, float(self.biases.mean()))

    def __call__(self, Q: Floats, monitor: Monitor = unmonitored) -> Floats:
        """Each member's f at the points Q, of shape (N, len(Q))."""
        return np.array([self[w](Q, monitor=monitor) for w in range(len(self))])

    def grids(self, xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats:
        """Each member's `Expansion.grid`, of shape (N, len(ys), len(xs))."""
        if self.kernel.name != "rbf":
            return np.array([self[w].grid(xs, ys, rest) for w in range(len(self))])
        # The kernel is a product over the axes, so all grids are one stack of matrix products.
        idle, members = self.coefficients == 0, np.arange(len(self))[:, None]
        support = np.argsort(idle, axis=1, kind="stable")[:, : (~idle).sum(axis=1).max()]
        points, count = self.points[members, support], support.shape[1]

        def along(columns: slice, places: Floats) -> Floats:
            own = points[:, :, columns]
            values = self.kernel(own.reshape(support.size, own.shape[2]), places)
            return values.reshape(len(self), count, len(places))

        depth = along(slice(2, None), np.asarray(rest, dtype=np.float64)[None])
        down = along(slice(1, 2), ys[:, None]) * (depth * self.coefficients[members, support, None])
        grids = down.transpose(0, 2, 1) @ along(slice(0, 1), xs[:, None])
        grids += self.biases[:, None, None]
        return grids

    def spread(self, xs: Floats, ys: Floats, rest: ArrayLike = (), monitor: Monitor = unmonitored) -> Spread:
        least, total, most = (np.full((len(ys), len(xs)), start) for start in (np.inf, 0.0, -np.inf))
        for part in self._parts(max(1, _BLOCK // total.size)):
            monitor(Progress())
            for grid in part.grids(xs, ys, rest):
                np.minimum(least, grid, out=least)
                np.maximum(most, grid, out=most)
                total += grid
        return Spread(least, total / len(self), most)

    def _parts(self, size: int) -> Iterator[Self]:
        return (self.part(slice(start, start + size)) for start in range(0, len(self), size))
