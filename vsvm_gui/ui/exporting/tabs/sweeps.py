"""Choosing a sweep: a list of values for panels, or even steps for an animation."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from vsvm_gui.data.values import Span
from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import (
    NAMED,
    USUAL_FRAMES,
    named_values,
    parse_values,
    setting_title,
    spaced_values,
    sweepable,
)
from vsvm_gui.scene.figure import MOST_PANELS, Sweep
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.ui.exporting.fields import NumberField, choice
from vsvm_gui.ui.text import describe

_USUAL_PANELS = 3


def _usual_span(scene: Scene, name: Any) -> Span:
    """A tenth to ten times the present value, within the slider's ends."""
    parameter, value = PARAMETERS[name], scene.model.value(name)
    if parameter.scale != "log":
        return parameter.low, max(value, parameter.low + 1, 3 * (parameter.scale == "integer"))
    value = float(f"{min(max(value, parameter.low), parameter.high):.2g}")
    return max(parameter.low, float(f"{value / 10:g}")), min(parameter.high, float(f"{value * 10:g}"))


class _SweepForm(QWidget):
    """Methods and kernels are ticked in a list. A subclass asks for numbers."""

    changed = Signal()

    def __init__(self, scene: Scene, saved: Sweep | None) -> None:
        super().__init__()
        self._scene, self._saved = scene, saved  # the saved sweep stands as it is until something is edited
        titles = {name: setting_title(name) for name in sweepable(scene)}
        self.parameter = choice("Setting to sweep", titles, saved.parameter if saved else "")
        self.names = QListWidget()
        self.names.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.names.setMaximumHeight(150)
        describe(self.names, "Values to sweep", "Tick those to show, and drag them into order.")
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.addRow("Swee&p", self.parameter)
        self._rows.addRow(self.names)

    def sweep(self) -> Sweep:
        if self._saved:
            return self._saved
        if self._name not in NAMED:
            return Sweep(self._name, self._numbers())
        items = map(self.names.item, range(self.names.count()))
        ticked = tuple(
            i.data(Qt.ItemDataRole.UserRole) for i in items if i.checkState() == Qt.CheckState.Checked
        )
        if not ticked:
            raise InputError(f"Tick at least one {self._name}.")
        return Sweep(self._name, ticked)

    @property
    def _name(self) -> Any:
        return self.parameter.currentData()

    def _begin(self, *edits: Any) -> None:
        self._fill()
        self.parameter.currentIndexChanged.connect(self._start_afresh)
        for signal in (self.names.itemChanged, self.names.model().rowsMoved, *edits):
            signal.connect(self._edited)

    def _fill(self) -> None:
        saved: Any = self._saved.values if self._saved else ()
        for row in range(1, self._rows.rowCount()):
            self._rows.setRowVisible(row, (row == 1) == (self._name in NAMED))
        if self._name not in NAMED:
            self._show_numbers(saved)
            return
        titles = named_values(self._scene, self._name)
        ticked = saved or list(titles)[:_USUAL_PANELS]
        self.names.clear()
        for name in dict.fromkeys([*ticked, *titles]):
            item = QListWidgetItem(titles.get(name, name))
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
            self.names.addItem(item)

    def _start_afresh(self) -> None:
        self._saved = None
        self._fill()
        self.changed.emit()

    def _edited(self) -> None:
        self._saved = None
        self.changed.emit()

    def _numbers(self) -> tuple[float, ...]:
        raise NotImplementedError

    def _show_numbers(self, saved: tuple[float, ...]) -> None:
        raise NotImplementedError


class ListedSweep(_SweepForm):
    def __init__(self, scene: Scene, saved: Sweep | None) -> None:
        super().__init__(scene, saved)
        self.values = QLineEdit()
        describe(self.values, "Values of the panels", "One number for each panel, such as 0.5; 5; 50.")
        self._rows.addRow("&Values", self.values)
        self._begin(self.values.textChanged)

    def _numbers(self) -> tuple[float, ...]:
        return parse_values(self.values.text())

    def _show_numbers(self, saved: tuple[float, ...]) -> None:
        values = saved or spaced_values(self._name, *_usual_span(self._scene, self._name), _USUAL_PANELS)
        self.values.setText("; ".join(str(value).removesuffix(".0") for value in values))


class SteppedSweep(_SweepForm):
    def __init__(self, scene: Scene, saved: Sweep | None) -> None:
        super().__init__(scene, saved)
        self.first = NumberField("First value", "The parameter in the first frame.", 0, 1e12, 0)
        self.last = NumberField("Last value", "The parameter in the last frame.", 0, 1e12, 0)
        self.frames = QSpinBox(minimum=2, maximum=MOST_PANELS)
        self.frames.setValue(len(saved.values) if saved else USUAL_FRAMES)
        describe(self.frames, "Frames", "How many steps lead from the first value to the last.")
        for label, field in (("Fr&om", self.first), ("To", self.last), ("Fr&ames", self.frames)):
            self._rows.addRow(label, field)
        self._begin(self.first.edited, self.last.edited, self.frames.valueChanged)

    def _numbers(self) -> tuple[float, ...]:
        return spaced_values(self._name, self.first.value(), self.last.value(), self.frames.value())

    def _show_numbers(self, saved: tuple[float, ...]) -> None:
        ends = saved or _usual_span(self._scene, self._name)
        self.first.setValue(ends[0])
        self.last.setValue(ends[-1])
