"""Giving each column its part. What the user states goes first, then what the file declares, then guesses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from vsvm_gui.data.tables.cells import is_range, quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.identifiers import looks_like_id
from vsvm_gui.data.tables.joining import Joining, are_ordered
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.part_names import value_keys
from vsvm_gui.data.tables.records import ERRORS, Part
from vsvm_gui.data.tables.table import LABEL_NAMES, REGRESSION_LABEL, ROLE, Table

_ALONE = ("value", "category", "label", "id")
_CODE = re.compile(r"0\d{4,}|\d{17,}")  # a postcode, or more digits than a number holds
_MOST_GRADES, _JOINS_NAMED = 20, 8


def with_parts(table: Table) -> Table:
    """The table with its `parts` and `measures`."""
    stated = {column.name: column.heading.part for column in table.columns if column.heading.part}
    stated |= dict.fromkeys(_exported_results(table.columns), "id")
    partners = {}
    for key, part, partner in table.read_as.parts:
        for column in table.columns_named(key):
            stated = {name: own for name, own in stated.items() if not own == part == "label"}
            stated[(column if part in _ALONE else table.numeric(column)).name] = part
            if partner:
                partners[column.name] = table.numeric(table.column(partner)).name
    named = (c.name for name in LABEL_NAMES for c in table.columns if c.name.casefold() == name)
    if "label" not in stated.values() and (label := next((n for n in named if n not in stated), None)):
        stated[label] = "label"
    names = [column.heading.name for column in table.columns]
    columns: dict[str, Column] = {}
    parts: dict[Column, Part] = {}
    for place, column in enumerate(table.columns):
        own = stated.get(column.name) or ("id" if looks_like_id(column, place, names) else None)
        column = replace(column.as_text() if own == "category" else column, is_id=own == "id")
        columns[column.name] = column
        if own:
            parts[column] = own
    numeric = [column for column in columns.values() if column.is_numeric]
    joining = Joining(numeric, parts, {columns[name]: columns[other] for name, other in partners.items()})
    loose = [column for column in numeric if column not in parts and column not in joining.measures]
    parts |= dict.fromkeys(filter(_are_categories, loose), "category")
    measures = list(dict.fromkeys(joining.measures.get(c) or Measure(c.name, c) for c in numeric))
    table = replace(
        table,
        columns=tuple(columns.values()),
        parts={column: parts.get(column, "value") for column in columns.values()},
        measures=tuple(_ranked(measures, parts)),
    )
    return replace(table, notes=(*table.notes, *joining.notes, *_account(table), *_suggestion(table, parts)))


def _are_categories(column: Column) -> bool:
    """Whether the cells are codes, or a few that recur: bands like 20-29, or with words as in 2, 4, more."""
    if column.heading.is_number or column.is_date:
        return False
    if not (column.is_interval or column.faulty.any()):
        return any(map(_CODE.fullmatch, column.classes))
    texts = column.categories(_MOST_GRADES)
    if len(texts) > min(_MOST_GRADES, len(column.cells) / 2):
        return False
    are_bands = 2 * sum(map(is_range, texts)) >= len(texts)
    if column.faulty.any():
        return are_bands or (column.faulty.sum() > 1 and 2 * len(texts) <= _MOST_GRADES)
    bands = np.unique(np.column_stack([column.low, column.high])[~np.isnan(column.low)], axis=0)
    return are_bands and bool(np.all(bands[:-1, 1] <= bands[1:, 0]))


def _ranked(measures: list[Measure], parts: dict[Column, Part]) -> Iterator[Measure]:
    """With names of their own, and marked if they make a poor axis."""
    bounded = {key for measure in measures if measure.upper for key in value_keys(measure.name)[:1]}
    taken = {measure.name for measure in measures if not measure.upper}
    # A lone column like 2019-2020 or 555-1234 is as likely a code.
    dashed = [m for m in measures if m.first.is_interval and re.fullmatch(r"\d+-\d+", m.first.classes[0])]
    for measure in measures:
        name, part = measure.name, parts.get(measure.first)
        while measure.upper and name in taken:
            name += " range"
        taken.add(name)
        is_apart = part == "category" or (not measure.upper and part not in (None, *_ALONE))
        is_estimate = not measure.upper and not bounded.isdisjoint(value_keys(name))
        is_doubtful = is_estimate or measure.is_date or (len(measures) > 2 and dashed == [measure])
        yield replace(measure, name=name, is_secondary=is_apart or (is_doubtful and part != "value"))


def _account(table: Table) -> Iterator[str]:
    """What was joined, and what was assumed about it."""
    if joined := [measure.description for measure in table.measures if len(measure.columns) > 1]:
        more = f"; and {len(joined) - _JOINS_NAMED:,} more" * (len(joined) > _JOINS_NAMED)
        names = "; ".join(joined[:_JOINS_NAMED]) + more
        yield f"Joined into intervals: {names}. To keep a column apart, pass --part COL=value."
    for measure in table.measures:
        yield from measure.remarks() if table.parts[measure.first] != "category" else ()
        if table.parts[measure.first] in ERRORS:
            yield (
                f"Column {quoted(measure.name)} looks like an error, but is joined to no value. "
                f"To join it, pass --part {table.columns.index(measure.first) + 1}=error:COL."
            )


def _suggestion(table: Table, parts: dict[Column, Part]) -> Iterator[str]:
    """Where only the numbers suggest bounds, the user is told and nothing is joined."""
    free = [m.first for m in table.measures if not (m.is_interval or m.is_date or m.first in parts)]
    half, is_unnamed = len(free) // 2, not any(column.heading.name for column in free)
    for lowers, uppers in ((free[::2], free[1::2]), (free[:half], free[half:])):
        pairs = [pair for pair in zip(lowers, uppers, strict=False) if are_ordered(*pair, share=1)]
        overlap = all(np.nanmax(lower.low) > np.nanmin(upper.low) for lower, upper in pairs)
        if pairs and (pairs[0][0] is free[0] if is_unnamed else len(pairs) == half > 1 and overlap):
            low, high = ([str(table.columns.index(pair[end]) + 1) for pair in pairs] for end in (0, 1))
            yield (
                f"In every row, column {low[0]} is at most column {high[0]}"
                f"{', and so on in pairs' * (len(pairs) > 1)}. If they are bounds, "
                f"pass --part {','.join(low)}=lower --part {','.join(high)}=upper."
            )
            return


def _exported_results(columns: tuple[Column, ...]) -> list[str]:
    """In the lab's own exports, all that follows the label is a role or a result, and so no feature."""
    for place, (label, after) in enumerate(pairwise(columns), 1):
        is_role = after.name == ROLE and set(after.classes) <= {"training", "test"}
        is_result = after.name in ("vote", "fitted") and place < len(columns) - 1
        if label.name in ("label", REGRESSION_LABEL) and place >= 3 and (is_role or is_result):
            return [column.name for column in columns[place:]]
    return []
