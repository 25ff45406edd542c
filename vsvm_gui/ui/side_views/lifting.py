"""The side views of the kernel trick: the samples lifted onto a bowl, or onto the surface of f."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.picture.views.lifting import Solid
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.summary import is_withheld
from vsvm_gui.solution.teaching.lifting import Lifting, lifted_to_f, lifted_to_squares
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.side_views.turntable import Turntable
from vsvm_gui.ui.text import describe, plain_label

Lift = Callable[[Solution, int | None, Monitor], Lifting]
# A drawing that lags by less than this is not made faint, or it would flicker in every drag.
_OUTDATED_AFTER_MS = 300


class LiftingView(QWidget):
    def __init__(self, document: Document, lift: Lift) -> None:
        super().__init__()
        self._document, self._lift = document, lift
        self._asked: object = None
        self._is_awaited = True  # the present scene has no solution yet
        self.solid: Solid | None = None
        self.drawing, self.caption = Turntable("The lifted samples"), plain_label()
        self.caption.setMinimumWidth(1)
        self.rise = QSlider(Qt.Orientation.Horizontal)
        self.rise.setMaximum(100)
        self.rise.setValue(100)
        self.rise.setSingleStep(5)
        describe(self.rise, "Lift", "From flat on the floor, as on the canvas, to the full height.")
        self.rise.valueChanged.connect(self._draw)
        self._lagging = QTimer(self, singleShot=True, interval=_OUTDATED_AFTER_MS)
        self._lagging.timeout.connect(partial(self.drawing.setEnabled, False))
        self._job = Job()
        self._job.finished.connect(self._show)
        self._job.failed.connect(self._explain)
        row = QHBoxLayout()
        row.addWidget(QLabel("Lift"))
        row.addWidget(self.rise)
        column = QVBoxLayout(self)
        column.addWidget(self.drawing, 1)
        column.addLayout(row)
        column.addWidget(self.caption)

    def chart(self) -> Chart:
        if self._job.is_busy or self._lagging.isActive() or not self.drawing.isEnabled():
            raise InputError("The lifting is not yet computed.")
        if self.solid is None:
            raise InputError(self.caption.text())
        return Chart(self.drawing.chart.parts, caption=self.caption.text())

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self.drawing.show_theme(theme)
        through = self._document.scene.slice_through
        if (solution, through) == self._asked:
            return
        self._asked = solution, through
        self._is_awaited = solution is None or solution.report.status == "loading"
        if not self._lagging.isActive():
            self._lagging.start()
        if solution and not self._is_awaited:
            # During a drag the running work finishes and shows; otherwise mouse events would starve it.
            work = partial(_solid, self._lift, solution, through)
            self._job.start(work, interrupt=not self._document.in_gesture)

    def _show(self, solid: Solid) -> None:
        self.solid = solid
        self.caption.setText(solid.lifting.caption)
        self._end_lag()

    def _explain(self, error: Exception) -> None:
        self.solid = None
        self.caption.setText(str(error))
        self._end_lag()

    def _end_lag(self) -> None:
        self.drawing.setEnabled(True)
        self._lagging.stop()
        if self._is_awaited:
            self._lagging.start()
        self._draw()

    def _draw(self) -> None:
        rise = self.rise.value() / 100
        self.drawing.show_drawing(partial(self.solid.parts, rise=rise) if self.solid else None)


class BowlView(LiftingView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, lifted_to_squares)


class SurfaceView(LiftingView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, lifted_to_f)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        if solution and is_withheld(self._document.scene, solution):
            super().refresh(theme, None)
            self._job.cancel()
            self._is_awaited = False
            self._explain(InputError("The boundary is hidden, and f with it."))
        else:
            super().refresh(theme, solution)


def _solid(lift: Lift, solution: Solution, through: int | None, monitor: Monitor) -> Solid:
    return Solid(lift(solution, through, monitor))
