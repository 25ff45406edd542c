"""Aim for at most … % wrong: the tolerances that the rates take, their cost, and the offer to use them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.scene.automatic import Rates
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import describe, named, plain_label

if TYPE_CHECKING:
    from vsvm_gui.evaluation.choosing.aim import Aim
    from vsvm_gui.evaluation.choosing.aiming import SceneCalibration

AIM_HINT = "Set the tolerances so that at most a stated share of each class gets a wrong answer."
_TITLES = ("Class", "At most, %", "Samples", "Tolerance", "Answered", "Wrong")


class ErrorRateDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Aim for an Error Rate")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(640)
        self._document = document
        self._calibration: SceneCalibration | None = None
        self._aim: Aim | None = None
        self.rate = self._field("Percent wrong", "5")
        self.rate.selectAll()
        self.pooled = QCheckBox("Count all classes together")
        describe(
            self.pooled,
            "Pooled",
            "One tolerance keeps the rate overall. A rare class can then fare far worse.",
        )
        self.pooled.toggled.connect(self._show_aim)
        names = [group.name for group in document.scene.groups]
        self.class_rates = {name: self._field(f"Percent wrong of {name}") for name in names}
        self.cells = {name: [plain_label(wrap=False) for _ in _TITLES[2:]] for name in names}
        table = QGridLayout()
        table.setHorizontalSpacing(18)
        for place, title in enumerate(_TITLES):
            table.addWidget(plain_label(title, wrap=False, name="hint"), 0, place)
        for line, name in enumerate(names, 1):
            for place, cell in enumerate(
                (plain_label(name[:30], wrap=False), self.class_rates[name], *self.cells[name])
            ):
                table.addWidget(cell, line, place)
        table.setColumnStretch(len(_TITLES), 1)
        self.text = plain_label("Trying the model on samples that it has not seen…")
        self._bar = ProgressBar()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton("Use These Tolerances", QDialogButtonBox.ButtonRole.AcceptRole)
        self.use.setDefault(True)
        self.use.setEnabled(False)
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        for part in (QLabel("Aim for at most"), self.rate, QLabel("% of each class wrong")):
            row.addWidget(part)
        row.addStretch()
        row.addWidget(self.pooled)
        column.addLayout(row)
        column.addLayout(table)
        for widget in (self.text, self._bar, buttons):
            column.addWidget(widget)
        self._show_aim()
        self._job = Job()
        self._job.progressed.connect(self._bar.show_progress)
        self._job.finished.connect(self._keep)
        self._job.failed.connect(self._say)
        self.finished.connect(self._job.cancel)
        self._job.start(partial(_calibrate, document.scene))

    def _field(self, name: str, text: str = "") -> QLineEdit:
        field = named(QLineEdit(text, alignment=Qt.AlignmentFlag.AlignRight), name)
        field.setMaximumWidth(8 * self.fontMetrics().averageCharWidth())
        field.textChanged.connect(self._show_aim)
        return field

    def _keep(self, calibration: "SceneCalibration") -> None:
        self._calibration = calibration
        self._show_aim()

    def _rates(self) -> Rates:
        """A class whose field is empty takes the general rate."""
        general = _share(self.rate.text())
        own = {name: _share(field.text()) for name, field in self.class_rates.items() if field.text().strip()}
        if self.pooled.isChecked() or not own:
            return Rates(general=general, pooled=self.pooled.isChecked())
        return Rates(tuple(own.get(name, general) for name in self._document.scene.classes), general)

    def _show_aim(self) -> None:
        for field in self.class_rates.values():
            field.setPlaceholderText("" if self.pooled.isChecked() else self.rate.text())
            field.setEnabled(not self.pooled.isChecked())
        if self._calibration is None:
            return
        try:
            self._aim = self._calibration.aim(self._rates())
            self._say("\n\n".join(self._aim.remarks))
        except InputError as error:
            self._aim = None
            self._say(error)
        self.use.setEnabled(self._aim is not None)
        rows = {row.name: row for row in self._aim.rows} if self._aim else {}
        for name, cells in self.cells.items():
            row = rows.get(name)
            texts = (f"{row.count:,}", row.tolerance, row.answered, row.wrong) if row else ("",) * len(cells)
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)

    def _say(self, text: object) -> None:
        self._bar.hide()
        self.text.setText(str(text).lstrip())
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _use(self) -> None:
        if self._aim:
            self._document.edit(self._aim.taken)
        self.accept()


def _share(text: str) -> float:
    if not 0 < (percent := typed_number(text.strip().removesuffix("%"))) < 100:
        raise InputError("Give a percentage above 0 and below 100.")
    return percent / 100


def _calibrate(scene: Scene, monitor: Monitor) -> "SceneCalibration":
    from vsvm_gui.evaluation.choosing.aiming import calibrate_scene

    return calibrate_scene(scene, monitor)
