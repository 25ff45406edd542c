"""Aim for at most … % wrong: the tolerance that a rate takes, its cost, and the offer to use it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import named, plain_label

if TYPE_CHECKING:
    from vsvm_gui.evaluation.choosing.aiming import Aim, SceneCalibration

AIM_HINT = "Set the tolerance so that at most a stated share of new samples gets a wrong answer."


class ErrorRateDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Aim for an Error Rate")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)
        self._document = document
        self._calibration: SceneCalibration | None = None
        self._aim: Aim | None = None
        self.rate = named(QLineEdit("5", alignment=Qt.AlignmentFlag.AlignRight), "Percent wrong")
        self.rate.setMaximumWidth(8 * self.fontMetrics().averageCharWidth())
        self.rate.selectAll()
        self.rate.textChanged.connect(self._show_aim)
        self.text = plain_label("Trying the model on samples that it has not seen…")
        self._bar = ProgressBar()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton("Use This Tolerance", QDialogButtonBox.ButtonRole.AcceptRole)
        self.use.setDefault(True)
        self.use.setEnabled(False)
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        for part in (QLabel("Aim for at most"), self.rate, QLabel("% wrong")):
            row.addWidget(part)
        row.addStretch()
        column.addLayout(row)
        for widget in (self.text, self._bar, buttons):
            column.addWidget(widget)
        self._job = Job()
        self._job.progressed.connect(self._bar.show_progress)
        self._job.finished.connect(self._keep)
        self._job.failed.connect(self._say)
        self.finished.connect(self._job.cancel)
        self._job.start(partial(_calibrate, document.scene))

    def _keep(self, calibration: "SceneCalibration") -> None:
        self._calibration = calibration
        self._show_aim()

    def _show_aim(self) -> None:
        if self._calibration is None:
            return
        try:
            percent = typed_number(self.rate.text().strip().removesuffix("%"))
            if not 0 < percent < 100:
                raise InputError("Give a percentage above 0 and below 100.")
            aim = self._calibration.aim(percent / 100)
        except InputError as error:
            self.use.setEnabled(False)
            self._say(error)
            return
        self._aim = aim
        self.use.setEnabled(True)
        self._say("\n".join(line if line.startswith(" ") else f"\n{line}" for line in aim.lines))

    def _say(self, text: object) -> None:
        self._bar.hide()
        self.text.setText(str(text).lstrip())
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _use(self) -> None:
        if self._aim:
            self._document.edit(self._aim.taken)
        self.accept()


def _calibrate(scene: Scene, monitor: Monitor) -> "SceneCalibration":
    from vsvm_gui.evaluation.choosing.aiming import calibrate_scene

    return calibrate_scene(scene, monitor)
