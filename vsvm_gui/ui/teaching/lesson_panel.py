"""The strip under the canvas that leads through a lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from vsvm_gui.scene.lessons import Lesson, Step
from vsvm_gui.ui.text import describe, plain_label


class LessonPanel(QWidget):
    """Hidden while there is no lesson."""

    step_shown = Signal(object)  # a Step
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self.index = 0
        self.setAccessibleName("Lesson")

        self.heading = plain_label(wrap=False, name="heading")
        self.position = plain_label(wrap=False, name="hint")
        # Long titles are cut off rather than allowed to widen the window.
        self.heading.setMinimumWidth(1)
        self.position.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.previous_button = _button("Previous", "Go back one step (Left arrow).")
        self.next_button = _button("Next", "Go on to the next step (Right arrow).")
        self.close_button = _button("Close", "Leave the lesson, and keep the scene.")
        self.previous_button.clicked.connect(lambda: self.go(-1))
        self.next_button.clicked.connect(lambda: self.go(1))
        self.close_button.clicked.connect(self.stop)
        # The stack is as high as the lesson's longest step, so the canvas keeps its size throughout.
        self.pages = QStackedWidget()

        top = QHBoxLayout()
        top.addWidget(self.heading)
        top.addSpacing(6)
        top.addWidget(self.position, 1)
        for button in (self.previous_button, self.next_button, self.close_button):
            top.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 6, 12, 8)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.pages)
        self.hide()

    def start(self, lesson: Lesson) -> None:
        while page := self.pages.widget(0):
            self.pages.removeWidget(page)
            page.deleteLater()
        for step in lesson.steps:
            self.pages.addWidget(_page(step))
        self.lesson = lesson
        self._show(lesson, 0)
        self.show()

    def go(self, delta: int) -> None:
        """Past either end nothing happens, so a stray key press never resets the scene."""
        if self.lesson is not None and 0 <= self.index + delta < len(self.lesson.steps):
            self._show(self.lesson, self.index + delta)

    def stop(self) -> None:
        if self.lesson is not None:
            self.lesson = None
            self.hide()
            self.closed.emit()

    def _show(self, lesson: Lesson, index: int) -> None:
        self.index, step, count = index, lesson.steps[index], len(lesson.steps)
        self.heading.setText(step.title)
        self.position.setText(f"Step {index + 1} of {count} · {lesson.title}")
        self.pages.setCurrentIndex(index)
        self.setAccessibleDescription(f"{step.title}. {step.text} {step.action}")
        # At the end, keep the focus off Close: one more press of the space bar would end the lesson.
        if self.next_button.hasFocus() and index == count - 1:
            self.setFocus()
        self.previous_button.setEnabled(index > 0)
        self.next_button.setEnabled(index < count - 1)
        self.step_shown.emit(step)


def _button(name: str, explanation: str) -> QPushButton:
    button = QPushButton(name)
    # A click leaves the focus on the canvas, where the lecturer is working.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(button, name, explanation)
    return button


def _page(step: Step) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    layout.addWidget(plain_label(step.text))
    if step.action:
        action = plain_label(f"Try it: {step.action}")
        # Only the weight is set, so the size still follows the application's font.
        font = QFont()
        font.setBold(True)
        action.setFont(font)
        layout.addWidget(action)
    layout.addStretch()
    return page
