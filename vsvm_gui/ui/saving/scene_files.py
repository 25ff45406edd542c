"""Opening and saving the document, and asking before anything is lost."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.files import read_file, write_file
from vsvm_gui.scene.edits.blackboard import keeping_the_svm
from vsvm_gui.scene.embedded import embedded_scene
from vsvm_gui.scene.file import SUFFIX, is_scene_file, load_scene, parse_scene, scene_to_json
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.file_dialogs import ask_open_path, ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.saving.autosave import Work
from vsvm_gui.ui.state import remember_file
from vsvm_gui.ui.text import message_box, show_problem

_OPENABLE = (
    "All files (*);;Scenes (*.vsvm);;Lessons (*.vsvmlesson *.toml);;"
    "Tables (*.csv *.tsv *.txt *.data *.xlsx *.arff);;Figures (*.png *.svg)"
)
Button = QMessageBox.StandardButton
Fate = Literal["same", "changed", "gone"]


@dataclass(frozen=True)
class _Seen:
    """A file as the lab last read or wrote it. Times of change are too coarse, and syncing resets them."""

    path: Path
    digest: bytes

    @classmethod
    def of(cls, path: Path, content: bytes) -> "_Seen":
        return cls(path, sha256(content).digest())

    @property
    def fate(self) -> Fate:
        if not os.path.isfile(self.path):  # noqa: PTH113 (pathlib raises in a folder that it may not enter)
            return "gone"
        try:
            return "same" if self == _Seen.of(self.path, read_file(self.path)) else "changed"
        except InputError:
            return "changed"


class SceneFiles(QObject):
    written = Signal(object)  # a Path

    def __init__(self, parent: QWidget, document: Document, framed_scene: Callable[[], Scene]) -> None:
        """`parent` owns the dialogs, and `framed_scene` gives the scene with its view."""
        super().__init__(parent)
        self._parent, self._document, self.framed_scene = parent, document, framed_scene
        # What opens a file of this suffix that is neither a scene nor a table.
        self.openers: dict[str, Callable[[Path], object]] = {}
        # Save belongs to the lesson while one of its steps is being edited.
        self.save_instead: Callable[[], bool] | None = None
        self._seen: _Seen | None = None
        self._reading = Job()
        self._reading.finished.connect(self._opened)
        self._reading.failed.connect(self.complain)

    @property
    def work(self) -> Work:
        document = self._document
        return Work(
            SUFFIX,
            lambda: document.scene if document.is_modified else None,
            scene_to_json,
            load_scene,
            lambda scene: f"an unsaved scene of {counted(len(scene.samples), 'sample')}",
            lambda scene: self.replace_scene(scene, "Recovered", unsaved=True),
        )

    def may_discard(self) -> bool:
        """Asks first, unless a file holds the scene as it is."""
        name = self._document.name
        if self._document.is_modified:
            question = f"Save the changes to “{name}”?"
        elif (fate := self._fate) != "same":
            what = "is no longer on disk" if fate == "gone" else "has changed on disk"
            question = f"The file of “{name}” {what}, so this window has the only copy of its scene. Save it?"
        else:
            return True
        box = message_box(self._parent, question, QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        answer = box.exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def replace_scene(
        self,
        scene: Scene,
        name: str,
        path: Path | None = None,
        *,
        unsaved: bool = False,
        staged: bool = False,
        past: Iterable[Scene] = (),
    ) -> bool:
        """The one door by which another scene takes the document's place."""
        if not self.may_discard():
            return False
        self._document.open(scene, name, path, unsaved=unsaved, staged=staged, past=past)
        return True

    def open_example(self, example: Scene, name: str) -> bool:
        return self.replace_scene(keeping_the_svm(self._document.scene, example), name)

    def ask_and_open(self) -> None:
        if path := ask_open_path(self._parent, "Open", _OPENABLE):
            self.open(path)

    def open(self, path: Path) -> None:
        if opener := self.openers.get(path.suffix.lower()):
            opener(path)
        elif is_scene_file(path):
            self._reading.start(partial(_read, path))
        else:
            self.import_table(path)

    def take(self, data: QMimeData) -> bool:
        """Open a dropped or pasted file or table, if that is what this is."""
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.open(Path(files[0]))
        elif data.text().strip():
            self.import_table(data.text())
        return bool(files or data.text().strip())

    def import_table(self, source: Path | str) -> None:
        from vsvm_gui.ui.importing.dialog import ImportDialog

        dialog = ImportDialog(source, self._parent)
        dialog.imported.connect(partial(self._imported, source))
        dialog.open()

    def save(self) -> bool:
        if self.save_instead:
            return self.save_instead()
        path = self._document.path
        if path is None:
            return self.save_as()
        if self._fate != "changed":
            return self._save_to(path)
        text = (
            f"{path.name} has changed on disk since you opened or saved it. Saving would undo those changes."
        )
        box = message_box(self._parent, text, QMessageBox.Icon.Warning)
        box.setStandardButtons(Button.Save | Button.Yes | Button.Cancel)
        box.button(Button.Save).setText("Save As…")
        box.button(Button.Yes).setText("Overwrite")
        box.setDefaultButton(Button.Save)
        answer = box.exec()
        return self.save_as() if answer == Button.Save else answer == Button.Yes and self._save_to(path)

    def save_as(self) -> bool:
        path = ask_save_path(self._parent, "Save As", self.beside(SUFFIX), f"Scenes (*{SUFFIX})")
        return path is not None and self._save_to(path)

    def beside(self, suffix: str) -> Path:
        """A name for something made from the scene, in the scene's folder."""
        path, name = self._document.path, self._document.name.replace("/", " ") + suffix
        return path.with_name(name) if path else Path(name)

    def complain(self, error: Exception) -> None:
        show_problem(self._parent, error)

    @property
    def _fate(self) -> Fate:
        """Of the document's file."""
        return self._seen.fate if self._seen and self._seen.path == self._document.path else "same"

    def _opened(self, read: tuple[_Seen, Scene, bool]) -> None:
        seen, scene, is_image = read
        path = seen.path
        # Save must never write a scene over the figure that it came from.
        if self.replace_scene(scene, path.stem, None if is_image else path):
            self._seen = seen
            remember_file(path)

    def _imported(self, source: Path | str, scene: Scene) -> None:
        name = source.stem if isinstance(source, Path) else "Pasted table"
        if self.replace_scene(scene, name, unsaved=True) and isinstance(source, Path):
            remember_file(source)

    def _save_to(self, path: Path) -> bool:
        content = scene_to_json(self.framed_scene()).encode()
        try:
            write_file(path, content)
        except InputError as error:
            self.complain(error)
            return False
        self._seen = _Seen.of(path, content)
        self._document.mark_saved(path)
        remember_file(path)
        self.written.emit(path)
        return True


def _read(path: Path, monitor: Monitor) -> tuple[_Seen, Scene, bool]:
    content = read_file(path)
    return _Seen.of(path, content), parse_scene(content, path.name), embedded_scene(content) is not None
