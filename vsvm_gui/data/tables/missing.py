"""Codes for missing values, such as -999: those that the user states, and those that give themselves away."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import Table, listing

_NINES = re.compile(r"-?99+(\.9+)?")
_TWO_CAPITALS = re.compile("[A-Z]{2}")


def with_missing(table: Table) -> Table:
    """The table with the codes as gaps. Nothing is guessed of a column that is stated to be a `value`."""
    codes: dict[Column, list[str]] = {column: [] for column in table.columns}
    for key, code in table.read_as.missing:
        for column in table.columns_named(key) if key else table.columns:
            codes[column].append(code)
    literal = {c for key, part, _ in table.read_as.parts if part == "value" for c in table.columns_named(key)}
    columns = {column: column.without(codes[column]) for column in table.columns}
    guessed = [column for column in table.columns if column not in literal]
    suspects = {column: _suspects(columns[column]) for column in guessed}
    # A code in one column is one in the others too, where it may turn up only in new rows.
    certain = sorted({code for own in suspects.values() for code in own if code.startswith("-99")})
    found: dict[str, list[str]] = defaultdict(list)
    for original in guessed:
        column = columns[original]
        keeps_na = "NA" not in codes[original] and _is_na_a_name(column)
        far = [code for code in certain if _is_far(column, float(code))]
        columns[original] = column.without(far, keeps_na)
        for code in suspects[original]:
            found[_note(code, code in far)].append(column.name)
        if keeps_na:
            found['"NA" is read as a name like the others in {}. If it is a gap, pass --missing NA.'].append(
                column.name
            )
    notes = [sentence.format(listing(names)) for sentence, names in found.items()]
    for key, code in table.read_as.missing:
        holders = listing(
            c.name for c in (table.columns_named(key) if key else table.columns) if c.holds(code)
        )
        notes.append(f"{quoted(code)} is read as missing in {holders or 'no column, as none holds it'}.")
    return replace(table, columns=tuple(columns.values()), notes=(*table.notes, *notes))


def _note(code: str, is_certain: bool) -> str:
    if is_certain:
        return (
            f"{code} is read as missing in {{}}, as with --missing {code}. To keep it, pass --part COL=value."
        )
    return f"{code} stands apart from the other numbers in {{}}. If it marks a gap, pass --missing {code}."


def _suspects(column: Column) -> list[str]:
    """Nines far beyond the other numbers, or a recurring -1 or -9 among measurements with no other sign."""
    if not column.is_numeric or column.is_date or np.isnan(column.low).all():
        return []
    least, most = np.nanmin(column.low), np.nanmax(column.high)
    found = [
        code for end in (least, most) if _NINES.fullmatch(code := f"{end:.15g}") and _is_far(column, end)
    ]
    if least in (-1, -9) and np.sum(column.low < 0) == np.sum(column.low == least) > 1:
        found += [f"{least:g}"] * (len(column.categories(20)) > 20)
    return found


def _is_far(column: Column, code: float) -> bool:
    rest = column.low[np.isfinite(column.low) & (column.low != code)]
    if not len(rest) or column.is_date:
        return False
    distance = max(rest.min() - code, code - rest.max())
    return bool(code < 0 <= rest.min() or distance > max(np.ptp(rest), abs(code) / 2))


def _is_na_a_name(column: Column) -> bool:
    """As North America is beside EU and AS."""
    texts = [] if column.is_numeric or column.heading.is_nominal else column.categories(300)
    return len(texts) > 1 and all(map(_TWO_CAPITALS.fullmatch, texts)) and column.holds("NA")
