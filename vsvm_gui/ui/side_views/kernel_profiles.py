"""The side view of the kernel's profile."""

import pyqtgraph as pg
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart, Line
from vsvm_gui.picture.views.kernel_profiles import kernel_profiles
from vsvm_gui.solution.model import Solution
from vsvm_gui.ui.canvas.painter import PIXELS_PER_POINT
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import plain_label


class KernelView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setAccessibleName("Kernel profiles")
        self.plot.setMinimumSize(200, 160)
        self.plot.getPlotItem().hideButtons()
        self.plot.getPlotItem().setMouseEnabled(False, False)
        # In a row of its own, where it covers no curve.
        self._legend = pg.LegendItem(verSpacing=-6)
        self.plot.getPlotItem().layout.addItem(self._legend, 4, 1)
        self.caption = plain_label()
        column = QVBoxLayout(self)
        column.addWidget(self.plot, 100)
        column.addWidget(self.caption)
        column.addStretch(1)

    def chart(self) -> Chart:
        return kernel_profiles(self._document.scene)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        if (shown := (self._document.scene.model, theme, self.font())) == self._shown:
            return
        self._shown, chart = shown, self.chart()
        self.caption.setText(chart.caption)
        self.plot.setBackground(theme.paper)
        self.plot.clear()
        self._legend.clear()
        self._legend.setLabelTextColor(theme.ink)
        self._legend.setLabelTextSize(f"{self.font().pointSizeF():.0f}pt")
        for line in chart.parts:
            assert isinstance(line, Line) and isinstance(line.paint, int)
            pen = pg.mkPen(
                theme.classes[line.paint], width=line.width * PIXELS_PER_POINT, dash=line.dash or None
            )
            self._legend.addItem(self.plot.plot(*line.points.T, pen=pen, antialias=True), line.legend)
        for side, chart_axis in zip(("bottom", "left"), chart.axes or (), strict=True):
            axis = self.plot.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.ink)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(chart_axis.name, color=theme.ink)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A curve reads best in a plot that is about as tall as wide."""
        self.plot.setMaximumHeight(max(self.plot.minimumHeight(), round(1.3 * self.width())))
