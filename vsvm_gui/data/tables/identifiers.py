"""Telling a column that numbers or names the rows from one that measures them."""

import re

import numpy as np

from vsvm_gui.data.tables.cells import is_range
from vsvm_gui.data.tables.column import Column

# "Number" and "refractive index" are measurements, so most of these must be the whole name.
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|row.?names?|no\.?|nr\.?|#|obs|unnamed: 0|\.\.\.1"
    r"|(sample|case|serial|subject|patient|participant|record|row|student|passenger|customer|user)"
    r"[\W_]?(id|code|no\.?|nr\.?|#|(code.)?num(ber)?))|.*[a-z](ID|Id)"
)
_ROWS_SEEN = 1000


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name))


def looks_like_id(column: Column, place: int, headings: list[str]) -> bool:
    """`headings` are those of all the columns, empty where there is none."""
    rows = len(column.cells)
    if np.any(column.low[:_ROWS_SEEN] % 1 > 0) or (column.is_interval and not is_range(column.cells[0])):
        return False
    if is_id_name(headings[place]):
        return True
    if column.is_interval or column.is_date or column.heading.is_nominal or column.heading.is_number:
        return False
    # R and pandas write row names under an empty heading.
    may_be_row_names = place == 0 and not headings[0] and any(headings)
    if may_be_row_names or (rows > 10 and not column.is_numeric):
        return len(column.categories(_ROWS_SEEN)) >= min(rows, _ROWS_SEEN)
    # Without a telling name, only a first column that the others can do without is suspect.
    if place > 0 or len(headings) < 4 or headings[0].casefold() in ("x", "x1", "t"):
        return False
    cells = [column.cells[row] for row in range(min(rows, _ROWS_SEEN))]
    if not all(cell.isdigit() for cell in cells):
        return False
    counts_up = bool(column.low[0] <= 1 and np.all(np.diff(column.low) == 1))
    if headings[0]:
        return counts_up and rows >= 20
    are_codes = rows >= 20 and np.median(list(map(len, cells))) >= 6 and len(set(cells)) > 0.8 * len(cells)
    return (counts_up and rows >= 5) or bool(are_codes)
