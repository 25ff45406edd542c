"""Predicted intervals that cover a stated share of new responses.

Each training row is predicted by a curve that was fitted without it. The range of f over a new box is then
widened by the ⌈(n + 1)c⌉-th smallest of the distances by which those n responses reach beyond their ranges.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# A curve of few rows is much worse without a fifth of them, which would widen the intervals for nothing.
_FOLDS, _FOLDS_OF_MANY, _MANY = 10, 5, 300


@dataclass(frozen=True)
class Band:
    half_width: float
    share: float  # that it covers: the one asked for, or less if the rows are too few; 0 for the ε-tube
    rows: int = 0  # that calibrated it, counting each subject once


def rows_needed(coverage: float) -> int:
    return math.ceil(round(coverage / (1 - coverage), 9))


def calibrated_band(
    fit: Callable[[Integers], Expansion],
    boxes: Boxes,
    y_lo: Floats,
    y_hi: Floats,
    parcels: Integers,
    coverage: float,
    seed: int,
    monitor: Monitor = unmonitored,
) -> Band | None:
    """`fit` gives the curve of some of the rows. None if there are not two parcels to hold out in turn."""
    if (independent := len(np.unique(parcels))) < 2:
        return None
    count, reaches = _FOLDS if len(boxes) < _MANY else _FOLDS_OF_MANY, np.empty(len(boxes))
    for done, is_held_out in enumerate(dealt_folds(np.zeros(len(boxes), np.intp), parcels, count, seed)):
        monitor(Progress(done, count, stage="Calibrating"))
        least, most = value_range(fit(np.flatnonzero(~is_held_out)), boxes[is_held_out], monitor).T
        reaches[is_held_out] = np.maximum(least - y_lo[is_held_out], y_hi[is_held_out] - most)
    # A subject's rows are no more evidence than one row, so only parcels count in the correction.
    share = min(coverage, independent / (independent + 1))
    rank = math.ceil(round(len(boxes) * share * (independent + 1) / independent, 9))
    return Band(max(0.0, float(np.sort(reaches)[max(rank, 1) - 1])), share, independent)
