"""A drawing in three dimensions that the mouse and the arrow keys turn. It needs no OpenGL."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, islice, starmap
from typing import cast

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vsvm_gui.picture.model import Shape
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.picture.views.camera import Camera
from vsvm_gui.picture.views.chart import Area, Dots, Line, Paint, Part, Words
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas.painter import PIXELS_PER_POINT, paint_marks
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


class Turntable(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        describe(self, name, "Drag to turn it, or use the arrow keys.")
        self.setMinimumSize(200, 200)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.theme, self.camera = LIGHT, Camera()
        self._draw: Callable[[Camera], Sequence[Part]] | None = None
        self._grip = QPointF()

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(self._draw(self.camera)) if self._draw else ()

    def show_drawing(self, draw: Callable[[Camera], Sequence[Part]] | None) -> None:
        self._draw = draw
        self.update()

    def look_from(self, camera: Camera) -> None:
        self.camera = camera
        self.update()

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

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.paper))
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            unit = PIXELS_PER_POINT * max(1, self.fontMetrics().height() / 17)
            for kind, run in groupby(self.parts, type):
                # Smoothing would be slow for hundreds of tiles, and leave seams between them.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, kind is not Area)
                if kind is Area:
                    self._paint_areas(painter, cast(list[Area], list(run)))
                else:
                    for part in run:
                        self._paint(painter, part, unit)

    def _pixels(self, points: Floats) -> Floats:
        scale = min(self.width(), self.height()) / 2 / _REACH
        return points * (scale, -scale) + (self.width() / 2, self.height() / 2)

    def _colour(self, paint: Paint) -> QColor:
        classes = self.theme.classes
        return QColor(classes[paint % len(classes)] if isinstance(paint, int) else getattr(self.theme, paint))

    def _paint_areas(self, painter: QPainter, areas: list[Area]) -> None:
        corners = starmap(QPointF, self._pixels(np.concatenate([area.points for area in areas])).tolist())
        colours = {paint: self._colour(paint) for paint in {area.paint for area in areas}}
        painter.setPen(Qt.PenStyle.NoPen)
        for area in areas:
            colours[area.paint].setAlphaF(area.opacity)
            painter.setBrush(colours[area.paint])
            painter.drawPolygon(list(islice(corners, len(area.points))))

    def _paint(self, painter: QPainter, part: Part, unit: float) -> None:
        match part:
            case Line(points=points, paint=paint, width=width, dash=dash) if np.isfinite(points).any():
                pen = QPen(self._colour(paint), width * unit, c=Qt.PenCapStyle.FlatCap)
                if dash:
                    pen.setDashPattern(list(dash))
                painter.strokePath(arrayToQPath(*self._pixels(points).T, "finite"), pen)
            case Dots(points=points, paint=int(group), size=size, marker=marker):
                look = self.theme.look(Shape(role="sample", group=group))
                look = replace(look, size=size, marker=marker or look.marker)
                paint_marks(painter, self._pixels(points), look, unit)
            case Words(point=point, text=text, paint=paint):
                metrics = self.fontMetrics()
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() // 2)
                box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
                box.moveCenter(QPointF(*self._pixels(np.array(point))))
                box.moveLeft(float(np.clip(box.left(), 0, self.width() - box.width())))
                painter.setPen(self._colour(paint))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
