"""The editor's two kinds of field, some lines of text and a scene; and what a form holds, as it is typed."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from vsvm_gui.scene.lessons import Outcome
from vsvm_gui.scene.lessons.draft import Typed
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.text import close_button, describe, plain_label


class TextField(QPlainTextEdit):
    def __init__(self, name: str, text: str, lines: int) -> None:
        super().__init__(text, placeholderText=name, tabChangesFocus=True)
        self._lines = lines
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def text(self) -> str:
        return self.toPlainText().strip()

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing() + 14)

    minimumSizeHint = sizeHint


class SceneField(QWidget):
    """One of a step's scenes, with any claims that it came with and its own steps to undo."""

    show_wanted = Signal(object)  # this field
    clear_wanted = Signal(object)

    def __init__(
        self, name: str, explanation: str, held: Outcome | None, *, is_optional: bool = True
    ) -> None:
        super().__init__()
        self.name, self.held = name, held
        self.past: tuple[Scene, ...] = ()
        self.show_button, self.clear_button = QPushButton(), close_button(f"{name}: none")
        describe(self.show_button, f"{name}: edit on the canvas", explanation)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(plain_label(name), 1)
        row.addWidget(self.show_button)
        row.addWidget(self.clear_button)
        self.clear_button.setVisible(is_optional)
        self.show_button.clicked.connect(lambda: self.show_wanted.emit(self))
        self.clear_button.clicked.connect(lambda: self.clear_wanted.emit(self))
        self.show_state(False)

    def hold(self, scene: Scene) -> None:
        self.held = Outcome(scene, self.held.claims if self.held else {})

    def show_state(self, is_on_canvas: bool) -> None:
        self.show_button.setText("On the Canvas" if is_on_canvas else "Edit" if self.held else "Add")
        self.show_button.setEnabled(not is_on_canvas)
        self.clear_button.setEnabled(self.held is not None)


def typed_in(form: QWidget) -> dict[str, Typed]:
    """By the names of the form's attributes, which saved drafts therefore rely on."""
    typed: dict[str, Typed] = {}
    for name, field in vars(form).items():
        match field:
            case QLineEdit():
                typed[name] = field.text()
            case QPlainTextEdit():
                typed[name] = field.toPlainText()
            case QComboBox():
                typed[name] = field.currentText() if field.currentData() is None else field.currentData()
            case QCheckBox():
                typed[name] = field.isChecked()
            case QSpinBox():
                typed[name] = field.value()
    return typed


def type_in(form: QWidget, typed: Mapping[str, Typed]) -> None:
    """In the form's own order, since one field may list the choices of the next."""
    for name, field in list(vars(form).items()):
        match field, typed.get(name):
            case QLineEdit(), str(text):
                field.setText(text)
            case QPlainTextEdit(), str(text):
                field.setPlainText(text)
            case QComboBox(), str(text) if (row := max(field.findData(text), field.findText(text))) >= 0:
                field.setCurrentIndex(row)
            case QCheckBox(), bool(is_on):
                field.setChecked(is_on)
            case QSpinBox(), int(number):
                field.setValue(number)
