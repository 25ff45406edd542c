"""The export dialog's two kinds of sweep: panels and animation."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QGroupBox, QLineEdit, QSpinBox

from vsvm_gui.export.sweep import MOST_VALUES, USUAL_FRAMES, parse_values, spaced_values, sweepable
from vsvm_gui.scene.display import Span, Sweep
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.ui.exporting.fields import NumberField
from vsvm_gui.ui.text import describe


def _usual_span(scene: Scene, name: str) -> Span:
    """A tenth to ten times the present value, within the slider's ends."""
    parameter, value = PARAMETERS[name], scene.model.value(name)
    if parameter.scale != "log":
        return parameter.low, max(value, parameter.low + 1, 3 * (parameter.scale == "integer"))
    value = float(f"{min(max(value, parameter.low), parameter.high):.2g}")
    return max(parameter.low, float(f"{value / 10:g}")), min(parameter.high, float(f"{value * 10:g}"))


class _SweepBox(QGroupBox):
    changed = Signal()

    def __init__(self, title: str, scene: Scene, saved: Sweep | None) -> None:
        super().__init__(title)
        self._scene = scene
        self.parameter = QComboBox()
        for name in sweepable(scene):
            self.parameter.addItem(PARAMETERS[name].symbol, name)
        if saved:
            self.parameter.setCurrentIndex(self.parameter.findData(saved.parameter))
        self.parameter.currentIndexChanged.connect(self._suggest)
        self._rows = QFormLayout(self)
        self._rows.addRow("Para&meter", self.parameter)

    @property
    def _name(self) -> Any:
        return self.parameter.currentData()

    def _suggest(self) -> None:
        raise NotImplementedError


class PanelsBox(_SweepBox):
    def __init__(self, scene: Scene, saved: Sweep | None) -> None:
        super().__init__("Side-by-side &panels", scene, saved)
        self.setCheckable(True)
        self.setChecked(saved is not None)
        self.values = QLineEdit()
        self._rows.addRow("&Values", self.values)
        describe(self, "Side-by-side panels", "One plot for each value of a parameter, on shared axes.")
        describe(self.parameter, "Parameter of the panels")
        describe(self.values, "Values of the panels", "One number for each panel, such as 0.5, 5, 50.")
        if saved:
            self._show(saved.values)
        else:
            self._suggest()
        self.toggled.connect(self.changed)
        self.values.textChanged.connect(self.changed)
        self.parameter.currentIndexChanged.connect(self.changed)

    def sweep(self) -> Sweep | None:
        return Sweep(self._name, parse_values(self.values.text())) if self.isChecked() else None

    def _suggest(self) -> None:
        self._show(spaced_values(self._name, *_usual_span(self._scene, self._name), 3))

    def _show(self, values: tuple[float, ...]) -> None:
        self.values.setText(", ".join(str(value).removesuffix(".0") for value in values))


class AnimationBox(_SweepBox):
    def __init__(self, scene: Scene, saved: Sweep | None) -> None:
        super().__init__("Animation", scene, saved)
        self._saved = saved
        first, last = (saved.values[0], saved.values[-1]) if saved else _usual_span(scene, self._name)
        self.first = NumberField("First value", "The parameter in the first frame.", 0, 1e12, first)
        self.last = NumberField("Last value", "The parameter in the last frame.", 0, 1e12, last)
        self.frames = QSpinBox(minimum=2, maximum=MOST_VALUES)
        self.frames.setValue(len(saved.values) if saved else USUAL_FRAMES)
        describe(self.parameter, "Parameter of the animation")
        describe(self.frames, "Frames", "How many steps lead from the first value to the last.")
        for label, field in (("Fr&om", self.first), ("To", self.last), ("Fr&ames", self.frames)):
            self._rows.addRow(label, field)
        for signal in (
            self.first.edited,
            self.last.edited,
            self.frames.valueChanged,
            self.parameter.currentIndexChanged,
        ):
            signal.connect(self._edited)

    def sweep(self) -> Sweep:
        ends = self.first.value(), self.last.value()
        return self._saved or Sweep(self._name, spaced_values(self._name, *ends, self.frames.value()))

    def _suggest(self) -> None:
        for field, value in zip((self.first, self.last), _usual_span(self._scene, self._name), strict=True):
            field.setValue(value)

    def _edited(self) -> None:
        self._saved = None  # until now it stood as it was, even with uneven steps
        self.changed.emit()
