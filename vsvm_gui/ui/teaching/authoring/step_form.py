"""The editor's form for one step."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons import Outcome, Step
from vsvm_gui.scene.lessons.draft import Draft
from vsvm_gui.scene.lessons.markup import split_formulas
from vsvm_gui.scene.lessons.writing import check_step
from vsvm_gui.ui.teaching.authoring.fields import SceneField, TextField, type_in, typed_in
from vsvm_gui.ui.teaching.authoring.question_form import QuestionForm
from vsvm_gui.ui.teaching.authoring.shown_form import ShownForm
from vsvm_gui.ui.teaching.goals.editor import GoalEditor
from vsvm_gui.ui.teaching.rich_text import RichText, formula_path
from vsvm_gui.ui.text import named, plain_label, show_styled

_MARKUP = "**bold**, *italic*, lines that start with - or 1. for lists, $\\alpha_i$ for formulas."
_TYPING_PAUSE_MS = 300


class StepForm(QTabWidget):
    def __init__(self, step: Step) -> None:
        super().__init__()
        self._given, self.side_view = step, step.side_view
        self.title = named(QLineEdit(step.title, placeholderText="Title of the step"), "Title of the step")
        self.text = TextField("Text", step.text, 6)
        self.action = TextField("What to try, or the goal in words", step.action, 2)
        self.success = TextField("Said when the goals are reached", step.success, 3)
        self.scene = SceneField(
            "Scene",
            "The step keeps it with its view, locks and side view.",
            Outcome(step.scene, step.claims),
            is_optional=False,
        )
        self.reveal = SceneField("Then show", "Shown once the question is answered.", step.reveal)
        self.solution = SceneField(
            "Solution", "Shown to a student who presses Show Me.", next(iter(step.outcomes), None)
        )
        self.question = QuestionForm(step.question, self.reveal)
        self.goals = GoalEditor(step.goals, is_narrow=True)
        self.preview, self._problem = RichText(), plain_label()
        hint = plain_label(_MARKUP, name="hint")
        self._add("Text", self.scene, self.title, self.text, hint, self.action, self._problem, self.preview)
        self._add("Question", self.question)
        self._add("Goals", self.goals, self.success, self.solution)
        self.shown = ShownForm(step)
        self._add("Shown", self.shown)
        self.question.layout().setContentsMargins(0, 0, 0, 0)  # type: ignore[union-attr]
        if step.draft:
            self._restore(step.draft)
        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        pause.timeout.connect(self._show_preview)
        self.text.textChanged.connect(pause.start)
        self._show_preview()

    def draft(self) -> Step:
        """The scenes, and every field as it is typed."""
        assert self.scene.held
        draft = Draft(
            step=typed_in(self),
            question=typed_in(self.question) | {"check": self.question.check},
            places=tuple(self.question.places),
            goals=tuple(map(typed_in, self.goals.rows)),
        )
        return replace(
            self._given,
            title="",
            text="",
            action="",
            success="",
            question=None,
            goals=(),
            draft=draft,
            **self.shown.fields(),
            scene=self.scene.held.scene,
            side_view=self.side_view,
            reveal=self.reveal.held,
            outcomes=(self.solution.held, *self._given.outcomes[1:]) if self.solution.held else (),
        )

    def step_or_draft(self) -> Step:
        try:
            return self.step()
        except ValueError:
            return self.draft()

    def step(self) -> Step:
        """Raises a ValueError that says what is missing."""
        if not (self.title.text().strip() and self.text.text):
            raise InputError("It needs a title and a text.")
        question = self.question.question()
        step = replace(
            self.draft(),
            draft=None,
            title=self.title.text().strip(),
            text=self.text.text,
            action=self.action.text,
            question=question,
            reveal=self.reveal.held if question else None,
            goals=self.goals.goals(),
            success=self.success.text,
        )
        check_step(step)
        for passage in (*step.passages[1:], *(question.choices if question else ())):
            for formula in split_formulas(passage)[1]:
                formula_path(formula)
        return step

    def _restore(self, draft: Draft) -> None:
        type_in(self, draft.step)
        type_in(self.question, draft.question)
        self.question.places, self.question.check = list(draft.places), str(draft.question.get("check", ""))
        for typed in draft.goals:
            self.goals.add_button.click()
            type_in(self.goals.rows[-1], typed)

    def _add(self, title: str, *widgets: QWidget) -> None:
        column = QVBoxLayout(page := QWidget())
        for widget in widgets:
            column.addWidget(widget)
        column.addStretch(1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(page)
        self.addTab(scroller, title)

    def _show_preview(self) -> None:
        self.preview.show_text(self.text.text, markdown=True)
        show_styled(self._problem, "\n".join(self.preview.problems), "problem")
