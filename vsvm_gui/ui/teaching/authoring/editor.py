"""The lesson editor. It stands beside the canvas, where the steps' scenes are made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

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
from vsvm_gui.scene.lessons.file import MOST_STEPS, blaming
from vsvm_gui.scene.lessons.question import Place
from vsvm_gui.scene.lessons.writing import as_shared, in_markdown, save_lesson
from vsvm_gui.scene.sharing import unseen_columns
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.teaching.authoring.canvas_link import CanvasLink
from vsvm_gui.ui.teaching.authoring.fields import SceneField
from vsvm_gui.ui.teaching.authoring.step_form import StepForm
from vsvm_gui.ui.teaching.consent import may_share
from vsvm_gui.ui.teaching.places import Places
from vsvm_gui.ui.teaching.stage import Stage
from vsvm_gui.ui.text import close_button, describe, message_box, named, plain_label, show_styled

Button = QMessageBox.StandardButton

_BLANK = Lesson("", "", (), markdown=True)
_LONGEST_TITLE = 4000


class LessonEditor(QWidget):
    preview_wanted = Signal(object, int)  # the Lesson, and the step to start at
    saved = Signal(object)  # a Path
    closed = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self._places = stage, Places(stage.lab.canvas, self)
        self.link = CanvasLink(stage, self)
        self.is_open = False
        self.path: Path | None = None
        self._stamp: int | None = None
        self._given = _BLANK
        self._shared_columns: list[str] = []
        self._saved: Lesson | None = None  # as `draft` gave it
        self.setAccessibleName("Lesson editor")
        self.title = QLineEdit(placeholderText="Title of the lesson", maxLength=_LONGEST_TITLE)
        self.title.setAccessibleName("Title of the lesson")
        self.steps, self._forms = named(QListWidget(), "Steps"), QStackedWidget()
        self.steps.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        self.message, self.whose = plain_label(), plain_label(name="hint")
        self.buttons = {
            text: _button(text, explanation, run)
            for text, explanation, run in (
                ("Add Step", "Add a step after the chosen one, with the scene on the canvas.", self.add_step),
                ("Up", "Move the step up.", partial(self._move, -1)),
                ("Down", "Move the step down.", partial(self._move, 1)),
                ("Remove", "Remove the step.", self._remove),
                ("Preview", "Try the lesson as a student would, from this step on.", self._preview),
                ("Save", "Save one file to hand out, with only the columns that its steps use.", self.save),
                ("Save As…", "Save the lesson under another name.", self.save_as),
            )
        }
        self.swap_button = _button(
            "Swap In", "Give the chosen step this scene in place of its own.", self._swap
        )
        self.close_button = close_button("Close the lesson editor")
        self._lay_out()
        self.close_button.clicked.connect(self.finish)
        self.steps.itemSelectionChanged.connect(self._choose)
        self.link.changed.connect(self._show_state)
        self._places.clicked.connect(self._mark)
        self.hide()

    def _lay_out(self) -> None:
        buttons = list(self.buttons.values())
        column = QVBoxLayout(self)
        for part in (
            (self.title, self.close_button),
            self.steps,
            buttons[:4],
            (self.whose, self.swap_button),
            self._forms,
            self.message,
            buttons[4:],
        ):
            if isinstance(part, QWidget):
                column.addWidget(part, part is self._forms)
            else:
                column.addLayout(row := QHBoxLayout())
                for widget in part:
                    row.addWidget(widget, widget is self.whose)

    @property
    def forms(self) -> list[StepForm]:
        return [cast(StepForm, self._forms.widget(index)) for index in range(self._forms.count())]

    @property
    def form(self) -> StepForm | None:
        return cast(StepForm | None, self._forms.currentWidget())

    def begin(
        self, lesson: Lesson | None, path: Path | None = None, index: int = 0, *, unsaved: bool = False
    ) -> None:
        """A hand-written file is never saved over unasked, since its comments would be lost."""
        self._clear()
        self.is_open, self.path = True, path if path and path.suffix.lower() == OWN_SUFFIX else None
        self._stamp = _stamp(self.path) if self.path else None
        self._given = in_markdown(lesson) if lesson else _BLANK
        self.title.setText(self._given.title)
        for step in self._given.steps:
            self._forms.addWidget(self._new_form(step))
        self._saved = None if unsaved else self.draft()
        self._shared_columns = [] if unsaved else _unseen_columns(self._given)
        show_styled(self.message, "")
        self._list(index)
        self.show_step()

    def draft(self) -> Lesson:
        """Everything as it is typed. Unlike `lesson`, this cannot fail."""
        self.link.keep()
        steps = tuple(form.draft() for form in self.forms)
        return replace(self._given, title=self.title.text().strip(), steps=steps)

    def lesson(self) -> Lesson:
        """Raises an InputError that says what is unfinished."""
        draft, steps = self.draft(), []
        if not draft.steps:
            raise InputError("The lesson has no step yet.")
        for number, form in enumerate(self.forms, 1):
            with blaming(f"Step {number}"):
                steps.append(form.step())
        return replace(draft, steps=tuple(steps))

    def unsaved(self) -> Lesson | None:
        return draft if self.is_open and (draft := self.draft()) != self._saved else None

    def add_step(self) -> None:
        form = self._new_form(Step("", "", "", self._stage.present()[0]))
        if not self.link.adopt(form, form.scene):
            return
        row = self._forms.insertWidget(self._forms.currentIndex() + 1, form)
        self._list(row)
        show_styled(self.message, "")
        form.title.setFocus()

    def show_step(self) -> None:
        if form := self.form:
            self.link.show(form, form.scene)
        self._show_state()

    def save(self) -> bool:
        """If the file has changed on disk, it asks for a name, and so before replacing it."""
        return self._save_to(self.path if self.path and _stamp(self.path) == self._stamp else None)

    def save_as(self) -> bool:
        return self._save_to(None)

    def may_discard(self) -> bool:
        """Asks first, unless a file holds the lesson as it is."""
        if self.unsaved():
            question = f"Save the changes to the lesson “{self._name}”?"
        elif self.is_open and self.path and _stamp(self.path) != self._stamp:
            question = f"The file of the lesson “{self._name}” has changed or gone. Save the lesson again?"
        else:
            return True
        box = message_box(self, question, QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        answer = box.exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def finish(self) -> None:
        if self.may_discard():
            self._clear()
            self.is_open = False
            self.closed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_places()

    def hideEvent(self, event: QHideEvent) -> None:
        self._show_places()

    @property
    def _name(self) -> str:
        return self.title.text().strip() or "Untitled"

    def _clear(self) -> None:
        for form in self.forms:
            self._drop(form)

    def _drop(self, form: StepForm) -> None:
        if form is self.link.form:
            self._stage.lab.document.release()
        self._forms.removeWidget(form)
        form.deleteLater()

    def _may_share(self) -> bool:
        """Each column is asked about once."""
        columns = [name for name in _unseen_columns(self.draft()) if name not in self._shared_columns]
        is_allowed = may_share(self, columns)
        self._shared_columns += columns * is_allowed
        return is_allowed

    def _save_to(self, path: Path | None) -> bool:
        if not self._may_share():
            return False
        suggested = self.path or Path(self._name.replace("/", " ") + OWN_SUFFIX)
        if not (
            path := path or ask_save_path(self, "Save the Lesson", suggested, f"Lessons (*{OWN_SUFFIX})")
        ):
            return False
        draft = self.draft()
        try:
            lesson, said = self.lesson(), f"Saved {path.name}."
        except InputError as error:
            lesson = replace(draft, steps=tuple(form.step_or_draft() for form in self.forms))
            said = f"Saved {path.name} as a draft. {error}"
        try:
            save_lesson(replace(lesson, title=lesson.title or path.stem), path)
        except InputError as error:
            show_styled(self.message, str(error), "problem")
            return False
        self.path, self._stamp, self._saved = path, _stamp(path), draft
        show_styled(self.message, said, "hint")
        self.saved.emit(path)
        return True

    def _preview(self) -> None:
        try:
            lesson = as_shared(replace(self.lesson(), title=self._name))
        except InputError as error:
            show_styled(self.message, str(error), "problem")
            return
        show_styled(self.message, "")
        self.preview_wanted.emit(lesson, self._forms.currentIndex())

    def _new_form(self, step: Step) -> StepForm:
        form = StepForm(step)
        form.title.textChanged.connect(self._name_steps)
        form.question.places_changed.connect(self._show_places)
        form.question.kind.currentIndexChanged.connect(self._leave_reveal)
        for field in (form.scene, form.reveal, form.solution):
            field.show_wanted.connect(self._show_field)
            field.clear_wanted.connect(self._clear_field)
        return form

    def _show_field(self, field: SceneField) -> None:
        assert self.form
        self.link.show(self.form, field)

    def _clear_field(self, field: SceneField) -> None:
        if self._confirms(f"Remove this step's “{field.name}” scene?"):
            if field is self.link.field:
                self.show_step()
            field.held, field.past = None, ()
            field.show_state(False)

    def _leave_reveal(self) -> None:
        """Without a question that scene is no part of the lesson, so no work must go into it."""
        if (form := self.form) and self.link.field is form.reveal and not form.question.kind.currentData():
            self.show_step()

    def _swap(self) -> None:
        assert self.form
        self.link.adopt(self.form, self.form.scene)

    def _list(self, row: int) -> None:
        self._forms.setCurrentIndex(row)
        with QSignalBlocker(self.steps):
            self.steps.clear()
            self.steps.addItems([""] * len(self.forms))
        self._name_steps()
        self._show_state()

    def _name_steps(self) -> None:
        for row, form in enumerate(self.forms):
            self.steps.item(row).setText(f"{row + 1}. {form.title.text()}")

    def _choose(self) -> None:
        if chosen := self.steps.selectedIndexes():
            self._forms.setCurrentIndex(chosen[0].row())
            assert self.form
            self.form.question.mark_button.setChecked(False)
            self.show_step()

    def _show_state(self) -> None:
        """A step is highlighted only while it is on the canvas, so that a click on it brings it back."""
        row, count, field = self._forms.currentIndex(), self._forms.count(), self.link.field
        with QSignalBlocker(self.steps):
            self.steps.setCurrentRow(row)
            if item := self.steps.currentItem():
                item.setSelected(field is not None)
        usable = {
            "Add Step": count < MOST_STEPS,
            "Up": row > 0,
            "Down": 0 <= row < count - 1,
            "Remove": row >= 0,
        }
        for text, is_usable in usable.items():
            self.buttons[text].setEnabled(is_usable)
        if self.form is None:
            whose = "Set up a scene, then press Add Step."
        elif field is None:
            whose = f"The scene on the canvas is in no step. Add one, or swap it into step {row + 1}."
        else:
            part = "" if field is self.form.scene else f"“{field.name}” of "
            whose = f"What you change on the canvas stays in {part}step {row + 1}."
        self.whose.setText(whose)
        self.swap_button.setVisible(self.form is not None and field is None)
        self._stage.files.save_instead = self.save if field else None
        self._show_places()

    def _move(self, by: int) -> None:
        form, row = self.form, self._forms.currentIndex() + by
        assert form
        self._forms.removeWidget(form)
        self._forms.insertWidget(row, form)
        self._list(row)

    def _remove(self) -> None:
        form, row = self.form, self._forms.currentIndex()
        assert form
        if self._confirms(f"Remove step {row + 1}, with its scene and its text?"):
            was_on_canvas = form is self.link.form
            self._drop(form)
            self._list(min(row, len(self.forms) - 1))
            if was_on_canvas:
                self.show_step()

    def _confirms(self, question: str) -> bool:
        box = message_box(self, question, QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Yes | Button.Cancel)
        return box.exec() == Button.Yes

    def _show_places(self) -> None:
        form = self.link.form if self.isVisible() else None
        self._places.is_listening = bool(form and form.question.mark_button.isChecked())
        if form and (marked := form.question.marked):
            self._places.show(marked.places, marked.reach(self._stage.lab.document.scene.home))
        else:
            self._places.show()

    def _mark(self, place: Place) -> None:
        """A click on a marked place removes it."""
        assert self.form
        question, home = self.form.question, self._stage.lab.document.scene.home
        near = question.marked.places_near(place, home) if question.marked else ()
        question.set_places([each for each in question.places if each not in near] + [place] * (not near))


def _unseen_columns(lesson: Lesson) -> list[str]:
    later = (each.scene for step in lesson.steps for each in (step.reveal, *step.outcomes) if each)
    return unseen_columns([*(step.scene for step in lesson.steps), *later])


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
