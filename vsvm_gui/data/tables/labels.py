"""Which column a table's owner wants predicted. Every command and dialog asks `choose_label`."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.part_names import name_key
from vsvm_gui.data.tables.table import REGRESSION_LABEL, Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_CLASSES
from vsvm_gui.solvers.arrays import Integers

# Only a whole heading counts: "Pclass" and "work_type" are features.
_OUTCOMES = {"target", "outcome", "response", "result", "diagnosis", "species", "labels", "classes"}
_OUTCOMES |= {"label", "class", "classlabel", "survived", "died", "default", "churn", "fraud"}
# What speaks for a column, beside the share of the other columns that vary with it, from 0 to 1.
_NAMED, _LAST, _FIRST, _TWO_VALUED, _WORDS = 3.0, 2.0, 1.0, 0.6, 0.25
_PLAUSIBLE, _CLEAR_LEAD, _MOST_OFFERED = 1.0, 3.0, 4
_ROWS_SEEN, _COLUMNS_SEEN = 2000, 40
_TOO_MANY = f"Column {{}} has too many classes to be the label: the limit is {MAX_CLASSES}."


@dataclass(frozen=True)
class LabelChoice:
    column: Column | None  # None if the table is one for a regression
    others: tuple[Column, ...] = ()  # that are plausible too, the likeliest first
    notes: tuple[str, ...] = ()  # for the user; none if the label was named or declared


def choose_label(table: Table, key: str | None = None, taken: Collection[Column] = ()) -> LabelChoice:
    """The column `key`; else the one that the file declares; else the likeliest that is not `taken`."""
    others, response = _plausible(table, taken), response_column(table)
    if key is None and any(column.name == REGRESSION_LABEL for column in table.columns):
        return LabelChoice(None)
    may_guess = others and (response is None or response in taken)
    best = table.column(key) if key is not None else others[0] if may_guess else None
    others = tuple(column for column in others if column is not best)
    if best and best.is_empty:
        raise InputError(f"The label column {quoted(best.name)} is empty.")
    if best and len(best.classes) > MAX_CLASSES:
        names = listing(column.name for column in label_candidates(table))
        ways = f" These could be: {names}." * bool(names)
        ways += " To predict its numbers, import with --method regression --y COL." * best.is_numeric
        raise LimitError(_TOO_MANY.format(quoted(best.name)) + ways)
    target = best or response
    if key is not None or (target and target is table.named_label()):
        return LabelChoice(best, others)
    notes = [f"Proposed the label {quoted(best.name)}."] if best else []
    if names := listing(column.name for column in others):
        notes.append(f"The label could also be {names}: choose it with --label COL.")
    half = min(len(table), _ROWS_SEEN) // 2  # words that recur are classes, however many
    for column in dict.fromkeys(end for end in _ends(table) if not (end.is_numeric or end in taken)):
        if MAX_CLASSES < len(column.categories(half)) <= half:
            notes.append(_TOO_MANY.format(quoted(column.name)))
    return LabelChoice(best, others, tuple(notes))


def choose_no_label(table: Table) -> LabelChoice:
    """For a regression, with the columns that would make it a classification."""
    others = _plausible(table, ())
    return LabelChoice(None, others) if others and not response_column(table) else choose_label(table)


def label_column(table: Table, key: str | None = None) -> Column:
    """As `choose_label`, for where only classes will do."""
    if (choice := choose_label(table, key)).column is None:
        raise InputError(why_no_label(table, choice))
    return choice.column


def why_no_label(table: Table, choice: LabelChoice) -> str:
    cause = f"{table.name} has no column of 2 to {MAX_CLASSES} classes to be the label."
    if response := response_column(table):
        cause = f"In {table.name} the target {quoted(response.name)} holds measurements, not classes."
    return " ".join([cause, *choice.notes])


def response_column(table: Table) -> Column | None:
    """The target, if the file declares or names one and it holds measurements."""
    target = table.named_label() or _ends(table)[1]
    is_named = table.named_label() or _is_named(target, target)
    is_measured = target.heading.is_number or len(target.classes) > MAX_CLASSES
    return target if is_named and target.is_numeric and is_measured else None


def label_candidates(table: Table) -> list[Column]:
    """The columns that could hold two or more classes. Numbers must recur, unless they are two integers."""
    intervals = {c for m in table.measures if m.is_interval and not m.is_secondary for c in m.columns}
    return [
        c
        for c in table.columns
        if 1 < (count := len(c.classes)) <= MAX_CLASSES and not (c in intervals or _is_aside(c))
        if not c.is_numeric or count < len(table) - c.missing_count or (count == 2 and not any(c.low % 1))
    ]


def _is_aside(column: Column) -> bool:
    return column.is_id or 2 * column.missing_count > len(column.cells)


def _ends(table: Table) -> tuple[Column, Column]:
    """The first and the last column, but for IDs and for remarks that most rows lack."""
    first, last = (next((c for c in table.columns[::by] if not _is_aside(c)), None) for by in (1, -1))
    return first or table.columns[0], last or table.columns[-1]


def _is_named(column: Column, last: Column) -> bool:
    return name_key(column.name) in _OUTCOMES or (column is last and name_key(column.name) == "y")


def _plausible(table: Table, taken: Collection[Column]) -> tuple[Column, ...]:
    """The likeliest first, and of equals the later one."""
    if (declared := table.named_label()) and declared is not response_column(table) and declared not in taken:
        return (declared,)
    first, last = _ends(table)
    # Two columns of numbers are a curve, unless the last has only two values.
    features = [m.first for m in table.measures] + [c for c in table.columns if not c.is_numeric]
    features = [column for column in features if not (column.is_id or column.is_date or column.is_empty)]
    is_curve = len(features) < 3 and not len(last.classes) == 2 < len(table)
    merits = {
        column: _NAMED * _is_named(column, last)
        + (_LAST if column is last else _FIRST * (column is first))
        + (_TWO_VALUED * (len(column.classes) == 2) + _WORDS * (not column.is_numeric))
        for column in label_candidates(table) or [last] * (len(last.classes) == 1)
        if column not in taken and not (is_curve and column.is_numeric)
    }
    contenders = sorted(merits, key=merits.__getitem__)[-_COLUMNS_SEEN:] * (len(merits) > 1)
    witnesses = features[:: 1 + len(features) // _COLUMNS_SEEN] * bool(contenders)
    levels = {column: _levels(column) for column in {*contenders, *witnesses}}
    for column in contenders:
        related = [_are_related(levels[column], levels[c]) for c in witnesses if c is not column]
        merits[column] += sum(related) / max(len(related), 1)
    ranked = sorted(merits, key=merits.__getitem__)[::-1][:_MOST_OFFERED]
    least = max(_PLAUSIBLE, max(merits.values(), default=0) - _CLEAR_LEAD)
    return tuple(column for column in ranked if column is ranked[0] or merits[column] > least)


def _levels(column: Column) -> Integers:
    """For some of the rows, the class or else the quartile."""
    rows = range(0, len(column.cells), 1 + len(column.cells) // _ROWS_SEEN)
    if column.is_numeric and len(column.classes) > MAX_CLASSES:
        return np.searchsorted(np.sort(column.low[rows])[np.arange(1, 4) * len(rows) // 4], column.low[rows])
    return np.unique([column.cells[row][:50] for row in rows], return_inverse=True)[1] % (2 * MAX_CLASSES)


def _are_related(first: Integers, second: Integers) -> bool:
    """Whether Pearson's χ² lies three standard deviations above what chance gives."""
    counts = np.zeros((first.max() + 1, second.max() + 1))
    np.add.at(counts, (first, second), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(first)
    freedom = max((counts.shape[0] - 1) * (counts.shape[1] - 1), 1)
    return bool(np.sum((counts - expected) ** 2 / expected) > freedom + 3 * np.sqrt(2 * freedom))
