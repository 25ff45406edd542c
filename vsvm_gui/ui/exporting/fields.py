"""The export dialog's fields."""

import re
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox

from vsvm_gui.ui.text import describe

_AUTOMATIC = "Automatic"


class NumberField(QDoubleSpinBox):
    """Takes a decimal point or comma in any locale, and shows a value's decimals without trailing zeros."""

    edited = Signal()  # unlike valueChanged, not for Enter on the same value

    def __init__(
        self, name: str, explanation: str, low: float, high: float, value: float, unit: str = ""
    ) -> None:
        super().__init__()
        self.setDecimals(8)
        self.setRange(low, high)
        self.setValue(value)
        self.setSuffix(f" {unit}" if unit else "")
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        describe(self, name, explanation)
        self._known = self.value()
        self.valueChanged.connect(self._notice)

    def _notice(self, value: float) -> None:
        if value != self._known:
            self._known = value
            self.edited.emit()

    def textFromValue(self, value: float) -> str:
        return f"{value:.8f}".rstrip("0").rstrip(".").replace(".", self.locale().decimalPoint())

    def valueFromText(self, text: str) -> float:
        digits = text.removesuffix(self.suffix()).strip()
        # Only the locale can tell whether 1,200 is over a thousand.
        if re.fullmatch(rf"[1-9]\d{{0,2}}{re.escape(self.locale().groupSeparator())}\d{{3}}", digits):
            return float(re.sub(r"\D", "", digits))
        return (
            float(digits.replace(",", "."))
            if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", digits)
            else self.minimum()
        )

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        digits, state = text.removesuffix(self.suffix()).strip(), QValidator.State.Invalid
        if re.fullmatch(r"[0-9]*[.,]?[0-9]*", digits):
            is_usable = digits.strip(".,") and self.minimum() <= self.valueFromText(text) <= self.maximum()
            state = QValidator.State.Acceptable if is_usable else QValidator.State.Intermediate
        return (
            (QValidator.State.Acceptable if text and text == self.specialValueText() else state),
            text,
            position,
        )

    def fixup(self, text: str) -> str:
        return text  # Qt would take the group separator out, and so make 85 of 8,5


def optional_field(
    name: str, explanation: str, high: float, value: float | None, unit: str = ""
) -> NumberField:
    """0 stands for automatic."""
    field = NumberField(name, f"{explanation} Type 0 for automatic.", 0, high, value or 0, unit)
    field.setSpecialValueText(_AUTOMATIC)
    return field


def choice(name: str, titles: Mapping[Any, str], chosen: str, explanation: str = "") -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, value)
    choose(box, chosen)
    describe(box, name, explanation)
    return box


def choose(box: QComboBox, value: str) -> None:
    box.setCurrentIndex(max(0, box.findData(value)))


def switch(label: str, is_on: bool, explanation: str = "") -> QCheckBox:
    box = QCheckBox(label)
    box.setChecked(is_on)
    describe(box, label.replace("&", ""), explanation)
    return box
