"""A table's columns as features: all of them but the label and the IDs."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.tables.cells import is_number, parse_cell, quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import name_key
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_CLASSES, MAX_COLUMNS, MAX_SAMPLES, check_limit
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Text with more different values than this is names, dates or remarks.
MAX_CATEGORIES = 100
UNSEEN = -1.0
_FAULTS_SHOWN = 5


@dataclass(frozen=True, eq=False)
class Feature:
    """A column of the training table. One whose cells are intervals gives both bounds."""

    column: Column
    categories: tuple[str, ...] | None  # None for numbers

    @property
    def width(self) -> int:
        return 2 if self.categories is None and self.column.is_interval else 1

    def values(self, column: Column) -> Floats:
        """From this column, or its namesake in another table, of shape (rows, width); NaN in a gap."""
        if self.categories is None:
            return np.column_stack([column.low, column.high] if self.width == 2 else [column.values])
        codes = {name: float(code) for code, name in enumerate(self.categories)}
        known = {text: codes.get(_category(text), UNSEEN) for text in set(column.texts()) if text}
        return np.array([known[text] if text else np.nan for text in column.texts()])[:, None]


@dataclass(frozen=True, eq=False)
class Examples:
    """The usable rows of a table."""

    features: tuple[Feature, ...]
    X: Floats
    class_names: tuple[str, ...]  # in order of appearance
    classes: Integers
    row_numbers: Integers
    notes: tuple[str, ...]

    @property
    def is_nominal(self) -> Booleans:
        return np.array([f.categories is not None for f in self.features for _ in range(f.width)])


def examples_of(table: Table, label: Column, monitor: Monitor = unmonitored) -> Examples:
    check_limit(len(table), MAX_SAMPLES, "rows")
    notes = [*table.notes]
    features = _features(table, label, notes, monitor)
    usable = _usable_rows(table, label, features, notes)
    labels = [normalize("NFC", label.text(int(row)) or "") for row in np.flatnonzero(usable)]
    names = tuple(dict.fromkeys(labels))
    if not names:
        raise InputError(" ".join([f"{table.name} has no usable row.", *notes]))
    if len({_category(name) for name in names}) < len(names):
        notes.append(f"Some of the classes {listing(names)} differ only in spelling, and are kept apart.")
    X = np.hstack([feature.values(feature.column)[usable] for feature in features])
    if gaps := int(np.isnan(X).sum()):
        notes.append(
            f"Missing values, each filled with the training rows' mean or commonest value: {gaps:,}."
        )
    classes = np.array([names.index(text) for text in labels])
    return Examples(features, X, names, classes, table.row_numbers[usable], tuple(notes))


def _category(text: str) -> str:
    """One spelling for "Yes" and "yes", and for "1" and "1.0"."""
    with suppress(InputError):
        if is_number(text):
            return repr(parse_cell(text))
    return normalize("NFKC", text).casefold()


def _features(table: Table, label: Column, notes: list[str], monitor: Monitor) -> tuple[Feature, ...]:
    features = []
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        monitor(Progress(stage="Reading the features"))
        if column is label:
            continue
        texts = column.categories(MAX_CATEGORIES)
        # Among a few numbers, a word that recurs is one more category, as in 2, 3, 4, "more".
        is_graded = len(texts) <= MAX_CLASSES and column.faulty.sum() > 1 and not column.is_interval
        is_nominal = is_graded or not column.is_numeric
        if column.is_id:
            unused.setdefault("an ID", []).append(column.name)
        elif column.is_empty:
            unused.setdefault("empty", []).append(column.name)
        elif is_nominal and len(texts) > MAX_CATEGORIES:
            unused.setdefault(f"text with over {MAX_CATEGORIES} different values", []).append(column.name)
        elif is_nominal:
            features.append(Feature(column, tuple(sorted({_category(text) for text in texts}))))
            if column.has_numbers:
                notes.append(f"{table.why_not_numeric(column)} It is used as categories.")
        else:
            features.append(Feature(column, None))
    notes += [f"Not a feature, being {reason}: {listing(names)}." for reason, names in unused.items()]
    if not features:
        raise InputError(
            " ".join([f"{table.name} has no feature beside the label {quoted(label.name)}.", *notes])
        )
    count = sum(len(feature.categories or ()) or feature.width for feature in features)
    check_limit(count, MAX_COLUMNS, "features, counting each category as one,")
    if intervals := listing(feature.column.name for feature in features if feature.width == 2):
        notes.append(f"An interval counts as two features, its bounds: {intervals}.")
    return tuple(features)


def _usable_rows(table: Table, label: Column, features: tuple[Feature, ...], notes: list[str]) -> Booleans:
    usable = np.array([text is not None for text in label.texts()])
    if not usable.all():
        notes.append(f"Left out {named_rows(table, ~usable)}: no label in column {quoted(label.name)}.")
    numbers = {feature.column for feature in features if feature.categories is None}
    faults = {
        int(row): measure
        for measure in reversed(table.measures)
        if numbers.issuperset(measure.columns)
        for row in np.flatnonzero(measure.faulty() & usable)
    }
    rows = sorted(faults)
    notes += [f"Left out row {table.row_numbers[r]}: {faults[r].fault(r)}." for r in rows[:_FAULTS_SHOWN]]
    if further := rows[_FAULTS_SHOWN:]:
        notes.append(f"Left out {named_rows(table, np.array(further))}: further faulty cells.")
    usable[rows] = False
    return usable


def named_rows(table: Table, rows: Booleans | Integers) -> str:
    numbers = table.row_numbers[rows].tolist()
    return name_rows(numbers, len(numbers))


@dataclass(frozen=True, eq=False)
class NewRows:
    X: Floats  # in the columns of `Examples.X`
    notes: tuple[str, ...]


def new_rows(table: Table, training: Table, label: Column, features: tuple[Feature, ...]) -> NewRows:
    """The features in another table: by name, or by place if either table names no columns."""
    notes = [*table.notes]
    columns = _namesakes(table, training, label, features, notes)
    for feature, column in zip(features, columns, strict=True):
        if feature.categories is None and not column.is_empty:
            table.check_cells([table.numeric(column)])
    values = [feature.values(column) for feature, column in zip(features, columns, strict=True)]
    notes += _doubts(table, features, values)
    return NewRows(np.hstack(values), tuple(notes))


def _namesakes(
    table: Table, training: Table, label: Column, features: tuple[Feature, ...], notes: list[str]
) -> list[Column]:
    if False in (table.read_as.header, training.read_as.header):
        without_label = [column for column in training.columns if column is not label]
        for layout in (training.columns, without_label, [feature.column for feature in features]):
            if len(layout) == len(table.columns):
                notes.append("Columns are matched by their order, as a table has no header.")
                return [table.columns[layout.index(feature.column)] for feature in features]
        raise InputError(
            f"Without a header columns are matched by their order, but {table.name} has "
            f"{len(table.columns)} and {training.name} has {len(training.columns)}, its label included."
        )
    found = {feature.column.name: table.column(feature.column.name) for feature in features}
    notes += [
        f"Column {quoted(column.name)} is taken for {quoted(name)}."
        for name, column in found.items()
        if name_key(column.name) != name_key(name)
    ]
    return list(found.values())


def _doubts(table: Table, features: tuple[Feature, ...], values: list[Floats]) -> Iterator[str]:
    for feature, own in zip(features, values, strict=True):
        if feature.categories is not None and (unseen := own[:, 0] == UNSEEN).any():
            yield (
                f"Column {quoted(feature.column.name)} has a value that training never saw in "
                f"{named_rows(table, unseen)}: it counts as none of the known ones."
            )
    if (gaps := np.flatnonzero(np.isnan(np.hstack(values)).any(axis=1))).size:
        yield f"Missing values in {named_rows(table, gaps)} got the training rows' mean or commonest value."
