"""The Gaussian, triangular and Epanechnikov profiles at the present width (the poster's Figure 2)."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import KERNEL_TITLES
from vsvm_gui.solution.model import Solution
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import plain_label

# Each is a function of the distance d along one axis, and of σ².
_PROFILES = {
    "rbf": (lambda d, sigma2: np.exp(-(d**2) / sigma2), Qt.PenStyle.SolidLine),
    "triangular": (lambda d, sigma2: np.maximum(0, 1 - np.abs(d) / sigma2), Qt.PenStyle.DashLine),
    "epanechnikov": (lambda d, sigma2: np.maximum(0, 1 - d**2 / sigma2), Qt.PenStyle.DotLine),
}


class KernelView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._theme = LIGHT
        self._plot = pg.PlotWidget(enableMenu=False)
        self._plot.setAccessibleName("Kernel profiles")
        self._plot.setMinimumSize(250, 200)
        self._plot.getPlotItem().hideButtons()
        self._plot.getPlotItem().setMouseEnabled(False, False)
        self._plot.setYRange(0, 1.5, padding=0.02)
        self._plot.getAxis("left").setTicks([[(0, "0"), (0.5, "0.5"), (1, "1")]])
        self._legend = self._plot.addLegend(offset=(4, 1), verSpacing=-6)
        self.curves = {name: self._plot.plot(name=KERNEL_TITLES[name], antialias=True) for name in _PROFILES}
        self.caption = plain_label()
        column = QVBoxLayout(self)
        column.addWidget(self._plot, 1)
        column.addWidget(self.caption)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self._show_theme(theme)
        self._show_scene(self._document.scene)

    def _show_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._plot.setBackground(theme.paper)
        for _, label in self._legend.items:
            label.setText(label.text, color=theme.ink)
        for side, text in (("left", "K"), ("bottom", "distance along one axis")):
            axis = self._plot.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.ink)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(text, color=theme.ink)

    def _show_scene(self, scene: Scene) -> None:
        model = scene.model
        sigma2 = 1 / model.value("gamma") if model.kernel == "rbf" else model.sigma2
        distances = np.linspace(-1, 1, 401) * max(2.0, min(1.2 * sigma2, 25))
        for colour, (name, (profile, style)) in zip(self._theme.classes, _PROFILES.items(), strict=False):
            line = pg.mkPen(colour, width=3.5 if name == model.kernel else 1.5, style=style)
            self.curves[name].setData(distances, profile(distances, sigma2), pen=line)
        self.caption.setText(
            f"σ² = 1/γ = {sigma2:.3g}. The triangular kernel ends at distance {sigma2:.3g} and "
            f"Epanechnikov's at {sigma2**0.5:.3g}; the Gaussian never does. An axis runs from −1 to 1."
        )
