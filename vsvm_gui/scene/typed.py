"""Numbers and intervals as the user types them."""

import math

from vsvm_gui.data.tables.cells import decimal_shown, parse_cell, quoted
from vsvm_gui.data.values import Value, between
from vsvm_gui.errors import InputError

FORMS = "a number, an interval such as [10, 20], or 24 ± 1 (also 24 +- 1)"


def typed_value(text: str) -> Value:
    try:
        low, high = parse_cell(text, decimal_shown([text.strip()]))
    except InputError as error:
        raise InputError(f"{error}. Type {FORMS}.") from error
    if math.isnan(low):
        raise InputError(f"A value is missing. Type {FORMS}.")
    return between(low, high)


def typed_number(text: str) -> float:
    low, high = parse_cell(text, decimal_shown([text.strip()]))
    if low != high:
        raise InputError(f"{quoted(text)} is not a single number.")
    return low


def value_text(value: Value) -> str:
    """Reads back as exactly the same value."""
    return f"[{value[0]!r}, {value[1]!r}]" if isinstance(value, tuple) else repr(value)
