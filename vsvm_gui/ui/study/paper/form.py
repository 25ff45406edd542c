"""The Study tab's choices: which data, which classes, and how."""

from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QPushButton, QSpinBox, QWidget

from vsvm_gui.data.tables.choices import positive_first
from vsvm_gui.data.tables.labels import choose_no_label, label_candidates
from vsvm_gui.data.tables.table import Table
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.study_data import scene_dataset, table_dataset
from vsvm_gui.limits import MAX_CLASSES, MAX_SAMPLES, check_limit
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.study.result import Study
from vsvm_gui.ui.importing.forms.menu import Menu
from vsvm_gui.ui.text import describe


@dataclass(frozen=True, eq=False)
class LoadedTable:
    """A table with what the menus need, found on a worker."""

    table: Table
    classes: dict[str, tuple[str, ...]]  # of each column that could be the label, the likely positive first
    label: str

    @classmethod
    def of(cls, table: Table) -> Self:
        check_limit(len(table), MAX_SAMPLES, "rows")
        classes = {
            column.name: positive_first(column.categories(MAX_CLASSES), None)
            for column in label_candidates(table)
        }
        if not classes:
            raise InputError(f"{table.name} has no column of 2 to {MAX_CLASSES} classes to be the label.")
        guess = next(iter(choose_no_label(table).others), None)
        return cls(table, classes, guess.name if guess and guess.name in classes else [*classes][-1])


@dataclass(frozen=True)
class StudyRequest:
    source: Scene | Table
    label: str | None
    positive: str | None
    set_aside: bool
    seed: int

    def has_data_of(self, other: "StudyRequest") -> bool:
        """A scene's model and view play no part in a study."""
        if isinstance(self.source, Scene) and isinstance(other.source, Scene):
            return self.source.samples == other.source.samples
        return self.source is other.source

    def has_choices_of(self, other: "StudyRequest") -> bool:
        return replace(self, source=other.source) == other

    def perform(self, monitor: Monitor) -> Study:
        from vsvm_gui.study.protocols import run_study

        if isinstance(self.source, Scene):
            dataset = scene_dataset(self.source, self.positive)
        else:
            dataset = table_dataset(self.source, self.label, self.positive, monitor)
        return run_study(dataset, set_aside=self.set_aside, seed=self.seed, monitor=monitor)


class StudyForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._scene = Scene()
        self._loaded: LoadedTable | None = None
        self.source = Menu("Data", "The scene's samples, or all features of a table", [("The scene", False)])
        self.open_button = QPushButton("Open table…")
        describe(self.open_button, "Open table", "Study a table: CSV, xlsx, ARFF or LIBSVM text")
        self.label = Menu("Label column", "The column that holds the classes")
        self.positive = Menu("Positive class", "The class that is set against the rest")
        self.set_aside = QCheckBox("Set misfits aside")
        describe(
            self.set_aside,
            "Set misfits aside",
            "Where no SVM is consistent, train without the rows that it gets wrong. They are still tested.",
        )
        self.seed = QSpinBox()
        self.seed.setRange(0, 999_999)
        describe(self.seed, "Seed", "Decides which rows are held out together")

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for title, widget, stretch in (
            ("Data", self.source, 1),
            ("", self.open_button, 0),
            ("Label", self.label, 1),
            ("Positive", self.positive, 1),
            ("", self.set_aside, 0),
            ("Seed", self.seed, 0),
        ):
            if title:
                caption = QLabel(title)
                caption.setBuddy(widget)
                layout.addWidget(caption)
            layout.addWidget(widget, stretch)
        self.source.activated.connect(self._offer_labels)
        self.label.activated.connect(self._offer_classes)
        for signal in (self.positive.activated, self.set_aside.toggled, self.seed.valueChanged):
            signal.connect(self.changed)
        self._offer_labels()

    def show_scene(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if not self._table_in_use() and _scene_classes(scene) != _scene_classes(before):
            self._offer_classes()
        else:
            self.changed.emit()

    def show_table(self, loaded: LoadedTable) -> None:
        self._loaded = loaded
        self.source.offer([("The scene", False), (loaded.table.name, True)])
        self.source.choose(True)
        self._offer_labels()

    def use_scene(self) -> None:
        self.source.choose(False)
        self._offer_labels()

    def request(self) -> StudyRequest:
        loaded = self._table_in_use()
        return StudyRequest(
            loaded.table if loaded else self._scene,
            self.label.value,
            self.positive.value,
            self.set_aside.isChecked(),
            self.seed.value(),
        )

    def _table_in_use(self) -> LoadedTable | None:
        return self._loaded if self.source.value else None

    def _offer_labels(self) -> None:
        loaded = self._table_in_use()
        self.label.offer([(name, name) for name in loaded.classes] if loaded else [])
        self.label.setEnabled(loaded is not None)
        if loaded:
            self.label.choose(loaded.label)
        self._offer_classes()

    def _offer_classes(self) -> None:
        loaded = self._table_in_use()
        names = loaded.classes[self.label.value] if loaded else _scene_classes(self._scene)
        self.positive.offer((name, name) for name in names)
        self.positive.setCurrentIndex(0)
        self.changed.emit()


def _scene_classes(scene: Scene) -> tuple[str, ...]:
    """The positive class first."""
    return () if scene.is_regression else tuple(dict.fromkeys([scene.groups[0].name, *scene.classes]))
