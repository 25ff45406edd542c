"""Joining bounds to each other, and errors to their values."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.evidence import are_bins, are_ordered, is_dashed, is_small, share_of
from vsvm_gui.data.tables.measures import Measure, paired, without_unit
from vsvm_gui.data.tables.part_names import (
    LIKELY_BOUNDS,
    SURE_BOUNDS,
    Reading,
    error_readings,
    is_plainly_error,
    name_key,
    stems,
    value_keys,
)
from vsvm_gui.data.tables.records import Part
from vsvm_gui.data.tables.table import LABEL_NAMES, listing

_ERROR_PARTS: tuple[Part, ...] = ("error", "above", "below")
_OPPOSITE: dict[Part, Part] = {"lower": "upper", "upper": "lower", "above": "below", "below": "above"}
_NUMBERED = re.compile(r"(.*?)(?:[ _.]*(\d+))?")


class Joining:
    """Joins columns into measures, the best evidence first. A column is in at most one."""

    def __init__(
        self, columns: list[Column], stated: dict[Column, Part], partners: dict[Column, Column]
    ) -> None:
        self.parts: dict[Column, Part] = {column: "id" for column in columns if column.is_id}
        if "label" not in stated.values():
            named = (
                c for name in LABEL_NAMES for c in columns if c.name.casefold() == name and c not in stated
            )
            self.parts |= dict.fromkeys(list(named)[:1], "label")
        self.parts |= stated
        self.notes: list[str] = []
        self._places = {column: place for place, column in enumerate(columns)}
        self._numeric = [column for column in columns if column.is_numeric]
        self._stated, self._partners = stated, partners
        self._joined: dict[Column, Measure] = {}
        self._readings = {c: error_readings(without_unit(c.heading.name)) for c in self._numeric}
        self._by_stem = {key: c for c in self._numeric for key in value_keys(without_unit(c.heading.name))}

        self._join_stated_bounds()
        self._join_errors(("above", "below"))
        self._join_named_bounds()
        self._join_errors(("error",))
        self._join_twins()

    def _free(self) -> list[Column]:
        return [column for column in self._numeric if self._is_free(column)]

    def _is_free(self, column: Column) -> bool:
        return column not in self.parts and column not in self._joined

    def _join_bounds(self, measure: Measure, is_guess: bool = False) -> None:
        assert measure.upper
        self.parts |= {measure.first: "lower", measure.upper: "upper"}
        self._joined |= dict.fromkeys(measure.columns, measure)
        if is_guess:
            self._note_guess(f"{listing(c.name for c in measure.columns)} as bounds", measure.first)

    def _note_guess(self, reading: str, column: Column) -> None:
        self.notes.append(
            f"Read {reading}. If that is wrong, set the part: --part {self._places[column] + 1}=value."
        )

    def _join_stated_bounds(self) -> None:
        """With the column that is named, else the next stated one, else the neighbour."""
        bounds = [column for column in self._numeric if self._stated.get(column) in ("lower", "upper")]
        for column in sorted(bounds, key=lambda column: column not in self._partners):
            part, place = self._stated[column], self._numeric.index(column)
            beside = self._numeric[place + 1 :] if part == "lower" else self._numeric[:place][::-1]
            others = [
                *filter(None, [self._partners.get(column)]),
                *(other for other in bounds if self._stated[other] != part),
                *filter(self._is_free, beside[:1]),
            ]
            other = next(
                (other for other in others if other not in self._joined and other is not column), None
            )
            if other and column not in self._joined:
                self._join_bounds(paired(column, other) if part == "lower" else paired(other, column))

    def _join_named_bounds(self) -> None:
        for low, high in SURE_BOUNDS + LIKELY_BOUNDS:
            is_sure = (low, high) in SURE_BOUNDS
            uppers: dict[str, list[Column]] = {}
            for column in self._free():
                for stem in stems(column.heading.name, high):
                    uppers.setdefault(name_key(stem), []).append(column)
            for lower in self._free() if uppers else ():
                for stem in stems(lower.heading.name, low):
                    upper = next(filter(self._is_free, uppers.get(name_key(stem), ())), lower)
                    if (
                        upper is not lower
                        and self._is_free(lower)
                        and (is_sure or (stem and are_ordered(lower, upper)))
                    ):
                        self._join_bounds(
                            Measure(stem or f"{lower.name}:{upper.name}", lower, upper), not is_sure
                        )

    def _join_twins(self) -> None:
        """Neighbours in order under one name: len and len, len.1 and len.2, or len and a blank."""
        split = {c: _NUMBERED.fullmatch(c.heading.name).groups("") for c in self._numeric}  # type: ignore[union-attr]
        family = Counter(stem for stem, _ in split.values())
        twins = []
        for lower, upper in pairwise(self._numeric):
            (stem, first), (other, second) = split[lower], split[upper]
            is_repeat = lower.heading.name == upper.heading.name
            is_numbered = stem == other and family[stem] == 2 and first + second in ("12", "01", "1")
            is_named = stem and (is_repeat or is_numbered or not upper.heading.name)
            if is_named and self._is_free(lower) and self._is_free(upper) and are_ordered(lower, upper):
                twins.append((Measure(stem if is_numbered else lower.heading.name, lower, upper), is_repeat))
        # A lone x1 and x2 are two features, in whatever order they happen to be.
        for measure, is_repeat in twins:
            if (is_repeat or len(twins) > 1) and all(map(self._is_free, measure.columns)):
                self._join_bounds(measure, is_guess=True)

    def _join_errors(self, parts: tuple[Part, ...]) -> None:
        claims = [
            (column, reading)
            for column in self._numeric
            for reading in self._claims(column)
            if reading.part in parts
        ]
        # In "x, y, ±, ±" the last error is y's, so those with no stem go from the right.
        nameless = [claim for claim in reversed(claims) if not claim[1].stem]
        for column, reading in [*(claim for claim in claims if claim[1].stem), *nameless]:
            if column in self._joined or not (value := self._owner(column, reading)):
                continue
            sides = {reading.part: column}
            if column not in self._stated and not self._looks_like_error(value, sides, reading, claims):
                continue
            measure = self._joined.get(value) or Measure(value.name, value)
            if self._is_anyones(column, reading, claims):
                self.parts[column] = "error"
                self.notes.append(
                    f"Column {quoted(column.name)} does not say whose error it is, and is not used. "
                    f"If it is that of {quoted(value.name)}, "
                    f"set its part: --part {self._places[column] + 1}=error."
                )
                continue
            if (
                measure.error
                or (measure.errors and "error" in sides)
                or any(getattr(measure, s) for s in sides)
            ):
                self.parts |= {error: part for part, error in sides.items()}  # a second error stays apart
                continue
            measure = replace(measure, **sides)  # type: ignore[arg-type]
            self.parts |= {error: part for part, error in sides.items()}
            self._joined |= dict.fromkeys(measure.columns, measure)
            if column not in self._stated and not (
                reading.is_sure and reading.stem in self._by_stem and reading.stem
            ):
                errors = listing(error.name for error in sides.values())
                self._note_guess(f"{errors} as the error of {quoted(value.name)}", column)

    def _is_anyones(self, error: Column, reading: Reading, claims: list[tuple[Column, Reading]]) -> bool:
        """A lone "err" after all the values may belong to any of them."""
        is_word = name_key(without_unit(error.heading.name)) and not reading.stem and reading.part == "error"
        is_lone = all(other is error for other, _ in claims)
        later = self._numeric[self._numeric.index(error) + 1 :]
        return bool(is_word) and is_lone and error not in self._stated and not any(map(self._is_free, later))

    def _claims(self, column: Column) -> list[Reading]:
        part = self.parts.get(column)
        if part is None:
            return self._readings[column]
        stem = next((reading.stem for reading in self._readings[column] if reading.stem in self._by_stem), "")
        return [Reading(part, stem, True)] if column in self._stated else []

    def _owner(self, error: Column, reading: Reading) -> Column | None:
        """The value that is named, else the one on the left if the stem begins its name."""

        def is_value(column: Column) -> bool:
            return column is not error and self.parts.get(column, "value") == "value"

        if named := self._partners.get(error) or (reading.stem and self._by_stem.get(reading.stem)):
            return named if is_value(named) else None
        if reading.stem and not reading.is_sure:
            return None
        for column in reversed(self._numeric[: self._numeric.index(error)]):
            taken = getattr(self._joined.get(column), reading.part, None)
            is_error = self.parts.get(column) in _ERROR_PARTS or any(
                other.stem == reading.stem for other in self._readings[column]
            )
            if not (is_error or (taken and taken.heading == error.heading)):
                return column if is_value(column) and name_key(column.name).startswith(reading.stem) else None
        return None

    def _looks_like_error(
        self, value: Column, sides: dict[Part, Column], reading: Reading, claims: list[tuple[Column, Reading]]
    ) -> bool:
        """Completes `sides` with the nearest column for the opposite one, which an unequal error needs."""
        column = sides[reading.part]
        if column in self.parts or column.is_date:
            return False
        if opposite := _OPPOSITE.get(reading.part):
            others = [c for c, r in claims if r[:2] == (opposite, reading.stem) and c is not column]
            others = [c for c in others if c not in self._joined]
            if not others:
                return False
            sides[opposite] = min(others, key=lambda other: abs(self._places[other] - self._places[column]))
            if share_of(sides["above"].low < 0) > 0.5 > share_of(sides["below"].low < 0):
                sides["above"], sides["below"] = sides["below"], sides["above"]
            is_between = share_of((sides["below"].low <= value.low) & (value.low <= sides["above"].low)) > 0.5
            if is_between and not reading.is_sure:
                return False
        is_sign = not name_key(re.sub(r"\.\d+$", "", without_unit(column.heading.name)))
        if is_sign or (reading.is_sure and reading.stem and reading.stem in self._by_stem):
            return True
        name = without_unit(column.heading.name)
        recurs = sum(other.heading.name.startswith(name) for other, _ in claims) > 1
        if not (reading.stem or opposite or recurs or is_plainly_error(name)):
            return False
        is_spare = sum(self.parts.get(c) not in ("id", "label") for c in self._numeric) > len(sides) + 1
        is_positive = not np.any((sides.get("above") or column).low < 0)
        return is_spare and is_positive and all(is_small(error, value) for error in sides.values())

    def measures(self) -> tuple[Measure, ...]:
        """Every numeric column once, in order."""
        found = list(dict.fromkeys(self._joined.get(c) or Measure(c.name, c) for c in self._numeric))
        bounded = {name_key(without_unit(measure.name)) for measure in found if measure.upper}
        taken = {measure.name for measure in found if not measure.upper}
        # Beside two measurements, a lone column like 2019-2020 or 555-1234 is as likely a code.
        dashed = [m for m in found if is_dashed(m.first)]
        plain = sum(m not in dashed and self.parts.get(m.first) not in ("id", "label") for m in found)
        codes = dashed if len(dashed) == 1 and plain >= 2 else []
        for place, measure in enumerate(found):
            name = measure.name
            while measure.upper and name in taken:
                name += " range"
            taken.add(name)
            is_estimate = not measure.upper and not bounded.isdisjoint(value_keys(without_unit(name)))
            is_stray = not measure.upper and self.parts.get(measure.first) in (*_OPPOSITE, "error")
            is_guessed = self._stated.get(measure.first) != "value"
            is_secondary = is_stray or (
                is_guessed and (is_estimate or measure.is_date or measure in codes or are_bins(measure))
            )
            found[place] = replace(measure, name=name, is_secondary=is_secondary)
        return tuple(found)

    def suggestion(self) -> Iterator[str]:
        """Where only the numbers suggest bounds, the user is told and nothing is joined."""
        free = [column for column in self._free() if not (column.is_interval or column.is_date)]
        half, is_unnamed = len(free) // 2, not any(column.heading.name for column in free)
        for lowers, uppers in ((free[::2], free[1::2]), (free[:half], free[half:])):
            pairs = [pair for pair in zip(lowers, uppers, strict=False) if are_ordered(*pair, share=1)]
            overlap = all(np.nanmax(lower.low) > np.nanmin(upper.low) for lower, upper in pairs)
            if pairs and (pairs[0][0] is free[0] if is_unnamed else len(pairs) == half > 1 and overlap):
                numbers = [[str(self._places[column] + 1) for column in pair] for pair in pairs]
                axes = " ".join(
                    f"--{axis} {':'.join(pair)}" for axis, pair in zip("xy", numbers, strict=False)
                )
                lower, upper = map(",".join, zip(*numbers, strict=True))
                yield (
                    f"In every row, column {numbers[0][0]} is at most column {numbers[0][1]}"
                    f"{', and so on in pairs' * (len(pairs) > 1)}. If they are bounds, pass {axes}, "
                    f"or set their parts: --part {lower}=lower --part {upper}=upper."
                )
                return
