"""Tables in plain text, and which of its formats one is in."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TextIO

from vsvm_gui.data.tables.formats.arff import is_arff, read_arff
from vsvm_gui.data.tables.formats.delimited import read_delimited
from vsvm_gui.data.tables.formats.libsvm import is_libsvm, read_libsvm
from vsvm_gui.data.tables.records import Notes, Records
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.file_kinds import file_kind
from vsvm_gui.limits import MAX_COLUMNS
from vsvm_gui.solvers.monitor import Monitor, Progress

_NOT_TEXT = "It is not a text table or an .xlsx workbook. Save it as .xlsx, or as CSV in UTF-8."
# With more candidates, a short Windows-1252 file is taken for another code page.
_GUESSED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_LONGEST_LINE = 2_000_000


def read_bytes(content: bytes, options: ReadOptions, notes: Notes, monitor: Monitor) -> Records:
    from chardet import detect

    encoding = options.encoding or detect(content, include_encodings=_GUESSED, max_bytes=10**9)["encoding"]
    if file_kind(content) or not encoding:
        raise InputError(_NOT_TEXT)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding)
    except LookupError as error:
        raise InputError(f"There is no encoding {encoding!r}. Try utf-8, cp1251 or gbk.") from error
    if not (options.encoding or content.isascii() or encoding.lower().startswith("utf")):
        notes.add(f"Read as {encoding}. If letters look wrong, set the encoding (--encoding).")
    return replace(read_text(text, len(content), options.separator, notes, monitor), encoding=encoding)


def read_text(text: TextIO, size: int, separator: str | None, notes: Notes, monitor: Monitor) -> Records:
    if is_arff(next((line for line in _lines(text, size, monitor) if line.strip()[:1] not in "%"), "")):
        return read_arff(_lines(text, size, monitor), notes)
    start = list(islice(filter(str.strip, _lines(text, size, monitor)), 100))
    start = start[: max(10, 15_000 * len(start) // max(sum(map(len, start)), 1))]  # guessers are slow
    if separator is None and is_libsvm(start):
        return read_libsvm(_lines(text, size, monitor))
    return read_delimited(start, _lines(text, size, monitor), separator, notes)


def _lines(text: TextIO, size: int, monitor: Monitor) -> Iterator[str]:
    text.seek(0)
    done = 0
    try:
        while block := text.readlines(50_000):
            block[0] = block[0].removeprefix("\ufeff")
            monitor(Progress(done := done + sum(map(len, block)), size, stage="Reading"))
            if len(block[-1]) > _LONGEST_LINE:
                limit = f"{MAX_COLUMNS:,} columns in {_LONGEST_LINE:,} characters"
                raise LimitError(f"A row is too long: the limit is {limit}.")
            if "\0" in "".join(block):
                raise InputError(f"It holds NUL bytes. {_NOT_TEXT}")
            yield from block
    except UnicodeError as error:
        raise InputError(f"It is not text in {text.encoding}: set the encoding (--encoding).") from error
