"""What can lie along an axis: one column, a pair of bounds, or a value with its error."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.solvers.arrays import Booleans, Floats

_BOUND_WORDS = (
    ("minimum", "maximum"), ("lower", "upper"), ("low", "high"), ("min", "max"), ("lo", "hi"), ("lb", "ub")
)  # fmt: skip
_ERROR_WORDS = ("error", "err", "stderr", "stdev", "std", "sem", "sd", "se", "uncertainty")
_UNIT = re.compile(r"\s?[(\[][^()\[\]]*[)\]]$")
_JOINTS = " _-.:/,"


def name_key(name: str) -> str:
    """A name without its letter case and separators."""
    return re.sub(r"[\W_]+", "", name.casefold())


def without_unit(name: str) -> str:
    return _UNIT.sub("", name) or name


def with_unit(name: str, unit: str) -> str:
    return name if not unit or name.endswith((f"({unit})", f"[{unit}]")) else f"{name} ({unit})"


@dataclass(frozen=True)
class Measure:
    """Column `first` alone; with `upper` as the lower of two bounds; or plus and minus `error`."""

    name: str
    first: Column
    upper: Column | None = None
    error: Column | None = None

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(column for column in (self.first, self.upper, self.error) if column)

    @property
    def is_interval(self) -> bool:
        return len(self.columns) > 1 or self.first.is_interval

    @property
    def description(self) -> str:
        if self.upper:
            return f"{self.name} [{self.first.name}, {self.upper.name}]"
        return f"{self.name} ± {self.error.name}" if self.error else self.name

    def bounds(self) -> tuple[Floats, Floats]:
        """Lower and upper bounds per row; both NaN where a cell is missing or `faulty`."""
        low, high = self.first.low, (self.upper or self.first).high
        if self.error:
            spread = np.where(self.error.low >= 0, self.error.high, np.nan)
            low, high = low - spread, high + spread
        sound = low <= high
        return np.where(sound, low, np.nan), np.where(sound, high, np.nan)

    def faulty(self) -> Booleans:
        """The rows that hold something wrong, as opposed to nothing."""
        faulty = np.any([column.faulty for column in self.columns], axis=0)
        if self.upper:
            faulty |= self.first.low > self.upper.high
        if self.error:
            faulty |= self.error.low < 0
        return faulty

    def fault(self, row: int) -> str:
        """What is wrong in a `faulty` row, by column and cell."""
        for column in self.columns:
            if column.faulty[row]:
                return f"in column {quoted(column.name)}, {column.fault(row)}"
        second = self.columns[-1]
        if self.error:
            return f"in column {quoted(second.name)}, the error {second.cells[row]} is negative"
        return (
            f"the lower bound {self.first.cells[row]} in column {quoted(self.first.name)} is above "
            f"the upper bound {second.cells[row]} in column {quoted(second.name)}"
        )


def _stems(name: str, word: str) -> Iterator[str]:
    """What is left of `name` without each occurrence of `word`: "Temp min (°C)" gives "Temp (°C)"."""
    for match in re.finditer(rf"[(\[]{word}[)\]]|{word}([ _.-]?(bound|limit))?", name, re.IGNORECASE):
        before, after = name[: match.start()], name[match.end() :]
        if before.strip(_JOINTS) and after.strip(_JOINTS):
            yield before.rstrip(_JOINTS) + after
        else:
            yield before.rstrip(_JOINTS) + after.lstrip(_JOINTS)


def _bound_pairs(columns: Sequence[Column]) -> Iterator[Measure]:
    for low_word, high_word in _BOUND_WORDS:
        uppers = {name_key(stem): column for column in columns for stem in _stems(column.name, high_word)}
        for column in columns:
            for stem in _stems(column.name, low_word):
                if (upper := uppers.get(name_key(stem))) and upper is not column:
                    yield Measure(stem or f"{column.name}:{upper.name}", column, upper)


def _error_pairs(columns: Sequence[Column]) -> Iterator[Measure]:
    values = {name_key(without_unit(column.name)): column for column in columns}
    values |= {name_key(stem): c for c in columns for stem in _stems(without_unit(c.name), "mean")}
    for column in columns:
        name = without_unit(column.name)
        # Only a whole word counts: "dose" is not the error of "do".
        for word in set(_ERROR_WORDS).intersection(re.split(r"[\W_]+", name.casefold())):
            for stem in _stems(name, word):
                if (value := values.get(name_key(stem))) and value is not column:
                    yield Measure(value.name, value, error=column)


def find_measures(columns: Sequence[Column]) -> tuple[Measure, ...]:
    """Every numeric column once, in order, joined with the partner that its name points to."""
    numeric = [column for column in columns if column.is_numeric]
    found: dict[Column, Measure] = {}
    for pair in (*_bound_pairs(numeric), *_error_pairs(numeric)):
        if not any(column in found for column in pair.columns):
            found |= dict.fromkeys(pair.columns, pair)
    return tuple(dict.fromkeys(found.get(column) or Measure(column.name, column) for column in numeric))


def paired(lower: Column, upper: Column) -> Measure:
    """Any two columns as bounds, named by their stem if they have one."""
    named = (pair for pair in _bound_pairs([lower, upper]) if pair.first is lower)
    return next(named, Measure(f"{lower.name} to {upper.name}", lower, upper))
