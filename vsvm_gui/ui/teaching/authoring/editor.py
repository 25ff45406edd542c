"""The lesson editor. It stands beside the canvas, where the steps' scenes are made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast, get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons import OWN_SUFFIX, Lesson, Step
from vsvm_gui.scene.lessons.file import SideView, blaming
from vsvm_gui.scene.lessons.question import Place
from vsvm_gui.scene.lessons.writing import in_markdown, save_lesson
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.teaching.authoring.fields import SceneField
from vsvm_gui.ui.teaching.authoring.step_form import StepForm
from vsvm_gui.ui.teaching.places import Places
from vsvm_gui.ui.text import close_button, describe, message_box, named, plain_label, show_styled

Button = QMessageBox.StandardButton


class LessonEditor(QWidget):
    scene_wanted = Signal(object, object)  # a Scene, and its side view or None
    preview_wanted = Signal(object, int)  # the Lesson, and the step to start at
    saved = Signal(object)  # a Path
    closed = Signal()

    def __init__(self, present: Callable[[], tuple[Scene, str]], places: Places) -> None:
        """`present` gives the scene on the canvas and the name of the open side view."""
        super().__init__()
        self._present, self._places = present, places
        self.is_open = False
        self.path: Path | None = None
        self._stamp: int | None = None
        self._saved = Lesson("", "", (), markdown=True)
        self.setAccessibleName("Lesson editor")
        self.title = named(QLineEdit(placeholderText="Title of the lesson"), "Title of the lesson")
        self.steps, self._forms = named(QListWidget(), "Steps"), QStackedWidget()
        self.steps.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        self.message = plain_label()
        self.buttons = {
            text: _button(text, explanation, run)
            for text, explanation, run in (
                ("Add Step", "Add the present scene as a step, after the chosen one.", self.add_step),
                ("Up", "Move the step up.", partial(self._move, -1)),
                ("Down", "Move the step down.", partial(self._move, 1)),
                ("Remove", "Remove the step.", self._remove),
                ("Preview", "Try the lesson as a student would, from this step on.", self._preview),
                ("Save", "Save the lesson, with all its scenes, as one file.", self.save),
                ("Save As…", "Save the lesson under another name.", self.save_as),
            )
        }
        self.close_button = close_button("Close the lesson editor")
        self._lay_out()
        self.close_button.clicked.connect(self.finish)
        self.steps.currentRowChanged.connect(self._choose)
        places.clicked.connect(self._mark)
        self.hide()

    def _lay_out(self) -> None:
        buttons = list(self.buttons.values())
        column = QVBoxLayout(self)
        for part in (
            (self.title, self.close_button),
            self.steps,
            buttons[:4],
            self._forms,
            self.message,
            buttons[4:],
        ):
            if isinstance(part, QWidget):
                column.addWidget(part, part is self._forms)
            else:
                column.addLayout(row := QHBoxLayout())
                for widget in part:
                    row.addWidget(widget)

    @property
    def forms(self) -> list[StepForm]:
        return [cast(StepForm, self._forms.widget(index)) for index in range(self._forms.count())]

    @property
    def form(self) -> StepForm | None:
        return cast(StepForm | None, self._forms.currentWidget())

    def begin(self, lesson: Lesson | None, path: Path | None = None, index: int = 0) -> None:
        """A hand-written file is never saved over unasked, since its comments would be lost."""
        self.is_open, self.path = True, path if path and path.suffix.lower() == OWN_SUFFIX else None
        self._stamp = _stamp(self.path) if self.path else None
        self._saved = in_markdown(lesson) if lesson else Lesson("", "", (), markdown=True)
        for form in self.forms:
            self._forms.removeWidget(form)
            form.deleteLater()
        self.title.setText(self._saved.title)
        for step in self._saved.steps:
            self._forms.addWidget(self._new_form(step))
        self._list(index if lesson else -1)
        self._saved = self._finished_lesson() or self._saved
        show_styled(self.message, "" if lesson else "Set up a scene, then press Add Step.", "hint")

    def lesson(self) -> Lesson:
        steps = []
        for number, form in enumerate(self.forms, 1):
            with blaming(f"Step {number}"):
                steps.append(form.step())
        return replace(self._saved, title=self.title.text().strip(), steps=tuple(steps))

    def add_step(self) -> None:
        scene, side_view = self._taken()
        row = self.steps.currentRow() + 1
        form = self._new_form(Step("", "", "", scene, side_view))
        self._forms.insertWidget(row, form)
        self._list(row)
        show_styled(self.message, "")
        form.title.setFocus()

    def save(self) -> bool:
        """If the file has changed on disk, it asks for a name, and so before replacing it."""
        return self._save_to(self.path if self.path and _stamp(self.path) == self._stamp else None)

    def save_as(self) -> bool:
        return self._save_to(None)

    def may_discard(self) -> bool:
        """Asks first if the lesson has unsaved changes."""
        if not self.is_open or self._finished_lesson() == self._saved:
            return True
        box = message_box(self, f"Save the changes to the lesson “{self._name}”?", QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        answer = box.exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def finish(self) -> None:
        if self.may_discard():
            self.is_open = False
            self.closed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_places()

    def hideEvent(self, event: QHideEvent) -> None:
        self._show_places()

    @property
    def _name(self) -> str:
        return self.title.text().strip() or "Untitled"

    def _finished_lesson(self) -> Lesson | None:
        try:
            return self.lesson()
        except InputError:
            return None

    def _usable_lesson(self) -> Lesson | None:
        try:
            if not self.forms:
                raise InputError("The lesson has no step yet.")
            lesson = self.lesson()
        except InputError as error:
            show_styled(self.message, str(error), "problem")
            return None
        show_styled(self.message, "")
        return lesson

    def _save_to(self, path: Path | None) -> bool:
        if not (lesson := self._usable_lesson()):
            return False
        suggested = self.path or Path(self._name.replace("/", " ") + OWN_SUFFIX)
        if not (
            path := path or ask_save_path(self, "Save the Lesson", suggested, f"Lessons (*{OWN_SUFFIX})")
        ):
            return False
        try:
            save_lesson(replace(lesson, title=lesson.title or path.stem), path)
        except InputError as error:
            show_styled(self.message, str(error), "problem")
            return False
        self.path, self._stamp, self._saved = path, _stamp(path), lesson
        show_styled(self.message, f"Saved {path.name}.", "hint")
        self.saved.emit(path)
        return True

    def _preview(self) -> None:
        if lesson := self._usable_lesson():
            self.preview_wanted.emit(replace(lesson, title=self._name), self.steps.currentRow())

    def _new_form(self, step: Step) -> StepForm:
        form = StepForm(step)
        form.title.textChanged.connect(self._name_steps)
        form.question.places_changed.connect(self._show_places)
        for field in (form.scene, form.reveal, form.solution):
            field.take_wanted.connect(self._take)
            field.show_wanted.connect(lambda scene: self.scene_wanted.emit(scene, form.side_view))
        return form

    def _taken(self) -> tuple[Scene, SideView | None]:
        scene, name = self._present()
        return scene, cast(SideView, name) if name in get_args(SideView) else None

    def _take(self, field: SceneField) -> None:
        assert self.form
        scene, side_view = self._taken()
        field.hold(scene)
        if field is self.form.scene:
            self.form.side_view = side_view
        show_styled(self.message, "Took the present scene.", "hint")

    def _list(self, row: int) -> None:
        with QSignalBlocker(self.steps):
            self.steps.clear()
            self.steps.addItems([""] * len(self.forms))
            self.steps.setCurrentRow(row)
        self._name_steps()
        self._choose(row)

    def _name_steps(self) -> None:
        for row, form in enumerate(self.forms):
            self.steps.item(row).setText(f"{row + 1}. {form.title.text()}")

    def _choose(self, row: int) -> None:
        self._forms.setCurrentIndex(row)
        usable = {"Up": row > 0, "Down": 0 <= row < self.steps.count() - 1, "Remove": row >= 0}
        for text, is_usable in usable.items():
            self.buttons[text].setEnabled(is_usable)
        if (form := self.form) and form.scene.held:
            form.question.mark_button.setChecked(False)
            self.scene_wanted.emit(form.scene.held.scene, form.side_view)
        self._show_places()

    def _move(self, by: int) -> None:
        form, row = self.form, self.steps.currentRow() + by
        assert form
        self._forms.removeWidget(form)
        self._forms.insertWidget(row, form)
        self._list(row)

    def _remove(self) -> None:
        form, row = self.form, self.steps.currentRow()
        assert form
        if form.text.text:
            box = message_box(self, f"Remove step {row + 1}, with its text?", QMessageBox.Icon.Question)
            box.setStandardButtons(Button.Yes | Button.Cancel)
            if box.exec() != Button.Yes:
                return
        self._forms.removeWidget(form)
        form.deleteLater()
        self._list(min(row, len(self.forms) - 1))

    def _show_places(self) -> None:
        form = self.form if self.isVisible() else None
        self._places.is_listening = bool(form and form.question.mark_button.isChecked())
        if form and form.scene.held and (marked := form.question.marked):
            self._places.show(marked.places, marked.reach(form.scene.held.scene.home))
        else:
            self._places.show()

    def _mark(self, place: Place) -> None:
        """A click on a marked place removes it."""
        assert self.form and self.form.scene.held
        question, home = self.form.question, self.form.scene.held.scene.home
        near = question.marked.places_near(place, home) if question.marked else ()
        question.set_places([each for each in question.places if each not in near] + [place] * (not near))


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _button(text: str, explanation: str, run: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    describe(button, text.removesuffix("…"), explanation)
    button.setMinimumWidth(1)
    button.clicked.connect(lambda: run())
    return button
