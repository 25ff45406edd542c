"""Telling a column that numbers or names the rows from one that measures them."""

import re

import numpy as np

from vsvm_gui.data.tables.cells import is_range
from vsvm_gui.data.tables.column import Column

# "Number" and "refractive index" are measurements, so most of these must be the whole name.
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|row.?names?|no\.?|nr\.?|#|obs|unnamed: 0|\.\.\.1"
    r"|(sample|case|serial|subject|patient|participant|record|row|student|passenger|customer|user)"
    r"[\W_]?(id|code|no\.?|nr\.?|#|(code.)?num(ber)?))|.*[a-z](ID|Id)"
)
_ROWS_SEEN = 1000


def looks_like_id(column: Column, place: int, headings: list[str]) -> bool:
    """`headings` are those of all the columns, empty where there is none. An ID by name may repeat."""
    rows, name, numbers = min(len(column.cells), _ROWS_SEEN), headings[place], column.low[:_ROWS_SEEN]
    if np.any(numbers % 1 > 0) or (column.is_interval and not is_range(column.cells[0])):
        return False
    is_declared = column.heading.is_nominal or column.heading.is_number
    if ID_NAME.fullmatch(name) or column.is_interval or column.is_date or is_declared:
        return bool(ID_NAME.fullmatch(name))
    # R and pandas write row names under an empty heading.
    if (place == 0 and not name and any(headings)) or (rows > 10 and not column.is_numeric):
        return len(column.categories(_ROWS_SEEN)) >= rows
    # Of numbers with no telling name, only a first column that the others can do without is suspect.
    counts_up = numbers[0] in (0, 1) and np.all(np.diff(numbers) == 1) and rows >= (20 if name else 5)
    are_codes = not name and rows >= 20 and np.median(numbers) >= 1e5 and len(set(numbers)) > 0.8 * rows
    is_spare = place == 0 and len(headings) > 3 and name.casefold() not in ("x", "x1", "t")
    return is_spare and bool(counts_up or are_codes)
