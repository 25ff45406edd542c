"""The editor's two kinds of field: some lines of text, and a scene."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QSizePolicy, QWidget

from vsvm_gui.scene.lessons import Outcome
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
    """Holds a scene taken from the canvas, with any claims that it came with."""

    take_wanted = Signal(object)  # this field
    show_wanted = Signal(object)  # its Scene

    def __init__(
        self, name: str, explanation: str, held: Outcome | None, *, is_optional: bool = True
    ) -> None:
        super().__init__()
        self.held = held
        self.take_button, self.show_button = QPushButton("Use Present"), QPushButton("Show")
        self.clear_button = close_button(f"{name}: none")
        describe(self.take_button, f"{name}: use the present scene", explanation)
        describe(self.show_button, f"{name}: show", "Put this scene on the canvas.")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(plain_label(name), 1)
        for button in (self.take_button, self.show_button, self.clear_button):
            row.addWidget(button)
        self.clear_button.setVisible(is_optional)
        self.take_button.clicked.connect(lambda: self.take_wanted.emit(self))
        self.show_button.clicked.connect(self._show)
        self.clear_button.clicked.connect(lambda: self.hold(None))
        self._enable()

    def hold(self, scene: Scene | None) -> None:
        self.held = Outcome(scene, self.held.claims if self.held else {}) if scene else None
        self._enable()

    def _show(self) -> None:
        if self.held:
            self.show_wanted.emit(self.held.scene)

    def _enable(self) -> None:
        for button in (self.show_button, self.clear_button):
            button.setEnabled(self.held is not None)
