"""An exercise's task and locks, above the canvas."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout

from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import plain_label

# A longer task scrolls, so that the canvas keeps its room.
_MOST_LINES = 5


class TaskStrip(QScrollArea):
    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Task")
        self.label, self._page = plain_label(), QFrame(objectName="task")
        QVBoxLayout(self._page).addWidget(self.label)
        self.setWidget(self._page)
        self.hide()
        document.changed.connect(self._show_scene)
        self._show_scene()

    def _show_scene(self) -> None:
        scene = self._document.scene
        locks = ", ".join(CONTROL_TITLES[name] for name in scene.locked)
        text = "\n".join(filter(None, (scene.task, locks and f"Locked: {locks}")))
        if text != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        most = _MOST_LINES * self.label.fontMetrics().lineSpacing() + 18
        self.setFixedHeight(max(1, min(self._page.heightForWidth(self.width()), most)))
