"""What an import tells the user: every row that is not in the scene, and every choice that was made."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.tables.cells import is_number, parse_cell, quoted
from vsvm_gui.data.tables.choices import Roles
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Integers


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
    is_sample: bool = False
    features_offered: int = 0  # by the table, if that is more than a scene keeps
    reasons: tuple[str, ...] = ()  # for what was proposed

    @property
    def report(self) -> tuple[str, ...]:
        """Lines for the user; what is missing comes before what is there."""
        lines = [self.summary, *map(str, self.left_out), *self.roles.label_choice.notes, *self.notes]
        lines += [f"x: {self.roles.x.description}", f"y: {self.roles.y.description}"]
        if self.roles.label and not self.scene.is_regression:
            counts = Counter(sample.label for sample in self.scene.samples)
            classes = ", ".join(f"{quoted(name)} {counts[name]:,}" for name in self.scene.classes)
            lines.append(f"Classes in {self.roles.label.name}, the positive one first: {classes}")
        return (*lines, *self.reasons)


def lookalike_classes(classes: tuple[str, ...]) -> Iterator[str]:
    alike: dict[object, list[str]] = {}
    for name in classes:
        try:
            alike.setdefault(parse_cell(name) if is_number(name) else name.casefold(), []).append(name)
        except InputError:
            continue
    for names in alike.values():
        if len(names) > 1:
            yield f"The classes {listing(names)} differ only in spelling, and are kept apart."


def faults_elsewhere(table: Table, roles: Roles) -> Iterator[str]:
    """Faults in columns that are not in use cost no row, but may be why the guess passed them over."""
    used = {*roles.x.columns, *roles.y.columns, *roles.groups, roles.label}
    unused: list[Measure] = [m for m in table.measures if used.isdisjoint(m.columns)]
    for measure in [measure for measure in unused if measure.faulty().any()][:3]:
        row = int(np.argmax(measure.faulty()))
        yield f"Not in use, but faulty in row {table.row_numbers[row]}: {measure.fault(row)}."
    mixed = [c for c in table.columns if c.has_numbers and not (c.is_numeric or c.is_id or c in used)]
    yield from map(table.why_not_numeric, mixed[:3])


def summary(table: Table, scene: Scene, rows_used: int) -> str:
    boxes = sum(sample.is_box for sample in scene.samples)
    points = len(scene.samples) - boxes
    kinds = ((points, "point", "points"), (boxes, "box", "boxes"))
    made = " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in kinds if count)
    lost = len(table) - rows_used
    rows = f"{rows_used:,} of {len(table):,} rows ({lost:,} left out)" if lost else f"{len(table):,} rows"
    return f"{made} from {rows}."
