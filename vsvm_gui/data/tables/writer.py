"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from vsvm_gui.data.tables.cells import guard, is_gap, is_number, unguard

Cell = float | str | None


class AsWritten(str):
    """A cell copied from a table. It is guarded only if a spreadsheet could run it."""


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]], newline: str = "\n") -> str:
    """Numbers keep all their digits, None and NaN are empty, and no text is a formula."""
    text = io.StringIO()
    plain = csv.writer(text, lineterminator=newline)
    quoting = csv.writer(text, lineterminator=newline, quoting=csv.QUOTE_ALL)
    for row in (header, *rows):
        cells = [_cell(value) for value in row]
        # Out of quotes, a reader that guesses the dialect may take these for its quote or separator.
        (plain if set("';|\t").isdisjoint("".join(cells)) else quoting).writerow(cells)
    return text.getvalue()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    content = csv_text(header, rows, "\r\n")
    # Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")


def _cell(value: Cell) -> str:
    if isinstance(value, AsWritten):
        return value if is_gap(value) or is_number(value) else guard(unguard(value))
    if isinstance(value, str):
        return guard(value)
    return "" if value is None or math.isnan(value) else str(value)
