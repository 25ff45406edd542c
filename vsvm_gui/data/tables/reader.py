"""The one reader of tables, for files, bytes and pasted text."""

import io
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Cells
from vsvm_gui.data.tables.delimited import read_delimited
from vsvm_gui.data.tables.layout import data_rows, find_layout, widen_for_row_names
from vsvm_gui.data.tables.make_columns import make_columns
from vsvm_gui.data.tables.records import Notes, Record, Records, check_cell_count
from vsvm_gui.data.tables.table import ReadOptions, Table, listing
from vsvm_gui.data.tables.weka_libsvm import is_arff, is_libsvm, read_arff, read_libsvm
from vsvm_gui.data.tables.workbook import read_workbook
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.files import read_file
from vsvm_gui.limits import MAX_COLUMNS, MAX_FILE_BYTES, check_limit
from vsvm_gui.solvers.arrays import Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

GUESS = ReadOptions()
# With more candidates, a short Windows-1252 file is taken for another code page.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NOT_TEXT = "It is not a text table or an .xlsx workbook. Save it as .xlsx, or as CSV in UTF-8."
_LONGEST_LINE = 2_000_000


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
    return parse_table(text.encode("utf-8-sig", errors="replace"), "Pasted text", options, monitor)


def parse_table(
    content: bytes,
    name: str,
    options: ReadOptions = GUESS,
    monitor: Monitor = unmonitored,
    first_rows: int | None = None,
) -> Table:
    """The format is told from the content; `name` is for messages. `first_rows` stops the reading early."""
    notes, records = Notes(), None
    try:
        if len(content) > MAX_FILE_BYTES:
            raise LimitError(f"It is too large: the limit is {MAX_FILE_BYTES // 10**6} MB.")
        records = _records(content, options, notes, monitor)
        rows, names, header = records.rows, records.names, None
        if names is None:
            start = _start(rows)
            layout = find_layout(start, options.header, records.separator, notes)
            layout = widen_for_row_names(layout, start, notes)
            rows = data_rows(chain(start, rows), layout, records.separator, notes)
            names, header = layout.names, layout.header is not None
        cells, row_numbers = _gather(islice(rows, first_rows), len(names), monitor)
        columns = make_columns(names, cells, records, options.decimal, notes, monitor)
    except InputError as error:
        if records and records.sheet and len(records.sheets) > 1:
            message = f"{name}, sheet {quoted(records.sheet)}: {error}"
            raise SheetError(message, records.sheet, records.sheets) from error
        raise type(error)(f"{name}: {error}") from error
    decimal = next((column.decimal for column in columns if column.is_numeric), None)
    read_as = ReadOptions(records.separator, decimal, header, records.sheet)
    return Table(name, columns, row_numbers, notes.sentences(), read_as, records.sheets)


def _records(content: bytes, options: ReadOptions, notes: Notes, monitor: Monitor) -> Records:
    import chardet

    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, options.sheet, notes, monitor)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    if encoding is None:
        raise InputError(_NOT_TEXT)
    if "1252" in encoding and not content.isascii():
        notes.add("Read as Windows-1252. If letters look wrong, save the table as UTF-8.")
    lines = (line for line in _lines(content, encoding, monitor) if line.strip())
    start = _first_lines(lines)
    if is_arff(_first_lines(line for line in chain(start, lines) if line.lstrip()[0] != "%")[:2]):
        return read_arff(_lines(content, encoding, monitor))
    if options.separator is None and is_libsvm(start):
        return read_libsvm(_lines(content, encoding, monitor))
    if start and start[0].lstrip().startswith(("{", "<?xml", "<html", "<!DOCTYPE", "%PDF")):
        raise InputError(_NOT_TEXT)
    return read_delimited(start, _lines(content, encoding, monitor), options.separator, notes)


def _lines(content: bytes, encoding: str, monitor: Monitor) -> Iterator[str]:
    source = io.BytesIO(content)
    with io.TextIOWrapper(source, encoding, errors="replace") as text:
        while block := text.readlines(50_000):
            monitor(Progress(source.tell(), len(content), stage="Reading"))
            if len(block[-1]) > _LONGEST_LINE:
                raise LimitError(
                    f"A row is too long: the limit is {MAX_COLUMNS:,} columns "
                    f"in {_LONGEST_LINE:,} characters."
                )
            if "\0" in "".join(block):
                raise InputError(f"It holds NUL bytes. {_NOT_TEXT}")
            yield from block


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to guess from: guessers are slow."""
    first, size = [], 0
    for line in islice(lines, 100):
        first.append(line)
        size += len(line)
        if size > 15_000 and len(first) >= 10:
            break
    return first


def _start(rows: Iterator[Record]) -> list[Record]:
    start, size = [], 0
    for row in islice(rows, 300):
        while len(row.cells) > MAX_COLUMNS and not row.cells[-1]:
            row.cells.pop()
        check_limit(len(row.cells), MAX_COLUMNS, "columns")
        start.append(row)
        if (size := size + len(row.cells)) > 20_000:
            break
    if not start:
        raise InputError("It is empty.")
    return start


def _gather(rows: Iterable[Record], width: int, monitor: Monitor) -> tuple[list[Cells], Integers]:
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
