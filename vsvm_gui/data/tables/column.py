"""One column of a table: its cells as written, and the numbers that they hold."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from vsvm_gui.data.tables.cells import MISSING, NotANumber, is_gap, parse_cell, unguard, unit_shown
from vsvm_gui.errors import InputError
from vsvm_gui.limits import FARTHEST
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

_PLAIN = {".": re.compile(r"[0-9eE+\-.\0]*"), ",": re.compile(r"[0-9eE+\-,\0]*")}
_DIGIT = re.compile(r"\d")
_GOOD, _GAP, _FAULTY, _WORD = range(4)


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


@dataclass(frozen=True, eq=False)
class Column:
    """Arrays have one entry per row. `low` and `high` are NaN in missing and faulty cells, and in text."""

    name: str  # as in the header, unit included
    cells: Cells
    low: Floats
    high: Floats  # equal to `low` unless the cells are intervals
    faulty: Booleans  # in a numeric column, the cells that are neither missing nor readable
    is_numeric: bool  # else nominal
    has_numbers: bool  # also true of a nominal column in which some cells are numbers
    decimal: str | None
    unit: str = ""  # if it is written in the cells
    is_id: bool = False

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
        known = dict.fromkeys(MISSING, -1)
        codes = (known.setdefault(cell, len(known) - len(MISSING)) for cell in self.cells)
        return np.fromiter(codes, np.int32, len(self.cells))

    def categories(self, most: int) -> list[str]:
        """The different texts in order of appearance. The search ends once there are more than `most`."""
        found: dict[str, None] = {}
        for block in self.cells.blocks:
            found |= {unguard(cell): None for cell in dict.fromkeys(block.split("\0")) if cell not in MISSING}
            if len(found) > most:
                break
        return list(found)

    @cached_property
    def is_empty(self) -> bool:
        return not self.categories(0)

    @cached_property
    def missing_count(self) -> int:
        if self.is_numeric:
            return int(np.count_nonzero(np.isnan(self.low) & ~self.faulty))
        return sum(cell in MISSING for cell in self.cells)

    def fault(self, row: int) -> str | None:
        """Why the cell is not a number or an interval; None if it is one, or is missing."""
        try:
            parse_cell(self.cells[row], self.decimal, self.unit)
        except InputError as error:
            return str(error)
        return None


def _text(cell: str) -> str | None:
    return None if cell in MISSING else unguard(cell)


def parse_column(
    name: str, cells: Cells, decimal: str | None, nominal: bool, tick: Callable[[], None]
) -> Column:
    """A column is numeric when its words do not outnumber its numbers, unless the file calls it `nominal`."""
    unit = unit_shown(cells.blocks[0].split("\0")[:200])
    low = high = np.empty(len(cells))
    states = np.zeros(len(cells), np.uint8)
    for index, block in enumerate(cells.blocks):
        tick()
        rows = slice(index * cells.block_size, (index + 1) * cells.block_size)
        lows, highs, states[rows] = _parse_block(block, decimal, unit)
        if high is low and highs is not lows and np.any(highs > lows):
            high = low.copy()
        high[rows], low[rows] = highs, lows
    words = np.count_nonzero(states == _WORD)
    numbers = len(cells) - words - np.count_nonzero(states == _GAP)
    sound = np.broadcast_to(False, len(cells))
    if numbers and numbers >= words and not nominal:
        faulty = states >= _FAULTY
        return Column(name, cells, low, high, faulty if faulty.any() else sound, True, True, decimal, unit)
    nothing = np.broadcast_to(np.nan, len(cells))
    return Column(name, cells, nothing, nothing, sound, False, bool(numbers) and not nominal, decimal)


def _parse_block(block: str, decimal: str | None, unit: str) -> tuple[Floats, Floats, Floats | int]:
    if not unit and _PLAIN[decimal or "."].fullmatch(block):
        with suppress(ValueError):
            values = np.array(block.replace(",", ".").split("\0"), dtype=float)
            if np.all(np.abs(values) <= FARTHEST):
                return values, values, _GOOD
    cells = block.split("\0")
    known = {cell: _parse(cell, decimal, unit) for cell in set(cells)}
    low, high, states = np.array([known[cell] for cell in cells]).T
    return low, high, states


def _parse(cell: str, decimal: str | None, unit: str) -> tuple[float, float, int]:
    if not _DIGIT.search(cell):
        return np.nan, np.nan, _GAP if is_gap(cell) else _WORD
    try:
        return *parse_cell(cell, decimal, unit), _GOOD
    except InputError as error:
        return np.nan, np.nan, _WORD if isinstance(error, NotANumber) else _FAULTY
