"""Which columns become the axes and the label: the user's choices, and guesses for the rest."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.labels import (
    LabelChoice,
    choose_label,
    choose_no_label,
    response_column,
    why_no_label,
)
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.table import REGRESSION_LABEL, ROLE, Table, listing
from vsvm_gui.errors import InputError

_POSITIVE_WORDS = ("+1", "1", "1.0", "+", "yes", "true", "positive", "pos")
_MOST_GRADES = 12


@dataclass(frozen=True)
class Choices:
    """Columns are named as for `Table.measure` and `Table.column`. None is a guess."""

    x: str | Measure | None = None
    y: str | Measure | None = None
    x_error: str | None = None
    y_error: str | None = None
    label: str | None = None
    positive: str | None = None
    method: str | None = None
    group_by: tuple[str, ...] = ()  # rows that agree in these columns and the label become one box
    subject: str | None = None  # rows that agree in this column stay together in every split
    sample: int | None = None  # draw at most this many samples at random, and stay within the limits
    seed: int = 0

    def __post_init__(self) -> None:
        if self.sample is not None and self.sample < 1:
            raise InputError(f"A random sample needs a size of at least 1, not {self.sample}.")
        if not 0 <= self.seed < 2**32:
            raise InputError(f"The seed must be from 0 to {2**32 - 1}, not {self.seed}.")


@dataclass(frozen=True)
class Roles:
    x: Measure | None  # None where the table's numbers run out
    y: Measure | None
    label: Column | None
    groups: tuple[Column, ...]
    is_regression: bool
    split: Column | None  # says "training" or "test", in exported samples
    label_choice: LabelChoice

    @property
    def axes(self) -> list[Measure]:
        return [axis for axis in (self.x, self.y) if axis]


def assign_roles(
    table: Table, choices: Choices, excluded: Collection[Column] = (), wanted: Collection[Column] = ()
) -> Roles:
    """An axis that is left to a guess is none of the `excluded`, and if possible one of the `wanted`."""
    groups = tuple(map(table.column, choices.group_by))
    x, y = (table.measure(key) if isinstance(key, str) else key for key in (choices.x, choices.y))
    errors = [table.numeric(table.column(key)) if key else None for key in (choices.x_error, choices.y_error)]
    used = [*groups, *filter(None, errors), *(column for axis in (x, y) if axis for column in axis.columns)]

    exported = next((column for column in table.columns if column.name == REGRESSION_LABEL), None)
    choice = guessed_label(table, choices, [c for c in (*excluded, *wanted) if c is not table.named_label()])
    is_declared = choice.column is None and bool(exported or response_column(table))
    is_regression = choices.method == "regression" or (is_declared and choices.method is None)
    label = choice.column or exported
    if label is None and not is_regression:
        raise InputError(f"{why_no_label(table, choice)} To fit a curve, pass --method regression.")

    free = axis_candidates(table, {*used, *excluded, *filter(None, [label])})
    # What follows the label is often a result.
    before = [m for m in free if label and table.columns.index(m.first) < table.columns.index(label)]
    free = before if sum(not measure.is_secondary for measure in before) >= 2 and not wanted else free
    if is_regression and not exported and y is None and free:
        y = _response(table, [m for m in free if m.first not in wanted] or free)
        free.remove(y)
    ranked = sorted(free, key=lambda m: (m.first not in wanted, _is_poor(m, len(table))))
    ranked = ranked[: (x is None) + (y is None)]
    ranked.sort(key=free.index)
    x = x or (ranked.pop(0) if ranked else None)
    y = y or (ranked.pop(0) if ranked else None)
    if x is None or y is None:
        if (is_regression and y is None) or any(errors) or _has_spoilt_numbers(table, {*excluded, label}):
            raise InputError(too_few_axes(table, label))
        x, y = (None, y) if is_regression else (x or y, None)
    else:
        x, y = _with_error(x, errors[0]), _with_error(y, errors[1])
    split = next((column for column in table.columns if column.name == ROLE and column.is_id), None)
    return Roles(x, y, label, groups, is_regression, split, choice)


def guessed_label(table: Table, choices: Choices, unwanted: Collection[Column] = ()) -> LabelChoice:
    """Never a column on an axis, and one that groups the rows only for want of another."""
    if choices.label is None and choices.method == "regression":
        return choose_no_label(table)
    axes = (table.measure(key) if isinstance(key, str) else key for key in (choices.x, choices.y) if key)
    taken = {*unwanted, *(column for axis in axes for column in axis.columns)}
    choice = choose_label(table, choices.label, taken.union(map(table.column, choices.group_by)))
    return choice if choice.column or not choices.group_by else choose_label(table, None, taken)


def axis_candidates(table: Table, taken: Collection[Column]) -> list[Measure]:
    """Neither an ID, nor a bound or an error by itself, nor categories of which only some are numbers."""
    return [
        measure
        for measure in table.measures
        if not any(column in taken for column in measure.columns)
        and (measure.upper or table.parts[measure.first] in ("value", "label", "category"))
        and not (table.parts[measure.first] == "category" and measure.first.faulty.any())
    ]


def _response(table: Table, free: list[Measure]) -> Measure:
    named = (m for m in free if m.first is table.named_label() or m.name.casefold() in ("y", "target"))
    return next(named, min(reversed(free), key=lambda measure: _is_poor(measure, len(table))[:2]))


def _is_poor(measure: Measure, rows: int) -> tuple[bool, bool, bool]:
    """Sorts dates and the like last, after constant and mostly empty columns, after two-valued ones."""
    values = measure.first.low[:2000]
    different = len(np.unique(values[~np.isnan(values)])) + 2 * measure.is_interval
    is_bare = 2 * measure.first.missing_count > rows or (different < 2 < rows)
    return measure.is_secondary, is_bare, different < 3 and rows > 20


def _has_spoilt_numbers(table: Table, unused: Collection[Column | None]) -> bool:
    """Measurements that cannot be read must not pass for categories, in a model that has little else."""
    return any(
        column.has_numbers and not column.is_numeric and len(column.categories(_MOST_GRADES)) > _MOST_GRADES
        for column in table.columns
        if column not in unused and table.parts[column] != "category"
    )


def too_few_axes(table: Table, label: Column | None) -> str:
    if len(table.columns) == 1:
        return f"{table.name} has only one column, {quoted(table.columns[0].name)}. Check the separator."
    numeric = listing(m.name for m in table.measures if label not in m.columns)
    sentences = [f"{table.name} needs two columns of numbers for x and y, and has {numeric or 'none'}."]
    if any(measure.is_interval and len(measure.columns) > 1 for measure in table.measures):
        sentences.append("A bound or an error is an axis by itself only if it is chosen as x or y.")
    if ids := listing(m.name for m in table.measures if m.first.is_id):
        sentences.append(f"An ID ({ids}) is used only if it is chosen as x or y.")
    if label and label.is_numeric:
        sentences.append(f"{quoted(label.name)} is the label; the method regression needs none.")
    texts = [column for column in table.columns if not column.is_numeric and column is not label]
    for column in sorted(texts, key=lambda column: not column.has_numbers)[:2]:
        sentences.append(table.why_not_numeric(column))
    return " ".join(sentences)


def _with_error(measure: Measure, error: Column | None) -> Measure:
    if error is None:
        return measure
    if measure.upper:
        raise InputError(f"{quoted(measure.name)} has two bounds already, so it takes no error column.")
    return Measure(measure.name, measure.first, error=error)


def positive_first(classes: list[str], positive: str | None) -> tuple[str, ...]:
    """The chosen class, which its start is enough to name; else one like "+1" or "yes"; else the first."""
    if positive is None:
        found = [name for name in classes if name.casefold() in _POSITIVE_WORDS and len(classes) == 2]
    else:
        key = positive.strip().casefold()
        found = (
            [name for name in classes if name == positive]
            or [name for name in classes if name.casefold().removeprefix("+") == key.removeprefix("+")]
            or [name for name in classes if name.casefold().startswith(key) and not key[-1:].isdigit()]
        )
        if len(found) != 1:
            raise InputError(f"The positive class must be one of {listing(classes)}, not {quoted(positive)}.")
    return tuple(dict.fromkeys([*found[:1], *classes]))
