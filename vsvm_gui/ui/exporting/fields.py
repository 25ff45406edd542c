"""The export dialog's number field."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox

from vsvm_gui.ui.text import describe


class NumberField(QDoubleSpinBox):
    """Keeps a saved value's decimals without showing trailing zeros."""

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
