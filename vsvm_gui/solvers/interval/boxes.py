"""Interval-valued samples."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers


@dataclass(frozen=True, eq=False)
class Boxes:
    """Box i is the product over k of [lo[i, k], hi[i, k]]. A point is a box of zero width."""

    lo: Floats  # (n, m)
    hi: Floats  # (n, m)

    def __post_init__(self) -> None:
        lo, hi = (np.array(ends, dtype=np.float64, order="C") for ends in (self.lo, self.hi))
        if lo.ndim != 2 or lo.shape != hi.shape:
            raise InputError(f"The bounds must both have shape (n, m); got {lo.shape} and {hi.shape}.")
        if not (np.isfinite(lo).all() and np.isfinite(hi).all()):
            raise InputError("The bounds of every box must be finite.")
        if (lo > hi).any():
            i, k = np.argwhere(lo > hi)[0]
            raise InputError(
                f"In box {i}, the lower bound {lo[i, k]:g} is above the upper bound {hi[i, k]:g}."
            )
        object.__setattr__(self, "lo", lo)
        object.__setattr__(self, "hi", hi)

    def __len__(self) -> int:
        return len(self.lo)

    def __getitem__(self, rows: Integers | Booleans | slice) -> Self:
        return type(self)(self.lo[rows], self.hi[rows])

    @property
    def dimension(self) -> int:
        return self.lo.shape[1]

    @property
    def centres(self) -> Floats:
        return (self.lo + self.hi) / 2

    @property
    def radii(self) -> Floats:
        return (self.hi - self.lo) / 2

    @property
    def is_wide(self) -> Booleans:
        """(n,): False for points."""
        return np.asarray((self.lo < self.hi).any(axis=1))

    def scaled(self, scale: float) -> Self:
        """Every box grown or shrunk about its centre."""
        return type(self)(self.centres - scale * self.radii, self.centres + scale * self.radii)
