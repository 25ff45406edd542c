"""One column of a table: its cells as written, and the numbers that they hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.tables.cells import MISSING, MayBeDate, NotANumber, is_gap, parse_cell, unguard, unit_shown
from vsvm_gui.data.tables.dates import DateOrder, are_dates, date_order, parse_date
from vsvm_gui.data.tables.records import Heading
from vsvm_gui.errors import InputError
from vsvm_gui.limits import FARTHEST, MAX_CLASSES
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

_PLAIN = {".": re.compile(r"[0-9eE+\-.\0]*"), ",": re.compile(r"[0-9eE+\-,\0]*")}
_DIGIT = re.compile(r"\d")
_PADDED_WHOLE_NUMBER = re.compile(r"-?\d{1,9}\.(\d{4,}[eE]\+0\d|0{4,})")
_GOOD, _GAP, _BELOW_LIMIT, _FAULTY, _WORD, _MAY_BE_DATE = range(6)


@lru_cache(maxsize=64)
def _split(block: str) -> list[str]:
    return block.split("\0")


@dataclass(frozen=True)
class Cells:
    """A column's texts, joined by NUL in blocks: a string per cell would take ten times the file's size."""

    blocks: tuple[str, ...]
    block_size: int
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, row: int) -> str:
        block, place = divmod(range(self.count)[row], self.block_size)
        return _split(self.blocks[block])[place]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self.blocks)

    def replaced(self, code: str, text: str) -> "Cells":
        """With `text` for each cell that is `code` in any letter case. -999 is also -999.0 and −999,00."""
        spelt = re.sub(r"\\\.|,", "[.,]", re.escape(code)).replace(r"\-", "[-−]")
        zeros = ("0*" if "[.,]" in spelt else "([.,]0{1,2}|[.,]0{4,})?") * code[-1:].isdigit()
        whole = re.compile(rf"(?<![^\0]){spelt}{zeros}(?![^\0])", re.IGNORECASE)
        return replace(self, blocks=tuple(whole.sub(text, block) for block in self.blocks))


@dataclass(frozen=True, eq=False)
class Column:
    """Arrays have one entry per row. `low` and `high` are NaN in missing and faulty cells, and in text."""

    name: str  # as in the header, unit included, and made unique
    heading: Heading
    written: Cells  # as in the file
    cells: Cells  # the same, but blank where they hold one of the codes `missing`
    low: Floats
    high: Floats  # equal to `low` unless the cells are intervals
    faulty: Booleans  # in a numeric column, the cells that are neither missing nor readable
    decimal: str | None
    dates: DateOrder | None  # if the cells are dates; the numbers are then days since 1970-01-01
    unit: str  # if it is written in the cells
    is_numeric: bool = True  # else nominal
    has_numbers: bool = True  # also true of a nominal column in which some cells are numbers
    is_id: bool = False
    missing: tuple[str, ...] = ()

    @property
    def is_date(self) -> bool:
        return self.is_numeric and self.dates is not None

    @property
    def is_interval(self) -> bool:
        return self.high is not self.low

    @property
    def values(self) -> Floats:
        """The numbers; an interval gives its midpoint."""
        return self.low + (self.high - self.low) / 2

    def text(self, row: int) -> str | None:
        return _text(self.cells[row])

    def texts(self) -> list[str | None]:
        """The cells as categories, with None for a missing one."""
        return list(map(lru_cache(maxsize=1000)(_text), self.cells))

    def codes(self) -> Integers:
        """A number for each different text, counted in order of appearance; −1 for a missing one."""
        known: dict[str | None, int] = {None: -1}
        code = lru_cache(maxsize=1000)(lambda cell: known.setdefault(_text(cell), len(known) - 1))
        return np.fromiter(map(code, self.cells), np.int32, len(self.cells))

    def categories(self, most: int) -> list[str]:
        """The different texts in order of appearance. The search ends once there are more than `most`."""
        found: dict[str, None] = {}
        for block in self.cells.blocks:
            found |= dict.fromkeys(filter(None, map(_text, dict.fromkeys(block.split("\0")))))
            if len(found) > most:
                break
        return list(found)

    @cached_property
    def classes(self) -> list[str]:
        """The different texts; cut short, but still past the limit, if they are too many for a label."""
        return self.categories(MAX_CLASSES)[: MAX_CLASSES + 1]

    @property
    def is_empty(self) -> bool:
        return not self.classes

    @cached_property
    def missing_count(self) -> int:
        if self.is_numeric:
            return int(np.count_nonzero(np.isnan(self.low) & ~self.faulty))
        return sum(cell in MISSING for cell in self.cells)

    def first_with(self, signs: str) -> int | None:
        """The first row whose number is written with one of these signs."""
        cells = self.cells if any(sign in block for sign in signs for block in self.cells.blocks) else ()
        rows = (row for row, cell in enumerate(cells) if set(signs) & set(cell))
        return next((row for row in rows if not np.isnan(self.low[row])), None)

    def without(self, codes: Sequence[str], keeps_na: bool = False) -> "Column":
        """Read again, with these codes as gaps too; and if it `keeps_na`, with "NA" as a name."""
        cells = self.cells.replaced("NA", "'NA") if keeps_na else self.cells
        for code in codes:
            cells = cells.replaced(code, "")
        read = self if cells == self.cells else parse_column(self.name, self.heading, cells, self.decimal)
        return replace(read, written=self.written, missing=tuple(dict.fromkeys([*self.missing, *codes])))

    def as_text(self, has_numbers: bool = False) -> "Column":
        nothing, sound = (np.broadcast_to(each, len(self.cells)) for each in (np.nan, False))
        emptied = replace(self, low=nothing, high=nothing, faulty=sound)
        return replace(emptied, is_numeric=False, has_numbers=has_numbers)

    def fault(self, row: int) -> str | None:
        """Why the cell is not a number or an interval; None if it is one, or is missing."""
        cell = self.cells[row]
        try:
            if self.dates and not is_gap(cell):
                parse_date(cell, self.dates)
            else:
                parse_cell(cell, self.decimal, self.unit, floor=not self.faulty[row])
        except InputError as error:
            return str(error)
        return None


def _text(cell: str) -> str | None:
    """One spelling for an accent, and "1" for numpy's 1.000000000000000000e+00."""
    if cell in MISSING:
        return None
    if _PADDED_WHOLE_NUMBER.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return normalize("NFC", unguard(cell))


