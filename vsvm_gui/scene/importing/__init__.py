"""A table and the user's choices give a scene, and a report of every row that is not in it."""

from dataclasses import replace

import numpy as np

from vsvm_gui.data.features import Rows, learnt
from vsvm_gui.data.table_features import Source, rows_of
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Choices, Roles, assign_roles, positive_first
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_BOXES, MAX_SAMPLES, MAX_VALUES
from vsvm_gui.scene.edits.features import as_pictured, axis_of, stand_in_axes, with_rows
from vsvm_gui.scene.importing.options import ImportOptions, with_options
from vsvm_gui.scene.importing.report import (
    Imported,
    LeftOut,
    lookalike_classes,
    rows_without,
)
from vsvm_gui.scene.importing.sources import by_feature_names, chosen_sources, excluded_and_wanted
from vsvm_gui.scene.importing.subjects import Subjects, chosen_subjects
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.arrays import Booleans, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


class TooManySamples(LimitError):
    """Past a limit that a random sample would meet."""


def table_to_scene(
    table: Table, choices: Choices, monitor: Monitor = unmonitored, options: ImportOptions | None = None
) -> Imported:
    options = options or ImportOptions()
    subjects = chosen_subjects(table, choices.subject)
    excluded, wanted = excluded_and_wanted(table, options)
    roles = assign_roles(table, choices, excluded | subjects.columns, wanted)
    most_rows = min(len(table), choices.sample or MAX_SAMPLES, MAX_SAMPLES)
    sources, feature_notes = chosen_sources(table, roles, subjects.column, options, most_rows, monitor)
    monitor(Progress(stage="Making samples"))
    labels = roles.label.codes() if roles.label else np.full(len(table), -1)
    keys = [column.codes() for column in roles.groups]
    on_axes = [next(i for i, s in enumerate(sources) if s.measure is axis) for axis in roles.axes]
    if len(on_axes) < 2:
        features = [source.feature for source in sources]
        names = stand_in_axes(features, features[on_axes[0]].name if roles.is_regression else None)
        on_axes = [[feature.name for feature in features].index(name) for name in names]
        options = replace(options, features="all")
    labelled, left_out = _labelled_rows(table, roles, labels, keys)
    # A model of all features takes a row with a gap on an axis.
    is_wide = options.features == "all" and len(sources) > len(roles.axes)
    needed = roles.axes[-1:] * roles.is_regression if is_wide else roles.axes
    off_axes = rows_without(table, needed, np.flatnonzero(labelled))
    usable = labelled & ~np.isin(table.row_numbers, [row for each in off_axes for row in each.rows])
    if not usable.any():
        raise InputError(
            " ".join([f"{table.name} has no usable row.", *map(str, [*off_axes, *left_out][:3])])
        )

    rows, notes = np.flatnonzero(usable), [*table.notes, *subjects.notes]
    if keys:
        firsts, values = _grouped(sources, rows, [key[rows] for key in (*keys, labels)])
        by = listing(column.name for column in (*roles.groups, roles.label) if column)
        notes.append(f"Grouped {len(rows):,} rows by {by} into {len(firsts):,} min–max boxes.")
        rows = rows[firsts]
    monitor(Progress(stage="Making samples"))
    trained = [
        p
        for p, source in enumerate(sources)
        if p in on_axes or (is_wide and (keys or source.measure.is_interval))
    ]
    shown = values.columns(trained) if keys else rows_of([sources[place] for place in trained], rows)
    room = min(MAX_SAMPLES, MAX_VALUES // len(sources))
    drawn = _within_limits(np.asarray((shown.lo < shown.hi).any(axis=1)), labels[rows], room, choices)
    if is_sample := len(drawn) < len(rows):
        notes.append(
            f"Took a random sample of {len(drawn):,} of the {len(rows):,}, with seed {choices.seed}."
        )
    first_rows = rows[drawn]
    kept: Integers = first_rows
    if not (keys or is_sample):
        kept = _with_rows_off_the_axes(kept, labels, roles, room)
    values = values[drawn] if keys else rows_of(sources, kept)
    scene = _scene(sources, on_axes, values, kept, np.isin(kept, first_rows), roles, subjects, choices)
    scene, option_notes = with_options(scene, by_feature_names(options, table, sources), choices.seed)
    notes += [*lookalike_classes(scene.classes), *feature_notes, *option_notes]
    if len(scene.features) == 2 and not scene.unplaced:
        scene = as_pictured(scene)
    dropped = np.setdiff1d(np.flatnonzero(labelled & ~usable), kept)
    return Imported(
        scene, table, roles, tuple(sources), kept, dropped, tuple(left_out), tuple(notes), is_sample
    )


def _with_rows_off_the_axes(rows: Integers, labels: Integers, roles: Roles, room: int) -> Integers:
    """Rows that lack only a value on an axis, as far as there is room: other axes may show them."""
    has_class = np.ones(len(labels), bool) if roles.is_regression else np.isin(labels, labels[rows])
    others = np.setdiff1d(np.flatnonzero(has_class), rows)
    return np.union1d(rows, others[: room - len(rows)])


def _labelled_rows(
    table: Table, roles: Roles, labels: Integers, keys: list[Integers]
) -> tuple[Booleans, list[LeftOut]]:
    """Each row that is left out is counted once, under its first reason."""
    usable = np.ones(len(table), bool)
    left_out = []

    def leave_out(rows: Integers, reason: str) -> None:
        if len(rows := rows[usable[rows]]):
            usable[rows] = False
            left_out.append(LeftOut(table.row_numbers[rows], reason))

    if roles.label and not roles.is_regression:
        unlabelled = np.flatnonzero(labels < 0)
        codes = listing(dict.fromkeys(filter(None, map(roles.label.written.__getitem__, unlabelled[:100]))))
        cause = f", where {codes} counts as missing (to keep such a class, put an apostrophe before it)"
        leave_out(unlabelled, f"no label in column {quoted(roles.label.name)}{cause * bool(codes)}")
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


def _within_limits(is_box: Booleans, labels: Integers, room: int, choices: Choices) -> Integers:
    """The samples to keep, in their order."""
    if choices.sample is None:
        for count, limit, things in (
            (is_box.sum(), MAX_BOXES, "boxes"),
            (len(is_box), room, "samples" if room == MAX_SAMPLES else "samples of so many features"),
        ):
            if count > limit:
                raise TooManySamples(f"{count:,} {things} are too many: the limit is {limit:,}.")
        return np.arange(len(is_box))
    # Unlike the newer generators, RandomState gives the same draw in every release of numpy.
    order = np.random.RandomState(choices.seed).permutation(len(is_box))
    # One of each class goes first, so that a rare class is not lost.
    _, firsts = np.unique(labels[order], return_index=True)
    order = np.concatenate([order[firsts], np.delete(order, firsts)])[: min(choices.sample, room)]
    return np.sort(order[np.cumsum(is_box[order]) <= MAX_BOXES])


def _scene(
    sources: list[Source],
    on_axes: list[int],
    values: Rows,
    rows: Integers,
    is_shown: Booleans,
    roles: Roles,
    subjects: Subjects,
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
        model=METHODS[method]().changed(multiclass="pairs"),
        train_on="axes" if len(roles.axes) == 2 else "all",
        imported=True,
    )
    is_test = [roles.split is not None and roles.split.cells[row] == "test" for row in rows.tolist()]
    each = zip(labels, is_test, values.cells(features), subjects.of(rows), strict=True)
    return with_rows(
        scene,
        (
            Sample(0.0, 0.0, label, "test" if test else "training", own, subject=subject)
            for label, test, own, subject in each
        ),
    )
