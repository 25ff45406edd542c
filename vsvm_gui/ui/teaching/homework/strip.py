"""An exercise above the canvas: its task, locks and goals, and the student's name and answer."""

from PySide6.QtCore import QEvent, QSignalBlocker, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.scene import edits
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.teaching.goals.progress import GoalProgress
from vsvm_gui.ui.teaching.rich_text import RichText
from vsvm_gui.ui.text import named

# The least and the most. A longer task scrolls, so that the canvas keeps its room.
_LINES, _LINES_OF_HOMEWORK = (1, 5), (8, 11)
# What is typed without a longer pause is undone as one.
_TYPING_PAUSE_MS = 1000


class TaskStrip(QScrollArea):
    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self._typed: Scene | None = None
        self._lists_locks = True
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Task")
        self.label, self.goals, self.question = RichText(), GoalProgress(document, live), RichText()
        self.name = named(QLineEdit(placeholderText="Your name"), "Your name")
        self.answer = named(QPlainTextEdit(tabChangesFocus=True), "Your written answer")
        self.answer.setPlaceholderText("Your written answer. File ▸ Save keeps it with the scene.")
        self._page, self._sheet = QFrame(), QWidget()
        self._page.setObjectName("task")
        self._lay_out()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._end_typing)
        self.name.textEdited.connect(self._write)
        self.answer.textChanged.connect(self._write)
        self.hide()
        document.controls_changed.connect(self._show_scene)
        self._show_scene()

    def _lay_out(self) -> None:
        self.answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.answer.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        asked, written, row = QVBoxLayout(), QVBoxLayout(self._sheet), QHBoxLayout(self._page)
        asked.addWidget(self.label)
        asked.addWidget(self.goals)
        asked.addStretch()
        written.setContentsMargins(12, 0, 0, 0)
        for widget in (self.name, self.question, self.answer):
            written.addWidget(widget, widget is self.answer)
        row.addLayout(asked, 1)
        row.addWidget(self._sheet, 1)
        self.setWidget(self._page)

    def list_locks(self, on: bool) -> None:
        """A lesson's locks come and go with its steps, and are not worth the canvas's room."""
        self._lists_locks = on
        self._show_scene()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and self.widget():
            self._fit()
        return handled

    def _show_scene(self) -> None:
        scene = self._document.scene
        homework, locks = (
            scene.homework or Homework(),
            ", ".join(CONTROL_TITLES[name] for name in scene.locked),
        )
        text = "\n".join(
            filter(None, (scene.task, f"Locked: {locks}" if locks and self._lists_locks else ""))
        )
        self.label.show_typed(text)
        self.question.show_typed(homework.question)
        if homework.goals != self.goals.goals:
            self.goals.watch(homework.goals)
        if homework.name != self.name.text():
            self.name.setText(homework.name)
        if homework.answer != self.answer.toPlainText():
            with QSignalBlocker(self.answer):
                self.answer.setPlainText(homework.answer)
        self._sheet.setVisible(scene.homework is not None)
        self.setVisible(bool(text or scene.homework))

    def _write(self) -> None:
        document, written = self._document, {"name": self.name.text(), "answer": self.answer.toPlainText()}
        if homework := document.scene.homework:
            if not document.in_gesture:
                document.begin_gesture()
            document.edit(lambda scene: edits.changed(scene, homework=edits.changed(homework, **written)))
            self._typed = document.scene
            self._pause.start()

    def _end_typing(self) -> None:
        if self._document.scene is self._typed:  # or else a drag has begun since
            self._document.end_gesture()

    def _fit(self) -> None:
        lines = _LINES if self._sheet.isHidden() else _LINES_OF_HOMEWORK
        least, most = (count * self.fontMetrics().lineSpacing() + 18 for count in lines)
        self.setFixedHeight(min(max(least, self._page.heightForWidth(self.width())), most))
