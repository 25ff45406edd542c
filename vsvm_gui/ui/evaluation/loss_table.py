"""One grid of losses as a table of shaded cells, which can be clicked."""

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from vsvm_gui.evaluation.tuning.grid import Cell, Grid, Side, loss_text
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.ui.text import describe, tooltip

_CELL_MARGINS = 6  # pixels
_IS_PRESENT = Qt.ItemDataRole.UserRole
_DEEPEST_SHADE = 0.6  # the opacity at the best constant's loss, under which text can still be read


class LossTable(QTableWidget):
    """The first parameter runs to the right, and the second upwards."""

    chosen = Signal(tuple)  # a Cell

    def __init__(self, title: str, side: Side) -> None:
        super().__init__()
        self._side: Side = side
        describe(self, f"{title}: click a cell to take its settings")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setItemDelegate(_Outlining(self))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setSectionsClickable(False)
        self.cellClicked.connect(self._choose)

    def show_grid(
        self, grid: Grid, loss: Loss, best: Cell | None, present: Cell | None, theme: Theme
    ) -> None:
        across, upwards = ([f"{value:g}" for value in values] for values in grid.ladders.values())
        self.setColumnCount(len(across))
        self.setRowCount(len(upwards))
        self.setHorizontalHeaderLabels(across)
        self.setVerticalHeaderLabels(upwards[::-1])
        self.setMaximumHeight((2 * self.rowCount() + 2) * self.fontMetrics().height())
        losses = grid.losses(loss, self._side)
        scale = 1.0 if loss in ("cost", "unanswered") else grid.constant_loss("error") or 1.0
        for row, column in np.ndindex(self.rowCount(), self.columnCount()):
            cell = self._cell(row, column)
            if (item := self.item(row, column)) is None:
                self.setItem(row, column, item := QTableWidgetItem())
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            is_known, shade = cell in grid.cells, QColor(theme.alarm)
            text = loss_text(grid, loss, losses[cell]) if is_known else "×" if cell in grid.failures else "·"
            shade.setAlphaF(_DEEPEST_SHADE * min(1.0, losses[cell] / scale) if is_known else 0.0)
            item.setText("★" * (cell == best and self._side == "held_out") + text)
            item.setBackground(shade)
            item.setToolTip(tooltip(grid.failures[cell]) if cell in grid.failures else "")
            item.setData(_IS_PRESENT, cell == present)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentItem():
            self._choose(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _cell(self, row: int, column: int) -> Cell:
        return column, self.rowCount() - 1 - row

    def _choose(self, row: int, column: int) -> None:
        self.chosen.emit(self._cell(row, column))


class _Outlining(QStyledItemDelegate):
    """Frames the cell whose settings the scene has. A figure is never cut: its type shrinks to fit."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideNone
        room, needed = option.rect.width() - _CELL_MARGINS, option.fontMetrics.horizontalAdvance(option.text)
        if 0 < room < needed:
            font = QFont(option.font)
            font.setPointSizeF(font.pointSizeF() * room / needed)
            option.font = font

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if index.data(_IS_PRESENT):
            painter.save()
            painter.setPen(QPen(option.palette.text(), 2))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
            painter.restore()
