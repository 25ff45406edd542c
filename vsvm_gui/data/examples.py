"""A table as the paper's study takes it: every column a feature, and an interval two, its bounds."""

from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.data.table_features import Source, find_sources, named_rows, rows_of, spelling_key
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_COLUMNS, MAX_SAMPLES, check_limit
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_FAULTS_SHOWN = 5


@dataclass(frozen=True, eq=False)
class Examples:
    """The usable rows of a table."""

    sources: tuple[Source, ...]
    rows: Rows
    class_names: tuple[str, ...]  # in order of appearance
    classes: Integers
    row_numbers: Integers
    notes: tuple[str, ...]

    @property
    def X(self) -> Floats:
        return self.points(self.rows)

    @property
    def is_nominal(self) -> Booleans:
        return np.array([bool(s.feature.categories) for s in self.sources for _ in range(_width(s))])

    def points(self, rows: Rows) -> Floats:
        """These or other rows of the same features, in the columns of `X`."""
        columns = [
            (low, high) if _width(source) == 2 else (low + (high - low) / 2,)
            for source, low, high in zip(self.sources, rows.lo.T, rows.hi.T, strict=True)
        ]
        return np.column_stack([column for own in columns for column in own])


def examples_of(table: Table, label: Column, monitor: Monitor = unmonitored) -> Examples:
    check_limit(len(table), MAX_SAMPLES, "rows")
    sources, found = find_sources(table, (), {label}, monitor)
    notes = [*table.notes, *found]
    if not sources:
        raise InputError(
            " ".join([f"{table.name} has no feature beside the label {quoted(label.name)}.", *notes])
        )
    count = sum(len(source.feature.categories) or _width(source) for source in sources)
    check_limit(count, MAX_COLUMNS, "features, counting each category as one,")
    if intervals := listing(source.measure.name for source in sources if _width(source) == 2):
        notes.append(f"An interval counts as two features, its bounds: {intervals}.")
    usable = _usable_rows(table, label, sources, notes)
    labels = [normalize("NFC", label.text(int(row)) or "") for row in np.flatnonzero(usable)]
    names = tuple(dict.fromkeys(labels))
    if not names:
        raise InputError(" ".join([f"{table.name} has no usable row.", *notes]))
    if len({spelling_key(name) for name in names}) < len(names):
        notes.append(f"Some of the classes {listing(names)} differ only in spelling, and are kept apart.")
    rows = rows_of(sources, usable)
    if gaps := int(rows.gaps.sum(axis=0) @ [_width(source) for source in sources]):
        notes.append(
            f"Missing values, each filled with the training rows' mean or commonest value: {gaps:,}."
        )
    classes = np.array([names.index(text) for text in labels])
    return Examples(tuple(sources), rows, names, classes, table.row_numbers[usable], tuple(notes))


def _width(source: Source) -> int:
    return 2 if source.measure.is_interval and not source.feature.categories else 1


def _usable_rows(table: Table, label: Column, sources: list[Source], notes: list[str]) -> Booleans:
    usable = np.array([text is not None for text in label.texts()])
    if not usable.all():
        notes.append(f"Left out {named_rows(table, ~usable)}: no label in column {quoted(label.name)}.")
    numbers = {source.measure.first for source in sources if not source.feature.categories}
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
