"""A table and the user's choices give a scene, and a report of every row that is not in it."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.features import Rows, learnt
from vsvm_gui.data.table_features import Source, find_sources, number_source, rows_of
from vsvm_gui.data.tables.cells import is_number, parse_cell, quoted
from vsvm_gui.data.tables.choices import Choices, Roles, assign_roles, positive_first
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_BOXES, MAX_FEATURES, MAX_SAMPLES
from vsvm_gui.scene.features import as_pictured, axis_of, with_rows
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.options import Options, with_options
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.arrays import Booleans, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

_FAULTS_SHOWN = 10


class TooManySamples(LimitError):
    """Past a limit that a random sample would meet."""


class TooManyFeatures(LimitError):
    """More than a scene keeps, and all of them asked for."""


@dataclass(frozen=True)
class LeftOut:
    rows: Integers  # their numbers in the file
    reason: str

    def __str__(self) -> str:
        return f"Left out {name_rows(self.rows[:20].tolist(), len(self.rows))}: {self.reason}."


@dataclass(frozen=True)
class Imported:
    scene: Scene
    roles: Roles
    summary: str
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]

    @property
    def report(self) -> tuple[str, ...]:
        """Lines for the user; what is missing comes before what is there."""
        lines = [self.summary, *map(str, self.left_out), *self.notes]
        lines += [f"x: {self.roles.x.description}", f"y: {self.roles.y.description}"]
        if self.roles.label and not self.scene.is_regression:
            counts = Counter(sample.label for sample in self.scene.samples)
            classes = ", ".join(f"{quoted(name)} {counts[name]:,}" for name in self.scene.classes)
            lines.append(f"Classes in {self.roles.label.name}, the positive one first: {classes}")
        return tuple(lines)


def table_to_scene(
    table: Table, choices: Choices, monitor: Monitor = unmonitored, options: Options | None = None
) -> Imported:
    options = options or Options()
    roles, sources, feature_notes = _roles_and_sources(table, choices, options, monitor)
    monitor(Progress(stage="Making samples"))
    labels = roles.label.codes() if roles.label else np.full(len(table), -1)
    keys = [column.codes() for column in roles.groups]
    usable, left_out = _usable_rows(table, roles, labels, keys)
    if not usable.any():
        raise InputError(" ".join([f"{table.name} has no usable row.", *map(str, left_out[:3])]))

    rows, notes = np.flatnonzero(usable), [*table.notes]
    if keys:
        firsts, values = _grouped(sources, rows, [key[rows] for key in (*keys, labels)])
        by = listing(column.name for column in (*roles.groups, roles.label) if column)
        notes.append(f"Grouped {len(rows):,} rows by {by} into {len(firsts):,} min–max boxes.")
        rows = rows[firsts]
    monitor(Progress(stage="Making samples"))
    on_axes = [next(i for i, s in enumerate(sources) if s.measure is axis) for axis in (roles.x, roles.y)]
    shown = values.columns(on_axes) if keys else rows_of([sources[place] for place in on_axes], rows)
    drawn = _within_limits(np.asarray((shown.lo < shown.hi).any(axis=1)), labels[rows], choices)
    if len(drawn) < len(rows):
        notes.append(
            f"Took a random sample of {len(drawn):,} of the {len(rows):,}, with seed {choices.seed}."
        )
    first_rows = rows[drawn]
    kept: Integers = first_rows
    if not keys and len(drawn) == len(rows):
        kept = _with_rows_off_the_axes(kept, labels, roles)
    values = values[drawn] if keys else rows_of(sources, kept)
    scene = _scene(sources, on_axes, values, kept, np.isin(kept, first_rows), roles, choices)
    scene, option_notes = with_options(scene, options, choices.seed)
    if len(scene.features) == 2 and not scene.unplaced:  # the axes say it all, unless a source is recorded
        plain = as_pictured(scene)
        is_told = not any(":" in feature.source or feature.error for feature in scene.features)
        scene = plain if is_told else replace(scene, samples=plain.samples)
    if len(scene.samples) > len(first_rows):  # a model of more features takes rows with a gap on an axis
        usable[np.delete(kept, [row.place for row in scene.unplaced])] = True
        numbers = table.row_numbers[usable]
        lost = (LeftOut(each.rows[~np.isin(each.rows, numbers)], each.reason) for each in left_out)
        left_out = [each for each in lost if len(each.rows)]
    notes += [
        *_lookalike_classes(scene.classes),
        *_faults_elsewhere(table, roles),
        *feature_notes,
        *option_notes,
    ]
    summary = _summary(table, scene, int(usable.sum()))
    return Imported(scene, roles, summary, tuple(left_out), tuple(notes))


def _roles_and_sources(
    table: Table, choices: Choices, options: Options, monitor: Monitor
) -> tuple[Roles, list[Source], list[str]]:
    """The axes and the label; and every feature that the scene will keep, with notes on the rest."""
    excluded = {column for key in options.exclude for column in _columns_named(table, key)}
    listed = () if isinstance(options.features, str) else options.features or ()
    wanted = {column for key in listed for column in _columns_named(table, key)}
    roles = assign_roles(table, _with_axes_among(table, choices, excluded, wanted, listed))
    axes = {*roles.x.columns, *roles.y.columns}
    taken = {*axes, *excluded, *roles.groups, *filter(None, [roles.label])}
    sources, notes = find_sources(table, table.measures, taken, monitor)
    if len(sources) + 2 > MAX_FEATURES:
        limit = f"{table.name} has {len(sources) + 2:,} features, and a scene keeps up to {MAX_FEATURES}."
        if options.features == "all":
            raise TooManyFeatures(f"{limit} Choose them with --features COL,… or --exclude COL.")
        sources = [source for source in sources if wanted.intersection(source.measure.columns)]
        notes.append(f"{limit} Only those in use are kept; choose more with --features COL,….")
    for axis, error in ((roles.x, choices.x_error), (roles.y, choices.y_error)):
        feature = number_source(axis).feature
        if axis.upper and axis not in table.measures:
            feature = replace(feature, source=f"{axis.first.name}:{axis.upper.name}")
        sources.append(Source(replace(feature, error=table.column(error).name if error else ""), axis))
    sources.sort(key=lambda source: table.columns.index(source.measure.first))
    return roles, _named_apart(sources), notes


def _columns_named(table: Table, key: str) -> tuple[Column, ...]:
    """A column with those that it is paired with, or an interval by its stem."""
    try:
        column = table.measure(key).first
    except InputError:
        column = table.column(key)
    return next((measure.columns for measure in table.measures if column in measure.columns), (column,))


def _with_axes_among(
    table: Table, choices: Choices, excluded: set[Column], wanted: set[Column], listed: tuple[str, ...]
) -> Choices:
    """Axes that are left to a guess are taken from the features that are to train."""
    if not excluded and not wanted:
        return choices
    guess = assign_roles(table, choices)
    # A response that is left to a guess is the one number that is no predictor.
    wanted_for = (wanted, set() if guess.is_regression else wanted)
    chosen, picked = [choices.x, choices.y], [guess.x, guess.y]
    for side in (1, 0) if guess.is_regression else (0, 1):
        others = [picked[1 - side]] if chosen[1 - side] else []
        barred = {*excluded, *guess.groups, guess.label, *(c for m in others for c in m.columns)}
        barred |= wanted if guess.is_regression and side else set()
        free = [
            m for m in (picked[side], *table.measures) if barred.isdisjoint(m.columns) and not m.first.is_id
        ]
        free = [m for m in free if m.first in wanted_for[side]] or free
        if chosen[side] is None and free:
            picked[side], last = free[0], free[0].upper
            number = table.columns.index(free[0].first) + 1
            is_plain = len(free[0].columns) == 1 or last is not None
            chosen[side] = f"{free[0].first.name}:{last.name}" if last else str(number)
            if not is_plain:
                error = free[0].columns[-1].name
                choices = dataclasses.replace(choices, **{f"{'xy'[side]}_error": error})  # type: ignore[arg-type]
    return dataclasses.replace(choices, x=chosen[0], y=chosen[1])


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


def _with_rows_off_the_axes(rows: Integers, labels: Integers, roles: Roles) -> Integers:
    """Rows that lack only a value on an axis, as far as there is room: other axes may show them."""
    has_class = np.ones(len(labels), bool) if roles.is_regression else np.isin(labels, labels[rows])
    others = np.setdiff1d(np.flatnonzero(has_class), rows)
    return np.union1d(rows, others[: MAX_SAMPLES - len(rows)])


def _usable_rows(
    table: Table, roles: Roles, labels: Integers, keys: list[Integers]
) -> tuple[Booleans, list[LeftOut]]:
    """Each row that is left out is counted once, under its first reason."""
    usable = np.ones(len(table), bool)
    left_out = []

    def leave_out(rows: Integers, reason: str) -> None:
        if len(rows := rows[usable[rows]]):
            usable[rows] = False
            left_out.append(LeftOut(table.row_numbers[rows], reason))

    for axis in (roles.x, roles.y):
        faulty = np.flatnonzero(axis.faulty() & usable)
        for row in faulty[:_FAULTS_SHOWN]:
            leave_out(np.array([row]), axis.fault(int(row)))
        leave_out(faulty, f"further faulty cells in {quoted(axis.name)}")
    for column in (*roles.x.columns, *roles.y.columns):
        leave_out(np.flatnonzero(np.isnan(column.low)), f"no value in column {quoted(column.name)}")
    if roles.label and not roles.is_regression:
        leave_out(np.flatnonzero(labels < 0), f"no label in column {quoted(roles.label.name)}")
    for column, key in zip(roles.groups, keys, strict=True):
        leave_out(np.flatnonzero(key < 0), f"no group in column {quoted(column.name)}")
    return usable, left_out


def _grouped(sources: list[Source], rows: Integers, keys: list[Integers]) -> tuple[Integers, Rows]:
    """Each group's first row and the box round its rows, in order of appearance.

    A category is kept where the whole group agrees on it.
    """
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.any([np.diff(key[order], prepend=-2) for key in keys], axis=0))
    lows, highs = [], []
    for source in sources:
        low, high = (end[rows[order]] for end in source.bounds())
        low, high = np.fmin.reduceat(low, starts), np.fmax.reduceat(high, starts)
        if source.feature.categories:
            low = high = np.where(low == high, low, np.nan)
        lows.append(low)
        highs.append(high)
    appearance = np.argsort(order[starts])
    return order[starts][appearance], Rows(np.column_stack(lows), np.column_stack(highs))[appearance]


def _within_limits(is_box: Booleans, labels: Integers, choices: Choices) -> Integers:
    """The samples to keep, in their order."""
    if choices.sample is None:
        for count, limit, things in (
            (is_box.sum(), MAX_BOXES, "boxes"),
            (len(is_box), MAX_SAMPLES, "samples"),
        ):
            if count > limit:
                raise TooManySamples(f"{count:,} {things} are too many: the limit is {limit:,}.")
        return np.arange(len(is_box))
    # Unlike the newer generators, RandomState gives the same draw in every release of numpy.
    order = np.random.RandomState(choices.seed).permutation(len(is_box))
    # One of each class goes first, so that a rare class is not lost.
    _, firsts = np.unique(labels[order], return_index=True)
    order = np.concatenate([order[firsts], np.delete(order, firsts)])[: min(choices.sample, MAX_SAMPLES)]
    return np.sort(order[np.cumsum(is_box[order]) <= MAX_BOXES])


def _scene(
    sources: list[Source],
    on_axes: list[int],
    values: Rows,
    rows: Integers,
    is_shown: Booleans,
    roles: Roles,
    choices: Choices,
) -> Scene:
    features = []
    for place, source in enumerate(sources):
        seen = is_shown if place in on_axes else slice(None)
        features.append(learnt(source.feature, values.lo[seen, place], values.hi[seen, place]))
    labels = [roles.label.text(row) if roles.label else None for row in rows.tolist()]
    shown_first = (labels[index] for index in np.argsort(~is_shown, kind="stable"))
    classes = list(dict.fromkeys(label for label in shown_first if label is not None))
    has_boxes = (values.lo < values.hi)[is_shown][:, on_axes].any()
    method = (
        "regression"
        if roles.is_regression
        else choices.method or ("minimax" if has_boxes else "version-space")
    )
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
    x, y = (features[place] for place in on_axes)
    scene = Scene(
        axes=Axes(axis_of(x), axis_of(y)),
        features=tuple(features),
        on_axes=(x.name, y.name),
        classes=positive_first(classes, choices.positive) if classes else (),
        model=METHODS[method](),
    )
    cells = values.cells(features)
    return with_rows(
        scene, (Sample(0.0, 0.0, label, values=own) for label, own in zip(labels, cells, strict=True))
    )


def _lookalike_classes(classes: tuple[str, ...]) -> Iterator[str]:
    alike: dict[object, list[str]] = {}
    for name in classes:
        try:
            alike.setdefault(parse_cell(name) if is_number(name) else name.casefold(), []).append(name)
        except InputError:
            continue
    for names in alike.values():
        if len(names) > 1:
            yield f"The classes {listing(names)} differ only in spelling, and are kept apart."


def _faults_elsewhere(table: Table, roles: Roles) -> Iterator[str]:
    """Faults in columns that are not in use cost no row, but may be why the guess passed them over."""
    used = {*roles.x.columns, *roles.y.columns, *roles.groups, roles.label}
    unused: list[Measure] = [m for m in table.measures if used.isdisjoint(m.columns)]
    for measure in [measure for measure in unused if measure.faulty().any()][:3]:
        row = int(np.argmax(measure.faulty()))
        yield f"Not in use, but faulty in row {table.row_numbers[row]}: {measure.fault(row)}."
    mixed = [c for c in table.columns if c.has_numbers and not (c.is_numeric or c.is_id or c in used)]
    yield from map(table.why_not_numeric, mixed[:3])


def _summary(table: Table, scene: Scene, rows_used: int) -> str:
    boxes = sum(sample.is_box for sample in scene.samples)
    points = len(scene.samples) - boxes
    kinds = ((points, "point", "points"), (boxes, "box", "boxes"))
    made = " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in kinds if count)
    lost = len(table) - rows_used
    rows = f"{rows_used:,} of {len(table):,} rows ({lost:,} left out)" if lost else f"{len(table):,} rows"
    return f"{made} from {rows}."
