"""The side view of the kernel's profile."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.picture.views.kernel_profiles import kernel_profiles
from vsvm_gui.solution.model import Solution
from vsvm_gui.ui.chart_view import ChartView
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import plain_label


class KernelView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.plot = ChartView("Kernel profiles")
        self.plot.setMinimumSize(200, 160)
        self.caption = plain_label()
        column = QVBoxLayout(self)
        column.addWidget(self.plot, 100)
        column.addWidget(self.caption)
        column.addStretch(1)

    def chart(self) -> Chart:
        return kernel_profiles(self._document.scene)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self.plot.show_theme(theme)
        self.plot.show_chart(self.chart())
        self.caption.setText(self.plot.chart.caption)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A curve reads best in a plot that is about as tall as wide."""
        self.plot.setMaximumHeight(max(self.plot.minimumHeight(), round(1.3 * self.width())))
