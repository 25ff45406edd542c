"""The one reader of tables, for files, bytes and pasted text."""

import io
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Cells
from vsvm_gui.data.tables.formats.text import read_bytes, read_text
from vsvm_gui.data.tables.formats.workbook import read_workbook
from vsvm_gui.data.tables.layout import Layout
from vsvm_gui.data.tables.make_columns import make_columns
from vsvm_gui.data.tables.missing import with_missing
from vsvm_gui.data.tables.parts import with_parts
from vsvm_gui.data.tables.records import Notes, Records, TableRecord, check_cell_count, extent
from vsvm_gui.data.tables.table import ReadOptions, Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.file_kinds import file_kind
from vsvm_gui.files import read_file
from vsvm_gui.limits import MAX_COLUMNS, MAX_FILE_BYTES, check_limit
from vsvm_gui.solvers.arrays import Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

GUESS = ReadOptions()


class SheetError(InputError):
    """One sheet of a workbook is no table; another may be."""

    def __init__(self, message: str, sheet: str, sheets: tuple[str, ...]) -> None:
        super().__init__(f"{message} The sheets are {listing(sheets)}.")
        self.sheet, self.sheets = sheet, sheets


def read_table(
    path: Path, options: ReadOptions = GUESS, monitor: Monitor = unmonitored, first_rows: int | None = None
) -> Table:
    return parse_table(read_file(path), path.name, options, monitor, first_rows)


def parse_text(text: str, options: ReadOptions = GUESS, monitor: Monitor = unmonitored) -> Table:
    """A table pasted from the clipboard."""
    return parse_table(text, "Pasted text", options, monitor)


def parse_table(
    content: bytes | str,
    name: str,
    options: ReadOptions = GUESS,
    monitor: Monitor = unmonitored,
    first_rows: int | None = None,
) -> Table:
    """The format is told from the content; `name` is for messages. `first_rows` stops the reading early."""
    notes, records, header = Notes(), None, None
    try:
        records = _records(content, options, notes, monitor)
        rows, headings = records.rows, records.headings
        if headings is None:
            layout = Layout(start := _start(rows), options.header, records.separator, notes)
            rows, headings = layout.data_rows(chain(start, rows)), layout.headings
            header = bool(layout.header)
        cells, numbers = _gather(islice(rows, first_rows), len(headings), monitor)
        found = records.separator, options.decimal, header, records.sheet, records.encoding
        read_as = ReadOptions(*found, options.parts, options.missing)
        columns = make_columns(list(zip(headings, cells, strict=True)), read_as, notes, monitor)
    except InputError as error:
        if records and records.sheet and len(records.sheets) > 1:
            message = f"{name}, sheet {quoted(records.sheet)}: {error}"
            raise SheetError(message, records.sheet, records.sheets) from error
        raise type(error)(f"{name}: {error}") from error
    decimal = next((column.decimal for column in columns if column.is_numeric and not column.is_date), None)
    read_as = replace(read_as, decimal=decimal)
    table = Table(name, columns, numbers, notes.sentences(), read_as, records.sheets, records.is_sparse)
    return with_parts(with_missing(table))


def _records(content: bytes | str, options: ReadOptions, notes: Notes, monitor: Monitor) -> Records:
    if len(content) > MAX_FILE_BYTES:
        raise LimitError(f"It is too large: the limit is {MAX_FILE_BYTES // 10**6} MB.")
    if isinstance(content, str):
        return read_text(io.StringIO(content, None), len(content), options.separator, notes, monitor)
    if file_kind(content) == "zip":
        return read_workbook(content, options.sheet, notes, monitor)
    return read_bytes(content, options, notes, monitor)


def _start(rows: Iterator[TableRecord]) -> list[TableRecord]:
    """Enough rows to tell the layout from."""
    start: list[TableRecord] = []
    for row in rows:
        check_limit(width := extent(row.cells), MAX_COLUMNS, "columns")
        start.append(TableRecord(row.number, row.cells[:MAX_COLUMNS]))
        if len(start) >= min(300, 20_000 / width):
            break
    if not start:
        raise InputError("It is empty.")
    return start


def _gather(rows: Iterable[TableRecord], width: int, monitor: Monitor) -> tuple[list[Cells], Integers]:
    """Turn rows into columns, a block at a time."""
    check_limit(width, MAX_COLUMNS, "columns")
    size, rows = max(128, 16_384 // width), iter(rows)
    blocks: list[list[str]] = [[] for _ in range(width)]
    numbers = array("i")
    while block := list(islice(rows, size)):
        monitor(Progress(stage="Reading"))
        numbers.extend(row.number for row in block)
        check_cell_count(len(numbers), width)
        for column, cells in zip(blocks, zip(*(row.cells for row in block), strict=True), strict=True):
            column.append("\0".join(cells))
    if not numbers:
        raise InputError("It has no rows of data.")
    return [Cells(tuple(column), size, len(numbers)) for column in blocks], np.asarray(numbers)
