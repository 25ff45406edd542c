"""Joining bounds to each other, and errors to their values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np

from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure, MixedUnits, paired
from vsvm_gui.data.tables.part_names import Reading, is_part_word, name_key, readings, value_keys
from vsvm_gui.data.tables.records import Part

ERRORS: tuple[Part, ...] = ("above", "below", "error")
# Alone, "Se", "sigma" and "tolerance" are as likely to be measurements.
_PLAINLY_ERROR = re.compile(r"(?i:.*(err|std|sd|dev|unc).*)|SEM?")
_ROWS_SEEN = 2000


def are_ordered(lower: Column, upper: Column, share: float = 0.95) -> bool:
    """Whether the first is at most the second in this share of the rows, and often less."""
    less, more = np.count_nonzero(lower.low < upper.low), np.count_nonzero(lower.low > upper.low)
    return lower.is_date == upper.is_date and bool(less >= max(3, float(share * (less + more))))


def _is_small(error: Column, value: Column) -> bool:
    errors, values = (c.low[:_ROWS_SEEN][~np.isnan(c.low[:_ROWS_SEEN])] for c in (error, value))
    if error.is_date or not (len(errors) and len(values)):
        return False
    scale = 100 if "%" in error.unit + error.name else max(np.median(np.abs(values)), np.std(values))
    return bool(np.median(np.abs(errors)) <= scale / 2)


class Joining:
    """Joins numeric columns, the best evidence first. It adds to `parts`, and overrules nothing in it."""

    def __init__(self, numeric: list[Column], parts: dict[Column, Part], partners: dict[Column, Column]):
        self.measures: dict[Column, Measure] = {}  # by each of their columns
        self.notes: list[str] = []
        self._numeric, self._parts, self._stated, self._partners = numeric, parts, dict(parts), partners
        self._by_key = {key: column for column in numeric for key in value_keys(column.heading.name)}
        self._join_errors("above", "below")
        for lower, upper, name in self._pairs():
            with self._if_units_agree():
                self._join(Measure(name, lower, upper) if name else paired(lower, upper))
                parts |= {lower: "lower", upper: "upper"}
        self._join_errors("error")

    def _is_free(self, column: Column) -> bool:
        return column not in self._parts and column not in self.measures

    def _join(self, measure: Measure) -> None:
        self.measures |= dict.fromkeys(measure.columns, measure)

    @contextmanager
    def _if_units_agree(self) -> Iterator[None]:
        try:
            yield
        except MixedUnits as error:
            self.notes.append(str(error))

    def _pairs(self) -> Iterator[tuple[Column, Column, str]]:
        """Lower and upper bounds, and their name if it is known: stated, then named, then twins."""
        stated = [column for column in self._numeric if self._stated.get(column) in ("lower", "upper")]
        for column in sorted(stated, key=lambda column: column not in self._partners):
            is_lower, place = self._stated[column] == "lower", self._numeric.index(column)
            beside = self._numeric[place + 1 :] if is_lower else self._numeric[:place][::-1]
            opposite = (other for other in stated if self._stated[other] != self._stated[column])
            others = (self._partners.get(column), *opposite, *filter(self._is_free, beside[:1]))
            other = next((c for c in others if c and c is not column and c not in self.measures), None)
            if other and column not in self.measures:
                yield (column, other, "") if is_lower else (other, column, "")
        for lower, upper, name, is_sure in (*self._named(True), *self._named(False), *self._twins()):
            if self._is_free(lower) and self._is_free(upper) and (is_sure or are_ordered(lower, upper)):
                yield lower, upper, name

    def _named(self, is_sure: bool) -> Iterator[tuple[Column, Column, str, bool]]:
        found: dict[Part, dict[str, dict[Column, str]]] = defaultdict(lambda: defaultdict(dict))
        for column in self._numeric:
            for reading in readings(column.heading.name, "lower", "upper"):
                if reading.is_sure == is_sure:
                    found[reading.part][reading.key].setdefault(column, reading.stem)
        for key, lowers in found["lower"].items():
            for (lower, stem), upper in zip(lowers.items(), found["upper"][key], strict=False):
                if lower is not upper:
                    yield lower, upper, stem or f"{lower.name}:{upper.name}", is_sure

    def _twins(self) -> list[tuple[Column, Column, str, bool]]:
        """Neighbours in order under one name: len and len, len.1 and len.2, or len and a blank."""
        stems = {column: re.sub(r"[ _.]*[012]$", "", column.heading.name) for column in self._numeric}
        family = Counter(re.sub(r"[ _.]*\d+$", "", column.heading.name) for column in self._numeric)
        twins = [
            (lower, upper, stem if stem == stems[upper] else lower.heading.name, False)
            for lower, upper in pairwise(self._numeric)
            if (stem := stems[lower])
            and not is_part_word(stem)
            and (
                upper.heading.name in ("", lower.heading.name) or (stem == stems[upper] and family[stem] == 2)
            )
            and are_ordered(lower, upper)
        ]
        # A lone x1 and x2 are two features, in whatever order they happen to be.
        return [twin for twin in twins if len(twins) > 1 or twin[0].heading.name == twin[1].heading.name]

    def _join_errors(self, *parts: Part) -> None:
        found: dict[Column, dict[Part, Column]] = defaultdict(dict)
        for column in self._numeric:
            for reading in self._claims(column, parts):
                if value := self._owner(column, reading):
                    if found[value].setdefault(reading.part, column) is not column:
                        self._parts[column] = reading.part  # a second error stays apart
                    break
        for value, errors in found.items():
            if "error" not in parts and self._stated.keys().isdisjoint(errors.values()):
                if len(errors) < 2 or _are_bounds(errors["below"], value, errors["above"]):
                    continue
                if np.mean(errors["above"].low < 0) > 0.5 > np.mean(errors["below"].low < 0):
                    errors = {"above": errors["below"], "below": errors["above"]}
            if self._parts.get(value, "value") == "value":
                self._parts |= {column: part for part, column in errors.items()}
                with self._if_units_agree():
                    if value not in self.measures:
                        self._join(replace(Measure(value.name, value), **errors))  # type: ignore[misc]

    def _claims(self, column: Column, parts: tuple[Part, ...]) -> tuple[Reading, ...]:
        if self._stated.get(column) not in parts:
            return readings(column.heading.name, *parts) if self._is_free(column) else ()
        named = (r.stem for r in readings(column.heading.name, *ERRORS) if r.key in self._by_key)
        return (Reading(self._stated[column], next(named, ""), True),)

    def _owner(self, error: Column, reading: Reading) -> Column | None:
        """The value that is named, else the one on the left; and for a doubtful name, only if it is small."""
        name, is_stated = error.heading.name, error in self._stated
        named = self._partners.get(error) or self._by_key.get(reading.key)
        value = named or (self._on_the_left(error, reading) if reading.is_sure or not reading.key else None)
        if not value or value is error or self._parts.get(value, "value") != "value":
            return None
        if is_stated or (named and reading.is_sure) or not name_key(re.sub(r"\.\d+$", "", name)):
            return value
        values = [column for column in self._numeric if self._stated.get(column) not in ("id", "label")]
        is_negative = reading.part == "error" and np.any(error.low < 0)
        if is_negative or len(values) < 3 + (reading.part != "error") or not _is_small(error, value):
            return None
        if reading.key or reading.part != "error" or sum(c.heading.name.startswith(name) for c in values) > 1:
            return value
        if _PLAINLY_ERROR.fullmatch(name) and error is values[-1]:
            self._parts[error] = "error"  # after all the values, it may belong to any of them
        return value if _PLAINLY_ERROR.fullmatch(name) and error is not values[-1] else None

    def _on_the_left(self, error: Column, reading: Reading) -> Column | None:
        """The nearest value whose name begins with the stem. In "x, y, ±, ±" the first error is x's."""
        place = self._numeric.index(error)
        later = sum(1 for _ in takewhile(lambda c: c.heading == error.heading, self._numeric[place + 1 :]))
        values = [
            column
            for column in self._numeric[max(place - 2 * later - 4, 0) : place][::-1]
            if self._parts.get(column) not in ERRORS
            and all(other.key != reading.key for other in readings(column.heading.name, *ERRORS))
        ]
        return next((c for c in values[later : later + 1] if name_key(c.name).startswith(reading.key)), None)


def _are_bounds(below: Column, value: Column, above: Column) -> bool:
    """Whether two columns that are named like errors lie on either side of the value."""
    is_named = any(reading.is_sure for reading in readings(below.heading.name, "below"))
    return bool(np.mean((below.low <= value.low) & (value.low <= above.low)) > (0.95 if is_named else 0.5))
