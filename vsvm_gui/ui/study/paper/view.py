"""One protocol's half of the Study tab: two plots, and the table that is also their legend."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QGridLayout, QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.study import AXES, STYLES, protocol_charts
from vsvm_gui.study.result import METHODS, SUMMARY_COLUMNS, Method, ProtocolResult
from vsvm_gui.ui.chart_view import ChartView, paint_specimen
from vsvm_gui.ui.text import describe, plain_label, tooltip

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
        self.plots = [ChartView(f"{title}: {y} against {x}", has_legend=False) for x, y in AXES]
        self.table = _SummaryTable()
        describe(self.table, f"{title}: p₀, C₀ and least rejection rates")
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        heading = plain_label(title, wrap=False)
        heading.setStyleSheet("font-weight: bold")
        layout.addWidget(heading, 0, 0, 1, 2)
        for column, plot in enumerate(self.plots):
            plot.setMinimumHeight(120)
            layout.addWidget(plot, 1, column)
        layout.addWidget(self.table, 2, 0, 1, 2)
        layout.setRowStretch(1, 1)
        self.show_outcome(None, (0.5, 1.03))

    def show_outcome(self, outcome: ProtocolResult | None, accuracy_range: tuple[float, float]) -> None:
        for plot, chart in zip(self.plots, protocol_charts(outcome, accuracy_range), strict=True):
            plot.show_chart(chart)
        for row, method in enumerate(METHODS):
            cells = outcome.summary(method) if outcome else [""] * len(SUMMARY_COLUMNS)
            for column, text in enumerate(cells, 1):
                self.table.cell(row, column).setText(text)

    def show_theme(self, theme: Theme) -> None:
        for plot in self.plots:
            plot.show_theme(theme)
        for row, method in enumerate(METHODS):
            self.table.cell(row, 0).setIcon(_swatch(method, theme, self.devicePixelRatioF()))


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


def _swatch(method: Method, theme: Theme, scale: float) -> QIcon:
    pixmap = QPixmap(_SWATCH * scale)
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for part in STYLES[method]:
            paint_specimen(painter, part, QRectF(0, 0, _SWATCH.width(), _SWATCH.height()), theme)
    return QIcon(pixmap)
