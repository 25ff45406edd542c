"""Numbers, intervals and ranges in the user's units."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from vsvm_gui.limits import FARTHEST

Span = tuple[float, float]
Value = float | Span

# The share of the data's spread that a fitted range leaves free on each side.
_ROOM = 0.08


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of the scene file. A misspelt field is refused rather than ignored."""


def bounds(value: Value) -> Span:
    return value if isinstance(value, tuple) else (value, value)


def between(a: float, b: float) -> Value:
    """The interval between two numbers, or the number if they are the same."""
    return float(a) if a == b else (float(min(a, b)), float(max(a, b)))


def check_coordinates(name: str, numbers: tuple[float, float]) -> None:
    # Not a msgspec constraint: one on a float in a union with a tuple crashes the interpreter.
    for number in numbers:
        if not abs(number) <= FARTHEST:
            raise ValueError(f"`{name}` must lie between -{FARTHEST:g} and {FARTHEST:g}, not at {number:g}")


def check_value(name: str, value: Value) -> None:
    low, high = bounds(value)
    check_coordinates(name, (low, high))
    if low > high:
        raise ValueError(f"`{name}` has its lower bound {low:g} above its upper bound {high:g}")


def check_span(name: str, span: Span, log: bool = False) -> None:
    check_coordinates(name, span)
    low, high = span
    if not high - low > max(1 / FARTHEST, 1e-12 * max(abs(low), abs(high))):
        raise ValueError(f"`{name}` must run from a lower to a clearly higher number, not {list(span)}")
    if log and low <= 0:
        raise ValueError(f"`{name}` must lie above 0 on a logarithmic scale, and starts at {low:g}")


def fitted_range(numbers: Iterable[float], log: bool = False) -> Span:
    """A range that holds the numbers, with a little room on both sides. NaN is passed over."""
    known = np.fromiter(numbers, float)
    known = known[known > 0] if log else known[~np.isnan(known)]
    ends = np.array([known.min(), known.max()] if len(known) else [log, log], float)
    low, high = np.log10(ends).tolist() if log else ends.tolist()
    size = max(abs(low), abs(high))
    room = _ROOM * (high - low) if high - low > max(1e-90, 1e-10 * size) else max(0.1 * size, 1.0)
    if log:
        return max(10 ** (low - room), 1e-300), min(10 ** (high + room), FARTHEST)
    return max(low - room, -FARTHEST), min(high + room, FARTHEST)
