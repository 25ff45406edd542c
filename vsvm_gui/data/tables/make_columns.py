"""From cells of text to columns with unique names and a decimal mark."""

from functools import partial
from unicodedata import normalize

from vsvm_gui.data.tables.cells import decimal_shown, quoted, unguard
from vsvm_gui.data.tables.column import Cells, Column, parse_column
from vsvm_gui.data.tables.headings import MARKER
from vsvm_gui.data.tables.records import Heading, Notes
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.solvers.monitor import Monitor, Progress


def make_columns(
    found: list[tuple[Heading, Cells]], options: ReadOptions, notes: Notes, monitor: Monitor
) -> tuple[Column, ...]:
    separator, decimal = options.separator, options.decimal
    # Margins of empty cells are no columns.
    found = [(head, cells) for head, cells in found if head is not MARKER and (head.name or any(cells))]
    marks = []
    for _, cells in found:
        monitor(Progress(stage="Reading numbers"))
        marks.append(decimal or decimal_shown(cells.blocks))
    # A column of numbers like 1,234 proves no mark, and follows the others or the separator.
    common = max(".,", key=marks.count) if any(marks) or separator is None else None
    if not common and separator == ";" and not any("." in b for _, cells in found for b in cells.blocks):
        common = ","
    columns: dict[str, Column] = {}
    for place, ((heading, cells), mark) in enumerate(zip(found, marks, strict=True), 1):
        heading = heading._replace(name=" ".join(normalize("NFC", unguard(heading.name)).split()))
        name = heading.name or f"column {place}"
        while name in columns:
            name = f"{name} #{place}"
            notes.add(f"Two columns are called {quoted(heading.name)}: column {place} is now {quoted(name)}.")
        tick = partial(monitor, Progress(place, len(found), stage="Reading numbers"))
        column = columns[name] = parse_column(name, heading, cells, mark or common, tick)
        if not mark and column.is_numeric and not (column.is_interval or column.is_date):
            doubtful = ",." if separator == ";" or common == "," else ","
            if (row := column.first_with(doubtful)) is not None:
                reading = f"{quoted(cells[row])} is read as {column.low[row]:.15g}"
                notes.add(f"In column {quoted(name)}, {reading}. If that is wrong, set the decimal mark.")
    return tuple(columns.values())
