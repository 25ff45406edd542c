"""From cells of text to columns with unique names, a decimal mark and a kind."""

from dataclasses import replace
from functools import partial

import numpy as np

from vsvm_gui.data.tables.cells import decimal_shown, quoted, unguard
from vsvm_gui.data.tables.column import Cells, Column, parse_column
from vsvm_gui.data.tables.identifiers import looks_like_id
from vsvm_gui.data.tables.records import Notes, Records
from vsvm_gui.solvers.monitor import Monitor, Progress


def make_columns(
    names: list[str],
    cells: list[Cells],
    records: Records,
    decimal: str | None,
    notes: Notes,
    monitor: Monitor,
) -> tuple[Column, ...]:
    # Margins of empty cells are no columns.
    kept = [
        (" ".join(unguard(name).split()), texts)
        for name, texts in zip(names, cells, strict=True)
        if name or any(block.strip("\0") for block in texts.blocks)
    ]
    headings, cells = [name for name, _ in kept], [texts for _, texts in kept]
    marks = []
    for texts in cells:
        monitor(Progress(stage="Reading numbers"))
        marks.append(decimal or decimal_shown(texts.blocks))
    common = _common_mark(marks, cells, records.separator)

    columns = []
    for place, name in enumerate(_unique(headings, notes)):
        tick = partial(monitor, Progress(place, len(kept), stage="Reading numbers"))
        column = parse_column(name, cells[place], marks[place] or common, name in records.nominal, tick)
        columns.append(replace(column, is_id=looks_like_id(column, place, headings)))
        if column.is_numeric and not marks[place] and (note := _assumed_mark(column, records.separator)):
            notes.add(note)
    return tuple(columns)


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
    if column.is_interval or not any(mark in block for mark in doubtful for block in column.cells.blocks):
        return None
    for cell, value in zip(column.cells, column.low, strict=True):
        if any(mark in cell for mark in doubtful) and not np.isnan(value):
            return (
                f"In column {quoted(column.name)}, {quoted(cell)} is read as {value:.15g}. "
                "If that is wrong, set the decimal mark."
            )
    return None
