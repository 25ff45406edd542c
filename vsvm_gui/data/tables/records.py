"""What every file format is turned into: numbered rows of text."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vsvm_gui.errors import LimitError
from vsvm_gui.limits import MAX_FILE_BYTES

# As many as the largest CSV file can hold. Only a sparse file or a workbook can ask for more.
MAX_CELLS = MAX_FILE_BYTES // 2
_ROWS_NAMED = 8

# What a column is for. "above" and "below" are the two sides of an unequal error.
Part = Literal["value", "category", "lower", "upper", "error", "above", "below", "label", "id"]
ERRORS: tuple[Part, ...] = ("above", "below", "error")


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


def name_rows(first: Sequence[int], count: int) -> str:
    """Such as "row 3" or "12 rows (3, 5, 8, …)"."""
    numbers = ", ".join(map(str, first[:_ROWS_NAMED])) + ", …" * (count > _ROWS_NAMED)
    return f"row {numbers}" if count == 1 else f"{count:,} rows ({numbers})"


class Notes:
    """Sentences for the user, gathered while a file is read."""

    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = defaultdict(lambda: array("i"))

    def add(self, sentence: str, *rows: int) -> None:
        """With `rows`, the sentence has a "{rows}" that stands for all rows for which it was added."""
        self._rows[sentence].extend(rows)

    def sentences(self) -> tuple[str, ...]:
        return tuple(s.replace("{rows}", name_rows(r, len(r)), bool(r)) for s, r in self._rows.items())


@dataclass(frozen=True)
class Records:
    rows: Iterator[TableRecord]  # none of them blank
    headings: list[Heading] | None = None  # if the format declares its columns
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    is_sparse: bool = False  # a feature that no row lists is 0


def check_cell_count(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise LimitError(
            f"{rows:,} rows of {columns:,} columns are too many: the limit is {MAX_CELLS:,} cells, "
            f"as in {MAX_FILE_BYTES // 10**6} MB of CSV."
        )
