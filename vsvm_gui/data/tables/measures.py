"""What can lie along an axis: one column, a pair of bounds, or a value with its error."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.part_names import shared_stem, unit_of, without_unit
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats


class MixedUnits(InputError):
    """Numbers in two units would be taken for numbers in one."""


def units_differ(first: str, second: str) -> bool:
    """Whether both are known and are not the same. Letter case counts only where m is milli and M mega."""
    one, other = ("".join(normalize("NFKC", unit).split()) for unit in (first, second))
    is_scaled = {one[:1], other[:1]} == {"m", "M"} and one[1:] == other[1:] and not one[1:].islower()
    return bool(one and other) and (one.casefold() != other.casefold() or is_scaled)


@dataclass(frozen=True)
class Measure:
    """Column `first` alone; with `upper` as the lower of two bounds; or with its errors.

    A blank error counts as 0, and the error `below` may have either sign.
    """

    name: str
    first: Column
    upper: Column | None = None
    error: Column | None = None
    above: Column | None = None
    below: Column | None = None
    is_secondary: bool = False  # such as a date: an axis only if it is asked for, or nothing else is left

    def __post_init__(self) -> None:
        for other in self.columns[1:]:
            # In "flow (min)" and "flow (max)" the brackets hold no unit.
            is_headed = without_unit(other.name) != without_unit(self.first.name)
            units = [column.unit or unit_of(column.name) * is_headed for column in (self.first, other)]
            if units_differ(*units) and (self.upper or not self.is_relative(other)):
                raise MixedUnits(
                    f"{quoted(self.first.name)} is in {quoted(units[0])} and {quoted(other.name)} in "
                    f"{quoted(units[1])}, so they make no interval. Convert one of them."
                )

    @property
    def unit(self) -> str:
        """As the cells or else the name give it; empty if neither does."""
        return self.first.unit or unit_of(self.name)

    @property
    def errors(self) -> tuple[Column, ...]:
        return tuple(column for column in (self.error, self.above, self.below) if column)

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.first, self.upper) if self.upper else (self.first, *self.errors)

    @property
    def is_interval(self) -> bool:
        return len(self.columns) > 1 or self.first.is_interval

    @property
    def is_date(self) -> bool:
        return self.first.is_date

    @property
    def description(self) -> str:
        if self.upper:
            return f"{self.name} [{self.first.name}, {self.upper.name}]"
        sides = (("±", self.error), ("above:", self.above), ("below:", self.below))
        errors = ", ".join(f"{sign} {column.name}" for sign, column in sides if column)
        return f"{self.name} ({errors})" if self.above or self.below else f"{self.name} {errors}".strip()

    def mapped(self, change: Callable[[Column], Column]) -> "Measure":
        own: dict[str, Any] = {name: change(c) for name, c in vars(self).items() if isinstance(c, Column)}
        return replace(self, **own)

    def is_relative(self, error: Column) -> bool:
        """Whether the error is in per cent of a value that is not."""
        return "%" in error.unit + error.name and "%" not in self.first.unit + self.first.name

    def _spread(self, error: Column | None) -> Floats | float:
        if error is None:
            return 0.0
        spread = np.abs(np.nan_to_num(error.high))
        return spread * np.abs(self.first.values) / 100 if self.is_relative(error) else spread

    def bounds(self) -> tuple[Floats, Floats]:
        """Lower and upper bounds per row; both NaN where a value is missing or the row is `faulty`."""
        low = self.first.low - self._spread(self.error or self.below)
        high = (self.upper or self.first).high
        high = high + self._spread(self.error or self.above) if self.errors else high
        sound = (low <= high) & ~self.faulty()
        return np.where(sound, low, np.nan), np.where(sound, high, np.nan)

    def faulty(self) -> Booleans:
        """The rows that hold something wrong, as opposed to nothing."""
        faulty = np.any([column.faulty for column in self.columns], axis=0)
        if self.upper:
            faulty |= self.first.low > self.upper.high
        if error := self.error or self.above:
            faulty |= error.low < 0
        return faulty

    def fault(self, row: int) -> str:
        """What is wrong in a `faulty` row, by column and cell."""
        for column in self.columns:
            if column.faulty[row]:
                return f"in column {quoted(column.name)}, {column.fault(row)}"
        first, second = (f"{c.cells[row]} in column {quoted(c.name)}" for c in self.columns[:2])
        if self.upper:
            return f"the lower bound {first} is above the upper bound {second}"
        return f"the error {second} is negative"

    def remarks(self) -> Iterator[str]:
        """What was assumed about cells like <0.05, and about the errors."""
        for column in self.columns:
            if (row := column.first_with("<≤")) is not None:
                reading = f"{quoted(column.cells[row])} is read as the interval [0, {column.high[row]:g}]"
                yield f"Column {quoted(column.name)} has no negative number, so {reading}."
        for error in self.errors:
            if blank := np.count_nonzero(np.isnan(error.low) & ~error.faulty & ~np.isnan(self.first.low)):
                rows = f"{blank:,} rows" if blank > 1 else "1 row"
                yield f"The error {quoted(error.name)} is blank in {rows}, and counts as 0 there."
            if self.is_relative(error):
                yield f"The error {quoted(error.name)} is read as a percentage of the value."


def pair_name(lower: Column, upper: Column) -> str:
    """Their stem, if they have one: t for t_min and t_max, for t.1 and t.2, and for t and a blank."""
    stem, other = (re.sub(r"[ _.]*\d$", "", column.heading.name) for column in (lower, upper))
    twins = stem if stem == other else lower.heading.name * (not upper.heading.name)
    return shared_stem(lower.heading.name, upper.heading.name) or twins or f"{lower.name}:{upper.name}"
