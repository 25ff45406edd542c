"""Typing an annotation."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.annotations import LONGEST_TEXT
from vsvm_gui.scene.formulas import has_formula
from vsvm_gui.ui.lettering import text_image
from vsvm_gui.ui.text import describe, plain_label

_PAUSE_MS = 300  # after the last keystroke, before a formula is set
_WIDTH = 420


class TextDialog(QDialog):
    """`write` gets the text. A bad formula never gets that far."""

    def __init__(self, parent: QWidget, title: str, text: str, write: Callable[[str], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._write = write
        self.text = QPlainTextEdit(tabChangesFocus=True, placeholderText="Shift+Enter starts a new line")
        self.text.setPlainText(text)
        self.text.selectAll()
        self.text.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.text.installEventFilter(self)
        hint = plain_label(r"Formulas are LaTeX, such as $\alpha_i \ge 0$.", name="hint")
        self.preview, self.problem = plain_label(), plain_label(name="problem")
        self.preview.setFixedSize(_WIDTH, 3 * self.fontMetrics().lineSpacing())
        describe(self.text, "Text")
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for widget in (self.text, hint, self.preview, self.problem, buttons):
            column.addWidget(widget)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.text.textChanged.connect(self._pause.start)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._pause.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_enter = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        )
        if is_enter:
            self.accept()
        return is_enter

    def accept(self) -> None:
        if self._check():
            self._write(self._typed)
            super().accept()

    @property
    def _typed(self) -> str:
        return self.text.toPlainText().strip()

    def _check(self) -> bool:
        self.preview.clear()
        self.problem.clear()
        try:
            if len(self._typed) > LONGEST_TEXT:
                raise InputError(f"That is {len(self._typed):,} characters: the limit is {LONGEST_TEXT}.")
            if has_formula(self._typed):
                size, ink = 1.1 * self.fontMetrics().height(), self.palette().text().color()
                self.preview.setPixmap(
                    QPixmap.fromImage(text_image(self._typed, size, ink, self.devicePixelRatioF()))
                )
        except InputError as problem:
            self.problem.setText(str(problem))
            return False
        return True
