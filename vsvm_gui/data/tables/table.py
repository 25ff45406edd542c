"""A table as read from a file, and the ways in which a user names its columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from vsvm_gui.data.tables.cells import INTERVAL_FORMS, quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure, pair_name
from vsvm_gui.data.tables.part_names import name_key, without_unit
from vsvm_gui.data.tables.records import Part
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Integers

LABEL_NAMES = ("label", "class")
# Heads the labels, if any, of an exported regression scene, and so tells the importer the method.
REGRESSION_LABEL = "label (regression)"
ROLE = "role"


class StatedPart(NamedTuple):
    columns: str  # one, or several with commas between them
    part: Part
    partner: str | None = None  # the other bound, or the value of an error; None for the nearest


class MissingCode(NamedTuple):
    columns: str  # as in `StatedPart`; empty for all
    code: str

    @classmethod
    def of(cls, text: str) -> "MissingCode":
        """From CODE or COL=CODE."""
        columns, _, code = text.rpartition("=")
        return cls(columns.strip(), code.strip())


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file; None is a guess. The separator " " means any run of spaces and tabs."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None  # its name, or its number from 1
    encoding: str | None = None
    parts: tuple[StatedPart, ...] = ()
    missing: tuple[MissingCode, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    row_numbers: Integers  # of each row in the file, from 1, as an editor or spreadsheet counts them
    notes: tuple[str, ...]  # sentences on all that was skipped or assumed; show them
    read_as: ReadOptions  # the options, with what was guessed filled in
    sheets: tuple[str, ...] = ()
    is_sparse: bool = False  # a feature that no row lists is 0
    parts: Mapping[Column, Part] = field(default_factory=dict)
    measures: tuple[Measure, ...] = ()  # every numeric column is in one

    def __len__(self) -> int:
        return len(self.row_numbers)

    def column(self, key: str) -> Column:
        """The column with this name, in any letter case and with or without its unit, or this number."""
        if column := self._find(key):
            return column
        names = listing(column.name for column in self.columns)
        raise InputError(
            f"{self.name} has no column {quoted(key)}. Its {len(self.columns)} columns: {names}."
        )

    def columns_named(self, keys: str) -> list[Column]:
        """One column, or several with commas between them."""
        return list(map(self.column, [keys] if self._find(keys, loosely=False) else keys.split(",")))

    def measure(self, key: str) -> Measure:
        """The numbers meant by a column's name or number, an interval's stem, or LO:HI."""
        pairs = [measure for measure in self.measures if measure.upper]
        if not self._find(key, loosely=False):
            if found := _matches(key, [pair.name for pair in pairs]):
                return pairs[found[0]]
            halves = [(key[:place], key[place + 1 :]) for place, letter in enumerate(key) if letter == ":"]
            known = [two for two in halves if all(map(self._find, two))]
            for two in known or (halves if len(halves) == 1 and not self._find(key) else ()):
                lower, upper = (self.numeric(self.column(half)) for half in two)
                return Measure(pair_name(lower, upper), lower, upper)
        column = self.numeric(self.column(key))
        alone = (measure for measure in self.measures if measure.columns == (column,))
        return next(alone, Measure(column.name, column))

    def _find(self, key: str, loosely: bool = True) -> Column | None:
        key, names = key.strip(), [column.name for column in self.columns]
        if key in names:
            return self.columns[names.index(key)]
        if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(names):
            return self.columns[int(key) - 1]
        found = _matches(key, names) if loosely else []
        if len(found) > 1:
            rivals = listing(names[index] for index in found)
            raise InputError(f"{quoted(key)} fits several columns: {rivals}. Give the exact name or number.")
        return self.columns[found[0]] if found else None

    def numeric(self, column: Column) -> Column:
        """The column, if it holds numbers."""
        if column.is_numeric:
            return column
        raise InputError(self.why_not_numeric(column))

    def why_not_numeric(self, column: Column) -> str:
        row = next((row for row in range(len(self)) if column.fault(row)), None)
        if row is None:
            cause = "it is empty" if column.is_empty else "it is declared to hold categories"
        else:
            cause = f"in row {self.row_numbers[row]}, {column.fault(row)}"
            cause += f" such as {INTERVAL_FORMS}" * cause.endswith("not an interval")
        return f"Column {quoted(column.name)} is not a column of numbers: {cause}."

    def check_cells(self, columns: Iterable[Column]) -> None:
        """Refuse the first stray word or faulty interval in these numeric columns, by row and cell."""
        for column in columns:
            if column.faulty.any():
                row = int(np.argmax(column.faulty))
                raise InputError(
                    f"{self.name}, row {self.row_numbers[row]}: in column {quoted(column.name)}, "
                    f"{column.fault(row)}. Correct the cell, or empty it if the value is missing."
                )

    def named_label(self) -> Column | None:
        """The column that is declared as the label, or called `label` or `class` in any letter case."""
        return next((column for column, part in self.parts.items() if part == "label"), None)


def _matches(key: str, names: Sequence[str]) -> list[int]:
    """The places of the names that fit `key`, by the strictest comparison that finds any."""
    for form in (str, str.casefold, name_key, lambda name: name_key(without_unit(name))):
        if found := [index for index, name in enumerate(names) if form(name) == form(key) != ""]:
            return found
    return []


def listing(names: Iterable[str], most: int = 20) -> str:
    shown = [quoted(name) for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")
