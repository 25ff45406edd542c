"""The adversary's buttons, each of which places all the true points at once."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.adversary import has_adversary
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import describe, plain_label

_HOW, _SEARCHING = "Drag a box's diamond, or place them all:", "Searching…"
_BUTTONS = {
    "Shake": "Put every true point anywhere in its box, at random.",
    "Worst": "Search for the points on which the SVM's objective is greatest.",
    "Best": "Search for the points on which the SVM's objective is least.",
}


class AdversaryPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._job = document, Job()
        self._how, row = plain_label(_HOW, name="hint"), QHBoxLayout()
        self.buttons = {name: QPushButton(name) for name in _BUTTONS}
        for name, button in self.buttons.items():
            describe(button, name, _BUTTONS[name])
            button.clicked.connect(partial(self._search, name))
            row.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 8)
        column.addWidget(self._how)
        column.addLayout(row)
        self.hide()
        QTimer.singleShot(0, self, self.refresh)  # once it has a parent, or it would show as a window
        self._job.finished.connect(self._place)
        self._job.failed.connect(self._fail)
        document.changed.connect(self.refresh)

    def refresh(self) -> None:
        """An edit outdates the search."""
        scene = self._document.scene
        self._job.cancel()
        self._how.setText(_HOW)
        self.setVisible(has_adversary(scene))
        # They would do an exercise's work.
        has_goals = bool(scene.homework and scene.homework.goals)
        for name in ("Worst", "Best"):
            self.buttons[name].setEnabled(not has_goals)

    def _search(self, name: str) -> None:
        self._how.setText(_SEARCHING)
        self._job.start(partial(_placed, self._document.scene, name))

    def _place(self, placed: Scene) -> None:
        self._how.setText(_HOW)
        self._document.edit(lambda scene: edits.with_overlays(scene, true_points=placed.overlays.true_points))

    def _fail(self, error: Exception) -> None:
        self._how.setText(f"The search failed. {error}")


def _placed(scene: Scene, name: str, monitor: Monitor) -> Scene:
    from vsvm_gui.solution.teaching.adversary import with_all_placed

    return with_all_placed(scene, name, monitor)
