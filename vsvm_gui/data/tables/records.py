"""What every file format is turned into: numbered rows of text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vsvm_gui.errors import LimitError
from vsvm_gui.limits import MAX_FILE_BYTES

# As many as the largest CSV file can hold. Only a sparse file or a workbook can ask for more.
MAX_CELLS = MAX_FILE_BYTES // 2
_ROWS_NAMED = 8

# What a column is for. "above" and "below" are the two sides of an unequal error.
Part = Literal["value", "lower", "upper", "error", "above", "below", "label", "id"]


class Heading(NamedTuple):
    """What the file says of a column."""

    name: str  # empty if it has none, and perhaps not unique
    part: Part | None = None
    is_nominal: bool = False
    is_number: bool = False  # declared continuous: as the target it asks for a regression


class TableRecord(NamedTuple):
    number: int  # in the file, from 1
    cells: list[str]  # without spaces round them


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def extent(cells: list[str]) -> int:
    """How far the cells that are not empty reach."""
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


@dataclass
class RowList:
    """Rows that share a fate. The first few are kept, to name them."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, number: int) -> None:
        self.count += 1
        if len(self.first) < _ROWS_NAMED:
            self.first.append(number)

    def __str__(self) -> str:
        return name_rows(self.first, self.count)


def name_rows(first: list[int], count: int) -> str:
    """Such as "row 3" or "12 rows (3, 5, 8, …)"."""
    if count == 1:
        return f"row {first[0]}"
    numbers = ", ".join(map(str, first[:_ROWS_NAMED]))
    return f"{count:,} rows ({numbers}{', …' if count > _ROWS_NAMED else ''})"


class Notes:
    """Sentences for the user, gathered while a file is read."""

    def __init__(self) -> None:
        self._sentences: dict[str, RowList] = {}

    def add(self, sentence: str, row: int | None = None) -> None:
        """With `row`, the sentence has a "{rows}" that stands for all rows for which it was added."""
        rows = self._sentences.get(sentence) or self._sentences.setdefault(sentence, RowList())
        if row is not None:
            rows.add(row)

    def sentences(self) -> tuple[str, ...]:
        return tuple(
            sentence.replace("{rows}", str(rows), 1) if rows.count else sentence
            for sentence, rows in self._sentences.items()
        )


@dataclass(frozen=True)
class Records:
    rows: Iterator[TableRecord]  # none of them blank
    headings: list[Heading] | None = None  # if the format declares its columns
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def check_cell_count(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise LimitError(
            f"{rows:,} rows of {columns:,} columns are too many: the limit is {MAX_CELLS:,} cells, "
            f"as in {MAX_FILE_BYTES // 10**6} MB of CSV."
        )
