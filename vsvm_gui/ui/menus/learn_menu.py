"""The Examples, Lessons and Help menus."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from vsvm_gui import __version__
from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.presets import PRESETS, Preset
from vsvm_gui.ui.file_dialogs import ask_open_path
from vsvm_gui.ui.menus.actions import entry
from vsvm_gui.ui.text import button_text, message_box, show_problem

if TYPE_CHECKING:
    from vsvm_gui.scene.lessons import Lesson, Step
    from vsvm_gui.ui.teaching.lesson_panel import LessonPanel
    from vsvm_gui.ui.window import MainWindow

_ABOUT = f"""VSVM Lab {__version__}: SVMs that know their limits.

Version space SVMs are by Smirnov, Sprinkhuizen-Kuyper, Nalbantov and Vanderlooy; \
the interval SVMs by Utkin, Chekh and Zhuk.

MIT licence. Built with Qt through PySide6, under the LGPL version 3."""


class LearnMenus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.lesson_panel: LessonPanel | None = None
        self._stepping = False
        examples = window.menuBar().addMenu("Ex&amples")
        entry(examples, "&Gallery…", self._open_gallery, "Ctrl+G", hint="Every example, and the generators.")
        for section in dict.fromkeys(preset.section for preset in PRESETS):
            examples.addSection(section)
            for preset in PRESETS:
                if preset.section == section:
                    entry(examples, preset.title, partial(self._open_preset, preset), hint=preset.description)

        self._lessons = window.menuBar().addMenu("&Lessons")
        self._arrows = [
            entry(self._lessons, "&Next Step", partial(self._go, 1), "Right", "PgDown"),
            entry(self._lessons, "&Previous Step", partial(self._go, -1), "Left", "PgUp"),
        ]
        entry(self._lessons, "&Open a Lesson…", self._open_lesson)
        self._lessons.aboutToShow.connect(self._list_lessons)
        self._enable_arrows()
        window.document.opened.connect(self._leave_lesson)

        help_menu = window.menuBar().addMenu("&Help")
        entry(help_menu, "&Guide", self._show_guide, QKeySequence.StandardKey.HelpContents, "F1")
        entry(help_menu, "&Keyboard Shortcuts", self._show_shortcuts, "Ctrl+/")
        entry(help_menu, "&About", lambda: message_box(window, _ABOUT, QMessageBox.Icon.Information).open())

    @property
    def lesson(self) -> "Lesson | None":
        return self.lesson_panel.lesson if self.lesson_panel else None

    def start_lesson(self, lesson: "Lesson") -> None:
        from vsvm_gui.ui.teaching.lesson_panel import LessonPanel

        if not self._window.file_menu.replace_scene(lesson.steps[0].scene, lesson.title):
            return
        if self.lesson_panel is None:
            self.lesson_panel = LessonPanel()
            self.lesson_panel.step_shown.connect(self._show_step)
            self.lesson_panel.closed.connect(self._enable_arrows)
            self._window.page.addWidget(self.lesson_panel)
        self.lesson_panel.start(lesson)
        self._enable_arrows()

    def _open_preset(self, preset: Preset) -> None:
        if self._window.file_menu.replace_scene(preset.scene(), preset.title):
            self._window.say(f"{preset.description} {preset.credit}")

    def _open_gallery(self) -> None:
        from vsvm_gui.ui.gallery.dialog import GalleryDialog

        dialog = GalleryDialog(self._window, self._window.appearance.theme)
        dialog.chosen.connect(self._open_chosen)
        dialog.open()

    def _open_chosen(self, scene: Scene) -> None:
        self._window.file_menu.replace_scene(scene, "Example")

    def _list_lessons(self) -> None:
        """On first use, to keep the lessons off the start-up path."""
        from vsvm_gui.scene.lessons import bundled_lessons

        self._lessons.aboutToShow.disconnect(self._list_lessons)
        first = self._arrows[0]
        for number, lesson in enumerate(bundled_lessons(), 1):
            action = entry(
                self._lessons, f"{number}. {button_text(lesson.title)}", partial(self.start_lesson, lesson)
            )
            self._lessons.insertAction(first, action)
        self._lessons.insertSeparator(first)

    def _open_lesson(self) -> None:
        from vsvm_gui.scene.lessons import load_lesson

        if path := ask_open_path(self._window, "Open a Lesson", "Lessons (*.toml);;All files (*)"):
            try:
                self.start_lesson(load_lesson(path))
            except InputError as error:
                show_problem(self._window, error)

    def _go(self, by: int) -> None:
        if self.lesson_panel:
            self.lesson_panel.go(by)

    def _show_step(self, step: "Step") -> None:
        """A step invites changes, so the next one replaces them without asking. Undo brings them back."""
        window = self._window
        assert self.lesson
        self._stepping = True
        window.document.open(step.scene, self.lesson.title, undoable=True)
        self._stepping = False
        window.side_view.show_view("" if step.side_view in (None, "study") else step.side_view)
        window.tabs.setCurrentIndex(step.side_view == "study")
        if step.side_view == "study" and window.study:
            window.study.form.use_scene()

    def _leave_lesson(self) -> None:
        if self.lesson_panel and not self._stepping:
            self.lesson_panel.stop()

    def _enable_arrows(self) -> None:
        for action in self._arrows:
            action.setEnabled(self.lesson is not None)

    def _show_guide(self) -> None:
        from vsvm_gui.ui.dialogs.help import show_guide

        show_guide(self._window)

    def _show_shortcuts(self) -> None:
        from vsvm_gui.ui.dialogs.help import show_shortcuts

        show_shortcuts(self._window, self._window.menuBar())
