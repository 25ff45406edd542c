"""The one widget that shows a Chart: its lines, dots, areas and words, with its axes and legend."""

import math
from itertools import groupby, islice, starmap
from typing import cast

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.picture.views.chart import Area, Chart, ChartAxis, Dots, Line, Part, Words, look_of
from vsvm_gui.scene.display import Extent
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.appearance import qt_colour
from vsvm_gui.ui.canvas.painter import PIXELS_PER_POINT, paint_marks, pen
from vsvm_gui.ui.canvas.projection import Projection

_CENTRED = Qt.AlignmentFlag.AlignCenter
_UNCLIPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
# In heights of a line of text.
_SPECIMEN, _TICKS_ACROSS, _TICKS_UP = 1.6, 4.0, 2.0


class ChartView(QWidget):
    """The caption is left to the owner, who knows where there is room for it."""

    def __init__(self, name: str, *, has_legend: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(120, 100)
        self.chart, self.theme = Chart(()), LIGHT
        self._has_legend = has_legend

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.update()

    def show_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.paper))
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            room = QRectF(self.rect())
            room.setBottom(self._paint_legend(painter))
            if self.chart.axes:
                projection = self._paint_axes(painter, self.chart.axes, room)
            else:
                size = room.width(), room.height()
                projection = Projection.fitting(self._extent(), np.ones(2), *size, (False, False))
            for kind, run in groupby(self.chart.parts, type):
                # Smoothing would be slow for hundreds of tiles, and leave seams between them.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, kind is not Area)
                if kind is Area:
                    self._paint_areas(painter, cast(list[Area], list(run)), projection)
                else:
                    for part in run:
                        self._paint(painter, part, projection)

    def _extent(self) -> Extent:
        return Extent(*self.chart.spans())

    def _paint_areas(self, painter: QPainter, areas: list[Area], projection: Projection) -> None:
        pixels = projection.to_pixels(np.concatenate([area.points for area in areas]))
        corners = starmap(QPointF, pixels.tolist())
        colours = {paint: QColor(self.theme.paint(paint)) for paint in {area.paint for area in areas}}
        painter.setPen(Qt.PenStyle.NoPen)
        for area in areas:
            colours[area.paint].setAlphaF(area.opacity)
            painter.setBrush(colours[area.paint])
            painter.drawPolygon(list(islice(corners, len(area.points))))

    def _paint(self, painter: QPainter, part: Part, projection: Projection) -> None:
        if isinstance(part, Line | Dots):
            paint_part(painter, part, projection.to_pixels(np.reshape(part.points, (-1, 2))), self.theme)
        elif isinstance(part, Words):
            metrics = self.fontMetrics()
            text = metrics.elidedText(part.text, Qt.TextElideMode.ElideRight, round(projection.width * 0.9))
            box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
            box.moveCenter(QPointF(*projection.to_pixels(part.point)))
            box.moveLeft(float(np.clip(box.left(), 0, projection.width - box.width())))
            painter.setPen(QColor(self.theme.paint(part.paint)))
            painter.drawText(box, _CENTRED, text)
        else:
            raise TypeError(f"A {type(part).__name__} is for figures; the window has tables of its own.")

    def _paint_legend(self, painter: QPainter) -> float:
        """In rows of its own at the bottom, where it covers no curve. Gives its top."""
        metrics, line = self.fontMetrics(), self.fontMetrics().height()
        rows: list[list[tuple[Line | Dots | Area, float]]] = []
        for part in self.chart.parts if self._has_legend else ():
            if isinstance(part, Line | Dots | Area) and part.legend:
                width = metrics.horizontalAdvance(part.legend) + (_SPECIMEN + 1) * line
                if not rows or sum(each for _, each in rows[-1]) + width > self.width():
                    rows.append([])
                rows[-1].append((part, width))
        top = self.height() - len(rows) * line - 2 * bool(rows)
        for number, row in enumerate(rows):
            left = max(0, (self.width() - sum(width for _, width in row) + line / 2) / 2)
            for part, width in row:
                specimen = QRectF(left, top + number * line, _SPECIMEN * line, line)
                paint_specimen(painter, part, specimen, self.theme)
                painter.setPen(QColor(self.theme.ink))
                painter.drawText(specimen.translated((_SPECIMEN + 0.3) * line, 0), _UNCLIPPED, part.legend)
                left += width
        return top

    def _paint_axes(self, painter: QPainter, axes: tuple[ChartAxis, ChartAxis], room: QRectF) -> Projection:
        """Leaves the painter at the plot's corner, and confined to the plot."""
        (x, y), extent, metrics = axes, self._extent(), self.fontMetrics()
        line, ink, muted = metrics.height(), QColor(self.theme.ink), QColor(self.theme.muted)
        plot = room.adjusted(0, line / 2, -line * 0.7, -line * (1.3 + bool(x.name)))
        ys = {
            float(place): self._elided(name, 0.45 * room.width()) for place, name in enumerate(y.names)
        } or {tick: _written(tick) for tick in _ticks(extent.y, y.log, plot.height() / (_TICKS_UP * line))}
        widest = max(map(metrics.horizontalAdvance, ys.values()), default=0)
        plot.setLeft(widest + line * (0.5 + 1.1 * bool(y.name)))
        projection = Projection(extent, max(1, plot.width()), max(1, plot.height()), (x.log, y.log))
        width, height = projection.width, projection.height
        painter.translate(round(plot.left()), round(plot.top()))
        faint = QColor(muted.red(), muted.green(), muted.blue(), 40)
        for tick in _ticks(extent.x, x.log, width / (_TICKS_ACROSS * line)):
            at = float(projection.to_pixels((tick, extent.y[0]))[0])
            painter.setPen(faint)
            painter.drawLine(QLineF(at, 0, at, height + 3))
            painter.setPen(ink)
            painter.drawText(QRectF(at - 5 * line, height + 3, 10 * line, line), _CENTRED, _written(tick))
        for tick, label in ys.items():
            at = float(projection.to_pixels((extent.x[0], tick))[1])
            painter.setPen(faint)
            painter.drawLine(QLineF(-3, at, width, at))
            painter.setPen(ink)
            box = QRectF(-widest - 7, at - line / 2, widest + 2, line)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, label)
        painter.setPen(muted)
        painter.drawPolyline([QPointF(0, 0), QPointF(0, height), QPointF(width, height)])
        painter.setPen(ink)
        under = QRectF(-line, height + 1.2 * line, width + 1.7 * line, line)
        painter.drawText(under, _CENTRED, self._elided(x.name, under.width()))
        painter.rotate(-90)
        beside = QRectF(-height - line / 2, -plot.left() + 1, height + line, line)
        painter.drawText(beside, _CENTRED, self._elided(y.name, beside.width()))
        painter.rotate(90)
        painter.setClipRect(QRectF(0, 0, width, height))
        return projection

    def _elided(self, text: str, width: float) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(width))


