"""Smooth functions on a lattice, known by their values and slopes, and bicubic in between."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.grid import Fields

# Matrices with no more entries than this are kept: a drag asks for the same few in each frame.
_KEPT_ENTRIES = 20_000


@dataclass(frozen=True, eq=False)
class Surfaces:
    """Several functions on one lattice, whose nodes are at xs × ys."""

    xs: Floats
    ys: Floats
    # (functions, 2, len(ys), 2, len(xs)). The 2s say whether it is differentiated by y, and by x.
    parts: Fields

    @classmethod
    def zeros(cls, count: int, xs: Floats, ys: Floats) -> "Surfaces":
        return cls(xs, ys, np.zeros((count, 2, len(ys), 2, len(xs)), np.float32))

    @property
    def values(self) -> Fields:
        return self.parts[:, 0, :, 0]

    @property
    def x_slopes(self) -> Fields:
        return self.parts[:, 0, :, 1]

    @property
    def y_slopes(self) -> Fields:
        return self.parts[:, 1, :, 0]

    def estimate_twists(self) -> None:
        """The mixed derivatives, from the differences of the slopes."""
        self.parts[:, 1, :, 1] = (
            _differences(self.ys) @ self.x_slopes + self.y_slopes @ _differences(self.xs).T
        ) / 2

    def on(self, xs: Floats, ys: Floats) -> "Surfaces":
        across, down = _cubic(self.xs, xs), _cubic(self.ys, ys)
        parts = down @ self.parts.reshape(-1, 2 * len(self.ys), 2 * len(self.xs)) @ across.T
        return Surfaces(xs, ys, parts.reshape(-1, 2, len(ys), 2, len(xs)))

    def values_on(self, which: int, xs: Floats, ys: Floats) -> Fields:
        if (len(xs), len(ys)) == (len(self.xs), len(self.ys)):
            return self.values[which].copy()
        across, down = _cubic(self.xs, xs)[: len(xs)], _cubic(self.ys, ys)[: len(ys)]
        return down @ self.parts[which].reshape(2 * len(self.ys), 2 * len(self.xs)) @ across.T

    def roughness(self) -> Fields:
        """At each node, how far the slopes belie the values along the lines that meet there.

        It is 0 for a quadratic, and in the units of the values.
        """
        rough = np.zeros_like(self.values)
        for out, values, slopes, ticks in (
            (rough, self.values, self.x_slopes, self.xs),
            (rough.mT, self.values.mT, self.y_slopes.mT, self.ys),
        ):
            halves = ((ticks[1:] - ticks[:-1]) / 2).astype(np.float32)
            misfit = np.abs(
                halves * (slopes[..., 1:] + slopes[..., :-1]) - values[..., 1:] + values[..., :-1]
            )
            out[..., 1:] += misfit / 4
            out[..., :-1] += misfit / 4
        return rough


def _kept(make: Callable[..., Fields]) -> Callable[..., Fields]:
    @lru_cache(maxsize=32)
    def of_bytes(*ticks: bytes) -> Fields:
        return make(*map(np.frombuffer, ticks))

    @wraps(make)
    def of_ticks(*ticks: Floats) -> Fields:
        is_small = len(ticks[0]) * len(ticks[-1]) <= _KEPT_ENTRIES
        return of_bytes(*(each.tobytes() for each in ticks)) if is_small else make(*ticks)

    return of_ticks


@_kept
def linear(old: Floats, new: Floats) -> Fields:
    """The matrix that interpolates linearly from the ticks `old` to `new`."""
    rows, cells, shares, _ = _places(old, new)
    matrix = np.zeros((len(new), len(old)), np.float32)
    matrix[rows, cells], matrix[rows, cells + 1] = 1 - shares, shares
    return matrix


@_kept
def _cubic(old: Floats, new: Floats) -> Fields:
    """From values and then slopes at the ticks `old`, to the same at `new`."""
    rows, cells, t, widths = _places(old, new)
    matrix, s = np.zeros((2, len(new), 2, len(old)), np.float32), 1 - t
    rise, steepness = t * t * (1 + 2 * s), 6 * t * s / widths
    matrix[:, rows, :, cells] = np.transpose([[1 - rise, -steepness], [widths * t * s * s, s * (s - 2 * t)]])
    matrix[:, rows, :, cells + 1] = np.transpose([[rise, steepness], [-widths * t * t * s, t * (t - 2 * s)]])
    return matrix.reshape(2 * len(new), 2 * len(old))


def _places(old: Floats, new: Floats) -> tuple[np.ndarray, np.ndarray, Floats, Floats]:
    """For each new tick: its number, its cell among the old, how far along that it lies, and the width."""
    cells = np.minimum(old.searchsorted(new, "right"), len(old) - 1) - 1
    widths = old[cells + 1] - old[cells]
    return np.arange(len(new)), cells, (new - old[cells]) / widths, widths


@_kept
def _differences(ticks: Floats) -> Fields:
    """The matrix of central differences, which are one-sided at the ends."""
    rows = np.arange(len(ticks))
    before, after = np.maximum(rows - 1, 0), np.minimum(rows + 1, len(ticks) - 1)
    matrix = np.zeros((len(ticks), len(ticks)), np.float32)
    matrix[rows, after] = 1 / (ticks[after] - ticks[before])
    matrix[rows, before] = -matrix[rows, after]
    return matrix
