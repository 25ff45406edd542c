"""The Lessons menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenuBar

from vsvm_gui.ui.file_dialogs import ask_open_path
from vsvm_gui.ui.menus.actions import entry, keys_only
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.teaching.flow import SUFFIXES, LessonFlow


class LessonsMenu(QObject):
    def __init__(self, bar: QMenuBar, lessons: LessonFlow, files: SceneFiles) -> None:
        super().__init__(bar)
        self._bar, self._lessons, self._menu = bar, lessons, bar.addMenu("&Lessons")
        self._files = files
        add, key = partial(entry, self._menu), partial(entry, keys_only(bar, "Lessons"))
        self._arrows = [
            key("Next Step", partial(lessons.go, 1), "Right", "PgDown"),
            key("Previous Step", partial(lessons.go, -1), "Left", "PgUp"),
        ]
        add(
            "&Choose a Lesson…",
            self._choose,
            hint="From the margin to interval data, or a lesson from a file.",
        )
        self._menu.addSeparator()
        add("&Write a Lesson…", lessons.write, hint="Make a lesson of your own, from scenes that you set up.")
        self._edit = add("&Edit This Lesson…", lessons.edit)
        add("&Mark Homework…", self._mark, hint="Check a folder of handed-in files against your exercise.")
        lessons.changed.connect(self._enable_arrows)
        self._enable_arrows()

    def _choose(self) -> None:
        from vsvm_gui.ui.teaching.lesson_list import LessonList

        self._lessons.prepare()
        dialog = LessonList(self._bar.window(), self._lessons.lesson.title if self._lessons.lesson else "")
        dialog.chosen.connect(self._lessons.start)
        dialog.file_wanted.connect(self._open)
        dialog.open()

    def _open(self) -> None:
        filters = f"Lessons ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        if path := ask_open_path(self._bar.window(), "Open a Lesson", filters):
            self._lessons.open(path)

    def _mark(self) -> None:
        from vsvm_gui.ui.teaching.homework.marks_dialog import ask_what_to_mark

        if dialog := ask_what_to_mark(self._bar.window()):
            dialog.file_wanted.connect(self._files.open)
            dialog.show()

    def _enable_arrows(self) -> None:
        for action in (*self._arrows, self._edit):
            action.setEnabled(self._lessons.lesson is not None)
