"""The figure's panels: a sweep or any scenes, with their order, captions and columns."""

from contextlib import suppress
from functools import partial
from string import ascii_lowercase
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import sweep_variants
from vsvm_gui.export.panels.variants import panel_variants
from vsvm_gui.scene.edits.panels import as_panel, captioned_panels
from vsvm_gui.scene.figure import MOST_PANELS, Sweep
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.exporting.fields import choice, switch
from vsvm_gui.ui.exporting.tabs.sweeps import ListedSweep
from vsvm_gui.ui.file_dialogs import ask_open_path
from vsvm_gui.ui.text import describe, show_problem

_SOURCES = {"one": "One plot", "sweep": "A sweep of one setting", "scenes": "Any scenes"}


class PanelsTab(QWidget):
    changed = Signal()
    edit_asked = Signal(object)  # the Scene of a panel, to be shown in the lab

    def __init__(self, scene: Scene, sweep: Sweep | None) -> None:
        super().__init__()
        self._scene, self._panels, saved = scene, list(scene.panels), scene.figure
        first = "scenes" if scene.panels else "sweep" if sweep else "one"
        self._captions: dict[str, dict[int, str | None]] = {source: {} for source in _SOURCES}
        self._captions[first] = dict(enumerate(saved.captions))
        self.source = choice("Panels", _SOURCES, first)
        self.sweep = ListedSweep(scene, sweep)
        self.list = QListWidget()
        self.list.setMinimumHeight(90)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption = QLineEdit(placeholderText="Automatic")
        self.has_caption = switch("Show its caption", True)
        self.columns = QSpinBox(maximum=MOST_PANELS)
        self.columns.setSpecialValueText("Automatic")
        self.columns.setValue(saved.columns or 0)
        describe(self.list, "The panels", "Choose one to write its caption.")
        describe(self.caption, "Caption", "Takes the place of the chosen panel's setting and result.")
        describe(self.columns, "Columns")
        self.buttons: dict[str, QPushButton] = {}
        self._editing = QWidget()
        for widget in (self._editing, self.sweep):
            widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        grid = QGridLayout(self._editing)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (text, hint, run) in enumerate(
            (
                ("Add This", "Add the scene that the lab shows.", lambda: self.add(scene)),
                ("Add File…", "Add a saved scene, or those of an exported figure.", self._add_file),
                ("Remove", "Remove the chosen panel.", self._remove),
                ("Earlier", "Move the chosen panel towards the start.", partial(self._move, -1)),
                ("Later", "Move the chosen panel towards the end.", partial(self._move, 1)),
                ("Replace", "Put the scene that the lab shows in the chosen panel's place.", self._replace),
                (
                    "Edit in Lab",
                    "Show the chosen panel in the lab. Change it there, then Replace it.",
                    self._edit,
                ),
            )
        ):
            self.buttons[text] = button = QPushButton(text, autoDefault=False)
            describe(button, text, hint)
            button.clicked.connect(lambda _=False, run=run: run())
            grid.addWidget(button, *divmod(place, 3))
        self._rows = rows = QFormLayout(self)
        rows.addRow("Sh&ow", self.source)
        for widget in (self.sweep, self.list, self._editing):
            rows.addRow(widget)
        rows.addRow("Capt&ion", self.caption)
        rows.addRow("", self.has_caption)
        rows.addRow("Colu&mns", self.columns)

        self.source.currentIndexChanged.connect(lambda: self._relist(0))
        self.sweep.changed.connect(lambda: self._relist(self.list.currentRow()))
        self.list.currentRowChanged.connect(self._show_caption)
        self.caption.textEdited.connect(self._take_caption)
        self.has_caption.clicked.connect(self._take_caption)
        self.columns.valueChanged.connect(self.changed)
        self._relist(0)

    @property
    def panels(self) -> tuple[Scene, ...]:
        return tuple(self._panels) if self._source == "scenes" else ()

    def settings(self) -> dict[str, Any]:
        written = [self._written.get(row) for row in range(self.list.count())]
        while written and written[-1] is None:
            written.pop()
        return {
            "sweep": self.sweep.sweep() if self._source == "sweep" else None,
            "captions": tuple(written),
            "columns": self.columns.value() or None,
        }

    def add(self, scene: Scene, caption: str | None = None) -> None:
        self._written[len(self._panels)] = caption
        self._panels.append(as_panel(scene))
        self._relist(len(self._panels) - 1)

    @property
    def _source(self) -> str:
        return str(self.source.currentData())

    @property
    def _written(self) -> dict[int, str | None]:
        return self._captions[self._source]

    def _labels(self) -> list[str]:
        with suppress(InputError):  # the preview says what is wrong with a sweep
            if self._source == "sweep":
                return [variant.label for variant in sweep_variants(self._scene, self.sweep.sweep())]
        return [variant.label or variant.scene.model.title for variant in panel_variants(self.panels)]

    def _relist(self, row: int) -> None:
        labels = self._labels()
        self.list.clear()
        for index, label in enumerate(labels):
            self.list.addItem(f"({ascii_lowercase[index] if len(labels) <= 26 else index + 1}) {label}")
        self.list.setCurrentRow(min(max(row, 0), len(labels) - 1))
        self._rows.setRowVisible(self.sweep, self._source == "sweep")
        self._rows.setRowVisible(self._editing, self._source == "scenes")
        for widget in (self.list, self.caption, self.has_caption, self.columns):
            self._rows.setRowVisible(widget, self._source != "one")
        self._show_caption()
        self.changed.emit()

    def _show_caption(self) -> None:
        row = self.list.currentRow()
        written = self._written.get(row)
        self.caption.setText(written or "")
        self.caption.setEnabled(row >= 0 and written != "")
        self.has_caption.setChecked(written != "")
        for widget in (self.has_caption, *list(self.buttons.values())[2:]):
            widget.setEnabled(row >= 0)

    def _take_caption(self) -> None:
        is_shown = self.has_caption.isChecked()
        self._written[self.list.currentRow()] = (self.caption.text() or None) if is_shown else ""
        self.caption.setEnabled(is_shown)
        self.changed.emit()

    def _add_file(self) -> None:
        if path := ask_open_path(
            self, "Add a Panel", "Scenes and figures (*.vsvm *.png *.svg);;All files (*)"
        ):
            try:
                for panel, caption in captioned_panels(load_scene(path)):
                    self.add(panel, caption)
            except InputError as error:
                show_problem(self, error)

    def _reorder(self, order: list[int], row: int) -> None:
        self._panels = [self._panels[index] for index in order]
        self._captions["scenes"] = {place: self._written.get(index) for place, index in enumerate(order)}
        self._relist(row)

    def _remove(self) -> None:
        row = self.list.currentRow()
        self._reorder([index for index in range(len(self._panels)) if index != row], row)

    def _move(self, step: int) -> None:
        row, order = self.list.currentRow(), list(range(len(self._panels)))
        if 0 <= row + step < len(order):
            order.insert(row + step, order.pop(row))
            self._reorder(order, row + step)

    def _replace(self) -> None:
        self._panels[self.list.currentRow()] = as_panel(self._scene)
        self._relist(self.list.currentRow())

    def _edit(self) -> None:
        self.edit_asked.emit(self._panels[self.list.currentRow()])
