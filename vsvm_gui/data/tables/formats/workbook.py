"""Excel workbooks, as their owner sees them."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.records import Notes, Records, TableRecord, check_cell_count, extent
from vsvm_gui.data.tables.table import listing
from vsvm_gui.errors import Cancelled, InputError, LimitError
from vsvm_gui.limits import MAX_COLUMNS, MAX_FILE_BYTES, check_limit
from vsvm_gui.solvers.monitor import Monitor, Progress

_LAST_ROW = 1_048_576
_LITERAL = re.compile(r'".*?"|\\.')  # in a number format


def read_workbook(content: bytes, sheet: str | None, notes: Notes, monitor: Monitor) -> Records:
    from openpyxl.reader.excel import ExcelReader

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise LimitError(f"Unpacked, it is too large: the limit is {MAX_FILE_BYTES // 10**6} MB.")
        # Its warnings are about styles and other parts that hold no data.
        warnings.filterwarnings("ignore", module="openpyxl")
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
        reader.read()
        with closing(reader.wb) as book:
            sheets = {page.title: page for page in book.worksheets}
            name = _named([*sheets], sheet) if sheet else max(sheets, key=lambda n: _promise(sheets[n]))
            path = next(link.target for page, link in reader.parser.find_sheets() if page.name == name)
            rows = _as_shown(list(_rows(sheets[name], monitor)), reader.archive.read(path), notes, monitor)
    except (InputError, Cancelled):
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, the XML parser or openpyxl.
        raise InputError(f"It is damaged, or no workbook ({error}). Save it as .xlsx or CSV.") from error
    if len(sheets) > 1 and sheet is None:
        notes.add(f"Read sheet {quoted(name)}, not {listing(other for other in sheets if other != name)}.")
    width = max((len(row.cells) for row in rows), default=0)
    check_cell_count(len(rows), width)
    padded = (TableRecord(number, cells + [""] * (width - len(cells))) for number, cells in rows)
    return Records(padded, sheet=name, sheets=tuple(sheets))


def _named(names: list[str], key: str) -> str:
    known = {str(place): name for place, name in enumerate(names, 1)} | {n.casefold(): n for n in names}
    if key.casefold() not in known:
        raise InputError(f"There is no sheet {quoted(key)}. The sheets are {listing(names)}.")
    return known[key.casefold()]


def _promise(sheet: Any) -> tuple[bool, ...]:
    """A visible sheet goes before a hidden one, and one with rows of numbers, or of words, before a cover."""
    sheet.reset_dimensions()
    rows = [[v for v in row if v is not None] for row in sheet.iter_rows(1, 100, values_only=True)]
    has_numbers = sum(sum(isinstance(value, int | float) for value in row) > 1 for row in rows) > 1
    return sheet.sheet_state == "visible", has_numbers, sum(len(row) > 1 for row in rows) > 1, any(rows)


def _rows(sheet: Any, monitor: Monitor) -> Iterator[TableRecord]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    held = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number % 100 == 1:
            monitor(Progress(stage="Reading"))
            check_limit(number, _LAST_ROW, "rows in a sheet")
        cells = ["" if cell.value is None else _text(cell.value, cell.number_format) for cell in row]
        if any(cells):
            check_limit(width := extent(cells), MAX_COLUMNS, "columns")
            check_cell_count(held := held + 1, width)
            yield TableRecord(number, cells[:width])


def _text(value: object, form: str) -> str:
    """With all its digits, but as a percentage or with leading zeros if it is shown so."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and "%" in form:
        return f"{value * (100 if '%' in _LITERAL.sub('', form) else 1):.15g}%"
    if isinstance(value, int) and not form.strip("0"):
        return str(value).zfill(len(form))
    return str(value).strip().removesuffix(" 00:00:00")


def _as_shown(rows: list[TableRecord], xml: bytes, notes: Notes, monitor: Monitor) -> list[TableRecord]:
    """What openpyxl's streaming passes over: hidden and merged cells, and formulas with no saved value."""
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils.cell import coordinate_from_string, get_column_letter, range_boundaries

    if not re.search(rb"[<:](mergeCell|f)[ >]|hidden=.[1t]", xml):
        return rows
    numbers, hidden_rows, hidden_columns, number = [row.number for row in rows], set(), set[int](), 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "col" and is_hidden:
            hidden_columns.update(range(int(element.get("min")), int(element.get("max")) + 1)[:MAX_COLUMNS])
        elif tag == "row":
            monitor(Progress(stage="Reading"))
            number = int(element.get("r", number + 1))
            hidden_rows.update([number] * is_hidden)
            element.clear()
        elif tag == "c" and element.find("{*}f") is not None and element.get("r"):
            if not element.findtext("{*}v") and element.get("t") != "str":
                letter, row = coordinate_from_string(element.get("r"))
                advice = "To compute it, open the workbook in a spreadsheet program and save it."
                notes.add(f"Column {letter} has a formula with no saved value in {{rows}}. {advice}", row)
        elif tag == "mergeCell":
            column, top, _, bottom = range_boundaries(element.get("ref"))
            merged = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            if merged and merged[0].number == top and len(merged[0].cells) >= column:
                for _, cells in merged[1:]:
                    cells.extend([""] * (column - len(cells)))
                    cells[column - 1] = merged[0].cells[column - 1]
    if lost := sorted(hidden_rows.intersection(numbers)):
        notes.add("Left out {rows}: hidden in the workbook.", *lost)
    if lost := [c for c in sorted(hidden_columns) if any(any(cells[c - 1 : c]) for _, cells in rows)]:
        notes.add(f"Left out column {listing(map(get_column_letter, lost))}: hidden in the workbook.")
    shown = ((n, [cell for c, cell in enumerate(cells, 1) if c not in hidden_columns]) for n, cells in rows)
    return [TableRecord(number, cells) for number, cells in shown if number not in hidden_rows and any(cells)]
