"""What an import tells the user: every row that is not in the scene, and every choice that was made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vsvm_gui.data.table_features import Source, loose_key, named_rows
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Roles
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.scene.crowds import outliers_left_out
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans, Integers

_FAULTS_SHOWN = 5


@dataclass(frozen=True)
class LeftOut:
    rows: Integers  # their numbers in the file
    reason: str

    def __str__(self) -> str:
        return f"Left out {name_rows(self.rows[:20].tolist(), len(self.rows))}: {self.reason}."


@dataclass(frozen=True, eq=False)
class Imported:
    """The report follows `scene`, whose axes and model may be chosen later."""

    scene: Scene
    table: Table
    given_roles: Roles
    sources: tuple[Source, ...]
    rows: Integers  # of the table: one for each of the scene's, placed or not
    dropped: Integers  # those that it does not keep, for want of a value on an axis
    unlabelled: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    is_sample: bool = False
    reasons: tuple[str, ...] = ()  # for what was proposed

    @cached_property
    def roles(self) -> Roles:
        if not self.scene.has_plane:
            return self.given_roles
        measures = {source.feature.name: source.measure for source in self.sources}
        x, y = (
            measures[name] for name in self.scene.on_axes or (self.scene.axes.x.name, self.scene.axes.y.name)
        )
        return replace(self.given_roles, x=x, y=y)

    @cached_property
    def _unplaced(self) -> Integers:
        return np.union1d(self.dropped, self.rows[[row.place for row in self.scene.unplaced]])

    @cached_property
    def left_out(self) -> tuple[LeftOut, ...]:
        found = rows_without(self.table, self.roles.axes, self._unplaced)
        blank = np.setdiff1d(
            self.table.row_numbers[self._unplaced], [row for each in found for row in each.rows]
        )
        return *found, *[LeftOut(blank, "every feature is missing")] * bool(len(blank)), *self.unlabelled

    @property
    def summary(self) -> str:
        boxes, samples, rows = int(is_box(self.scene).sum()), len(self.scene.samples), len(self.table)
        kinds = ((samples - boxes, "point", "points"), (boxes, "box", "boxes"))
        made = " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in kinds if count)
        lost = sum(len(each.rows) for each in self.left_out)
        used = f"{rows - lost:,} of {rows:,} rows ({lost:,} left out)" if lost else f"{rows:,} rows"
        return f"{made}{', drawn' * self.is_sample} from {used}."

    @property
    def report(self) -> tuple[str, ...]:
        """Lines for the user; what is missing comes before what is there."""
        roles, scene = self.roles, self.scene
        notes = dict.fromkeys([*self.notes, *(remark for axis in roles.axes for remark in axis.remarks())])
        lines = [self.summary, *map(str, self.left_out), *roles.label_choice.notes, *notes]
        lines += faults_kept(self.table, self.sources, np.setdiff1d(self.rows, self._unplaced))
        lines += scene_notes(scene)
        if roles.x and roles.y:
            lines += [f"x: {roles.x.description}", f"y: {roles.y.description}"]
        if roles.label and not scene.is_regression:
            counts = Counter(sample.label for sample in scene.samples)
            classes = ", ".join(f"{quoted(name)} {counts[name]:,}" for name in scene.classes)
            lines.append(f"Classes in {roles.label.name}, the positive one first: {classes}")
        return (*lines, *self.reasons)


def rows_without(table: Table, measures: Sequence[Measure], rows: Integers) -> list[LeftOut]:
    """Those of `rows` that lack a value of one of the measures, each under its first reason."""
    found, left = [], np.isin(np.arange(len(table)), rows)

    def leave_out(own: Integers, reason: str) -> None:
        if len(own := own[left[own]]):
            left[own] = False
            found.append(LeftOut(table.row_numbers[own], reason))

    for measure in measures:
        faulty = np.flatnonzero(measure.faulty() & left)
        for row in faulty[: 2 * _FAULTS_SHOWN]:
            leave_out(np.array([row]), measure.fault(int(row)))
        leave_out(faulty, f"further faulty cells in {quoted(measure.name)}")
    for column in (column for measure in measures for column in (measure.first, measure.upper) if column):
        leave_out(np.flatnonzero(np.isnan(column.low)), f"no value in column {quoted(column.name)}")
    return found


def is_box(scene: Scene) -> Booleans:
    """Per sample: whether it is wide in a feature that trains."""
    rows = scene_rows(scene)
    return np.asarray((rows.lo < rows.hi).any(axis=1))


def _repeats(scene: Scene) -> Iterator[str]:
    equal = scene_parcels(scene, by_subject=False)
    if copies := len(equal) - len(set(equal)):
        are_together = len(set(zip(equal, scene_parcels(scene), strict=True))) == len(set(equal))
        fate = (
            "Equal rows stay together in every split."
            if are_together
            else "So many subjects share a row that this is taken for chance."
        )
        yield f"Rows that repeat an earlier one: {copies:,}. {fate}"


def scene_notes(scene: Scene) -> Iterator[str]:
    """What it trains on, what it holds out, and what its view leaves out."""
    if len(scene.features) > 2 or not scene.has_plane:
        trained = listing(scene.features[place].name for place in scene.trained_places)
        on = f"{len(scene.trained_places)}: {trained}" if scene.is_sliced else "the two axes"
        kept = "one feature" if len(scene.features) == 1 else f"{len(scene.features)} features"
        yield f"The scene keeps {kept}, and trains on {on}."
    if scene.samples:
        yield from _repeats(scene)
    if outliers := outliers_left_out(scene):
        yield (
            f"The view leaves out the outlying {outliers:,}, which still train. View ▸ Fit to Data shows all."
        )


def model_line(scene: Scene) -> str:
    model, has_boxes = scene.model, scene.trains_on_boxes
    numbers = (
        f"{name} = {model.value(name):g}" for name in model.parameters if has_boxes or name != "box_scale"
    )
    return f"Model: {model.title}, kernel = {model.kernel}, {', '.join(numbers)}."


def lookalike_classes(classes: tuple[str, ...]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for name in classes:
        alike.setdefault(loose_key(name), []).append(name)
    for names in alike.values():
        if len(names) > 1:
            yield f"The classes {listing(names)} differ only in spelling, and are kept apart."


def faults_kept(table: Table, sources: Sequence[Source], rows: Integers) -> Iterator[str]:
    """A faulty cell in one of the `rows` that the scene keeps is a gap there, and is never one in silence."""
    numbers = (source.measure for source in sources if not source.feature.categories)
    found = [(measure, own) for measure in numbers if len(own := rows[measure.faulty()[rows]])]
    for measure, own in found[:_FAULTS_SHOWN]:
        yield (
            f"{quoted(measure.name)} counts as missing in {named_rows(table, own)}, and trains there as its "
            f"mean if it trains at all: {measure.fault(int(own[0]))}."
        )
    if further := listing(measure.name for measure, _ in found[_FAULTS_SHOWN:]):
        yield f"Faulty cells count as missing in {further} too."
