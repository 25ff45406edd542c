"""From a table or a scene to the two classes that the study compares."""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from vsvm_gui.data.examples import examples_of
from vsvm_gui.data.scaling import Scaling
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import positive_first
from vsvm_gui.data.tables.labels import choose_label, label_column
from vsvm_gui.data.tables.table import Table
from vsvm_gui.errors import InputError
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.study.dataset import Dataset


class OneClass(InputError):
    """There is nothing to tell apart."""


def table_dataset(
    table: Table, label: str | None = None, positive: str | None = None, monitor: Monitor = unmonitored
) -> Dataset:
    """All features of the table. `label` and `positive` are as on the command line; None is a guess."""
    examples = examples_of(table, label_column(table, label), monitor)
    positive = positive_first(list(examples.class_names), positive and normalize("NFC", positive))[0]
    labels = [examples.class_names[index] for index in examples.classes]
    notes = (*choose_label(table, label).notes, *examples.notes)
    return _one_against_rest(table.name, examples.X, examples.is_nominal, labels, positive, notes)


def scene_dataset(scene: Scene, positive: str | None = None) -> Dataset:
    """The scene's samples. Its model plays no part, as the study picks kernel and C itself."""
    if scene.is_regression:
        raise InputError("The study needs classes, and this scene is a regression.")
    if not scene.samples:
        raise InputError("The scene has no samples. Draw some, or open a table.")
    places, features = scene.trained_places, scene.all_features
    rows = scene_rows(scene)[np.array([sample.role == "training" for sample in scene.samples])]
    scaling = Scaling.of([features[place] for place in places], scene.own_units)
    lo, hi = (scaling.frame.to_unit(ends[:, ~scaling.is_nominal]) for ends in (rows.lo, rows.hi))
    is_wide = (lo < hi).any(axis=0)
    X = np.hstack([(lo + hi) / 2, (hi - lo)[:, is_wide] / 2, rows.lo[:, scaling.is_nominal]])
    is_nominal = np.arange(X.shape[1]) >= X.shape[1] - scaling.is_nominal.sum()
    notes = ["γ is in the Lab's units."]
    notes += ["Each box is one row, with its centre and half-widths as features."] * bool(is_wide.any())
    notes += ["Test samples take no part."] * (len(rows) < len(scene.samples))
    labels = [str(sample.label) for sample in scene.samples if sample.role == "training"]
    if not labels:
        raise InputError("Every sample is a test sample. Make some of them training samples.")
    positive = scene.groups[0].labels[0] or "" if positive is None else positive
    dataset = _one_against_rest("The scene", X, is_nominal, labels, positive, tuple(notes))
    return replace(dataset, is_scaled=True)


def _one_against_rest(
    name: str, X: Floats, is_nominal: Booleans, labels: Sequence[str], positive: str, notes: tuple[str, ...]
) -> Dataset:
    if len(set(labels)) == 1:
        raise OneClass(f"{name} has only one class, {quoted(labels[0])}, so there is nothing to tell apart.")
    rest = sorted(set(labels) - {positive})
    negative = quoted(rest[0]) if len(rest) == 1 else "the rest"
    if len(rest) > 1:
        notes = (f"The study takes two classes: {quoted(positive)} against the other {len(rest)}.", *notes)
    y = np.array([1.0 if label == positive else -1.0 for label in labels])
    return Dataset(name, X, is_nominal, y, quoted(positive), negative, notes)
