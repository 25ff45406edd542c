"""Round tick values with exact labels, however deep the zoom."""

import math
from dataclasses import dataclass
from decimal import Decimal

from vsvm_gui.export.lettering import text_width
from vsvm_gui.scene.display import Span

_MOST_TICKS = 8


@dataclass(frozen=True)
class Ticks:
    values: tuple[float, ...]
    labels: tuple[str, ...]
    step: float  # as a share of the axis

    def label_width(self, font_size: float) -> float:
        return max(text_width(label, font_size) for label in self.labels)


def tick_choices(span: Span) -> list[Ticks]:
    """Steps of 1, 2 or 5 times a power of ten, the densest first. Each has two ticks or more."""
    low, high = (Decimal(repr(float(end))) for end in span)
    power = (high - low).adjusted()
    choices = []
    for step in (Decimal(digit).scaleb(shift) for shift in (power - 1, power) for digit in (1, 2, 5)):
        values = [step * k for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        if 2 <= len(values) <= _MOST_TICKS:
            is_plain = -4 <= max(abs(low), abs(high)).adjusted() <= 6
            labels = tuple(_label(value, is_plain) for value in values)
            choices.append(Ticks(tuple(map(float, values)), labels, float(step / (high - low))))
    return choices


def _label(value: Decimal, is_plain: bool) -> str:
    text = f"{value:f}" if is_plain else f"{value.normalize():e}".replace("e+", "e") if value else "0"
    return text.replace("-", "\N{MINUS SIGN}")
