"""Which features and rows the scene keeps, and which of them train."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QSpinBox, QTreeWidget, QTreeWidgetItem

from vsvm_gui.data.table_features import Source
from vsvm_gui.data.tables.table import Table
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.report import Imported
from vsvm_gui.scene.importing.subjects import NO_SUBJECT, chosen_subjects
from vsvm_gui.ui.importing.forms.menu import Form, Menu
from vsvm_gui.ui.text import describe

KEEP, TRAIN = 1, 2
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class FeatureForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self._items: dict[str, QTreeWidgetItem] = {}  # by the name of the feature's first column
        sets = [("the two axes", "axes"), ("all features", "all"), ("those ticked below", "ticked")]
        self.train_on = Menu(
            "Train on",
            "With more than two features, the picture shows the samples by score.",
            sets,
            "Proposed",
        )
        self.train_on.activated.connect(self._show_ticks)
        self.added("T&rain on", self.train_on)
        self.features = QTreeWidget()
        self.features.setRootIsDecorated(False)
        self.features.setUniformRowHeights(True)
        describe(self.features, "Features", "Untick Keep to leave a feature out of the scene.")
        self.features.setHeaderLabels(["Feature", "Keep", "Train"])
        self.features.setMinimumHeight(4 * self.fontMetrics().height())
        header = self.features.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.features.itemChanged.connect(self.changed)
        self.rows.addRow(self.features)
        self.own_units = QCheckBox("Give the solvers the table's own &units")
        describe(self.own_units, "Own units", "Otherwise each feature is scaled to run from −1 to 1.")
        self.own_units.clicked.connect(self.changed)
        self.rows.addRow(self.own_units)
        self._show_ticks()

    @property
    def options(self) -> ImportOptions:
        kept = self._ticked(KEEP)
        ticked = tuple(name for name in self._ticked(TRAIN) if name in kept)
        features = {"ticked": ticked or None, "axes": ()}.get(self.train_on.value, self.train_on.value)
        return ImportOptions(
            features=features,
            exclude=tuple(name for name in self._items if name not in kept),
            own_units=self.own_units.isChecked(),
        )

    def _ticked(self, column: int) -> dict[str, None]:
        return {name: None for name, item in self._items.items() if item.checkState(column) == _ON}

    def show_sources(self, sources: list[Source]) -> None:
        dropped, trained = self.options.exclude, self._ticked(TRAIN)
        self.features.clear()
        self._items = {s.measure.first.name: QTreeWidgetItem([s.feature.name]) for s in sources}
        for name, item in self._items.items():
            item.setCheckState(KEEP, _OFF if name in dropped else _ON)
            item.setCheckState(TRAIN, _ON if name in trained else _OFF)
        self.features.addTopLevelItems(list(self._items.values()))

    def show_samples(self, imported: Imported) -> None:
        """The label is no feature, and the ticks start from the axes."""
        on_axes = {axis.first.name for axis in imported.roles.axes}
        self.train_on.show_default("all features" if imported.scene.is_sliced else "the two axes")
        self.features.blockSignals(True)
        for name, item in self._items.items():
            if self.train_on.value != "ticked" or name in on_axes:
                item.setCheckState(TRAIN, _ON if name in on_axes else _OFF)
            item.setHidden(bool(imported.roles.label and imported.roles.label.name == name))
        self.features.blockSignals(False)

    def _show_ticks(self) -> None:
        self.features.setColumnHidden(TRAIN, self.train_on.value != "ticked")


class RowForm(Form):
    def __init__(self) -> None:
        super().__init__()
        explanation = "Rows that agree in this column and the label become one min–max box."
        self.group = self.added("&Group by", Menu("Group by", explanation))
        explanation = "Rows that agree in this column, such as one patient's, stay together in every split."
        self.subject = self.added("Su&bject", Menu("Subject", explanation, (), "Proposed"))
        sizes = [(f"{size:,} at random", size) for size in (50, 100, 200, 500, 1000, 2000)]
        self.sample = self.added(
            "Sampl&e",
            Menu("Sample", "Keeps every class.", [*sizes, ("as many as fit", MAX_SAMPLES)], "Proposed"),
        )
        self.test_share = QSpinBox(maximum=90, singleStep=5, suffix="%")
        describe(self.test_share, "Test share", "Test samples never reach a solver.")
        self.seed = QSpinBox(maximum=999_999)
        describe(self.seed, "Seed", "The same seed gives the same sample, and the same test samples.")
        for title, box in (("Test sh&are", self.test_share), ("Seed", self.seed)):
            self.rows.addRow(title, box)
            box.valueChanged.connect(self.changed)

    def show_table(self, table: Table) -> None:
        self.group.offer([("nothing: one sample a row", None), *((c.name, c.name) for c in table.columns)])
        self.subject.offer([("none", NO_SUBJECT), *((c.name, c.name) for c in table.columns)])
        proposed = chosen_subjects(table, None).column
        self.subject.show_default(proposed.name if proposed else "none")

    def show_samples(self, imported: Imported) -> None:
        self.sample.show_default(
            f"{len(imported.scene.samples):,} at random" if imported.is_sample else "all"
        )