def parse_column(
    name: str, heading: Heading, cells: Cells, decimal: str | None, tick: Callable[[], None] = lambda: None
) -> Column:
    """A column is numeric when its words do not outnumber its numbers, unless the file declares its kind."""
    first = [cell for cell in cells.blocks[0].split("\0") if not is_gap(cell)][:200]
    dates = date_order(cells) if are_dates(first) and not heading.is_nominal else None
    unit, decimal = ("", None) if dates else (unit_shown(first), decimal)
    low = high = np.empty(len(cells))
    states = np.zeros(len(cells), np.uint8)
    for index, block in enumerate(cells.blocks):
        tick()
        rows = slice(index * cells.block_size, (index + 1) * cells.block_size)
        lows, highs, states[rows] = _parse_block(block, decimal, unit, dates)
        if high is low and np.any(highs > lows):
            high = low.copy()
        high[rows], low[rows] = highs, lows
    good, _, limits, faults, words, doubts = (np.count_nonzero(states == state) for state in range(6))
    if limits and np.any(low < 0):
        unbounded = states == _BELOW_LIMIT
        low[unbounded], high[unbounded], states[unbounded] = np.nan, np.nan, _FAULTY
        high = high if np.any(high > low) else low
    faulty = states >= _FAULTY if np.any(states >= _FAULTY) else np.broadcast_to(False, len(cells))
    column = Column(name, heading, cells, cells, low, high, faulty, decimal, dates, unit)
    numbers = good + faults
    # Among dates or codes such as 03-10, those that look like ranges are none.
    are_codes = 5 * doubts > numbers and column.is_interval and not any(cell[0] == "[" for cell in first)
    are_numbers = heading.is_number or (numbers + limits >= words + doubts and not are_codes)
    if numbers and are_numbers and not heading.is_nominal:
        return column
    return column.as_text(bool(numbers or doubts or dates) and not heading.is_nominal)


def _parse_block(block: str, decimal: str | None, unit: str, dates: DateOrder | None) -> Sequence[Floats]:
    """The lower bounds, the upper bounds and the states."""
    if not (unit or dates) and _PLAIN[decimal or "."].fullmatch(block):
        with suppress(ValueError):
            values = np.array(block.replace(",", ".").split("\0"), dtype=float)
            if np.all(np.abs(values) <= FARTHEST):
                return values, values, np.full(len(values), _GOOD)
    parse = cache(partial(_parse, decimal=decimal, unit=unit, dates=dates))
    return list(np.array(list(map(parse, block.split("\0")))).T)


def _parse(cell: str, decimal: str | None, unit: str, dates: DateOrder | None) -> tuple[float, float, int]:
    if not _DIGIT.search(cell):
        return np.nan, np.nan, _GAP if is_gap(cell) else _WORD
    try:
        if dates:
            return (day := parse_date(cell, dates)), day, _GOOD
        return *parse_cell(cell, decimal, unit, floor=True), _BELOW_LIMIT if cell[0] in "<≤" else _GOOD
    except InputError as error:
        is_word = isinstance(error, NotANumber)
        return np.nan, np.nan, _MAY_BE_DATE if isinstance(error, MayBeDate) else _WORD if is_word else _FAULTY
