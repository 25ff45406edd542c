"""An exercise above the canvas: its task, locks and goals, and the student's name and answer."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.locks import locks_in_words
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.teaching.goals.progress import GoalProgress
from vsvm_gui.ui.teaching.rich_text import RichText
from vsvm_gui.ui.text import describe, named

# The least and the most. A longer task scrolls, so that the canvas keeps its room.
_LINES, _LINES_OF_HOMEWORK = (1, 5), (8, 11)
# What is typed without a longer pause is undone as one.
_TYPING_PAUSE_MS = 1000
_HAND_OUT_HINT = "Save the students' copy: with no name or answer, and only the columns that the model uses."


class TaskStrip(QScrollArea):
    hand_out_wanted = Signal(bool)  # whether the scene meets its goals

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
        self.hand_out_button = QPushButton("Hand Out…")
        describe(self.hand_out_button, "Hand out", _HAND_OUT_HINT)
        self.hand_out_button.clicked.connect(self._hand_out)
        self._page, self._form = QFrame(), QWidget()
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
        asked, written, row = QVBoxLayout(), QVBoxLayout(self._form), QHBoxLayout(self._page)
        asked.addWidget(self.label)
        asked.addWidget(self.goals)
        asked.addStretch()
        written.setContentsMargins(12, 0, 0, 0)
        for widget in (self.name, self.question, self.answer):
            written.addWidget(widget, widget is self.answer)
        row.addLayout(asked, 1)
        row.addWidget(self._form, 1)
        row.addWidget(self.hand_out_button, 0, Qt.AlignmentFlag.AlignTop)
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
        homework, locks = scene.homework or Homework(), locks_in_words(scene) if self._lists_locks else ""
        text = "\n".join(filter(None, (scene.task, locks)))
        self.label.show_typed(text)
        self.question.show_typed(homework.question)
        if homework.goals != self.goals.goals:
            self.goals.watch(homework.goals)
        if homework.name != self.name.text():
            self.name.setText(homework.name)
        if homework.answer != self.answer.toPlainText():
            with QSignalBlocker(self.answer):
                self.answer.setPlainText(homework.answer)
        self._form.setVisible(scene.homework not in (None, Homework(own_copy=True)))
        self.hand_out_button.setVisible(homework.own_copy)
        self.setVisible(bool(text or scene.homework))

    def _hand_out(self) -> None:
        self.hand_out_wanted.emit(bool(self.goals.goals) and self.goals.are_met)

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
        lines = _LINES if self._form.isHidden() else _LINES_OF_HOMEWORK
        least, most = (count * self.fontMetrics().lineSpacing() + 18 for count in lines)
        self.setFixedHeight(min(max(least, self._page.heightForWidth(self.width())), most))
