"""An exercise's task and locks, above the canvas."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.ui.text import plain_label

# A longer task scrolls, so that the canvas keeps its room.
_MOST_LINES = 5


class TaskStrip(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Task")
        self.label = plain_label(name="task")
        self.setWidget(self.label)
        self.hide()

    def show_scene(self, scene: Scene) -> None:
        locks = ", ".join(CONTROL_TITLES[name] for name in scene.locked)
        text = "\n".join(filter(None, (scene.task, locks and f"Locked: {locks}")))
        if text != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def fit(self) -> None:
        most = _MOST_LINES * self.label.fontMetrics().lineSpacing() + 18
        self.setFixedHeight(max(1, min(self.label.heightForWidth(self.width()), most)))
