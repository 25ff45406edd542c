"""Volume extension, as one action: the search, its cost, and the offer to use its C."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.scene.automatic import Extended
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import plain_label

if TYPE_CHECKING:
    from vsvm_gui.study.volume_extension import VolumeExtension


class ExtensionDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Extend the Volume")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self._document = document
        self.text = plain_label("Seeking the least C at which 5-fold validation makes no wrong answer…")
        self._bar = ProgressBar()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for widget in (self.text, self._bar, self.buttons):
            column.addWidget(widget)
        self._job = Job()
        self._job.progressed.connect(self._bar.show_progress)
        self._job.finished.connect(self._show)
        self._job.failed.connect(self._say)
        self.finished.connect(self._job.cancel)
        self._job.start(partial(_extend, document.scene))

    def _say(self, text: object) -> None:
        self._bar.hide()
        self.text.setText(str(text))
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.adjustSize()

    def _show(self, extension: "VolumeExtension") -> None:
        self._say(extension.summary)
        if extension.C is not None:
            button = self.buttons.addButton(
                f"Use C = {extension.C:g}", QDialogButtonBox.ButtonRole.AcceptRole
            )
            button.setDefault(True)
            button.setFocus()
            button.clicked.connect(partial(self._use, extension.C))

    def _use(self, C: float) -> None:
        self._document.edit(lambda scene: remembered(edits.with_model(scene, C=C), Extended, ["C"]))
        self.accept()


def _extend(scene: Scene, monitor: Monitor) -> "VolumeExtension":
    from vsvm_gui.evaluation.choosing.extension import extend_scene_volume

    return extend_scene_volume(scene, monitor)
