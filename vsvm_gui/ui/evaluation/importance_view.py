"""The side view of which features matter."""

from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.choosing import Chooser
from vsvm_gui.evaluation.folds import validation_input
from vsvm_gui.evaluation.importance import Importance, importance
from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.picture.views.importance import MOST_BARS, importance_chart
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.weights import largest_weights, named_weights
from vsvm_gui.ui.chart_view import ChartView
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import plain_label

_LINES_A_BAR, _LINES_BESIDE = 1.15, 5.5


class ImportanceView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._chooser = document, Chooser()
        self._asked: Scene | None = None
        self._solution: Solution | None = None
        self.found: Importance | None = None  # of the present scene
        self.plot = ChartView("Which features matter")
        self.caption, self.weights = plain_label(name="hint"), plain_label()
        column = QVBoxLayout(self)
        column.addWidget(self.plot, 100)
        for label in (self.caption, self.weights):
            label.setMinimumWidth(1)
            column.addWidget(label)
        column.addStretch(1)
        self._job = Job()
        self._job.finished.connect(self._show)
        self._job.failed.connect(self._fail)

    def chart(self) -> Chart:
        if self.found is None:
            raise InputError("There is no chart to export yet.")
        return importance_chart(self.found)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self.plot.show_theme(theme)
        self._solution = solution
        self._follow()

    def _follow(self) -> None:
        """It waits for the scene's own solution, so that it never slows the picture."""
        solution, scene = self._solution, validation_input(self._document.scene)
        is_hidden = self._document.scene.overlays.hides_boundary
        weights = named_weights(solution) if solution and not is_hidden else {}
        self.weights.setText(largest_weights(weights) if weights else "")
        if scene == self._asked:
            return
        self._job.cancel()
        self._asked = self.found = None
        self.plot.setEnabled(False)
        if solution and not solution.has_model:
            self._fail(InputError("There is no model yet."))
        else:
            self.caption.setText("Shuffling each feature on held-out rows…")
        if solution and solution.has_model and self.isVisible():
            self._asked = scene
            self._job.start(partial(importance, scene, 0, chooser=self._chooser))

    def _show(self, found: Importance) -> None:
        self.found, line = found, self.fontMetrics().height()
        room = int((0.7 * self.height() / line - _LINES_BESIDE) / _LINES_A_BAR)
        bars = min(len(found.shares), MOST_BARS, max(3, room))
        self.plot.show_chart(importance_chart(found, bars))
        self.plot.setMaximumHeight(round(line * (2.2 * bars + _LINES_BESIDE)))
        self.plot.setEnabled(True)
        self.caption.setText(self.plot.chart.caption)

    def _fail(self, error: Exception) -> None:
        self.plot.show_chart(Chart(()))
        self.caption.setText(str(error))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.found:
            self._show(self.found)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.found is None:
            self._job.cancel()
            self._asked = None
