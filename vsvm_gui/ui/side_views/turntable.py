"""A drawing in three dimensions that the mouse and the arrow keys turn. It needs no OpenGL."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from vsvm_gui.picture.views.camera import Camera
from vsvm_gui.picture.views.chart import Chart, Part
from vsvm_gui.scene.display import Extent
from vsvm_gui.ui.chart_view import ChartView
from vsvm_gui.ui.text import describe

_PIXELS_PER_RADIAN = 120
# The cube's corners stay in view however it is turned.
_REACH = 1.6
_ARROWS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Turntable(ChartView):
    def __init__(self, name: str) -> None:
        super().__init__(name, has_legend=False)
        describe(self, name, "Drag to turn it, or use the arrow keys.")
        self.setMinimumSize(200, 200)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.camera = Camera()
        self._draw: Callable[[Camera], Sequence[Part]] | None = None
        self._grip = QPointF()

    def show_drawing(self, draw: Callable[[Camera], Sequence[Part]] | None) -> None:
        self._draw = draw
        self.look_from(self.camera)

    def look_from(self, camera: Camera) -> None:
        self.camera = camera
        self.show_chart(Chart(tuple(self._draw(camera)) if self._draw else ()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        way, self._grip = (event.position() - self._grip) / _PIXELS_PER_RADIAN, event.position()
        self.look_from(self.camera.moved(-way.x(), way.y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            turn, tilt = _ARROWS[Qt.Key(event.key())]
            self.look_from(self.camera.moved(turn / 10, tilt / 10))
        else:
            event.ignore()

    def _extent(self) -> Extent:
        return Extent((-_REACH, _REACH), (-_REACH, _REACH))