def paint_part(painter: QPainter, part: Line | Dots, pixels: Floats, theme: Theme) -> None:
    unit = PIXELS_PER_POINT * max(1, painter.fontMetrics().height() / 17)
    is_known = np.isfinite(pixels).all(axis=1)
    if isinstance(part, Dots):
        paint_marks(painter, pixels[is_known], look_of(part, theme), unit)
    elif is_known.any():
        painter.strokePath(arrayToQPath(*pixels.T, "finite"), pen(look_of(part, theme), unit))


def paint_specimen(painter: QPainter, part: Line | Dots | Area, box: QRectF, theme: Theme) -> None:
    """As a legend shows the part."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    middle, level = box.center().x(), box.center().y()
    if isinstance(part, Area):
        fill = look_of(part, theme).fill
        assert fill
        painter.fillRect(box.adjusted(0, 3, 0, -3), qt_colour(fill))
    else:
        xs = (box.left(), box.right()) if isinstance(part, Line) else (middle,)
        paint_part(painter, part, np.array([(x, level) for x in xs]), theme)


def _ticks(span: tuple[float, float], log: bool, most_steps: float) -> list[float]:
    """Round numbers: whole decades where there are several, and else multiples of 1, 2 or 5."""
    by_decades = log and span[1] >= 30 * span[0]
    low, high = map(math.log10, span) if by_decades else span
    least = max((high - low) / max(2.5, most_steps), 1 if by_decades else 0)
    decade = 10.0 ** math.floor(math.log10(least))
    step = next(factor * decade for factor in (1, 2, 5, 10) if factor * decade >= least)
    ticks = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [10**tick for tick in ticks] if by_decades else ticks


def _written(tick: float) -> str:
    return f"{tick:.10g}".replace("-", "−")
