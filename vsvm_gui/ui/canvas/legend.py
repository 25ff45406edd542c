"""The legend and colour bar, in a strip under the canvas where they cover no data."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from vsvm_gui.picture.model import ColourBar, Curves, Marks, Shape, legend_entries
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.ui.appearance import qt_colour
from vsvm_gui.ui.canvas.painter import PIXELS_PER_POINT, paint_area, paint_marks, pen

# Always this many rows: a strip that grew and shrank would resize the canvas in mid-drag.
_ROWS = 2


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        self.entries: tuple[Shape, ...] = ()
        self._bar: ColourBar | None = None
        self._key: object = None
        self.show_theme(LIGHT, 1.0)

    def show_theme(self, theme: Theme, scale: float) -> None:
        self._theme, self._scale = theme, scale
        self.setFixedHeight(round(_ROWS * 1.45 * self.fontMetrics().height() + 4))
        self.update()

    def show_shapes(self, shapes: Sequence[Shape], bar: ColourBar | None) -> None:
        entries = legend_entries(shapes)
        key = [(shape.legend, shape.role, shape.group) for shape in entries], bar
        if key != self._key:
            self._key, self.entries, self._bar = key, entries, bar
            self.setAccessibleDescription(", ".join(shape.legend for shape in entries))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.paper))
            room = QRectF(self.rect()).adjusted(12, 0, -12, -4)
            if self._bar:
                width = min(room.width() * 0.55, 480 * self._scale)
                self._paint_bar(
                    painter, self._bar, QRectF(room.right() - width, 0, width - 12, room.height())
                )
                room.setRight(room.right() - width - 12)
            # Long names are cut ever shorter until everything fits.
            for longest in (260, 170, 120, 85, 60, 40, 20):
                rows = self._rows(room.width(), round(longest * self._scale))
                if len(rows) <= _ROWS:
                    break
            height = room.height() / _ROWS
            for number, row in enumerate(rows):
                left = room.center().x() - sum(width for _, _, width in row) / 2
                for shape, text, width in row:
                    self._paint_entry(painter, shape, text, QRectF(left, number * height, width, height))
                    left += width

    def _rows(self, room: float, longest: int) -> list[list[tuple[Shape, str, float]]]:
        rows: list[list[tuple[Shape, str, float]]] = [[]]
        for shape in self.entries:
            text = self.fontMetrics().elidedText(shape.legend, Qt.TextElideMode.ElideRight, longest)
            width = self.fontMetrics().horizontalAdvance(text) + 46 * self._scale
            if rows[-1] and sum(entry[2] for entry in rows[-1]) + width > room:
                rows.append([])
            rows[-1].append((shape, text, width))
        return rows

    def _paint_entry(self, painter: QPainter, shape: Shape, text: str, cell: QRectF) -> None:
        look, unit = self._theme.look(shape), PIXELS_PER_POINT * self._scale
        swatch = QRectF(cell.left(), cell.center().y() - 7 * self._scale, 26 * self._scale, 14 * self._scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(shape, Marks):
            paint_marks(painter, np.array([swatch.center().toTuple()]), look, unit * min(1, 11 / look.size))
        elif isinstance(shape, Curves):
            painter.setPen(pen(look, unit))
            painter.drawLine(QLineF(swatch.left(), swatch.center().y(), swatch.right(), swatch.center().y()))
        else:
            path = QPainterPath()
            path.addRect(swatch)
            painter.strokePath(path, QColor(self._theme.muted) if look.stroke is None else Qt.PenStyle.NoPen)
            paint_area(painter, path, look, unit * 0.7)
        painter.setPen(QColor(self._theme.ink))
        painter.drawText(cell.adjusted(31 * self._scale, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)

    def _paint_bar(self, painter: QPainter, bar: ColourBar, room: QRectF) -> None:
        metrics = self.fontMetrics()
        title_width = min(room.width() * 0.35, metrics.horizontalAdvance(bar.title) * 0.65)
        strip = QRectF(
            room.left() + title_width + 2 * metrics.height(),
            4,
            room.width() - title_width - 3 * metrics.height(),
            room.height() / 2 - 6,
        )
        gradient = QLinearGradient(strip.topLeft(), strip.topRight())
        for position in np.linspace(0, 1, 9).tolist():
            gradient.setColorAt(position, qt_colour(self._theme.shade(position)))
        painter.fillRect(strip, gradient)
        painter.setPen(QColor(self._theme.ink))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
        painter.drawText(QRectF(room.left(), 0, title_width, room.height()), flags, bar.title)
        for position, text in bar.ticks:
            x = strip.left() + position * strip.width()
            painter.drawLine(QLineF(x, strip.bottom() - 3, x, strip.bottom() + 2))
            painter.drawText(
                QPointF(x - metrics.horizontalAdvance(text) / 2, strip.bottom() + metrics.height()), text
            )
