"""Two lines under the canvas, which stand in for the side panel while it is hidden."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.summary import shown_report

_HINT = "F9 shows the controls"


class Caption(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Result")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.headline = self._notes = self._readout = ""
        self.hide()

    def show_result(
        self, scene: Scene, solution: Solution | None, notes: tuple[str, ...], held_out: str | None = None
    ) -> None:
        self.headline, self._notes = "", " ".join(notes)
        if solution:
            model, report = solution.problem.scene.model, shown_report(scene, solution, held_out)
            if report.status == "round":  # a step of Play, whose sentence is its one detail
                self._notes = report.details[0]
            name = model.own_parameters[0]
            self.headline = (
                f"{report.headline}  ·  {PARAMETERS[name].symbol} = {model.value(name):.4g}  ·  {model.title}"
            )
        self.setAccessibleDescription(f"{self.headline}. {self._notes}")
        self.update()

    def show_readout(self, text: str) -> None:
        self._readout = text
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().lineSpacing() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = (self.headline, self._notes or self._readout or _HINT)
        fitted = (
            self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width()) for line in lines
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "\n".join(fitted))
