"""What the File menu exports: the figure, and the samples with their results."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.files import write_file
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.search import STARTABLE
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.scene_files import SceneFiles


class Exports(QObject):
    def __init__(self, parent: QWidget, document: Document, files: SceneFiles, live: LiveSolver) -> None:
        super().__init__(parent)
        self._parent, self._document, self._files, self._live = parent, document, files, live
        self._writing = Job()
        self._writing.finished.connect(files.written)
        self._writing.failed.connect(files.complain)

    def export_figure(self) -> None:
        from vsvm_gui.ui.exporting.dialog import ExportDialog

        files = self._files
        dialog = ExportDialog(files.framed_scene(), self._live.cache, files.beside(".png"), self._parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.settings_chosen.connect(self._keep_figure_settings)
        dialog.exported.connect(files.written)
        dialog.open()

    def export_samples(self) -> None:
        suggested = self._files.beside("-samples.csv")
        if path := ask_save_path(self._parent, "Export Samples", suggested, "CSV (*.csv)"):
            work = partial(_write_samples, self._document.scene, self._live.cache, path)
            self._writing.start(work, interrupt=False)

    def _keep_figure_settings(self, chosen: Scene) -> None:
        self._document.edit(
            lambda scene: edits.changed(scene, figure=chosen.figure, overlays=chosen.overlays)
        )


def _write_samples(scene: Scene, cache: SolutionCache, path: Path, monitor: Monitor) -> Path:
    from vsvm_gui.scene.samples_csv import samples_csv

    solution = cache.solution(scene, monitor, run_search=False)
    if solution.report.status in STARTABLE:
        raise InputError(
            "The search has not run to its end, so there are no results to export. Start it first."
        )
    write_file(path, samples_csv(scene, solution.columns(monitor)))
    return path
