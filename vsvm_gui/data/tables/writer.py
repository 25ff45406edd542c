"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from vsvm_gui.data.tables.cells import guard

Cell = float | str | None


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Numbers keep all their digits, None and NaN are empty, and no text is a formula."""
    text = io.StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in (header, *rows):
        cells = [_cell(value) for value in row]
        # Out of quotes, a reader that guesses the dialect may take these for its quote or separator.
        (plain if set("';|\t").isdisjoint("".join(cells)) else quoting).writerow(cells)
    content = text.getvalue()
    # Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return guard(value)
    return "" if value is None or math.isnan(value) else str(value)
