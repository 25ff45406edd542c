"""From a table or a scene to the two classes that the study compares. An interval gives both its bounds."""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.features import Feature, Rows
from vsvm_gui.data.scaling import Scaling
from vsvm_gui.data.table_features import Source, find_sources, named_rows, rows_of
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import positive_first
from vsvm_gui.data.tables.labels import choose_label, label_column
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_COLUMNS, MAX_SAMPLES, check_limit
from vsvm_gui.scene.edits.automatic import automatic_sides
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.importing.report import lookalike_classes
from vsvm_gui.scene.importing.subjects import chosen_subjects
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.study.dataset import Dataset

_FAULTS_SHOWN = 5


class OneClass(InputError):
    """There is nothing to tell apart."""


def table_dataset(
    table: Table, label: str | None = None, positive: str | None = None, monitor: Monitor = unmonitored
) -> Dataset:
    """All features of the table. `label` and `positive` are as on the command line; None is a guess."""
    check_limit(len(table), MAX_SAMPLES, "rows")
    column, subjects = label_column(table, label), chosen_subjects(table, None)
    sources, found = find_sources(table, table.measures, {column}, monitor)
    notes = [*choose_label(table, label).notes, *table.notes, *found, *subjects.notes]
    if not sources:
        raise InputError(
            " ".join([f"{table.name} has no feature beside the label {quoted(column.name)}.", *notes])
        )
    texts = column.texts()
    if not (usable := np.array([text is not None for text in texts])).all():
        notes.append(f"Left out {named_rows(table, ~usable)}: no label in column {quoted(column.name)}.")
    usable &= ~_faulty_rows(table, sources, usable, notes)
    labels = [normalize("NFC", texts[row] or "") for row in np.flatnonzero(usable)]
    if not (classes := tuple(dict.fromkeys(labels))):
        raise InputError(" ".join([f"{table.name} has no usable row.", *notes]))
    positive = positive_first(list(classes), positive and normalize("NFC", positive))[0]
    features, notes = [source.feature for source in sources], [*notes, *lookalike_classes(classes)]
    dataset = _dataset(table.name, features, rows_of(sources, usable), labels, positive, notes)
    return replace(dataset, subjects=tuple(subjects.of(np.flatnonzero(usable))))


def scene_dataset(scene: Scene, positive: str | None = None) -> Dataset:
    """The scene's training samples. Its model plays no part, as the study picks kernel and C itself."""
    if scene.is_regression:
        raise InputError("The study needs classes, and this scene is a regression.")
    if not scene.samples:
        raise InputError("The scene has no samples. Draw some, or open a table.")
    is_training = np.array([sample.role == "training" for sample in scene.samples])
    if not (training := [sample for sample in scene.samples if sample.role == "training"]):
        raise InputError("Every sample is a test sample. Make some of them training samples.")
    notes = ["γ is in the Lab's units.", *["Test samples take no part."] * (not is_training.all())]
    places = scene.trained_places
    if scene.train_on == "axes" and automatic_sides(scene) and len(scene.features) > 2:
        places = tuple(range(len(scene.features)))
        notes.append("All features take part, as every sample had a say in the axes.")
    features, rows = [scene.all_features[place] for place in places], scene_rows(scene, places)[is_training]
    scaling = Scaling.of(features, scene.own_units)
    for ends in (rows.lo, rows.hi):
        ends[:, ~scaling.is_nominal] = scaling.frame.to_unit(ends[:, ~scaling.is_nominal])
    positive = scene.groups[0].labels[0] or "" if positive is None else positive
    dataset = _dataset("The scene", features, rows, [str(each.label) for each in training], positive, notes)
    return replace(dataset, is_scaled=True, subjects=tuple(sample.subject for sample in training))


def _faulty_rows(table: Table, sources: Sequence[Source], among: Booleans, notes: list[str]) -> Booleans:
    numbers = [source.measure for source in reversed(sources) if not source.feature.categories]
    faults = {int(row): measure for measure in numbers for row in np.flatnonzero(measure.faulty() & among)}
    rows = sorted(faults)
    notes += [f"Left out row {table.row_numbers[r]}: {faults[r].fault(r)}." for r in rows[:_FAULTS_SHOWN]]
    if further := rows[_FAULTS_SHOWN:]:
        notes.append(f"Left out {named_rows(table, np.array(further))}: further faulty cells.")
    return np.isin(np.arange(len(table)), rows)


def _dataset(
    name: str, features: Sequence[Feature], rows: Rows, labels: Sequence[str], positive: str, notes: list[str]
) -> Dataset:
    if len(set(labels)) == 1:
        raise OneClass(f"{name} has only one class, {quoted(labels[0])}, so there is nothing to tell apart.")
    widths = [1 + int(is_wide) for is_wide in np.asarray((rows.lo < rows.hi).any(axis=0))]
    count = sum(len(feature.categories) or width for feature, width in zip(features, widths, strict=True))
    check_limit(count, MAX_COLUMNS, "features, counting each category as one,")
    X = np.column_stack([ends[:, p] for p, width in enumerate(widths) for ends in (rows.lo, rows.hi)[:width]])
    if intervals := listing(
        feature.name for feature, width in zip(features, widths, strict=True) if width == 2
    ):
        notes.append(f"An interval counts as two features, its bounds: {intervals}.")
    if gaps := int(np.isnan(X).sum()):
        notes.append(
            f"Missing values, each filled with the training rows' mean or commonest value: {gaps:,}."
        )
    rest = sorted(set(labels) - {positive})
    if len(rest) > 1:
        notes.insert(0, f"The study takes two classes: {quoted(positive)} against the other {len(rest)}.")
    is_nominal = np.repeat([bool(feature.categories) for feature in features], widths)
    y = np.array([1.0 if label == positive else -1.0 for label in labels])
    negative = quoted(rest[0]) if len(rest) == 1 else "the rest"
    return Dataset(name, X, is_nominal, y, quoted(positive), negative, tuple(notes))
