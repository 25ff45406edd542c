"""CSV, TSV and whitespace tables."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from vsvm_gui.data.tables.records import Notes, Records, TableRecord
from vsvm_gui.errors import InputError

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"}
_BARE_INTERVAL = re.compile(
    r"(?:\[|(?<![^\s,])\()[-+\d.eE ]{1,40},[-+\d.eE ]{1,40}[\])]"
    r"|(?<![^\s,])[-+\d.eE]{1,40} ± [\d.eE-]{1,40}(?![^\s,])(?! \S+,)"
)


def read_delimited(start: list[str], lines: Iterable[str], separator: str | None, notes: Notes) -> Records:
    """`start` holds the first of the `lines` that are not blank; the dialect is guessed from it."""
    from clevercsv import Detector

    # To the detector, the spaces that align columns would be empty cells.
    sample = "\n".join(re.sub(" +", " ", line.strip(" \r\n"))[:5000] for line in start if line[0] != "#")
    candidates = [separator] if separator else SEPARATORS.values()
    dialect = Detector().detect(sample, delimiters=candidates, method="consistency") if sample else None
    separator = separator or (dialect and dialect.delimiter) or ("," if dialect or not sample else None)
    if separator is None:
        raise InputError("It is unclear what separates the columns: set the separator.")
    quote = "'" if dialect and dialect.quotechar == "'" and '"' not in sample else '"'
    return Records(_rows(lines, separator, quote, notes), separator=separator)


def _rows(lines: Iterable[str], separator: str, quote: str, notes: Notes) -> Iterator[TableRecord]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    if separator in ", ":
        # People type [10, 20] without the quotes that CSV asks for.
        lines = (
            _BARE_INTERVAL.sub(rf"{quote}\g<0>{quote}", line)
            if ("[" in line or "(" in line or "±" in line) and quote not in line
            else line
            for line in lines
        )
    # The added line is a row of its own unless a quote is still open.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, quotechar=quote, skipinitialspace=True)
    last_line, number = 0, 1
    row: list[str] = []
    try:
        for row in reader:
            number, last_line = last_line + 1, reader.line_num
            if last_line > number:
                notes.add("A quoted cell runs over several lines in {rows}.", number)
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield TableRecord(number, cells)
    except csv.Error as error:
        raise InputError(f"Row {last_line + 1} cannot be read ({error}). Is a quote left open?") from error
    if row:
        raise InputError(f"Row {number} opens a quote ({quote}) that is never closed.")
