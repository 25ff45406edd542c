"""Joining bounds to each other, and errors to their values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from string import digits

import numpy as np

from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure, MixedUnits, pair_name
from vsvm_gui.data.tables.part_names import Reading, is_part_word, name_key, readings, value_keys
from vsvm_gui.data.tables.records import ERRORS, Part

# Alone, "Se", "sigma" and "tolerance" are as likely to be measurements.
_PLAINLY_ERROR = re.compile(r"(?i:.*(err|std|sd|dev|unc).*)|SEM?")


def are_ordered(lower: Column, upper: Column, share: float = 0.95) -> bool:
    """Whether the first is at most the second in this share of the rows, and often less."""
    less, more = np.count_nonzero(lower.low < upper.low), np.count_nonzero(lower.low > upper.low)
    return lower.is_date == upper.is_date and bool(less >= max(3, float(share * (less + more))))


def _is_small(error: Column, value: Column) -> bool:
    errors, values = (column.low[~np.isnan(column.low)] for column in (error, value))
    scale = 100 if "%" in error.unit + error.name else max(np.median(np.abs(values)), np.std(values))
    return not error.is_date and bool(np.median(np.abs(errors)) <= scale / 2)


class Joining:
    """Joins numeric columns, the best evidence first. It adds to `parts`, and overrules nothing in it."""

    def __init__(self, numeric: list[Column], parts: dict[Column, Part], partners: dict[Column, Column]):
        self.measures: dict[Column, Measure] = {}  # by each of their columns
        self.notes: list[str] = []
        self._numeric, self._parts, self._stated, self._partners = numeric, parts, dict(parts), partners
        self._usable = [c for c in numeric if parts.get(c) not in ("id", "label") and np.any(c.low < np.inf)]
        self._bare = {c for c in numeric if any(not r.key for r in readings(c.heading.name, "error"))}
        self._by_key = {key: column for column in self._usable for key in value_keys(column.heading.name)}
        self._join_errors("above", "below")
        for lower, upper in self._pairs():
            if self._join(pair_name(lower, upper), lower, {"upper": upper}):
                parts[lower] = "lower"
        self._join_errors("error")

    def _is_free(self, column: Column) -> bool:
        return column not in self._parts and column not in self.measures

    def _join(self, name: str, first: Column, others: dict[Part, Column]) -> bool:
        try:
            measure = Measure(name, first, **others)  # type: ignore[arg-type]
        except MixedUnits as error:
            self.notes.append(str(error))
            return False
        self._parts |= {column: part for part, column in others.items()}
        if first not in self.measures:  # else it is a second error, which stays apart
            self.measures |= dict.fromkeys(measure.columns, measure)
        return True

    def _pairs(self) -> Iterator[tuple[Column, Column]]:
        """Lower and upper bounds: those stated, then those named so, then twins."""
        stated = [column for column in self._numeric if self._stated.get(column) in ("lower", "upper")]
        for column in sorted(stated, key=lambda column: column not in self._partners):
            is_lower, place = self._stated[column] == "lower", self._numeric.index(column)
            beside = self._numeric[place + 1 :] if is_lower else self._numeric[:place][::-1]
            opposite = (other for other in stated if self._stated[other] != self._stated[column])
            others = (self._partners.get(column), *opposite, *filter(self._is_free, beside[:1]))
            other = next((c for c in others if c and c is not column and c not in self.measures), None)
            if other and column not in self.measures:
                yield (column, other) if is_lower else (other, column)
        named: dict[tuple[bool, str], dict[Part, list[Column]]] = defaultdict(lambda: defaultdict(list))
        for column in self._usable:
            for reading in readings(column.heading.name, "lower", "upper"):
                named[reading.is_sure, reading.key][reading.part].append(column)
        for (is_sure, _), ends in sorted(named.items(), key=lambda item: not item[0][0]):
            for pair in zip(ends["lower"], ends["upper"], strict=False):
                if len(set(filter(self._is_free, pair))) == 2 and (is_sure or are_ordered(*pair)):
                    yield pair
        yield from (pair for pair in self._twins() if all(map(self._is_free, pair)))

    def _twins(self) -> list[tuple[Column, Column]]:
        """Neighbours in order under one name: len and len, len.1 and len.2, or len and a blank."""
        stems = {column: re.sub(r"[ _.]*[012]$", "", column.heading.name) for column in self._usable}
        family = Counter(stem.rstrip(f"{digits} _.") for stem in stems.values())
        twins = [(a, b) for a, b in pairwise(stems) if stems[a] and not is_part_word(stems[a])]
        twins = [(a, b) for a, b in twins if not b.heading.name or stems[a] == stems[b]]
        twins = [(a, b) for a, b in twins if family[stems[a]] in (1, 2) and are_ordered(a, b)]
        # A lone x1 and x2 are two features, in whatever order they happen to be.
        return [(a, b) for a, b in twins if len(twins) > 1 or a.heading.name == b.heading.name]

    def _join_errors(self, *parts: Part) -> None:
        found: dict[Column, dict[Part, Column]] = defaultdict(dict)
        for column in sorted(self._numeric, key=lambda column: column not in self._stated):
            claims = readings(column.heading.name, *parts) if self._is_free(column) else ()
            if self._stated.get(column) in parts:
                named = (r.stem for r in readings(column.heading.name, *ERRORS) if r.key in self._by_key)
                claims = (Reading(self._stated[column], next(named, ""), True),)
            for part, value in [(r.part, value) for r in claims if (value := self._owner(column, r))][:1]:
                if found[value].setdefault(part, column) is not column:
                    self._parts[column] = part
        for value, errors in found.items():
            below, above = errors.get("below"), errors.get("above")
            # Two sides that hold the value between them are its bounds.
            are_sides = below and above and not (are_ordered(below, value) and are_ordered(value, above))
            is_stated = not self._stated.keys().isdisjoint(errors.values())
            if ("error" in errors or are_sides or is_stated) and self._parts.get(value, "value") == "value":
                self._join(value.name, value, errors)

    def _owner(self, error: Column, reading: Reading) -> Column | None:
        """The value that is named, else the one on the left; and for a doubtful name, only if it is small."""
        name, named = error.heading.name, self._partners.get(error) or self._by_key.get(reading.key)
        value = named or (self._on_the_left(error, reading) if reading.is_sure or not reading.key else None)
        if not value or value is error or self._parts.get(value, "value") != "value":
            return None
        if error in self._stated or (named and reading.is_sure) or not name_key(name).strip(digits):
            return value
        is_one, usable = reading.part == "error", self._usable
        if len(usable) < 4 - is_one or not {error, value} <= {*usable} or (is_one and np.any(error.low < 0)):
            return None
        is_bare = is_one and not reading.key and len(self._bare) == 1
        if not _is_small(error, value) or (is_bare and not _PLAINLY_ERROR.fullmatch(name)):
            return None
        if is_bare and error is usable[-1]:  # after all the values, it may belong to any of them
            self._parts[error] = "error"
            return None
        return value

    def _on_the_left(self, error: Column, reading: Reading) -> Column | None:
        """The nearest value whose name begins with the stem. In "x, y, ±, ±" the first error is x's."""
        place = self._numeric.index(error)
        later = sum(column.heading == error.heading for column in self._numeric[place + 1 : place + 2])
        left = (c for c in self._numeric[:place][::-1] if self._parts.get(c) not in ("id", "label", *ERRORS))
        values = (c for c in left if all(r.key != reading.key for r in readings(c.heading.name, *ERRORS)))
        return next(
            (c for c in islice(values, later, later + 1) if name_key(c.name).startswith(reading.key)), None
        )
