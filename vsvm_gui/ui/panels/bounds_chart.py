"""The bounds of a search, closing round by round."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

Bounds = tuple[float | None, float | None]

_KEY = ("lower bound", Qt.AlignmentFlag.AlignBottom), ("upper bound", Qt.AlignmentFlag.AlignTop)


class BoundsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Bounds by round")
        self.setFixedHeight(100)
        self._bounds: Sequence[Bounds] = ()
        self._round = 0

    def show_bounds(self, bounds: Sequence[Bounds], number: int) -> None:
        self._bounds, self._round = bounds, min(number, len(bounds))
        self.setVisible(len(bounds) > 1 and any(map(any, bounds)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        values = np.array(self._bounds, dtype=float)
        if not np.isfinite(values).any():
            return
        area, palette = QRectF(self.rect()).adjusted(8, 18, -8, -18), self.palette()
        low, high = np.nanmin(values), np.nanmax(values)
        xs = np.linspace(area.left(), area.right(), len(values))
        ys = area.bottom() - (values - low) / (high - low or 1) * area.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.base())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.placeholderText(), 1))
            painter.drawLine(QLineF(xs[self._round - 1], 0, xs[self._round - 1], self.height()))
            for column, brush, (name, corner) in zip(
                ys.T, (palette.highlight(), palette.text()), _KEY, strict=True
            ):
                points = [QPointF(x, y) for x, y in zip(xs, column, strict=True) if np.isfinite(y)]
                painter.setPen(QPen(brush, 1.5))
                painter.setBrush(brush)
                painter.drawPolyline(points)
                painter.drawText(self.rect(), corner | Qt.AlignmentFlag.AlignHCenter, name if points else "")
                for point in points:
                    painter.drawEllipse(point, 2, 2)
