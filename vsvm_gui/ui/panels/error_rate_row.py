"""What stands under the Tolerance slider: how it does on held-out samples, and the way to aim for a rate."""

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from vsvm_gui.ui.dialogs.error_rate import AIM_HINT, ErrorRateDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import describe


class ErrorRateRow(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.button = QPushButton("Aim for at most … % wrong")
        describe(self.button, "Aim for an error rate", AIM_HINT)
        self.button.clicked.connect(self.ask)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.button)

    def ask(self) -> None:
        ErrorRateDialog(self.window(), self._document).open()
