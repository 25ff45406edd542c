"""Places on the canvas: taking the click that answers a question, and marking where the answer lies."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from vsvm_gui.scene.lessons.question import Place
from vsvm_gui.ui.appearance import success_colour
from vsvm_gui.ui.canvas.canvas import Canvas
from vsvm_gui.ui.canvas.surface import Surface

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Places(QObject):
    """While it is listening, a left click is a place and never reaches the tool."""

    clicked = Signal(object)  # a Place

    def __init__(self, canvas: Canvas, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas, self.marks = canvas, _Marks(canvas.surface)
        self.is_listening = self._took_press = False
        canvas.viewport().installEventFilter(self)

    def show(self, places: Sequence[Place] = (), reach: Place = (0, 0), guess: Place | None = None) -> None:
        self.marks.places, self.marks.reach, self.marks.guess = places, reach, guess
        self._canvas.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _PRESSES or not isinstance(event, QMouseEvent):
            return False
        # The second half of a double click would draw on the scene that the first half revealed.
        is_echo = self._took_press and event.type() == QEvent.Type.MouseButtonDblClick
        self._took_press = self.is_listening and event.button() == Qt.MouseButton.LeftButton
        pixel = self._canvas.pixel(event.position())
        if self._took_press and not is_echo and self._canvas.surface.boundingRect().contains(*pixel):
            self.clicked.emit(self._canvas.place(pixel))
        return self._took_press or is_echo


class _Marks(QGraphicsItem):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self._surface = surface
        self.places: Sequence[Place] = ()
        self.reach: Place = (0, 0)
        self.guess: Place | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)  # whatever the canvas's size; painting is clipped to it

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        surface, scale = self._surface, self._surface.mark_scale
        painter.setClipRect(surface.boundingRect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        green = success_colour(surface.theme)
        painter.setPen(QPen(green, 2.5 * scale))
        green.setAlpha(40)
        painter.setBrush(green)
        for place in self.places:
            centre = self._pixel(place)
            corner = self._pixel((place[0] + self.reach[0], place[1] + self.reach[1])) - centre
            painter.drawEllipse(centre, abs(corner.x()), abs(corner.y()))
        if self.guess:
            centre = self._pixel(self.guess)
            painter.setPen(QPen(QColor(surface.theme.paper), 1.5 * scale))
            painter.setBrush(QColor(surface.theme.ink))
            painter.drawEllipse(centre, 4.5 * scale, 4.5 * scale)
            painter.setPen(QColor(surface.theme.ink))
            painter.setFont(widget.font() if widget else painter.font())
            painter.drawText(centre + QPointF(8, -7) * scale, "you")

    def _pixel(self, place: Place) -> QPointF:
        return QPointF(*np.clip(self._surface.projection.to_pixels(place), -1e5, 1e5))
