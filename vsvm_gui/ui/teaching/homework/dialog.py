"""Setting an exercise: its task, goals and written question, and what it leaves open."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.locks import locks_that_apply
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.locks import LOCK_TITLES
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.dialogs.forms import EditDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.teaching.goals.editor import GoalEditor
from vsvm_gui.ui.text import describe, named

_HINT = (
    "Tick what students may change. Everything else is locked. Anyone can lift a lock here, "
    "but marking compares each file with your copy."
)
_COLUMNS = 3


class ExerciseDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "Exercise", _HINT)
        self.setMinimumWidth(72 * self.fontMetrics().averageCharWidth())
        scene, homework = document.scene, document.scene.homework or Homework()
        is_new = not (scene.task or scene.locked or scene.homework)
        self.task = named(QPlainTextEdit(scene.task, tabChangesFocus=True), "Task")
        self.task.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.goals = GoalEditor(homework.goals)
        self.question = named(QLineEdit(homework.question), "Question to answer in writing")
        self.question.setPlaceholderText("To be answered in writing")
        self._grid = QGridLayout()
        self.form.addRow("Task", self.task)
        self.form.addRow("Goals", self.goals)
        self.form.addRow("Question", self.question)
        self.form.addRow("May change", self._grid)
        self.open_boxes = {name: QCheckBox(title, self) for name, title in LOCK_TITLES.items()}
        for name, box in self.open_boxes.items():
            box.setChecked(not is_new and name not in scene.locked)
            box.setAccessibleName(f"Students may change: {box.text()}")
            box.toggled.connect(self._list_controls)
        self._list_controls()
        buttons = self.findChild(QDialogButtonBox)
        assert buttons
        self.remove_button = buttons.addButton("No Exercise", QDialogButtonBox.ButtonRole.ResetRole)
        describe(self.remove_button, "No exercise", "Take the task, the goals and the locks off the scene.")
        self.remove_button.setVisible(not is_new)
        self.remove_button.clicked.connect(self._remove)
        self.task.setFocus()

    def event(self, event: QEvent) -> bool:
        """Rows come and go, and Qt would leave the wrapped hint out of the height that they need."""
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self.resize(self.width(), self.heightForWidth(self.width()))
        return handled

    def edited(self, scene: Scene) -> Scene:
        task, goals, question = self.task.toPlainText().strip(), self.goals.goals(), self.question.text()
        homework = edits.changed(scene.homework or Homework(), goals=goals, question=question.strip())
        has_work = bool(task or goals or homework.question)
        homework = edits.changed(homework, own_copy=has_work and not self.document.is_staged)
        locked = tuple(name for name in LOCK_TITLES if name not in self._left_open)
        after = edits.changed(
            scene, task=task, locked=locked, homework=None if homework == Homework() else homework
        )
        if goals and not (set(self._applying) - set(locked) or _has_other_means(after)):
            raise InputError("Tick what students may change, or they cannot work towards the goals.")
        return after

    @property
    def _ticked(self) -> set[str]:
        return {name for name, box in self.open_boxes.items() if box.isChecked()}

    @property
    def _applying(self) -> list[str]:
        return locks_that_apply(self.document.scene, self._ticked)

    @property
    def _left_open(self) -> set[str]:
        """What is not listed is locked. But students may hide layers and place a probe of their own."""
        if self._ticked.issuperset(LOCK_TITLES):
            return self._ticked
        return self._ticked.intersection(self._applying) | {"layers", "probe"}.difference(self._applying)

    def _list_controls(self) -> None:
        """Those that a tick brings come last, so that no box moves under the mouse."""
        applying = list(dict.fromkeys([*locks_that_apply(self.document.scene, ()), *self._applying]))
        for name, box in self.open_boxes.items():
            self._grid.removeWidget(box)
            if name in applying:
                self._grid.addWidget(box, *divmod(applying.index(name), _COLUMNS))
            box.setVisible(name in applying)

    def _remove(self) -> None:
        self.document.edit(lambda scene: edits.changed(scene, task="", locked=(), homework=None))
        self.reject()


def _has_other_means(scene: Scene) -> bool:
    """A line or a world of one's own, or a probe that is still to be placed."""
    goals = scene.homework.goals if scene.homework else ()
    asks_for_probe = any(goal.measure == "probe_verdict" for goal in goals)
    return any(goal.measure.startswith(("line_", "world_")) for goal in goals) or (
        asks_for_probe and scene.overlays.probe is None
    )
