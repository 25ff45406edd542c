"""What a lecturer adds to a straight boundary: the arrow w, and a bracket for the margin's width."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.picture.arrows import arrow_lines, view_size
from vsvm_gui.picture.layer import DrawingContext
from vsvm_gui.picture.model import Curves, Shape, Words
from vsvm_gui.solution.equations import number
from vsvm_gui.solvers.arrays import Floats

# As shares of the view's shorter side.
_ARROW_LENGTHS, _SERIF, _TO_WORDS, _INSET = (0.08, 0.3), 0.015, 0.04, 0.07
# Along the boundary. The support vectors tend to lie near its middle.
_ARROW_AT, _BRACKET_AT = 0.2, 0.8


def w_and_width(w: Floats, bias: float, context: DrawingContext) -> Iterator[Shape]:
    """For f = w·x + b, in the solvers' units. The arrow has w's own length where that fits the view."""
    norm, size, to_user = float(np.linalg.norm(w)), view_size(context), context.frame.to_user
    across = w / norm
    along, origin = np.array([across[1], -across[0]]) * (1 if across[1] >= 0 else -1), -bias * across / norm
    length = float(np.clip(norm / size, *_ARROW_LENGTHS)) * size

    def foot(share: float, *offsets: float) -> Floats | None:
        """A place on the boundary from which those offsets are in view too, if any is."""
        for needed in (offsets, ()):
            spans = [_span_in_view(origin + offset * across, along, context) for offset in (0, *needed)]
            start, end = max(low for low, _ in spans), min(high for _, high in spans)
            if start < end:
                return origin + (start + share * (end - start)) * along
        return None

    if (tail := foot(_ARROW_AT, length)) is not None:
        tip = tail + length * across
        legend = "w" if np.isclose(length, norm) else "Direction of w"
        yield Curves(role="normal", legend=legend, lines=arrow_lines(context, tail[None], tip[None]))
        beside = (tail + tip) / 2 - 0.7 * _TO_WORDS * size * along
        yield Words(role="normal-name", point=to_user(beside), text="w")
    if (middle := foot(_BRACKET_AT, -1 / norm, 1 / norm)) is not None:
        ends, serif = (middle - across / norm, middle + across / norm), _SERIF * size * along
        lines = [np.array(ends), *(np.array([end - serif, end + serif]) for end in ends)]
        yield Curves(role="width", legend="Width 2/‖w‖", lines=[to_user(line) for line in lines])
        # Words are wider than they are high, and keep clear of the boundary.
        aside = _TO_WORDS * size * (1 + 0.6 * abs(along[0])) * along
        place = middle + aside + min(max(0.5 / norm, _TO_WORDS * size), 0.15 * size) * across
        yield Words(role="width-name", point=to_user(place), text=number(2 / norm, 3))


def _span_in_view(point: Floats, direction: Floats, context: DrawingContext) -> tuple[float, float]:
    """The t between which point + t · direction is well inside the view. They cross if it never is."""
    inset = _INSET * view_size(context)
    sides = np.array([(along[0] + inset, along[-1] - inset) for along in context.grid])
    steps = np.sort((sides - point[:, None]) / np.where(np.abs(direction) < 1e-12, 1e-12, direction)[:, None])
    return float(steps[:, 0].max()), float(steps[:, 1].min())
