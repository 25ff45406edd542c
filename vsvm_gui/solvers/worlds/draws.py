"""Where each box's point lies in each world, as fractions of the box's sides.

Each box has a stream of random numbers, named by its rough size and by its rank among the boxes of that size.
So no draw depends on the order of the rows, a box takes its points along when it is moved, and a box that is
added or removed leaves those of other sizes alone.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes

Keys = NDArray[np.uint64]

_STEP = np.uint64(0x9E3779B97F4A7C15)
# Sizes are told apart by octaves. These begin at no round number, where rounding errors would decide.
_OCTAVES_FROM = 0.3183
_DIGITS = 7  # of a centre or a width's logarithm: moving or growing a box disturbs the later ones


@dataclass(frozen=True, eq=False)
class Draws:
    """Streams for boxes of m features."""

    columns: Keys  # (m,)

    @classmethod
    def of(cls, boxes: Boxes, seed: int) -> Self:
        """Beyond the plane the features go by their contents, since a picture puts its own two first."""
        ranks = np.arange(boxes.dimension)
        if boxes.dimension > 2:
            totals = [np.sort(part, axis=0).sum(axis=0) for part in (boxes.centres, boxes.radii)]
            ranks = np.argsort(np.lexsort(np.array(totals, dtype=np.float32)))
        return cls(_mixed(_mixed(np.array([seed], np.uint64)) + ranks.astype(np.uint64)))

    def training_keys(self, boxes: Boxes, *ties: Floats | Integers, scale: float = 1.0) -> Keys:
        """A stream of its own for each box, whatever `scale` all were grown by. `ties` order equal boxes."""
        boxes = boxes if scale in (0, 1) else boxes.scaled(1 / scale)
        sizes, columns = self.query_keys(boxes), np.argsort(self.columns)
        widths = _log_widths(boxes).round(_DIGITS)
        order = np.lexsort(
            [
                *ties,
                *boxes.centres.T[columns],
                *boxes.centres.round(_DIGITS).T[columns],
                *widths.T[columns],
                sizes,
            ]
        )
        ranks = np.empty(len(boxes), np.uint64)
        ranks[order] = np.arange(len(boxes)) - np.searchsorted(sizes[order], sizes[order])
        return _mixed(sizes + ranks)

    def query_keys(self, boxes: Boxes) -> Keys:
        """A new box's stream is none of the training boxes', and does not depend on the other new rows."""
        octaves = np.floor(_log_widths(boxes) + _OCTAVES_FROM).astype(np.int64).view(np.uint64)
        return _mixed(self.columns + octaves * _STEP).sum(axis=1, dtype=np.uint64)

    def fractions(self, keys: Keys, worlds: range) -> Floats:
        """Uniform from 0 to 1, of shape (len(worlds), len(keys), m)."""
        steps = np.array(worlds, np.uint64)[:, None, None] * _STEP
        return (_mixed(_mixed(keys[:, None] ^ self.columns) + steps) >> np.uint64(11)) * 2.0**-53


def placed(boxes: Boxes, fractions: Floats) -> Floats:
    return boxes.lo + fractions * (boxes.hi - boxes.lo)


def _log_widths(boxes: Boxes) -> Floats:
    return np.log2(np.maximum(boxes.hi - boxes.lo, 1e-300))


def _mixed(keys: Keys) -> Keys:
    """SplitMix64 (Steele, Lea and Flood, 2014), whose n-th number needs none of the earlier ones."""
    z = keys + _STEP
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))
