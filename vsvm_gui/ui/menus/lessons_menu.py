"""The Lessons menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenuBar

from vsvm_gui.ui.file_dialogs import ask_open_path
from vsvm_gui.ui.menus.actions import entry
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.teaching.flow import SUFFIXES, LessonFlow
from vsvm_gui.ui.text import button_text


class LessonsMenu(QObject):
    def __init__(self, bar: QMenuBar, lessons: LessonFlow, files: SceneFiles) -> None:
        super().__init__(bar)
        self._bar, self._lessons, self._menu = bar, lessons, bar.addMenu("&Lessons")
        self._files = files
        add = partial(entry, self._menu)
        self._arrows = [
            add("&Next Step", partial(lessons.go, 1), "Right", "PgDown"),
            add("&Previous Step", partial(lessons.go, -1), "Left", "PgUp"),
        ]
        add("&Open a Lesson…", self._open)
        self._menu.addSeparator()
        add("&Write a Lesson…", lessons.write, hint="Make a lesson of your own, from scenes that you set up.")
        self._edit = add("&Edit This Lesson…", lessons.edit)
        add("&Mark Homework…", self._mark, hint="Check a folder of handed-in files against your exercise.")
        self._menu.aboutToShow.connect(self._list_lessons)
        lessons.changed.connect(self._enable_arrows)
        self._enable_arrows()

    def _list_lessons(self) -> None:
        """On first use, to keep the lessons off the start-up path."""
        from vsvm_gui.scene.lessons import bundled_lessons

        self._menu.aboutToShow.disconnect(self._list_lessons)
        self._lessons.prepare()
        first = self._arrows[0]
        for number, lesson in enumerate(bundled_lessons(), 1):
            text = f"{number}. {button_text(lesson.title)}"
            self._menu.insertAction(first, entry(self._menu, text, partial(self._lessons.start, lesson)))
        self._menu.insertSeparator(first)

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
