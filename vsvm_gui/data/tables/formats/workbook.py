"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.records import Notes, Records, TableRecord, check_cell_count
from vsvm_gui.data.tables.table import listing
from vsvm_gui.errors import Cancelled, InputError, LimitError
from vsvm_gui.limits import MAX_COLUMNS, MAX_FILE_BYTES, check_limit
from vsvm_gui.solvers.monitor import Monitor, Progress

_LAST_ROW = 1_048_576


def read_workbook(content: bytes, sheet: str | None, notes: Notes, monitor: Monitor) -> Records:
    from openpyxl.reader.excel import ExcelReader

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_FILE_BYTES:
            raise LimitError(
                f"The workbook unpacks to {unpacked / 10**6:,.1f} MB: "
                f"the limit is {MAX_FILE_BYTES // 10**6} MB."
            )
        # Its warnings are about styles and other parts that hold no data.
        warnings.filterwarnings("ignore", module="openpyxl")
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
        reader.read()
        with closing(reader.wb) as book:
            sheets = {page.title: page for page in book.worksheets}
            name = _first_with_numbers(sheets, monitor) if sheet is None else _named(list(sheets), sheet)
            rows = list(_rows(sheets[name], monitor))
            path = next(link.target for page, link in reader.parser.find_sheets() if page.name == name)
            _mend(rows, reader.archive.read(path), notes, monitor)
    except (InputError, Cancelled):
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, the XML parser or openpyxl.
        raise InputError(
            f"It is damaged, or not an Excel workbook ({error}). Save it as .xlsx or CSV."
        ) from error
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


def _first_with_numbers(sheets: dict[str, Any], monitor: Monitor) -> str:
    """Passes over cover pages and hidden sheets."""
    for name, sheet in sheets.items():
        monitor(Progress(stage="Reading"))
        sheet.reset_dimensions()
        rows = sheet.iter_rows(max_row=100, values_only=True)
        numbers = [sum(isinstance(value, int | float) for value in row) for row in rows]
        if sheet.sheet_state == "visible" and sum(count >= 2 for count in numbers) >= 2:
            return name
    return next((name for name, sheet in sheets.items() if any(_rows(sheet, monitor))), next(iter(sheets)))


def _rows(sheet: Any, monitor: Monitor) -> Iterator[TableRecord]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    held = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number % 100 == 1:
            monitor(Progress(stage="Reading"))
            check_limit(number, _LAST_ROW, "rows in a sheet")
        cells = ["" if value is None else _text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            held += 1
            check_limit(len(cells), MAX_COLUMNS, "columns")
            check_cell_count(held, len(cells))
            yield TableRecord(number, cells)


def _mend(rows: list[TableRecord], xml: bytes, notes: Notes, monitor: Monitor) -> None:
    """What openpyxl's streaming passes over: cells merged downwards, and formulas with no saved value."""
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils.cell import coordinate_from_string, range_boundaries

    if not re.search(rb"[<:](mergeCell|f)[ >]", xml):
        return
    numbers = [row.number for row in rows]
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            monitor(Progress(stage="Reading"))
            element.clear()
        elif tag == "c" and element.find("{*}f") is not None and element.get("r"):
            if not element.findtext("{*}v") and element.get("t") != "str":
                letter, number = coordinate_from_string(element.get("r"))
                notes.add(
                    f"Column {letter} has a formula with no saved value in {{rows}}, read as missing. "
                    "To compute it, open the workbook in a spreadsheet program and save it.",
                    number,
                )
        elif tag == "mergeCell":
            column, top, _, bottom = range_boundaries(element.get("ref"))
            merged = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            if merged and merged[0].number == top and len(merged[0].cells) >= column:
                for _, cells in merged[1:]:
                    cells.extend([""] * (column - len(cells)))
                    cells[column - 1] = merged[0].cells[column - 1]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).strip()
