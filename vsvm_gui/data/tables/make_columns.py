"""From cells of text to columns with unique names, a decimal mark and a kind."""

from functools import partial
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.tables.cells import decimal_shown, quoted, unguard
from vsvm_gui.data.tables.column import Cells, Column, parse_column
from vsvm_gui.data.tables.headings import MARKER
from vsvm_gui.data.tables.records import Heading, Notes
from vsvm_gui.solvers.monitor import Monitor, Progress


def make_columns(
    headings: list[Heading],
    cells: list[Cells],
    separator: str | None,
    decimal: str | None,
    notes: Notes,
    monitor: Monitor,
) -> tuple[Column, ...]:
    # Margins of empty cells are no columns.
    kept = [
        (heading._replace(name=" ".join(normalize("NFC", unguard(heading.name)).split())), texts)
        for heading, texts in zip(headings, cells, strict=True)
        if heading is not MARKER and (heading.name or any(block.strip("\0") for block in texts.blocks))
    ]
    headings, cells = [heading for heading, _ in kept], [texts for _, texts in kept]
    marks = []
    for texts in cells:
        monitor(Progress(stage="Reading numbers"))
        marks.append(decimal or decimal_shown(texts.blocks))
    common = _common_mark(marks, cells, separator)

    columns = []
    for place, name in enumerate(_unique([heading.name for heading in headings], notes)):
        tick = partial(monitor, Progress(place, len(kept), stage="Reading numbers"))
        columns.append(
            column := parse_column(name, headings[place], cells[place], marks[place] or common, tick)
        )
        if column.is_numeric and not marks[place] and (note := _assumed_mark(column, separator)):
            notes.add(note)
        if column.is_interval and (note := _below_limit(column)):
            notes.add(note)
    return tuple(columns)


def _below_limit(column: Column) -> str | None:
    rows = np.flatnonzero((column.low == 0) & (column.high > 0))
    row = next((row for row in rows.tolist() if column.cells[row][0] in "<≤"), None)
    if row is None:
        return None
    return (
        f"Column {quoted(column.name)} has no negative number, so a cell like {quoted(column.cells[row])} "
        f"is read as the interval [0, {column.high[row]:g}]."
    )


def _unique(headings: list[str], notes: Notes) -> list[str]:
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        name = heading or f"column {place}"
        while name in names:
            name = f"{name} #{place}"
            notes.add(f"Two columns are called {quoted(heading)}: column {place} is now {quoted(name)}.")
        names[name] = None
    return list(names)


def _common_mark(marks: list[str | None], cells: list[Cells], separator: str | None) -> str | None:
    """The decimal mark for a column of numbers like 1,234, which prove none; None if it is anyone's guess."""
    if separator is None:  # Only delimited text follows the conventions of a country.
        return "."
    if any(marks):
        return "." if separator == "," else max(".,", key=marks.count)
    has_points = any("." in block for texts in cells for block in texts.blocks)
    return "," if separator == ";" and not has_points else None


def _assumed_mark(column: Column, separator: str | None) -> str | None:
    """Say how cells like 1,234 were read, when nothing in their own column settles it."""
    doubtful = ",." if separator == ";" or column.decimal == "," else ","
    if (
        column.is_interval
        or column.is_date
        or not any(mark in block for mark in doubtful for block in column.cells.blocks)
    ):
        return None
    for cell, value in zip(column.cells, column.low, strict=True):
        if any(mark in cell for mark in doubtful) and not np.isnan(value):
            return (
                f"In column {quoted(column.name)}, {quoted(cell)} is read as {value:.15g}. "
                "If that is wrong, set the decimal mark."
            )
    return None
