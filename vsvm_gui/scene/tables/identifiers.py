"""Telling a column that numbers or names the rows from one that measures them."""

import re

import numpy as np

from vsvm_gui.scene.tables.column import Column

# "Number" and "refractive index" are measurements, so most of these must be the whole name.
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|row.?names?|no\.?|nr\.?|#|obs|unnamed: 0|\.\.\.1"
    r"|(sample|case|serial|subject|patient|participant|record|row|student|passenger|customer|user)"
    r"[\W_]?(id|code|no\.?|nr\.?|#|(code.)?num(ber)?))|.*[a-z](ID|Id)"
)
_ROWS_SEEN = 1000


def looks_like_id(column: Column, is_first: bool, is_named: bool) -> bool:
    cells = [column.cells[row] for row in range(min(len(column.cells), _ROWS_SEEN if is_first else 50))]
    if column.is_numeric and not all(cell.isdigit() for cell in cells if cell):
        return False
    if is_named and _ID_NAME.fullmatch(column.name):
        return True
    if not column.is_numeric:
        many = len(cells) > 10 or (is_first and not is_named and len(cells) > 2)
        return many and len(column.categories(_ROWS_SEEN)) >= min(len(column.cells), _ROWS_SEEN)
    if not is_first or len(cells) < 2:
        return False
    counts_up = column.low[0] <= 1 and bool(np.all(np.diff(column.low) == 1))
    if is_named:
        return counts_up and len(cells) >= 20 and column.name.casefold() not in ("x", "x1", "t")
    long_codes = (
        len(cells) >= 20 and np.median(list(map(len, cells))) >= 6 and len(set(cells)) > 0.8 * len(cells)
    )
    return (counts_up and len(cells) >= 5) or bool(long_codes)
