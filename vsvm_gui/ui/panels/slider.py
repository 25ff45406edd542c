"""A slider with a typed value, for one parameter."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QSlider, QWidget

from vsvm_gui.scene.parameters import PARAMETERS, ParameterName
from vsvm_gui.ui.text import describe

_STEPS = 400


class ParameterSlider(QWidget):
    chosen = Signal(str, object)  # the parameter's name, and a number or the text typed for it

    def __init__(self, name: ParameterName) -> None:
        super().__init__()
        self.name, self._parameter = name, PARAMETERS[name]
        parameter = self._parameter
        self._steps = int(parameter.high - parameter.low) if parameter.scale == "integer" else _STEPS
        self._value = parameter.low
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(self._steps)
        self.slider.setSingleStep(max(1, self._steps // 100))
        self.slider.setPageStep(max(1, self._steps // 20))
        self.field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        describe(self.slider, parameter.symbol, parameter.explanation)
        describe(self.field, f"{parameter.symbol}, typed", parameter.explanation)
        self.slider.valueChanged.connect(self._slide)
        self.field.editingFinished.connect(self._type)
        self.setFocusProxy(self.slider)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.slider, 7)
        row.addWidget(self.field, 3)

    def show_value(self, value: float) -> None:
        if not self.field.isModified() or value != self._value:
            self.field.setText(f"{value:.5g}")
        self._value = value
        if self._value_at(self.slider.value()) != value:
            low, high = self._warp(self._parameter.low), self._warp(self._parameter.high)
            share = (self._warp(max(value, self._parameter.low)) - low) / (high - low)
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(min(1, share) * self._steps))

    def _warp(self, value: float) -> float:
        return math.log(value) if self._parameter.scale == "log" else value

    def _value_at(self, position: int) -> float:
        low, high, share = self._parameter.low, self._parameter.high, position / self._steps
        if self._parameter.scale == "log":
            return float(f"{low * (high / low) ** share:.3g}")
        return round(low + share * (high - low), None if self._parameter.scale == "integer" else 2)

    def _slide(self, position: int) -> None:
        self.chosen.emit(self.name, self._value_at(position))

    def _type(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.chosen.emit(self.name, self.field.text())
