"""Setting an exercise: its task, goals, written question and locks."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QLineEdit, QPlainTextEdit, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.teaching.goals.editor import GoalEditor
from vsvm_gui.ui.text import named

_HINT = (
    "The task shows above the canvas. With a goal or a question, so do fields for a name and an answer. "
    "Anyone can lift a lock here, but marking compares each file with your copy."
)


class ExerciseDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "Exercise", _HINT)
        self.layout().setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)  # type: ignore[union-attr]
        scene, homework = document.scene, document.scene.homework or Homework()
        self.task = named(QPlainTextEdit(scene.task, tabChangesFocus=True), "Task")
        self.task.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.goals = GoalEditor(homework.goals)
        self.question = named(QLineEdit(homework.question), "Question to answer in writing")
        self.question.setPlaceholderText("To be answered in writing")
        self.locks = {name: QCheckBox(title) for name, title in CONTROL_TITLES.items()}
        grid = QGridLayout()
        for place, (name, box) in enumerate(self.locks.items()):
            box.setChecked(name in scene.locked)
            box.setAccessibleName(f"Lock {box.text()}")
            grid.addWidget(box, place // 4, place % 4)
        self.form.addRow("Task", self.task)
        self.form.addRow("Goals", self.goals)
        self.form.addRow("Question", self.question)
        self.form.addRow("Lock", grid)
        self.task.setFocus()

    def edited(self, scene: Scene) -> Scene:
        locked = tuple(name for name, box in self.locks.items() if box.isChecked())
        asked = {"goals": self.goals.goals(), "question": self.question.text().strip()}
        homework = edits.changed(scene.homework or Homework(), **asked)
        task = self.task.toPlainText().strip()
        return edits.changed(
            scene, task=task, locked=locked, homework=None if homework == Homework() else homework
        )
