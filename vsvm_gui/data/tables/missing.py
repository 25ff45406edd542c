"""Codes for missing values, such as -999: those that the user states, and those that give themselves away."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import Table, listing

_NINES = re.compile(r"-?99+(\.9+)?")
_TAKEN = "{} is read as missing in {}, as with --missing. To keep it as a number, pass --part COL=value."
_SUSPECTED = "{0} stands apart from the other numbers in {1}. If it marks a gap, pass --missing {0}."
_KEPT = "{0} is read as a name like the others in {1}. If it marks a gap, pass --missing {0}."


def with_missing(table: Table) -> Table:
    """The table with the codes as gaps. Nothing is guessed of a column that is stated to be a `value`."""
    columns, notes = {column: column for column in table.columns}, list(table.notes)
    for key, code in table.read_as.missing:
        chosen = table.columns_named(key) if key else table.columns
        holders = listing(c.name for c in chosen if c.cells.replaced(code, "") != c.cells)
        notes.append(f"{quoted(code)} is read as missing in {holders or 'no column, as none holds it'}.")
        columns |= {column: columns[column].without([code]) for column in chosen}
    literal = {c for key, part, _ in table.read_as.parts if part == "value" for c in table.columns_named(key)}
    suspects = {column: _suspects(read) for column, read in columns.items() if column not in literal}
    # A code in one column is one in the others too, where it may turn up only in new rows.
    certain = sorted({code for own in suspects.values() for code in own if code.startswith("-99")})
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for column, own in suspects.items():
        far = [code for code in certain if _is_far(columns[column], float(code))]
        columns[column] = columns[column].without(far, keeps_na="NA" in own)
        for code in own:
            found[_TAKEN if code in far else _KEPT if code == "NA" else _SUSPECTED, code].append(column.name)
    notes += [sentence.format(code, listing(names)) for (sentence, code), names in found.items()]
    return replace(table, columns=tuple(columns.values()), notes=tuple(notes))


def _suspects(column: Column) -> list[str]:
    """Nines far beyond the other numbers, a recurring -1 where no other is negative, or NA beside EU."""
    if np.isnan(column.low).all():
        are_codes = len(column.classes) > 1 and all(re.fullmatch("[A-Z]{2}", text) for text in column.classes)
        return ["NA"] * (are_codes and "NA" in column.cells)
    ends = (np.nanmin(column.low), np.nanmax(column.high))
    is_marker = ends[0] in (-1, -9) and np.sum(column.low < 0) == np.sum(column.low == ends[0]) > 1
    found = [f"{end:.15g}" for end in ends if _NINES.fullmatch(f"{end:.15g}") and _is_far(column, end)]
    return found + [f"{ends[0]:g}"] * bool(is_marker and len(column.categories(20)) > 20)


def _is_far(column: Column, code: float) -> bool:
    rest = column.low[np.isfinite(column.low) & (column.low != code)]
    if not len(rest) or column.is_date:
        return False
    distance = max(rest.min() - code, code - rest.max())
    return bool(code < 0 <= rest.min() or distance > max(np.ptp(rest), abs(code) / 2))
