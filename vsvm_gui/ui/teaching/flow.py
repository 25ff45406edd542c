"""Leading through a lesson: each step sets the scene, the side view and the tab."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout

from vsvm_gui.errors import InputError
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.side_views import SideView
from vsvm_gui.ui.scene_files import SceneFiles
from vsvm_gui.ui.state import remember_file
from vsvm_gui.ui.tabs import Tabs

if TYPE_CHECKING:
    from vsvm_gui.scene.lessons import Lesson, Step
    from vsvm_gui.ui.teaching.lesson_panel import LessonPanel


class LessonFlow(QObject):
    changed = Signal()  # a lesson began or ended

    def __init__(
        self, document: Document, files: SceneFiles, side_view: SideView, tabs: Tabs, page: QBoxLayout
    ) -> None:
        """The lesson's panel goes at the end of `page`."""
        super().__init__(document)
        self._document, self._files, self._side_view = document, files, side_view
        self._tabs, self._page = tabs, page
        self.panel: LessonPanel | None = None
        self._stepping = False
        files.openers[".toml"] = self.open
        document.opened.connect(self._leave)

    @property
    def lesson(self) -> "Lesson | None":
        return self.panel.lesson if self.panel else None

    def open(self, path: Path) -> None:
        from vsvm_gui.scene.lessons import load_lesson

        try:
            self.start(load_lesson(path))
            remember_file(path)
        except InputError as error:
            self._files.complain(error)

    def start(self, lesson: "Lesson") -> None:
        from vsvm_gui.ui.teaching.lesson_panel import LessonPanel

        if not self._files.replace_scene(lesson.steps[0].scene, lesson.title):
            return
        if self.panel is None:
            self.panel = LessonPanel()
            self.panel.step_shown.connect(self._show_step)
            self.panel.closed.connect(self.changed)
            self._page.addWidget(self.panel)
        self.panel.start(lesson)
        self.changed.emit()

    def go(self, by: int) -> None:
        if self.panel:
            self.panel.go(by)

    def _show_step(self, step: "Step") -> None:
        """A step invites changes, so the next one replaces them without asking. Undo brings them back."""
        assert self.lesson
        self._stepping = True
        self._document.open(step.scene, self.lesson.title, undoable=True)
        self._stepping = False
        self._side_view.show_view("" if step.side_view in (None, "study") else step.side_view)
        if step.side_view == "study":
            self._tabs.show_study().form.use_scene()

    def _leave(self) -> None:
        if self.panel and not self._stepping:
            self.panel.stop()
