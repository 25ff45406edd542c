"""One protocol's half of the Study tab: two plots, and the table that is also their legend."""

import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGridLayout, QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from vsvm_gui.export.study.style import AXES, REJECTION_RANGE, Line, back_to_front, line_of
from vsvm_gui.picture.theme import Theme
from vsvm_gui.study.result import METHODS, SUMMARY_COLUMNS, ProtocolResult
from vsvm_gui.ui.text import describe, plain_label, tooltip

_PIXELS_PER_POINT = 1.4
_SWATCH = QSize(34, 12)
_COLUMN_TIPS = (
    "The least degree or γ that leaves every leave-one-out version space non-empty",
    "The least C that does so at p₀",
    "The least share of positives rejected at which no positive is answered wrongly",
    "The least share of negatives rejected at which no negative is answered wrongly",
)


class ProtocolView(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.plots = [pg.PlotWidget(enableMenu=False) for _ in AXES]
        self.curves = [{method: plot.plot(antialias=True) for method in METHODS} for plot in self.plots]
        self.table = _SummaryTable()
        describe(self.table, f"{title}: p₀, C₀ and least rejection rates")
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        heading = plain_label(title, wrap=False)
        heading.setStyleSheet("font-weight: bold")
        layout.addWidget(heading, 0, 0, 1, 2)
        for column, (plot, (rejection, accuracy)) in enumerate(zip(self.plots, AXES, strict=True)):
            describe(plot, f"{title}: {accuracy} against {rejection}")
            plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            plot.setMinimumHeight(120)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.showGrid(True, True, 0.15)
            plot.getPlotItem().setContentsMargins(2, 6, 10, 2)
            for side in ("left", "bottom"):
                plot.getAxis(side).enableAutoSIPrefix(False)
                plot.getAxis(side).setStyle(maxTickLevel=0)
            plot.getAxis("bottom").setTicks([[(tick, f"{tick:g}") for tick in (0, 0.25, 0.5, 0.75, 1)]])
            layout.addWidget(plot, 1, column)
        layout.addWidget(self.table, 2, 0, 1, 2)
        layout.setRowStretch(1, 1)
        self.show_outcome(None, (0.5, 1.03))

    def show_outcome(self, outcome: ProtocolResult | None, accuracy_range: tuple[float, float]) -> None:
        for side, (plot, items) in enumerate(zip(self.plots, self.curves, strict=True)):
            for item in items.values():
                item.setData([], [])
            for depth, (method, curve) in enumerate(back_to_front(outcome) if outcome else []):
                rates = curve.sides[side]
                answered = rates.rejection < 1
                items[method].setData(rates.rejection[answered], rates.accuracy[answered])
                items[method].setZValue(depth)
            plot.setRange(xRange=REJECTION_RANGE, yRange=accuracy_range, padding=0)
        for row, method in enumerate(METHODS):
            cells = outcome.summary(method) if outcome else [""] * len(SUMMARY_COLUMNS)
            for column, text in enumerate(cells, 1):
                self.table.cell(row, column).setText(text)

    def show_theme(self, theme: Theme) -> None:
        for plot, items, names in zip(self.plots, self.curves, AXES, strict=True):
            plot.setBackground(theme.paper)
            for side, name in zip(("bottom", "left"), names, strict=True):
                axis = plot.getAxis(side)
                axis.setLabel(name)
                axis.setPen(theme.muted)
                axis.setTextPen(theme.ink)
            for method, item in items.items():
                line = line_of(method, theme)
                item.setPen(_pen(line))
                item.setSymbol(line.marker)
                item.setSymbolSize(8 if line.marker == "s" else 6)
                item.setSymbolBrush(line.colour)
                item.setSymbolPen(None)
        for row, method in enumerate(METHODS):
            self.table.cell(row, 0).setIcon(_swatch(line_of(method, theme), self.devicePixelRatioF()))


class _SummaryTable(QTableWidget):
    """As tall as its rows, at any type size."""

    def __init__(self) -> None:
        super().__init__(len(METHODS), 1 + len(SUMMARY_COLUMNS))
        self.setHorizontalHeaderLabels(["Method", *SUMMARY_COLUMNS])
        for column, tip in enumerate(_COLUMN_TIPS, 1):
            if header := self.horizontalHeaderItem(column):
                header.setToolTip(tooltip(tip))
        for row, method in enumerate(METHODS):
            self.setItem(row, 0, QTableWidgetItem(method.title))
            for column in range(1, self.columnCount()):
                self.setItem(row, column, QTableWidgetItem())
                self.cell(row, column).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)  # a highlight would hide the swatch
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setIconSize(_SWATCH)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def sizeHint(self) -> QSize:
        rows = self.rowCount() * (self.fontMetrics().height() + 4)
        return QSize(300, rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())


def _pen(line: Line) -> QPen:
    pen = pg.mkPen(line.colour, width=_PIXELS_PER_POINT * line.width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if line.dash:
        pen.setDashPattern(line.dash)
    return pen


def _swatch(line: Line, scale: float) -> QIcon:
    pixmap = QPixmap(_SWATCH * scale)
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    middle, level = _SWATCH.width() // 2, _SWATCH.height() // 2
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(_pen(line))
        painter.drawLine(0, level, _SWATCH.width(), level)
        painter.setBrush(QColor(line.colour))
        if line.marker:
            (painter.drawRect if line.marker == "s" else painter.drawEllipse)(middle - 3, level - 3, 6, 6)
    return QIcon(pixmap)
