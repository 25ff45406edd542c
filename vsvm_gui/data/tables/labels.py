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
_OUTCOMES = frozenset(
    {"target", "outcome", "response", "result", "diagnosis", "species", "labels", "classes", "classlabel"}
    | {"survived", "died", "default", "churn", "fraud"}
)
# What speaks for a column, beside the share of the other columns that vary with it, from 0 to 1.
_NAMED, _LAST, _FIRST, _TWO_VALUED, _WORDS = 3.0, 2.0, 1.0, 0.6, 0.25
_PLAUSIBLE, _CLEAR_LEAD, _MOST_OFFERED = 1.0, 3.0, 4
_ROWS_SEEN, _COLUMNS_SEEN = 2000, 40


@dataclass(frozen=True)
class LabelChoice:
    column: Column | None  # None if the table is one for a regression
    others: tuple[Column, ...] = ()  # that are plausible too, the likeliest first
    notes: tuple[str, ...] = ()  # for the user; none if the label was named or declared


def choose_label(table: Table, key: str | None = None, taken: Collection[Column] = ()) -> LabelChoice:
    """The column `key`; else the one that the file declares; else the likeliest that is not `taken`."""
    declared, response = table.named_label(), response_column(table)
    if declared and declared is not response and declared not in taken:
        plausible = [declared]
    else:
        merits = _merits(table, taken)
        least = max(_PLAUSIBLE, max(merits.values(), default=0) - _CLEAR_LEAD)
        ranked = sorted(merits, key=merits.__getitem__)[::-1]  # of equals, the later one
        plausible = ranked[:1] + [column for column in ranked[1:_MOST_OFFERED] if merits[column] > least]
    if key is not None:
        column = _checked(table, table.column(key))
        return LabelChoice(column, tuple(other for other in plausible if other is not column))
    if any(column.name == REGRESSION_LABEL for column in table.columns):
        return LabelChoice(None)
    best = None if (response and response not in taken) or not plausible else plausible.pop(0)
    if best and best is declared:
        return LabelChoice(_checked(table, best))
    notes = [f"Proposed the label {quoted(best.name)}."] if best else []
    if plausible:
        names = listing(column.name for column in plausible)
        notes.append(f"The label could also be {names}: choose it with --label COL.")
    notes += [_too_many(c) for c in dict.fromkeys(_ends(table)) if _has_too_many(c) and c not in taken]
    return LabelChoice(best, tuple(plausible), tuple(notes))


def choose_no_label(table: Table) -> LabelChoice:
    """For a regression, with the columns that would make it a classification."""
    try:
        choice = choose_label(table)
    except InputError:
        return LabelChoice(None)
    return LabelChoice(None, (choice.column, *choice.others)) if choice.column else choice


def label_column(table: Table, key: str | None = None) -> Column:
    """As `choose_label`, for where only classes will do."""
    choice = choose_label(table, key)
    if choice.column is None:
        raise InputError(why_no_label(table, choice))
    return choice.column


def why_no_label(table: Table, choice: LabelChoice) -> str:
    if response := response_column(table):
        cause = f"In {table.name} the target {quoted(response.name)} holds measurements, not classes."
    else:
        cause = f"{table.name} has no column of 2 to {MAX_CLASSES} classes to be the label."
    return " ".join([cause, *choice.notes])


def response_column(table: Table) -> Column | None:
    """The target, if the file declares or names one and it holds measurements."""
    last = _ends(table)[-1]
    target = table.named_label() or (last if _is_named(last, last) else None)
    if target and target.is_numeric and (target.heading.is_number or len(target.classes) > MAX_CLASSES):
        return target
    return None


def label_candidates(table: Table) -> list[Column]:
    """The columns that could hold two or more classes."""
    intervals = {c for m in table.measures if m.is_interval and not m.is_secondary for c in m.columns}
    return [
        column
        for column in table.columns
        if 1 < len(column.classes) <= MAX_CLASSES
        and not (column.is_id or column in intervals or 2 * column.missing_count > len(table))
        and not _holds_measurements(column)
    ]


