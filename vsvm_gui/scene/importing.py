"""A table and the user's choices give a scene, and a report of every row that is not in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import is_number, parse_cell, quoted
from vsvm_gui.data.tables.choices import Choices, Roles, assign_roles, positive_first
from vsvm_gui.data.tables.measures import Measure, with_unit
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_BOXES, MAX_SAMPLES
from vsvm_gui.scene.display import FARTHEST
from vsvm_gui.scene.model import Axes, Sample, Scene, between, fitted_axis
from vsvm_gui.scene.settings import VersionSpace
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

_FAULTS_SHOWN = 10


class TooManySamples(LimitError):
    """Past a limit that a random sample would meet."""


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


def table_to_scene(table: Table, choices: Choices, monitor: Monitor = unmonitored) -> Imported:
    roles = assign_roles(table, choices)
    monitor(Progress(stage="Making samples"))
    labels = roles.label.codes() if roles.label else np.full(len(table), -1)
    keys = [column.codes() for column in roles.groups]
    usable, left_out = _usable_rows(table, roles, labels, keys)
    rows = np.flatnonzero(usable)
    if not len(rows):
        raise InputError(" ".join([f"{table.name} has no usable row.", *map(str, left_out[:3])]))

    # One row per sample: x low, x high, y low, y high.
    boxes = np.column_stack([bound[rows] for axis in (roles.x, roles.y) for bound in axis.bounds()])
    notes = [*table.notes]
    if keys:
        firsts, boxes = _grouped(boxes, [key[rows] for key in (*keys, labels)])
        by = listing(column.name for column in (*roles.groups, roles.label) if column)
        notes.append(f"Grouped {len(rows):,} rows by {by} into {len(firsts):,} min–max boxes.")
        rows = rows[firsts]
    monitor(Progress(stage="Making samples"))
    is_box = (boxes[:, 0] < boxes[:, 1]) | (boxes[:, 2] < boxes[:, 3])
    drawn = _within_limits(is_box, labels[rows], choices)
    if len(drawn) < len(rows):
        notes.append(
            f"Took a random sample of {len(drawn):,} of the {len(rows):,}, with seed {choices.seed}."
        )

    samples = tuple(
        Sample(between(*box[:2]), between(*box[2:]), roles.label.text(row) if roles.label else None)
        for row, box in zip(
            rows[drawn].tolist(), boxes[drawn].clip(-FARTHEST, FARTHEST).tolist(), strict=True
        )
    )
    scene = _scene(samples, roles, choices)
    notes += [*_lookalike_classes(scene.classes), *_faults_elsewhere(table, roles)]
    summary = _summary(table, scene, int(usable.sum()))
    return Imported(scene, roles, summary, tuple(left_out), tuple(notes))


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


def _grouped(boxes: Floats, keys: list[Integers]) -> tuple[Integers, Floats]:
    """Each group's first row and the box round its rows, in order of appearance."""
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.any([np.diff(key[order], prepend=-2) for key in keys], axis=0))
    hulls = np.minimum.reduceat(boxes[order], starts)
    hulls[:, 1::2] = np.maximum.reduceat(boxes[order, 1::2], starts)
    appearance = np.argsort(order[starts])
    return order[starts][appearance], hulls[appearance]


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


def _scene(samples: tuple[Sample, ...], roles: Roles, choices: Choices) -> Scene:
    classes = list(dict.fromkeys(sample.label for sample in samples if sample.label is not None))
    usual = "minimax" if any(sample.is_box for sample in samples) else "version-space"
    return Scene(
        axes=Axes(
            fitted_axis(with_unit(roles.x.name, roles.x.first.unit), (sample.x for sample in samples)),
            fitted_axis(with_unit(roles.y.name, roles.y.first.unit), (sample.y for sample in samples)),
        ),
        classes=positive_first(classes, choices.positive) if classes else (),
        samples=samples,
        model=VersionSpace().changed(method="regression" if roles.is_regression else choices.method or usual),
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
