"""The legend and colour bar, in a strip under the canvas where they cover no data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from vsvm_gui.picture.model import ColourBar, Curves, Marks, Shape, legend_entries
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.ui.appearance import qt_colour
from vsvm_gui.ui.canvas.painter import PIXELS_PER_POINT, paint_area, paint_marks, pen
from vsvm_gui.ui.text import tooltip

_LEAST_ROWS, _MOST_ROWS = 2, 4
_MOST_HEIGHT = 0.2  # of the canvas and the legend together, once it has its least rows
_LONGEST = 260  # pixels of an entry's words
_ROOM_FOR_BOTH = 480  # pixels across, for the entries and a colour bar
_ZOOMS = (1.0, 0.9, 0.8, 0.7, 0.6)  # the type shrinks until the entries fit

_Row = list[tuple[Shape, str, float]]  # each entry with its words and its width


@dataclass(frozen=True)
class Arrangement:
    """In pixels before the zoom."""

    zoom: float
    cells: list[tuple[Shape, str, QRectF]]
    bar: QRectF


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
            self.setToolTip(tooltip(self.accessibleDescription()))
            wanted = len(self._rows(entries, 1.0)) + self._rows_of_bar
            self._resize(max(self._row_count, wanted if may_grow and self.isVisible() else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resize(self._row_count)

    def _resize(self, rows: int) -> None:
        room = parent.height() * _MOST_HEIGHT if (parent := self.parentWidget()) else 0
        self._row_count = max(_LEAST_ROWS, min(rows, _MOST_ROWS, int(room / self._row_height)))
        self.setFixedHeight(round(self._row_count * self._row_height + 4))
        self.update()

    @property
    def _row_height(self) -> float:
        return 1.4 * self.fontMetrics().height()

    @property
    def _rows_of_bar(self) -> int:
        """Those that the colour bar has to itself, where there is no room beside the entries."""
        return 2 if self._bar and self.width() < _ROOM_FOR_BOTH * self._scale else 0

    def _room(self, zoom: float) -> QRectF:
        """For the entries; the colour bar has what is left."""
        widest = 0 if self._bar is None or self._rows_of_bar else 240 if self._bar.sides else 480
        width, height = self.width() / zoom, self.height() / zoom - self._rows_of_bar * self._row_height
        return QRectF(8, 0, width - 16 - min(width * 0.5, widest * self._scale), height)

    def arrangement(self) -> Arrangement:
        """Entries that find no room even in the smallest type are counted, and the tooltip names them."""
        height = self._row_height
        for zoom in _ZOOMS:
            room, rows = self._room(zoom), self._rows(self.entries, zoom)
            if len(rows) * height <= room.height():
                break
        kept = len(self.entries)
        while len(rows) * height > room.height() and kept:
            kept -= 1
            rest = Shape(role="", legend=f"and {len(self.entries) - kept} more")
            rows = self._rows((*self.entries[:kept], rest), zoom)
        cells = []
        for number, row in enumerate(rows):
            left = room.center().x() - sum(width for _, _, width in row) / 2
            for shape, text, width in row:
                cells.append((shape, text, QRectF(left, number * height, width, height)))
                left += width
        corner = QPointF(room.left(), len(rows) * height) if self._rows_of_bar else room.topRight()
        bar = QRectF(corner, QPointF(self.width() / zoom - 12, corner.y() + 2 * height))
        return Arrangement(zoom, cells, bar)

    def paintEvent(self, event: QPaintEvent) -> None:
        arranged = self.arrangement()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.paper))
            painter.scale(arranged.zoom, arranged.zoom)
            if self._bar:
                self._paint_bar(painter, self._bar, arranged.bar)
            for shape, text, cell in arranged.cells:
                if shape.role:
                    self._paint_specimen(painter, replace(shape, weight=1.0), cell)
                painter.setPen(QColor(self._theme.ink))
                words = cell.adjusted(31 * self._scale, 0, 0, 0)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)

    def _rows(self, entries: Sequence[Shape], zoom: float) -> list[_Row]:
        rows: list[_Row] = [[]]
        room, beside = self._room(zoom).width(), 46 * self._scale
        longest = round(min(_LONGEST * self._scale, room - beside))
        for shape in entries:
            text = self.fontMetrics().elidedText(shape.legend, Qt.TextElideMode.ElideRight, longest)
            width = self.fontMetrics().horizontalAdvance(text) + beside
            if rows[-1] and sum(entry[2] for entry in rows[-1]) + width > room:
                rows.append([])
            rows[-1].append((shape, text, width))
        return rows

    def _paint_specimen(self, painter: QPainter, shape: Shape, cell: QRectF) -> None:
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

    def _paint_bar(self, painter: QPainter, bar: ColourBar, room: QRectF) -> None:
        metrics = self.fontMetrics()
        title_width = min(room.width() * 0.35, metrics.horizontalAdvance(bar.title) * 0.65 + 4)
        strip = QRectF(
            room.left() + title_width + 2 * metrics.height(),
            room.top() + 4,
            room.width() - title_width - 3 * metrics.height(),
            room.height() / 2 - 6,
        )
        gradient = QLinearGradient(strip.topLeft(), strip.topRight())
        for position in np.linspace(0, 1, 9).tolist():
            gradient.setColorAt(position, qt_colour(self._theme.bar_colour(bar, position)))
        painter.fillRect(strip, gradient)
        painter.setPen(QColor(self._theme.ink))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
        painter.drawText(QRectF(room.left(), room.top(), title_width, room.height()), flags, bar.title)
        free_from = -np.inf
        for position, text in bar.ticks:
            x, half = strip.left() + position * strip.width(), metrics.horizontalAdvance(text) / 2
            if x - half > free_from:
                painter.drawLine(QLineF(x, strip.bottom() - 3, x, strip.bottom() + 2))
                painter.drawText(QPointF(x - half, strip.bottom() + metrics.height()), text)
                free_from = x + half + 6
