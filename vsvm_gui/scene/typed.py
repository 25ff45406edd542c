"""Numbers and intervals as the user types them."""

import math

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Value, between
from vsvm_gui.scene.tables.cells import decimal_shown, parse_cell, quoted


def typed_value(text: str) -> Value:
    low, high = parse_cell(text, decimal_shown([text.strip()]))
    if math.isnan(low):
        raise InputError("Type a number, or an interval such as [10, 20] or 24 ± 1.")
    return between(low, high)


def typed_number(text: str) -> float:
    value = typed_value(text) if text.strip() else None
    if not isinstance(value, float):
        raise InputError(f"{quoted(text)} is not a single number.")
    return value


def value_text(value: Value) -> str:
    """Reads back as exactly the same value."""
    return f"[{value[0]!r}, {value[1]!r}]" if isinstance(value, tuple) else repr(value)
