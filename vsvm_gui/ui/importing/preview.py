"""The import dialog's two previews: the table as it was read, and the samples that it gives."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from vsvm_gui.data.tables.table import Table
from vsvm_gui.picture.model import Shape
from vsvm_gui.picture.theme import DARK, LIGHT, MARKERS, Look, Theme
from vsvm_gui.scene.importing import Imported
from vsvm_gui.scene.model import Scene, bounds

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Align = Qt.AlignmentFlag

ROWS_SHOWN = 10_000
_ROOT = QModelIndex()
_MARK = 12


def _theme(widget: QWidget) -> Theme:
    return DARK if widget.palette().base().color().lightness() < 128 else LIGHT


class TableCells(QAbstractTableModel):
    """Columns in use are tinted and headed by their role; rows that are left out are struck through."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._table: Table | None = None
        self._roles: dict[int, str] = {}
        self._left_out: set[int] = set()

    def show_table(self, table: Table | None) -> None:
        self.beginResetModel()
        self._table, self._roles, self._left_out = table, {}, set()
        self.endResetModel()

    def show_use(self, imported: Imported | None) -> None:
        if self._table is None:
            return
        self._roles, self._left_out = {}, set()
        if imported:
            roles = imported.roles
            uses = {
                "group": roles.groups,
                "label": (roles.label,),
                "y": roles.y.columns,
                "x": roles.x.columns,
            }
            place = self._table.columns.index
            self._roles = {
                place(column): use for use, columns in uses.items() for column in columns if column
            }
            self._left_out = {row for part in imported.left_out for row in part.rows[:ROWS_SHOWN].tolist()}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return min(len(self._table), ROWS_SHOWN) if self._table and not parent.isValid() else 0

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._table.columns) if self._table and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if self._table is None or role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.row_numbers[section])
        column = self._table.columns[section]
        kind = "intervals" if column.is_interval else "numbers" if column.is_numeric else "text"
        use = self._roles.get(section)
        return f"{column.name}\n{f'▸ {use}' if use else 'ID' if column.is_id else kind}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self._table is None:
            return None
        row, column = index.row(), self._table.columns[index.column()]
        match role:
            case Role.DisplayRole:
                return column.cells[row][:200]
            case Role.TextAlignmentRole if column.is_numeric:
                return int(Align.AlignRight | Align.AlignVCenter)
            case Role.ForegroundRole if column.faulty[row]:
                return QColor(_theme(self._view).alarm)
            case Role.BackgroundRole if index.column() in self._roles:
                tint = self._view.palette().highlight().color()
                tint.setAlpha(36)
                return tint
            case Role.FontRole if self._table.row_numbers[row] in self._left_out:
                font = QFont(self._view.font())
                font.setStrikeOut(True)
                return font
        return None


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers between the two."""
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


class ScatterPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(280, 170)
        self.setAccessibleName("Preview of the samples")
        self.scene: Scene | None = None

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = _theme(self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            painter.setPen(QColor(theme.muted))
            if self.scene is None:
                painter.drawText(self.rect(), Align.AlignCenter, "No samples to show")
                return
            line, legend = self.fontMetrics().height(), self._legend_width(self.scene)
            frame = QRectF(self.rect()).adjusted(5 * line, line / 2, -line - legend, -2.6 * line)
            self._draw_axes(painter, self.scene, frame, theme)
            self._draw_samples(painter, self.scene, frame, theme)

    def _legend_width(self, scene: Scene) -> int:
        widest = max(self.fontMetrics().horizontalAdvance(group.name) for group in scene.groups)
        return 0 if scene.is_regression else min(widest + 2 * _MARK, self.width() // 4)

    def _write(self, painter: QPainter, text: str, box: QRectF, align: Align) -> None:
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, align | Align.AlignVCenter, short)

    def _draw_axes(self, painter: QPainter, scene: Scene, frame: QRectF, theme: Theme) -> None:
        line, x, y = self.fontMetrics().height(), scene.axes.x, scene.axes.y
        painter.drawRect(frame)
        for tick in _ticks(*x.range):
            at = np.interp(tick, x.range, (frame.left(), frame.right()))
            self._write(
                painter, f"{tick:g}", QRectF(at - 40, frame.bottom() + 2, 80, line), Align.AlignHCenter
            )
        for tick in _ticks(*y.range):
            at = np.interp(tick, y.range, (frame.bottom(), frame.top()))
            self._write(painter, f"{tick:g}", QRectF(line, at - line / 2, 3.7 * line, line), Align.AlignRight)
        painter.setPen(QColor(theme.ink))
        below = QRectF(frame.left(), frame.bottom() + 1.3 * line, frame.width(), line)
        self._write(painter, x.name, below, Align.AlignHCenter)
        painter.rotate(-90)
        self._write(painter, y.name, QRectF(-frame.bottom(), 4, frame.height(), line), Align.AlignHCenter)
        painter.resetTransform()

    def _draw_samples(self, painter: QPainter, scene: Scene, frame: QRectF, theme: Theme) -> None:
        line = self.fontMetrics().height()
        for place, group in enumerate(scene.groups):
            members = [sample for sample in scene.samples if sample.label in group.labels]
            xs = np.interp([bounds(s.x) for s in members], scene.axes.x.range, (frame.left(), frame.right()))
            ys = np.interp([bounds(s.y) for s in members], scene.axes.y.range, (frame.bottom(), frame.top()))
            mark = self._mark(theme.look(Shape(role="sample", group=place)))
            painter.setPen(QColor(theme.classes[place]))
            for (left, right), (bottom, top) in zip(xs.tolist(), ys.tolist(), strict=True):
                if left < right or top < bottom:
                    painter.drawRect(QRectF(left, top, right - left, bottom - top))
                painter.drawPixmap(round(left + right - _MARK) // 2, round(top + bottom - _MARK) // 2, mark)
            if not scene.is_regression:
                entry = QRectF(
                    frame.right() + line / 2, frame.top() + place * line, self._legend_width(scene), line
                )
                painter.drawPixmap(QPointF(entry.left(), entry.center().y() - _MARK / 2), mark)
                painter.setPen(QColor(theme.ink))
                self._write(painter, group.name, entry.adjusted(1.4 * _MARK, 0, 0, 0), Align.AlignLeft)

    def _mark(self, look: Look) -> QPixmap:
        ratio = self.devicePixelRatioF()
        mark = QPixmap(round(_MARK * ratio), round(_MARK * ratio))
        mark.setDevicePixelRatio(ratio)
        mark.fill(Qt.GlobalColor.transparent)
        outline = MARKERS[look.marker] * (0.4 * _MARK, -0.4 * _MARK) + _MARK / 2
        with QPainter(mark) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor.fromRgbF(*look.fill or (0, 0, 0, 0)))
            painter.setPen(QPen(QColor.fromRgbF(*look.stroke or (0, 0, 0, 0)), look.width))
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in outline]))
        return mark
