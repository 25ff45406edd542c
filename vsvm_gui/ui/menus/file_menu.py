"""The File menu: opening, saving and exporting."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from vsvm_gui.errors import InputError
from vsvm_gui.files import read_file, write_file
from vsvm_gui.scene import edits
from vsvm_gui.scene.embedded import embedded_scene
from vsvm_gui.scene.file import SUFFIX, is_scene_file, parse_scene, save_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.file_dialogs import ask_open_path, ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.search import STARTABLE
from vsvm_gui.ui.menus.actions import entry
from vsvm_gui.ui.state import recent_files, remember_file
from vsvm_gui.ui.text import button_text, message_box, show_problem

if TYPE_CHECKING:
    from vsvm_gui.ui.window import MainWindow

_OPENABLE = (
    "All files (*);;Scenes (*.vsvm);;Tables (*.csv *.tsv *.txt *.data *.xlsx *.arff);;Figures (*.png *.svg)"
)
Key, Button = QKeySequence.StandardKey, QMessageBox.StandardButton


class FileMenu(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self._reading, self._writing = Job(), Job()
        self._reading.finished.connect(self._opened)
        self._writing.finished.connect(self._written)
        for job in (self._reading, self._writing):
            job.failed.connect(self._complain)
        menu = window.menuBar().addMenu("&File")
        entry(menu, "&New", lambda: self.replace_scene(Scene(), "Untitled"), Key.New)
        entry(
            menu, "&Open…", self._ask_and_open, Key.Open, hint="Open a scene, a table, or an exported figure."
        )
        self._recent = menu.addMenu("Open &Recent")
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        entry(menu, "&Save", self.save, Key.Save)
        entry(menu, "Save &As…", self.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        entry(menu, "&Export Figure…", self.export_figure, "Ctrl+E", hint="PNG, SVG, PDF or an animated GIF.")
        entry(
            menu,
            "Export Samples as &CSV…",
            self._export_samples,
            hint="With votes, margins and worst points.",
        )
        menu.addSeparator()
        entry(menu, "&Quit", window.close, "Ctrl+Q")

    def may_discard(self) -> bool:
        """Asks first if the scene has unsaved changes."""
        if not self._document.is_modified:
            return True
        box = message_box(
            self._window, f"Save the changes to “{self._document.name}”?", QMessageBox.Icon.Question
        )
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        answer = box.exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def replace_scene(
        self, scene: Scene, name: str, path: Path | None = None, *, unsaved: bool = False
    ) -> bool:
        if not self.may_discard():
            return False
        self._document.open(scene, name, path, unsaved=unsaved)
        return True

    def open(self, path: Path) -> None:
        if is_scene_file(path):
            self._reading.start(partial(_read, path))
        else:
            self.import_table(path)

    def import_table(self, source: Path | str) -> None:
        from vsvm_gui.ui.importing.dialog import ImportDialog

        dialog = ImportDialog(source, self._window)
        dialog.imported.connect(partial(self._imported, source))
        dialog.open()

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        path = ask_save_path(self._window, "Save As", self._beside(SUFFIX), f"Scenes (*{SUFFIX})")
        return path is not None and self._save_to(path)

    def export_figure(self) -> None:
        from vsvm_gui.ui.exporting.dialog import ExportDialog

        lab = self._window.lab
        dialog = ExportDialog(lab.canvas.framed_scene(), lab.live.cache, self._beside(".png"), self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.settings_chosen.connect(self._keep_figure_settings)
        dialog.exported.connect(self._written)
        dialog.open()

    def _ask_and_open(self) -> None:
        if path := ask_open_path(self._window, "Open", _OPENABLE):
            self.open(path)

    def _opened(self, read: tuple[Path, Scene, bool]) -> None:
        path, scene, is_image = read
        # Save must never write a scene over the figure that it came from.
        if self.replace_scene(scene, path.stem, None if is_image else path):
            remember_file(path)

    def _imported(self, source: Path | str, scene: Scene) -> None:
        is_file = isinstance(source, Path)
        if (
            self.replace_scene(scene, Path(source).stem if is_file else "Pasted table", unsaved=True)
            and is_file
        ):
            remember_file(Path(source))

    def _save_to(self, path: Path) -> bool:
        try:
            save_scene(self._window.lab.canvas.framed_scene(), path)
        except InputError as error:
            self._complain(error)
            return False
        self._document.mark_saved(path)
        remember_file(path)
        self._written(path)
        return True

    def _beside(self, suffix: str) -> Path:
        path, name = self._document.path, self._document.name.replace("/", " ") + suffix
        return path.with_name(name) if path else Path(name)

    def _keep_figure_settings(self, chosen: Scene) -> None:
        self._document.edit(
            lambda scene: edits.changed(scene, figure=chosen.figure, overlays=chosen.overlays)
        )

    def _export_samples(self) -> None:
        if path := ask_save_path(self._window, "Export Samples", self._beside("-samples.csv"), "CSV (*.csv)"):
            work = partial(_write_samples, self._document.scene, self._window.lab.live.cache, path)
            self._writing.start(work, interrupt=False)

    def _written(self, path: Path) -> None:
        self._window.say(f"Wrote {path}")

    def _complain(self, error: Exception) -> None:
        show_problem(self._window, error)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            entry(self._recent, button_text(path.name), partial(self.open, path), hint=str(path))
        self._recent.setEnabled(not self._recent.isEmpty())


def _read(path: Path, monitor: Monitor) -> tuple[Path, Scene, bool]:
    content = read_file(path)
    return path, parse_scene(content, path.name), embedded_scene(content) is not None


def _write_samples(scene: Scene, cache: SolutionCache, path: Path, monitor: Monitor) -> Path:
    from vsvm_gui.scene.samples_csv import samples_csv

    solution = cache.solution(scene, monitor, patient=False)
    if solution.report.status in STARTABLE:
        raise InputError(
            "The search has not run to its end, so there are no results to export. Start it first."
        )
    write_file(path, samples_csv(scene, solution.columns()))
    return path
