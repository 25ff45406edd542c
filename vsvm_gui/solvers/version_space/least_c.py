"""The least C at which the version space is not empty."""

import math
from collections.abc import Callable

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.minimax.cuts import opposite_overlaps
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import class_pairs
from vsvm_gui.solvers.validation import checked_choice, checked_number
from vsvm_gui.solvers.version_space.model import KERNELS
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.samples import Samples
from vsvm_gui.solvers.version_space.training import WarmTrainer
from vsvm_gui.solvers.version_space.worst_case import train_on_boxes

SMALLEST_C = 1e-3
LARGEST_C = 1e4

# Numbers of three significant digits, 1.00 to 9.99.
_PER_DECADE = 900


def least_consistent_c(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    *,
    radius: Floats | None = None,
    weights: Floats | None = None,
    class_weights: Floats | None = None,
    start: float = SMALLEST_C,
    monitor: Monitor = unmonitored,
) -> float | None:
    """The least C from `start` up, to three digits, at which every pair's SVM is consistent.

    None if no C up to 10⁴ was found to work.
    """
    checked_choice("kernel", kernel.name, KERNELS)
    samples = Samples.checked(X, classes, radius, weights, class_weights)
    pairs = [samples.of_pair(pair, samples.rows(pair)) for pair in class_pairs(samples.class_count)]

    def is_consistent(C: float) -> bool:
        return not any(train_on_boxes(*pair, kernel, C, monitor).is_wrong.any() for pair in pairs)

    least: float | None = checked_number("start", start)
    for points, boxes in pairs:
        if boxes is None:
            least = least and least_c_where(_warm_test(points, kernel, monitor), least)
        elif opposite_overlaps(boxes, points.y).any():
            return None
    # Verify by the very solves that a fit makes, and search on if one pair needs a smaller C than another.
    return least and least_c_where(is_consistent, least)


def _warm_test(points: Points, kernel: Kernel, monitor: Monitor) -> Callable[[float], bool]:
    """Whether the SVM is consistent at a given C. Each solve starts from the one before."""
    trainer = WarmTrainer(points, kernel)
    return lambda C: not trainer.at(C, monitor).is_wrong.any()


def least_c_where(works: Callable[[float], bool], start: float = SMALLEST_C) -> float | None:
    """Climb from `start` by decades until `works(C)`, then bisect among numbers of three digits.

    Consistency need not be monotone in C, so the value returned is one at which `works` was seen to hold,
    and the next smaller one failed or lies below `start`.
    """
    top = _rank(LARGEST_C)
    high = _rank(start)
    if high > top:
        return None
    low = high - 1
    while not works(_value(high)):
        if high == top:
            return None
        low, high = high, min(high + _PER_DECADE, top)
    while high - low > 1:
        middle = min(max(_rank(math.sqrt(_value(low) * _value(high))), low + 1), high - 1)
        low, high = (low, middle) if works(_value(middle)) else (middle, high)
    return _value(high)


def _rank(C: float) -> int:
    """The place of C, rounded up, among the numbers of three significant digits; 1.00 has place 0."""
    digits, exponent = f"{C:.2e}".split("e")
    rank = int(exponent) * _PER_DECADE + round(float(digits) * 100) - 100
    return rank + (_value(rank) < C)


def _value(rank: int) -> float:
    exponent, digits = divmod(rank, _PER_DECADE)
    return float(f"{digits + 100}e{exponent - 2}")
