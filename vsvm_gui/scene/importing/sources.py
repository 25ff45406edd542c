"""Which of a table's columns become a scene's axes, label and further features."""

import dataclasses
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from vsvm_gui.data.table_features import Source, find_sources, number_source
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Roles, too_few_axes
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_VALUES
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.solvers.monitor import Monitor


def columns_named(table: Table, keys: Iterable[str]) -> set[Column]:
    """Each column with those that it is joined to. A key may also be an interval's stem."""
    by_name = {column.name: column for column in table.columns}
    joined = {column: measure.columns for measure in table.measures for column in measure.columns}
    found: set[Column] = set()
    for key in keys:
        try:
            column = by_name.get(key) or table.measure(key).first
        except InputError:
            column = table.column(key)
        found.update(joined.get(column, (column,)))
    return found


def excluded_and_wanted(table: Table, options: ImportOptions) -> tuple[set[Column], set[Column]]:
    listed = () if isinstance(options.features, str) else options.features or ()
    return columns_named(table, options.exclude), columns_named(table, listed)


def chosen_sources(
    table: Table, roles: Roles, subject: Column | None, options: ImportOptions, rows: int, monitor: Monitor
) -> tuple[list[Source], list[str]]:
    """The features that the scene will keep, and notes on the rest."""
    excluded, wanted = excluded_and_wanted(table, options)
    taken = {
        *(column for axis in roles.axes for column in axis.columns),
        *excluded,
        *roles.groups,
        *filter(None, [roles.label, subject]),
    }
    sources, notes = find_sources(table, table.measures, taken, monitor)
    if len(roles.axes) < 2:
        # Without a plane all that is kept trains.
        sources = [source for source in sources if not wanted or wanted.intersection(source.measure.columns)]
        if not (sources or roles.x):
            raise InputError(too_few_axes(table, roles.label))
        notes.append(
            "There are not two columns of numbers to draw, so the samples are shown by the model's score."
        )
    elif options.features != "all" and (len(sources) + 2) * rows > MAX_VALUES:
        notes.append(
            f"{table.name} has {len(sources) + 2:,} features, and a scene keeps up to {MAX_VALUES:,} values. "
            "Only those in use are kept; choose more with --features COL,…."
        )
        sources = [source for source in sources if wanted.intersection(source.measure.columns)]
    sources += map(number_source, roles.axes)
    places = {column: place for place, column in enumerate(table.columns)}
    sources.sort(key=lambda source: places[source.measure.first])
    return _named_apart([_traceable(source, table) for source in sources]), notes


def by_feature_names(options: ImportOptions, table: Table, sources: list[Source]) -> ImportOptions:
    """The user names columns, and a scene knows features."""
    if options.features is None or isinstance(options.features, str):
        return options
    names = {column: source.feature.name for source in sources for column in source.measure.columns}
    found = []
    for key in options.features:
        own = [names[column] for column in columns_named(table, [key]) if column in names]
        if not own:
            raise InputError(
                f"{quoted(key)} is no feature. These are: {listing(s.feature.name for s in sources)}."
            )
        found += own
    return dataclasses.replace(options, features=tuple(dict.fromkeys(found)))


def _traceable(source: Source, table: Table) -> Source:
    """Columns that the user joined are recorded, so that the feature can be found again in new rows."""
    feature, measure = source.feature, source.measure
    if len(measure.columns) == 1 or (measure in table.measures and not table.read_as.parts):
        return source
    if measure.upper:
        return Source(replace(feature, source=f"{measure.first.name}:{measure.upper.name}"), measure)
    error, above, below = (c.name if c else "" for c in (measure.error, measure.above, measure.below))
    return Source(replace(feature, error=error, above=above, below=below), measure)


def _named_apart(sources: list[Source]) -> list[Source]:
    seen: Counter[str] = Counter()
    named = []
    for source in sources:
        feature = source.feature
        seen[feature.name] += 1
        if seen[feature.name] > 1:
            name = f"{feature.name} #{seen[feature.name]}"
            feature = replace(feature, name=name, source=feature.source or feature.name)
        named.append(Source(feature, source.measure))
    return named
