"""What the File menu exports: the figure, and the samples with their results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.files import write_file
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.panels import Captioned, as_panel, captioned_panels, with_panel_shown, with_panels
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.gaps import columns_despite_gaps
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.file_dialogs import ask_open_path, ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.search import STARTABLE
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.saving.scene_files import SceneFiles


class Exports(QObject):
    def __init__(self, parent: QWidget, document: Document, files: SceneFiles, live: LiveSolver) -> None:
        super().__init__(parent)
        self._parent, self._document, self._files, self._live = parent, document, files, live
        self._writing = Job()
        # Panels that are being gathered go along to the next scene that is opened, until they are exported.
        self._gathered: list[Captioned] = []
        self._brought: list[Captioned] = []
        self._is_gathering = False
        document.changed.connect(self._note_panels)
        document.opened.connect(self._bring_panels)
        self._writing.finished.connect(files.written)
        self._writing.failed.connect(files.complain)

    def export_figure(self) -> None:
        self._open_dialog(self._files.framed_scene(), ".png")

    def export_steps(self) -> None:
        scene = self._files.framed_scene()
        self._open_dialog(edits.changed(scene, figure=edits.changed(scene.figure, sweep=None)), "-steps.gif")

    def _open_dialog(self, scene: Scene, ending: str) -> None:
        from vsvm_gui.ui.exporting.dialog import ExportDialog

        files = self._files
        dialog = ExportDialog(scene, self._live.cache, files.beside(ending), self._parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.settings_chosen.connect(self._keep_figure_settings)
        dialog.panel_opened.connect(self._show_panel)
        dialog.exported.connect(self._stop_gathering)
        dialog.exported.connect(files.written)
        dialog.open()

    def add_panel(self) -> str:
        """What to tell the user."""
        scene = self._files.framed_scene()
        panels = [*(captioned_panels(scene) if scene.panels else self._brought), (as_panel(scene), None)]
        self._is_gathering, self._brought = True, []
        if not self._document.edit(lambda scene: with_panels(scene, panels)):
            return "The panel was not added."
        return (
            f"This is panel {len(panels)} of the figure. Change the scene or open another, and add that too."
        )

    def export_chart(self, chart: Callable[[], Chart], name: str) -> None:
        from vsvm_gui.ui.exporting.dialog import ExportDialog

        try:
            suggested = self._files.beside(f"-{name}.png")
            dialog = ExportDialog.for_chart(chart(), self._document.scene, suggested, self._parent)
        except InputError as error:
            self._files.complain(error)
            return
        dialog.exported.connect(self._files.written)
        dialog.open()

    def apply_to_table(self) -> None:
        from vsvm_gui.ui.features.apply_dialog import ApplyDialog

        if path := ask_open_path(self._parent, "Apply to a Table", "All files (*)"):
            ApplyDialog(self._parent, self._document, self._live.cache, path).open()

    def export_samples(self) -> None:
        suggested = self._files.beside("-samples.csv")
        if path := ask_save_path(self._parent, "Export Samples", suggested, "CSV (*.csv)"):
            work = partial(_write_samples, self._document.scene, self._live.cache, path)
            self._writing.start(work, interrupt=False)

    def _keep_figure_settings(self, chosen: Scene) -> None:
        self._document.edit(
            lambda scene: edits.changed(
                scene, figure=chosen.figure, overlays=chosen.overlays, panels=chosen.panels
            )
        )

    def _show_panel(self, panel: Scene) -> None:
        document = self._document
        scene = with_panel_shown(document.scene, panel)
        if document.edit(lambda _: scene):
            document.opened.emit()  # so that the canvas takes the panel's view

    def _note_panels(self) -> None:
        scene = self._document.scene
        self._gathered = captioned_panels(scene) if scene.panels and self._is_gathering else []

    def _bring_panels(self) -> None:
        self._brought = self._gathered or self._brought

    def _stop_gathering(self) -> None:
        self._is_gathering, self._gathered, self._brought = False, [], []


def _write_samples(scene: Scene, cache: SolutionCache, path: Path, monitor: Monitor) -> Path:
    from vsvm_gui.scene.samples_csv import samples_csv

    solution = cache.solution(scene, monitor, run_search=False)
    if solution.report.status in STARTABLE:
        raise InputError(
            "The search has not run to its end, so there are no results to export. Start it first."
        )
    write_file(path, samples_csv(scene, columns_despite_gaps(solution, monitor)))
    return path