def _holds_measurements(column: Column) -> bool:
    """Numbers that never recur; but two rows may well be of the classes 0 and 1."""
    count = len(column.cells) - column.missing_count
    is_whole = not (column.is_date or np.any(column.low % 1 > 0))
    return column.is_numeric and len(column.classes) == count and not (is_whole and count == 2)


def _checked(table: Table, column: Column) -> Column:
    if column.is_empty:
        raise InputError(f"The label column {quoted(column.name)} is empty.")
    if len(column.classes) > MAX_CLASSES:
        names = listing(other.name for other in label_candidates(table))
        raise LimitError(_too_many(column) + f" These could be the label: {names}." * bool(names))
    return column


def _too_many(column: Column) -> str:
    return f"Column {quoted(column.name)} has too many classes to be the label: the limit is {MAX_CLASSES}."


def _has_too_many(column: Column) -> bool:
    """Words that recur are classes, however many."""
    half = min(len(column.cells) - column.missing_count, _ROWS_SEEN) // 2
    return not column.is_numeric and MAX_CLASSES < len(column.categories(half)) <= half


def _ends(table: Table) -> tuple[Column, Column]:
    """The first and the last column, but for IDs and for remarks that most rows lack."""
    inner = [c for c in table.columns if not (c.is_id or 2 * c.missing_count > len(table))] or table.columns
    return inner[0], inner[-1]


def _is_named(column: Column, last: Column) -> bool:
    return name_key(column.name) in _OUTCOMES or (column is last and name_key(column.name) == "y")


def _merits(table: Table, taken: Collection[Column]) -> dict[Column, float]:
    first, last = _ends(table)
    # A label leaves two columns to learn from, or the table is one of a curve.
    features = [m.first for m in table.measures] + [c for c in table.columns if not c.is_numeric]
    features = [column for column in features if not (column.is_id or column.is_date or column.is_empty)]
    candidates = [
        column
        for column in label_candidates(table)
        if column not in taken and (len(features) > 2 or not column.is_numeric)
    ]
    if len(last.classes) == 1 and last not in taken and len(features) > 2 and not candidates:
        return {last: 0.0}
    merits = {
        column: _NAMED * _is_named(column, last)
        + (_LAST if column is last else _FIRST * (column is first))
        + _TWO_VALUED * (len(column.classes) == 2)
        + _WORDS * (not column.is_numeric)
        for column in candidates
    }
    contenders = sorted(merits, key=lambda column: -merits[column])[:_COLUMNS_SEEN]
    if len(contenders) > 1:
        witnesses = features[:: 1 + len(features) // _COLUMNS_SEEN]
        levels = {column: _levels(column) for column in {*contenders, *witnesses}}
        for column in contenders:
            related = [_are_related(levels[column], levels[c]) for c in witnesses if c is not column]
            merits[column] += sum(related) / max(len(related), 1)
    return merits


def _levels(column: Column) -> Integers:
    """For some of the rows, the class or else the quartile."""
    rows = slice(None, None, 1 + len(column.cells) // _ROWS_SEEN)
    if column.is_numeric and len(column.classes) > MAX_CLASSES:
        values = column.low[rows]
        return np.searchsorted(np.sort(values)[np.arange(1, 4) * len(values) // 4], values)
    cells = [column.cells[row] for row in range(len(column.cells))[rows]]
    return np.unique(np.array(cells, object), return_inverse=True)[1] % (2 * MAX_CLASSES)


def _are_related(first: Integers, second: Integers) -> bool:
    """Whether Pearson's χ² lies three standard deviations above what chance gives."""
    counts = np.zeros((first.max() + 1, second.max() + 1))
    np.add.at(counts, (first, second), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(first)
    freedom = max((counts.shape[0] - 1) * (counts.shape[1] - 1), 1)
    return bool(np.sum((counts - expected) ** 2 / expected) > freedom + 3 * np.sqrt(2 * freedom))
