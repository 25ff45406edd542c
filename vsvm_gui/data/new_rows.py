"""A model's features, found again in another table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.data.features import UNSEEN, Feature, Rows
from vsvm_gui.data.table_features import Source, named_rows, rows_of
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Cells, Column, parse_column
from vsvm_gui.data.tables.measures import Measure, MixedUnits, units_differ
from vsvm_gui.data.tables.part_names import name_key, unit_of, without_unit
from vsvm_gui.data.tables.records import Heading
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans

_FAULTS_SHOWN = 5


@dataclass(frozen=True, eq=False)
class NewRows:
    rows: Rows
    is_usable: Booleans  # a row with crossed bounds, or with no value at all, gets no answer
    notes: tuple[str, ...]


def rows_by_name(table: Table, features: Sequence[Feature]) -> NewRows:
    """The features of a scene. A table that names no columns must hold just those, in the same order."""
    if table.is_sparse:
        table = _with_zeros(table, features)
    if table.read_as.header is False and not all(_has_columns(table, feature) for feature in features):
        if len(table.columns) not in (len(features), len(features) + 1):
            raise InputError(
                f"{table.name} has no header, so its columns are matched by their order. It has "
                f"{len(table.columns)}, and the model takes {listing(feature.name for feature in features)}."
            )
        return _read(table, features, [Measure(c.name, c) for c in table.columns[: len(features)]], True)
    return _read(table, features, [_namesake(table, feature) for feature in features], False)


def rows_like(
    training: Table,
    label: Column | None,
    sources: Sequence[Source],
    table: Table,
    features: Sequence[Feature],
) -> NewRows:
    """As `rows_by_name`; but if either table names no columns, by their places in the training table."""
    if table.is_sparse or False not in (table.read_as.header, training.read_as.header):
        return rows_by_name(table, features)
    used = [column for column in training.columns if any(column in s.measure.columns for s in sources)]
    for layout in (training.columns, [column for column in training.columns if column is not label], used):
        if len(layout) == len(table.columns):
            twins = dict(zip(layout, table.columns, strict=True))
            measures = {source.feature.name: source.measure for source in sources}
            return _read(
                table, features, [measures[f.name].mapped(twins.__getitem__) for f in features], True
            )
    raise InputError(
        f"Without a header columns are matched by their order, but {table.name} has "
        f"{len(table.columns)} and {training.name} has {len(training.columns)}, its label included."
    )


def _with_zeros(table: Table, features: Sequence[Feature]) -> Table:
    """A sparse file has no column for a feature that is 0 in all its rows."""
    zeros = Cells(("\0".join("0" * len(table)),), len(table), len(table))
    absent = (f.name for f in features if re.fullmatch(r"feature \d+", f.name) and not _is_in(table, f))
    return replace(
        table, columns=(*table.columns, *(parse_column(n, Heading(n), zeros, ".") for n in absent))
    )


def _has_columns(table: Table, feature: Feature) -> bool:
    return _is_in(table, feature) or set(feature.source.split(":")) <= {c.name for c in table.columns}


def _is_in(table: Table, feature: Feature) -> bool:
    return any(column.name == (feature.source or feature.name) for column in table.columns)


def _namesake(table: Table, feature: Feature) -> Measure:
    key = feature.source or feature.name
    for measure in () if feature.categories else table.measures:
        if name_key(measure.name) == name_key(key) != "" and not _is_rival(table, key, measure):
            break
    else:
        if ":" in key and not feature.categories and not _is_in(table, feature):
            measure = table.measure(key)
        else:
            measure = _stem_or_column(table, key, feature)
    if any(names := (feature.error, feature.above, feature.below)):
        error, above, below = (table.numeric(table.column(name)) if name else None for name in names)
        return Measure(measure.name, measure.first, error=error, above=above, below=below)
    return measure


def _is_rival(table: Table, key: str, measure: Measure) -> bool:
    """A column of exactly this name goes before a measure that is only spelt alike."""
    return measure.name != key and any(column.name == key for column in table.columns)


def _stem_or_column(table: Table, key: str, feature: Feature) -> Measure:
    try:
        column = table.column(key)
    except InputError:
        if feature.categories:
            raise
        return table.measure(key)
    return Measure(column.name, column)


def _read(table: Table, features: Sequence[Feature], measures: Sequence[Measure], by_order: bool) -> NewRows:
    notes = [*table.notes, *["Columns are matched by their order, as a table has no header."] * by_order]
    numbers = set()
    measures = [_as_in_training(*pair) for pair in zip(measures, features, strict=True)]
    for feature, measure in zip(features, measures, strict=True):
        key = feature.source or feature.name
        if (
            not by_order
            and name_key(without_unit(measure.name)) != name_key(without_unit(key))
            and ":" not in key
        ):
            notes.append(f"Column {quoted(measure.name)} is taken for {quoted(key)}.")
        if not feature.categories:
            notes += _unit_notes(table, feature, measure)
            filled = [column for column in measure.columns if not column.is_empty]
            table.check_cells(map(table.numeric, filled))
            numbers.update(filled)
            if filled and measure.is_date != feature.dates:
                found, learnt = ("numbers", "dates") if feature.dates else ("dates", "numbers")
                raise InputError(
                    f"{table.name} has {found} in {quoted(measure.name)}, where the model has {learnt}."
                )
    rows = rows_of([Source(*pair) for pair in zip(features, measures, strict=True)])
    faults = {
        int(row): measure.fault(int(row))
        for measure in (*table.measures, *measures)
        if numbers.issuperset(measure.columns)
        for row in np.flatnonzero(measure.faulty())
    }
    for feature, low in zip(features, rows.lo.T, strict=True):
        for row in np.flatnonzero(low <= 0) if feature.log else ():
            faults[int(row)] = f"{quoted(feature.name)} is logarithmic, and this value is not above 0"
    is_sound = ~np.isin(np.arange(len(table)), list(faults))
    notes += [
        f"No answer for row {table.row_numbers[r]}: {faults[r]}." for r in sorted(faults)[:_FAULTS_SHOWN]
    ]
    if further := sorted(faults)[_FAULTS_SHOWN:]:
        notes.append(f"No answer for {named_rows(table, np.array(further))}: further faulty cells.")
    if (is_blank := is_sound & rows.gaps.all(axis=1)).any():
        notes.append(f"No answer for {named_rows(table, is_blank)}: every feature is missing.")
    is_usable = is_sound & ~is_blank
    return NewRows(rows, is_usable, (*notes, *_doubts(table, features, rows, is_usable)))


def _as_in_training(measure: Measure, feature: Feature) -> Measure:
    """With the codes for missing values that the model's own table had."""
    if not (feature.missing or "NA" in feature.categories):
        return measure
    return measure.mapped(lambda column: column.without(feature.missing, "NA" in feature.categories))


