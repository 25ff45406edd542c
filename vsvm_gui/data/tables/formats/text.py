"""Tables in plain text, and which of its formats one is in."""

import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.formats.arff import is_arff, read_arff
from vsvm_gui.data.tables.formats.delimited import read_delimited
from vsvm_gui.data.tables.formats.libsvm import is_libsvm, read_libsvm
from vsvm_gui.data.tables.records import Notes, Records
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_COLUMNS
from vsvm_gui.solvers.monitor import Monitor, Progress

NOT_TEXT = "It is not a text table or an .xlsx workbook. Save it as .xlsx, or as CSV in UTF-8."
# With more candidates, a short Windows-1252 file is taken for another code page.
_GUESSED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_LONGEST_LINE = 2_000_000


def decoded(content: bytes, encoding: str | None) -> TextIO:
    import chardet

    encoding = encoding or chardet.detect(content, include_encodings=_GUESSED, max_bytes=10**9)["encoding"]
    if encoding is None:
        raise InputError(NOT_TEXT)
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding)
    except LookupError as error:
        raise InputError(f"There is no encoding {quoted(encoding)}. Try utf-8, cp1251 or gbk.") from error


def read_text(text: TextIO, size: int, separator: str | None, notes: Notes, monitor: Monitor) -> Records:
    lines = (line for line in _lines(text, size, monitor) if line.strip())
    start = _first_lines(lines)
    if is_arff(_first_lines(line for line in chain(start, lines) if line.lstrip()[0] != "%")[:2]):
        return read_arff(_lines(text, size, monitor), notes)
    if separator is None and is_libsvm(start):
        return read_libsvm(_lines(text, size, monitor))
    return read_delimited(start, _lines(text, size, monitor), separator, notes)


def _lines(text: TextIO, size: int, monitor: Monitor) -> Iterator[str]:
    text.seek(0)
    done = 0
    try:
        while block := text.readlines(50_000):
            block[0] = block[0].removeprefix("\ufeff")
            done += len(joined := "".join(block))
            monitor(Progress(done, size, stage="Reading"))
            if len(block[-1]) > _LONGEST_LINE:
                raise LimitError(
                    f"A row is too long: the limit is {MAX_COLUMNS:,} columns "
                    f"in {_LONGEST_LINE:,} characters."
                )
            if "\0" in joined:
                raise InputError(f"It holds NUL bytes. {NOT_TEXT}")
            yield from block
    except UnicodeError as error:
        raise InputError(f"It is not text in {text.encoding}: set the encoding (--encoding).") from error


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to guess from: guessers are slow."""
    first, size = [], 0
    for line in islice(lines, 100):
        first.append(line)
        size += len(line)
        if size > 15_000 and len(first) >= 10:
            break
    return first
