"""The one graphics item that paints the whole plot."""

import math
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas.painter import blank_image, paint_shapes
from vsvm_gui.ui.canvas.projection import Projection


class Surface(QGraphicsItem):
    """Works in pixels. The regions and curves behind the samples cost most, so they are kept as an image."""

    def __init__(self, parent: QGraphicsItem, projection: Projection) -> None:
        super().__init__(parent)
        self.projection = projection
        self.theme, self.mark_scale = LIGHT, 1.0
        self.shapes: Sequence[Shape] = ()
        self.handles: Floats = np.empty((0, 2))
        self.band: QRectF | None = None
        self.note = ""  # in the top left corner
        self.is_working = False  # the result on show is not the finished one
        self._backdrop = QImage()
        self._backdrop_key: object = None

    def project(self, projection: Projection) -> None:
        self.prepareGeometryChange()
        self.projection = projection

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.projection.width, self.projection.height)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setClipRect(self.boundingRect())
        behind = tuple(takewhile(lambda shape: isinstance(shape, Region | Curves), self.shapes))
        painter.drawImage(0, 0, self._backdrop_of(behind, painter.device().devicePixelRatioF()))
        paint_shapes(painter, self.shapes[len(behind) :], self.projection, self.theme, self.mark_scale)
        accent = QColor(self.theme.accent)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(accent, 1))
        painter.setBrush(QColor(self.theme.paper))
        side = 8 * self.mark_scale
        for x, y in np.clip(self.handles, -1e4, 1e4).tolist():
            painter.drawRect(QRectF(x - side / 2, y - side / 2, side, side))
        if self.band:
            accent.setAlpha(30)
            painter.setBrush(accent)
            painter.drawRect(self.band)
        if self.note:
            self._paint_note(painter, self.note, 0)
        if self.is_working:
            self._paint_note(painter, "Computing…", 1)

    def _paint_note(self, painter: QPainter, note: str, corner: int) -> None:
        """In the top left corner, 0, or the bottom right one, 1."""
        painter.setFont(QApplication.font())
        metrics, paper = painter.fontMetrics(), QColor(self.theme.paper)
        text = metrics.elidedText(note, Qt.TextElideMode.ElideRight, int(self.projection.width) - 20)
        strip = QRectF(0, 0, metrics.horizontalAdvance(text) + 14, metrics.height() + 6)
        strip.moveTopLeft((self.boundingRect().bottomRight() - strip.bottomRight()) * corner)
        paper.setAlpha(225)
        painter.fillRect(strip, paper)
        painter.setPen(QColor(self.theme.ink))
        painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, text)

    def _backdrop_of(self, shapes: tuple[Shape, ...], ratio: float) -> QImage:
        """Opaque, and reused, as either makes it quicker."""
        key = (shapes, self.projection, self.theme, self.mark_scale, ratio)
        if key != self._backdrop_key:
            self._backdrop_key = key
            size = QSize(math.ceil(self.projection.width * ratio), math.ceil(self.projection.height * ratio))
            if size != self._backdrop.size():
                self._backdrop = QImage(size, QImage.Format.Format_RGB32)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(self.theme.paper))
            with QPainter(self._backdrop) as painter:
                if shapes and self._is_ground_everywhere(shapes[0]):
                    shapes = shapes[1:]
                else:
                    painter.fillRect(self.boundingRect().adjusted(0, 0, 1, 1), self._not_computed(ratio))
                paint_shapes(painter, shapes, self.projection, self.theme, self.mark_scale)
        return self._backdrop

    def _is_ground_everywhere(self, shape: Shape) -> bool:
        return (
            isinstance(shape, Region)
            and shape.role == "ground"
            and np.array_equal(shape.rings[0][[0, 2]].T, [self.projection.extent.x, self.projection.extent.y])
        )

    def _not_computed(self, ratio: float) -> QBrush:
        """Dots, wherever no result has laid its ground."""
        tile = blank_image(14 * ratio, 14 * ratio)
        tile.fill(QColor(self.theme.paper))
        with QPainter(tile) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(self.theme.muted), 1.5 * ratio, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(QPointF(7 * ratio, 7 * ratio))
        brush = QBrush(tile)
        brush.setTransform(brush.transform().scale(1 / ratio, 1 / ratio))
        return brush
