"""What an import tells the user: every row that is not in the scene, and every choice that was made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vsvm_gui.data.table_features import Source, loose_key, named_rows
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Roles
from vsvm_gui.data.tables.records import name_rows
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Integers

_FAULTS_SHOWN = 5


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


def summary(table: Table, scene: Scene, rows_used: int) -> str:
    boxes = sum(sample.is_box for sample in scene.samples)
    points = len(scene.samples) - boxes
    kinds = ((points, "point", "points"), (boxes, "box", "boxes"))
    made = " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in kinds if count)
    lost = len(table) - rows_used
    rows = f"{rows_used:,} of {len(table):,} rows ({lost:,} left out)" if lost else f"{len(table):,} rows"
    return f"{made} from {rows}."
