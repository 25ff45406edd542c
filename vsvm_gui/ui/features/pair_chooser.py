"""Pairs of features as small plots, the one that parts the classes best first."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from vsvm_gui.picture.model import Picture
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.theme import DARK, LIGHT, Theme, arranged
from vsvm_gui.scene.automatic import Ranked
from vsvm_gui.scene.edits.automatic import SIDES, remembered
from vsvm_gui.scene.edits.features import with_axes
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.ui.canvas.painter import picture_image
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import named, plain_label, tooltip

_MOST_SHOWN = 24
_MOST_MARKS = 600
_SIZE = QSize(190, 150)


@dataclass(frozen=True, eq=False)
class SmallPlot:
    x: str
    y: str
    score: float
    image: QImage


class PairChooser(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Best Pairs")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self.status = plain_label("Ranking the pairs…", name="hint")
        self.pairs = named(QListWidget(), "Pairs of features")
        self.pairs.setViewMode(QListWidget.ViewMode.IconMode)
        self.pairs.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pairs.setMovement(QListWidget.Movement.Static)
        self.pairs.setIconSize(_SIZE)
        self.pairs.setGridSize(_SIZE + QSize(16, 3 * self.fontMetrics().lineSpacing() + 22))
        self.pairs.itemActivated.connect(self.accept)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for widget in (self.status, self.pairs, self.buttons):
            column.addWidget(widget)
        self.resize(QSize(4 * self.pairs.gridSize().width() + 50, 600).boundedTo(parent.size()))
        self._job = Job()
        self._job.finished.connect(self._show)
        self._job.failed.connect(self._show_problem)
        theme = DARK if self.palette().base().color().lightness() < 128 else LIGHT
        self._job.start(partial(_small_plots, document.scene, theme, self.devicePixelRatioF()))

    def accept(self) -> None:
        if item := self.pairs.currentItem():
            x, y = item.data(Qt.ItemDataRole.UserRole)
            sides, rank = SIDES[: 2 - self._document.scene.is_regression], self.pairs.currentRow()
            self._document.edit(lambda scene: remembered(with_axes(scene, x, y), Ranked, sides, rank=rank))
            super().accept()

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _show(self, plots: list[SmallPlot]) -> None:
        if self._document.scene.is_regression:
            self.status.setText(
                "Ranked by the share of the response's variance that a row's neighbours explain."
            )
        else:
            self.status.setText(
                "Ranked by how often a training sample's nearest neighbours are of its class."
            )
        for plot in plots:
            x, y = (
                self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _SIZE.width() - 24)
                for name in (plot.x, plot.y)
            )
            item = QListWidgetItem(QIcon(QPixmap.fromImage(plot.image)), f"{plot.score:.0%}\nx: {x}\ny: {y}")
            item.setData(Qt.ItemDataRole.UserRole, (plot.x, plot.y))
            item.setToolTip(tooltip(f"{plot.y} against {plot.x}"))
            self.pairs.addItem(item)
        self.pairs.setCurrentRow(0)
        self.pairs.setFocus()

    def _show_problem(self, error: Exception) -> None:
        self.status.setText(str(error))


def _small_plots(scene: Scene, theme: Theme, ratio: float, monitor: Monitor) -> list[SmallPlot]:
    from vsvm_gui.evaluation.choosing.axes import best_pairs

    features, pixels, plots = scene.all_features, _SIZE * ratio, []
    few = replace(scene, samples=scene.samples[:: 1 + len(scene.samples) // _MOST_MARKS], train_on="axes")
    for pair in best_pairs(scene, monitor)[:_MOST_SHOWN]:
        monitor(Progress())
        shown = with_axes(few, features[pair.x].name, features[pair.y].name)
        shapes = arranged(sample_shapes(shown, SampleArrays.of(shown)))
        picture = Picture(shown.home, shapes, ("", ""), axes=shown.axes)
        image = picture_image(picture, theme, pixels.width(), pixels.height())
        image.setDevicePixelRatio(ratio)
        plots.append(SmallPlot(features[pair.x].name, features[pair.y].name, pair.score, image))
    return plots
