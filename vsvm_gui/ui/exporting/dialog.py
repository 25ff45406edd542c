"""The export dialog: settings beside a live preview."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.cache import SweepCache
from vsvm_gui.export.panels.variants import ANIMATED
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.ui.exporting.form import FORMAT_TITLES, ExportForm
from vsvm_gui.ui.exporting.preview import PreviewPane
from vsvm_gui.ui.exporting.work import Exporter, Made, Previewed
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.jobs import Job, Work
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import describe, plain_label

_PAUSE_MS = 120  # after the last keystroke, before a new preview
_EXPORT = "&Export…"


class ExportDialog(QDialog):
    """`suggested` names the file; its extension, if it has one of ours, picks the format."""

    settings_chosen = Signal(object)  # the Scene as exported or copied: new figure settings and hidden layers
    exported = Signal(object)  # the Path
    panel_opened = Signal(object)  # the Scene of a panel to edit in the lab; follows `settings_chosen`

    def __init__(
        self,
        scene: Scene,
        cache: SolutionCache,
        suggested: Path,
        parent: QWidget | None = None,
        chart: Chart | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export figure")
        self._exporter, self._suggested = Exporter(SweepCache(scene, cache), chart), suggested
        self._is_working = False
        self.preview = PreviewPane()
        self.form = ExportForm(scene, suggested.suffix.lower().removeprefix("."), for_chart=chart is not None)
        self.size_label = plain_label(name="hint")
        self.message = plain_label()
        self.problem = plain_label(name="problem")
        self.progress = ProgressBar(with_percentage=True)
        self.copy_button = QPushButton("&Copy to clipboard", autoDefault=False)
        self.export_button = QPushButton(_EXPORT)
        self.close_button = QPushButton("Close", autoDefault=False)
        describe(
            self.copy_button, "Copy to clipboard", "Copies the figure as an image, at this width and dpi."
        )
        describe(self.export_button, "Export")
        describe(self.close_button, "Close")
        self._arrange()

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._preview_job, self._export_job = Job(), Job()
        self._pause.timeout.connect(self._start_preview)
        self._preview_job.finished.connect(self._show_preview)
        self._preview_job.failed.connect(self._refuse)
        self._export_job.finished.connect(self._deliver)
        self._export_job.failed.connect(self._fail)
        for job in (self._preview_job, self._export_job):
            job.progressed.connect(self._show_progress)
        self.form.changed.connect(self._settings_changed)
        self.form.panels.edit_asked.connect(self._open_panel)
        self.preview.resized.connect(self._refresh)
        self.copy_button.clicked.connect(self._copy)
        self.export_button.clicked.connect(self._export)
        self.close_button.clicked.connect(self._cancel_or_close)
        self._settings_changed()

    @classmethod
    def for_chart(cls, chart: Chart, scene: Scene, suggested: Path, parent: QWidget | None) -> "ExportDialog":
        """Starts from the scene's style. The title and the aspect belong to the scene's own plot."""
        styled = changed(scene, figure=changed(scene.figure, title="", aspect=None), panels=())
        dialog = cls(styled, SolutionCache(), suggested, parent, chart)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive() or self._preview_job.is_busy or self._export_job.is_busy

    def done(self, result: int) -> None:
        self._pause.stop()
        self._preview_job.cancel()
        self._export_job.cancel()
        self.preview.play()
        super().done(result)

    def _arrange(self) -> None:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.form)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setFixedWidth(self.form.sizeHint().width() + scroller.verticalScrollBar().sizeHint().width())
        left = QVBoxLayout()
        left.addWidget(self.preview, 1)
        left.addWidget(self.size_label)
        upper = QHBoxLayout()
        upper.addLayout(left, 1)
        upper.addWidget(scroller)

        buttons = QDialogButtonBox()
        buttons.addButton(self.copy_button, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.addButton(self.export_button, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(self.close_button, QDialogButtonBox.ButtonRole.RejectRole)
        self.progress.setFixedWidth(220)
        lower = QHBoxLayout()
        lower.addWidget(self.progress)
        lower.addWidget(self.message, 1)
        lower.addWidget(buttons)

        page = QVBoxLayout(self)
        page.addLayout(upper, 1)
        page.addLayout(lower)
        # Over the preview, so that a long message does not resize it and so ask for another.
        self.problem.setAutoFillBackground(True)
        self.problem.setMargin(10)
        QVBoxLayout(self.preview).addWidget(self.problem, 0, Qt.AlignmentFlag.AlignVCenter)
        self.export_button.setDefault(True)
        self.form.format_choice.setFocus()
        screen = self.screen().availableSize()
        self.resize(min(1060, screen.width() - 40), min(640, screen.height() - 70))

    def _say(self, message: str = "", problem: object = "") -> None:
        self.message.setText(message)
        self.problem.setText(str(problem))
        self.problem.setVisible(bool(str(problem)))

    def _allow_export(self, is_allowed: bool) -> None:
        self.export_button.setEnabled(is_allowed)
        self.copy_button.setEnabled(is_allowed and self.form.format not in ANIMATED)

    def _show_progress(self, progress: Progress) -> None:
        self.progress.show_progress(progress)
        self.progress.show()
        if self._is_working and progress.stage:
            self.message.setText(f"{progress.stage}…")

    def _settings_changed(self) -> None:
        self._say()
        self._allow_export(True)
        self._refresh()

    def _refresh(self) -> None:
        if not self._is_working:
            self._preview_job.cancel()
            self._pause.start()

    def _start_preview(self) -> None:
        if scene := self._chosen_scene():
            self._show_progress(Progress())
            self._preview_job.start(
                partial(self._exporter.preview, scene, self.form.format, self.preview.room)
            )

    def _show_preview(self, shown: Previewed) -> None:
        self.progress.hide()
        self.preview.play(shown.images, shown.preview.frame_times)
        self.size_label.setText(shown.preview.size)
        awaited = shown.preview.awaited_search
        self.export_button.setText("Run the search and &export…" if awaited else _EXPORT)
        self.export_button.setAccessibleName("Run the search and export" if awaited else "Export")
        if awaited:
            self._say(problem=f"The search has to be run first, and may take long. {awaited}")
            self.copy_button.setEnabled(False)

    def _refuse(self, problem: Exception) -> None:
        """These settings give no figure, so the old preview must not stand for them."""
        self.progress.hide()
        self.preview.play()
        self.size_label.clear()
        self._say(problem=problem)
        self._allow_export(False)

    def _chosen_scene(self) -> Scene | None:
        try:
            return self.form.scene()
        except InputError as problem:
            self._refuse(problem)
            return None

    def _open_panel(self, panel: Scene) -> None:
        if scene := self._chosen_scene():
            self.settings_chosen.emit(scene)
            self.panel_opened.emit(panel)
            self.accept()

    def _copy(self) -> None:
        if scene := self._chosen_scene():
            self._start(partial(self._exporter.image, scene))

    def _export(self) -> None:
        scene, format, name = self._chosen_scene(), self.form.format, self._suggested
        has_ending = name.suffix.lower().removeprefix(".") in (*FORMAT_TITLES, "vsvm")
        name = name.parent / f"{(name.stem if has_ending else name.name) or 'figure'}.{format}"
        if scene and (
            path := ask_save_path(self, "Export figure", name, f"{FORMAT_TITLES[format]} (*.{format})")
        ):
            self._start(partial(self._exporter.file, scene, path))

    def _start(self, work: Work) -> None:
        self._pause.stop()
        self._preview_job.cancel()
        self._set_working(True)
        self._say("Making the figure…")
        self._show_progress(Progress())
        self._export_job.start(work)

    def _set_working(self, is_working: bool) -> None:
        self._is_working = is_working
        self.close_button.setText("Cancel" if is_working else "Close")
        self.close_button.setAccessibleName(self.close_button.text())
        self.close_button.setFocus()
        self.form.setEnabled(not is_working)
        self._allow_export(not is_working)
        self.progress.hide()
        self._refresh()

    def _deliver(self, made: Made) -> None:
        self._set_working(False)
        self.settings_chosen.emit(made.scene)
        if isinstance(made.product, Path):
            self.exported.emit(made.product)
            self.accept()
        else:
            QGuiApplication.clipboard().setImage(made.product)
            self._say("Copied to the clipboard.")

    def _fail(self, problem: Exception) -> None:
        self._set_working(False)
        self._say(problem=problem)

    def _cancel_or_close(self) -> None:
        if self._is_working:
            self._export_job.cancel()
            self._set_working(False)
            self._say("Cancelled.")
        else:
            self.reject()
