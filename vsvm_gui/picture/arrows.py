"""Arrows as lines, whose heads keep their size on the page at any zoom."""

import numpy as np

from vsvm_gui.picture.layer import DrawingContext
from vsvm_gui.solvers.arrays import Floats

_HEAD = 0.022  # of the view's shorter side
_BARBS = np.exp(np.array([2.7j, -2.7j]))


def view_size(context: DrawingContext) -> float:
    """The view's shorter side, in the solvers' units, which are square on the page."""
    return float(min(np.ptp(along) for along in context.grid))


def arrow_lines(context: DrawingContext, tails: Floats, tips: Floats, short_by: float = 0.0) -> list[Floats]:
    """From points in the solvers' units. Each stops `short_by` heads before its tip, to clear a mark."""
    head, lines = _HEAD * view_size(context), []
    for tail, tip in zip(tails[:, :2] @ [1, 1j], tips[:, :2] @ [1, 1j], strict=True):
        if (length := abs(tip - tail) - short_by * head) > head / 2:
            direction = (tip - tail) / abs(tip - tail)
            end = tail + length * direction
            left, right = end + min(head, length) * direction * _BARBS
            lines += [np.array([tail, end]), np.array([left, end, right])]
    return [context.frame.to_user(np.column_stack([line.real, line.imag])) for line in lines]
