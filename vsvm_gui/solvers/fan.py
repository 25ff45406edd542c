"""Many decision functions with one kernel: the SVMs of possible worlds, or members of a version space."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.polynomial.polynomial import polyvander
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Of a grid's cells. Four such bands stay in the processor's cache while every member passes.
_BAND = 1 << 14
_FACTOR_ENTRIES = 1 << 18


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

    def part(self, members: slice | Integers) -> Self:
        return type(self)(self.kernel, self.points[members], self.coefficients[members], self.biases[members])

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
        return np.concatenate([down @ across for down, across in self._factors(xs, ys, rest)])

    def spread(self, xs: Floats, ys: Floats, rest: ArrayLike = (), monitor: Monitor = unmonitored) -> Spread:
        least, total, most = (np.full((len(ys), len(xs)), start) for start in (np.inf, 0.0, -np.inf))
        rows = max(1, _BAND // max(1, len(xs)))
        for downs, acrosses in self._factors(xs, ys, rest):
            for start in range(0, len(ys), rows):
                monitor(Progress())
                low, added, high = (each[start : start + rows] for each in (least, total, most))
                for down, across in zip(downs[:, start : start + rows], acrosses, strict=True):
                    band = down @ across
                    np.minimum(low, band, out=low)
                    np.maximum(high, band, out=high)
                    added += band
        return Spread(least, total / len(self), most)

    def _factors(self, xs: Floats, ys: Floats, rest: ArrayLike) -> Iterator[tuple[Floats, Floats]]:
        """For some members at a time, stacks of matrices whose products are their grids."""
        fixed, terms = np.asarray(rest, dtype=np.float64), np.count_nonzero(self.coefficients, axis=1).max()
        size = max(1, _FACTOR_ENTRIES // ((terms + 1) * (len(xs) + len(ys) + len(fixed))))
        for start in range(0, len(self), size):
            yield _FACTORS[self.kernel.name](self.part(slice(start, start + size)), xs, ys, fixed)


def _rbf_factors(fan: Fan, xs: Floats, ys: Floats, rest: Floats) -> tuple[Floats, Floats]:
    """The kernel is a product over the axes. A last term holds b."""
    idle, members = fan.coefficients == 0, np.arange(len(fan))[:, None]
    support = np.argsort(idle, axis=1, kind="stable")[:, : (~idle).sum(axis=1).max()]
    support = np.pad(support, ((0, 0), (0, 1)))
    points = fan.points[members, support]

    def along(columns: slice, places: Floats) -> Floats:
        own = points[:, :, columns]
        return fan.kernel(own.reshape(support.size, own.shape[2]), places).reshape(
            *support.shape, len(places)
        )

    down, across = along(slice(1, 2), ys[:, None]), along(slice(0, 1), xs[:, None])
    down *= along(slice(2, None), rest[None]) * fan.coefficients[members, support, None]
    down[:, -1], across[:, -1] = fan.biases[:, None], 1
    return down.transpose(0, 2, 1), across


def _poly_factors(fan: Fan, xs: Floats, ys: Floats, rest: Floats) -> tuple[Floats, Floats]:
    weights = np.array([fan[w].multiplied_out(rest).T for w in range(len(fan))])
    return _of_powers(weights, xs, ys)


def _linear_factors(fan: Fan, xs: Floats, ys: Floats, rest: Floats) -> tuple[Floats, Floats]:
    w, weights = np.array([fan[member].w for member in range(len(fan))]), np.zeros((len(fan), 2, 2))
    weights[:, 0, 0], weights[:, 0, 1], weights[:, 1, 0] = w[:, 2:] @ rest + fan.biases, w[:, 0], w[:, 1]
    return _of_powers(weights, xs, ys)


def _of_powers(weights: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """For f = Σ weights[w, b, a] x₁ᵃ x₂ᵇ."""
    down, across = (polyvander(each, weights.shape[1] - 1) for each in (ys, xs))
    return down @ weights, np.broadcast_to(across.T, (len(weights), *across.T.shape))


_FACTORS = {"rbf": _rbf_factors, "poly": _poly_factors, "linear": _linear_factors}
