"""Opening, playing and editing lessons. Their parts are loaded on first use, after the window is up."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vsvm_gui.errors import InputError
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.saving.autosave import Work
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.state import remember_file
from vsvm_gui.ui.teaching.column import TeachingColumn
from vsvm_gui.ui.teaching.stage import Stage

if TYPE_CHECKING:
    from vsvm_gui.scene.lessons import Lesson
    from vsvm_gui.ui.teaching.authoring.editor import LessonEditor
    from vsvm_gui.ui.teaching.lesson_panel import LessonPanel

SUFFIXES = (".vsvmlesson", ".toml")
_MOST_AUTOSAVED_CELLS = 1_000_000


class LessonFlow(QObject):
    changed = Signal()  # a lesson began or ended

    def __init__(self, files: SceneFiles, stage: Stage, column: TeachingColumn) -> None:
        super().__init__(column)
        self._files, self._stage, self._column = files, stage, column
        self.panel: LessonPanel | None = None
        self.editor: LessonEditor | None = None
        self._path: Path | None = None
        self._is_previewing = False
        self._preparing = Job()
        files.openers |= dict.fromkeys(SUFFIXES, self.open)

    @property
    def lesson(self) -> "Lesson | None":
        return self.panel.lesson if self.panel else None

    def prepare(self) -> None:
        """The first formula takes a second, which is better spent while a lesson is being chosen."""
        self._preparing.start(_set_a_formula)

    @property
    def work(self) -> Work:
        return Work(
            SUFFIXES[0],
            lambda: self.editor.unsaved() if self.editor else None,
            _autosaved_text,
            _load,
            lambda lesson: f"an unsaved lesson of {counted(len(lesson.steps), 'step')}",
            lambda lesson: self._edit(lesson, None, max(0, len(lesson.steps) - 1), unsaved=True),
        )

    def open(self, path: Path) -> None:
        """A lesson that is not finished opens in the editor."""
        try:
            lesson = _load(path)
        except InputError as error:
            self._files.complain(error)
            return
        unfinished = [index for index, step in enumerate(lesson.steps) if step.draft]
        if unfinished or not lesson.steps:
            self._edit(lesson, path, min(unfinished, default=0))
        else:
            self.start(lesson, path)
        remember_file(path)

    def start(self, lesson: "Lesson", path: Path | None = None, index: int = 0) -> None:
        """An open editor waits behind the lesson, with its draft."""
        if self._files.replace_scene(lesson.steps[index].scene, lesson.title):
            self._path = path
            self._play(lesson, index)

    def go(self, by: int) -> None:
        if self.panel:
            self.panel.go(by)

    def write(self) -> None:
        """Begin a new lesson in the editor."""
        self._edit(None, None, 0)

    def edit(self) -> None:
        """Take the lesson that is being played into the editor."""
        if self.panel and self._is_previewing:
            self.panel.stop()
        elif self.panel and self.lesson:
            self._edit(self.lesson, self._path, self.panel.index)

    def may_discard(self) -> bool:
        return self.editor is None or self.editor.may_discard()

    def _play(self, lesson: "Lesson", index: int) -> None:
        from vsvm_gui.ui.teaching.playing import Player

        if self.panel is None:
            self.panel = Player(self._stage, self._column).panel
            self.panel.closed.connect(self._after_lesson)
            self.panel.lesson_wanted.connect(self.start)
        self.panel.start(lesson, index)
        self.changed.emit()

    def _preview(self, lesson: "Lesson", index: int) -> None:
        self.start(lesson, None, index)
        self._is_previewing = self.lesson is not None

    def _after_lesson(self) -> None:
        document, was_previewing, self._is_previewing = self._stage.lab.document, self._is_previewing, False
        self._show_editor()
        if self.editor and was_previewing and document.is_staged:
            self.editor.show_step()
        else:
            document.release()
        self.changed.emit()

    def _edit(self, lesson: "Lesson | None", path: Path | None, index: int, *, unsaved: bool = False) -> bool:
        from vsvm_gui.ui.teaching.authoring.editor import LessonEditor

        if not self.may_discard():
            return False
        if self.panel:
            self.panel.stop()
        if self.editor is None:
            self.editor = LessonEditor(self._stage)
            self.editor.preview_wanted.connect(self._preview)
            self.editor.saved.connect(remember_file)
            self.editor.closed.connect(self._show_editor)
        self.editor.begin(lesson, path, index, unsaved=unsaved)
        self._show_editor()
        return True

    def _show_editor(self) -> None:
        self._column.show_page(self.editor if self.editor and self.editor.is_open else None)


def _load(path: Path) -> "Lesson":
    from vsvm_gui.scene.lessons import load_lesson

    return load_lesson(path)


def _autosaved_text(lesson: "Lesson") -> str:
    """Every step holds its whole table. If that is too much, the columns that no step uses stay out."""
    from vsvm_gui.scene.lessons.writing import as_shared, lesson_to_toml

    cells = sum(len(step.scene.samples) * len(step.scene.features) for step in lesson.steps)
    return lesson_to_toml(lesson if cells <= _MOST_AUTOSAVED_CELLS else as_shared(lesson))


def _set_a_formula(monitor: Monitor) -> None:
    from vsvm_gui.export.text.outline import text_outline

    text_outline("$x^2$")