def _unit_notes(table: Table, feature: Feature, measure: Measure) -> Iterator[str]:
    """Refuses numbers in another unit, and a share from 0 to 1 that meets a percentage."""
    learnt, found = unit_of(feature.name), measure.unit
    largest = np.nanmax(np.abs(measure.first.high), initial=0)
    reach = max(map(abs, feature.range))
    if learnt == "%" and not found and 0 < largest <= 1 < reach / 5:
        found = "shares from 0 to 1"
    elif found == "%" and not learnt and reach < 1.5 < largest:
        learnt = "shares from 0 to 1"
    if units_differ(learnt, found):
        raise MixedUnits(
            f"{table.name} has {quoted(measure.name)} in {quoted(found)}, and the model has it in "
            f"{quoted(learnt)}. Convert the column, or train on a table in the same unit."
        )
    if learnt and not found:
        yield f"{quoted(measure.name)} names no unit, and is taken to be in {quoted(learnt)}."
    elif found and not learnt:
        yield f"{quoted(measure.name)} is in {quoted(found)}. The model names no unit, and takes it as it is."


def _doubts(table: Table, features: Sequence[Feature], rows: Rows, is_usable: Booleans) -> Iterator[str]:
    for feature, codes in zip(features, rows.lo.T, strict=True):
        if feature.categories and (unseen := codes == UNSEEN).any():
            yield (
                f"Column {quoted(feature.name)} has a value that training never saw in "
                f"{named_rows(table, unseen)}: it counts as none of the known ones."
            )
    if (gaps := rows.gaps.any(axis=1) & is_usable).any():
        yield f"Values are missing in {named_rows(table, gaps)}: no answer rests on them."
