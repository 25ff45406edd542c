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

_LEAST_ROWS, _MOST_ROWS = 2, 4
# Entries are cut to ever fewer pixels until they fit.
_LONGEST = (260, 170, 120, 90)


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
        self.shrink()

    def shrink(self) -> None:
        self._resize(_LEAST_ROWS)

    def show_shapes(self, shapes: Sequence[Shape], bar: ColourBar | None, may_grow: bool) -> None:
        """It never shrinks by itself, nor grows in a drag: either would move the canvas under the mouse."""
        entries = legend_entries(shapes)
        key = (
            [(shape.legend, shape.role, shape.group, shape.mark) for shape in entries],
            bar,
            may_grow,
            self.size(),
        )
        if key != self._key:
            self._key, self.entries, self._bar = key, entries, bar
            self.setAccessibleDescription(", ".join(shape.legend for shape in entries))
            wanted = len(self._rows(self._room.width(), _LONGEST[0])) if may_grow and self.isVisible() else 0
            self._resize(min(_MOST_ROWS, max(self._row_count, wanted)))

    def _resize(self, rows: int) -> None:
        self._row_count = rows
        self.setFixedHeight(round(rows * self._row_height + 4))
        self.update()

    @property
    def _row_height(self) -> float:
        return 1.4 * self.fontMetrics().height()

    @property
    def _room(self) -> QRectF:
        """For the entries; the colour bar has what is left on the right."""
        widest = 0 if self._bar is None else 240 if self._bar.sides else 480
        bar = min(self.width() * 0.5, widest * self._scale)
        return QRectF(8, 0, self.width() - 16 - bar, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room, height = self._room, self._row_height
        for longest in _LONGEST:
            rows = self._rows(room.width(), longest)
            if len(rows) <= self._row_count:
                break
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.paper))
            if self._bar:
                self._paint_bar(
                    painter, self._bar, QRectF(room.right(), 0, self.width() - room.right() - 12, 2 * height)
                )
            for number, row in enumerate(rows):
                left = room.center().x() - sum(width for _, _, width in row) / 2
                for shape, text, width in row:
                    self._paint_entry(painter, shape, text, QRectF(left, number * height, width, height))
                    left += width

    def _rows(self, room: float, longest: int) -> list[list[tuple[Shape, str, float]]]:
        rows: list[list[tuple[Shape, str, float]]] = [[]]
        for shape in self.entries:
            text = self.fontMetrics().elidedText(
                shape.legend, Qt.TextElideMode.ElideRight, round(longest * self._scale)
            )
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
        title_width = min(room.width() * 0.35, metrics.horizontalAdvance(bar.title) * 0.65 + 4)
        strip = QRectF(
            room.left() + title_width + 2 * metrics.height(),
            4,
            room.width() - title_width - 3 * metrics.height(),
            room.height() / 2 - 6,
        )
        gradient = QLinearGradient(strip.topLeft(), strip.topRight())
        for position in np.linspace(0, 1, 9).tolist():
            gradient.setColorAt(position, qt_colour(self._theme.bar_colour(bar, position)))
        painter.fillRect(strip, gradient)
        painter.setPen(QColor(self._theme.ink))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
        painter.drawText(QRectF(room.left(), 0, title_width, room.height()), flags, bar.title)
        free_from = -np.inf
        for position, text in bar.ticks:
            x, half = strip.left() + position * strip.width(), metrics.horizontalAdvance(text) / 2
            if x - half > free_from:
                painter.drawLine(QLineF(x, strip.bottom() - 3, x, strip.bottom() + 2))
                painter.drawText(QPointF(x - half, strip.bottom() + metrics.height()), text)
                free_from = x + half + 6
