"""The editor's page for a step's question."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons.arithmetic import worked_out
from vsvm_gui.scene.lessons.question import USUAL_REACH, Place, Question
from vsvm_gui.scene.lessons.shown import SHOWN_WHILE_ASKING
from vsvm_gui.ui.teaching.authoring.fields import TextField
from vsvm_gui.ui.teaching.authoring.shown_form import NameList
from vsvm_gui.ui.text import describe, named

_KINDS = {"": "No question", "choice": "A choice", "number": "A number", "click": "A click on the canvas"}


class QuestionForm(QWidget):
    places_changed = Signal()  # also when marking them begins or ends

    def __init__(self, question: Question | None, extra: QWidget) -> None:
        """`extra` comes last, and shows whenever there is a question."""
        super().__init__()
        given = question or Question(ask="?", answer=0)
        self.places, self.check = list(given.places), given.check
        self.kind = named(QComboBox(), "Kind of question")
        for kind, title in _KINDS.items():
            self.kind.addItem(title, kind)
        self.ask = TextField("Question", given.ask if question else "", 2)
        self.choices = TextField("Choices, one to a line", "\n".join(given.choices), 4)
        self.right = named(QComboBox(minimumContentsLength=10), "Right choice")
        self.right.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        is_number = question is not None and given.kind == "number"
        self.number = named(QLineEdit(given.answer_text if is_number else ""), "Answer")
        self.within = named(QLineEdit(f"{given.within or 0:.12g}" if is_number else "0"), "Allowed error")
        self.mark_button = QPushButton("Mark the Right Places")
        self.mark_button.setCheckable(True)
        describe(
            self.mark_button, "Mark the right places", "Click the canvas to add one, and again to remove it."
        )
        self.reach = named(QSpinBox(minimum=1, maximum=100, suffix="% of an axis"), "Allowed distance")
        self.reach.setValue(round(100 * (given.within if given.places and given.within else USUAL_REACH)))
        self.explanation = TextField("Explanation, shown with the answer", given.explanation, 3)
        self.hint = TextField("Hint, shown after a wrong first try", given.hint, 2)
        self.shows = NameList("But show these", SHOWN_WHILE_ASKING, given.shows or None)
        self.hide_result = QCheckBox("Hide the result until answered")
        self.hide_result.setChecked(given.hide_result)

        self._form = QFormLayout(self)
        self._form.addRow("Ask for", self.kind)
        self._rows: dict[QWidget, str] = {}
        for label, widget, kind in (
            ("", self.ask, "any"),
            ("", self.choices, "choice"),
            ("Right", self.right, "choice"),
            ("Answer", self.number, "number"),
            ("Within ±", self.within, "number"),
            ("", self.mark_button, "click"),
            ("Within", self.reach, "click"),
            ("", self.hint, "any"),
            ("", self.explanation, "any"),
            ("", self.hide_result, "any"),
            ("", self.shows, "any"),
            ("", extra, "any"),
        ):
            self._form.addRow(label, widget) if label else self._form.addRow(widget)
            self._rows[widget] = kind
        self.kind.setCurrentIndex(self.kind.findData(question.kind if question else ""))
        self.shows.setEnabled(given.hide_result)
        self.hide_result.toggled.connect(self.shows.setEnabled)
        self._list_choices()
        self.right.setCurrentIndex(int(given.answer or 1) - 1 if given.choices else -1)
        self._show_rows()
        self.kind.currentIndexChanged.connect(self._show_rows)
        self.choices.textChanged.connect(self._list_choices)
        self.mark_button.toggled.connect(self.places_changed)
        self.reach.valueChanged.connect(self.places_changed)

    @property
    def marked(self) -> Question | None:
        """The places alone, to be drawn while the rest may be unfinished."""
        if self.kind.currentData() != "click" or not self.places:
            return None
        return Question(ask="?", places=tuple(self.places), within=self.reach.value() / 100)

    def question(self) -> Question | None:
        kind = self.kind.currentData()
        if not kind:
            return None
        if not self.ask.text:
            raise InputError("The question has no text.")
        if kind == "choice" and self.right.currentIndex() < 0:
            raise InputError("Write the choices, and say which is right.")
        if kind == "click" and not self.places:
            raise InputError("Mark the right places on the canvas.")
        answer = self.right.currentIndex() + 1.0 if kind == "choice" else None
        within = self.reach.value() / 100 if kind == "click" else None
        if kind == "number":
            answer, within = (_number(field) for field in (self.number, self.within))
        return Question(
            ask=self.ask.text,
            choices=self._choices if kind == "choice" else (),
            answer=answer,
            places=tuple(self.places) if kind == "click" else (),
            within=within,
            explanation=self.explanation.text,
            hint=self.hint.text,
            hide_result=self.hide_result.isChecked(),
            shows=self.shows.chosen or (),
            check=self.check,
        )

    def set_places(self, places: list[Place]) -> None:
        self.places = places
        self.places_changed.emit()

    @property
    def _choices(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.choices.text.splitlines() if line.strip())

    def _list_choices(self) -> None:
        """The right choice stays right when lines are added above it, and while it is being reworded."""
        row, text, choices = self.right.currentIndex(), self.right.currentText(), self._choices
        is_reworded = len(choices) == self.right.count()
        self.right.clear()
        self.right.addItems(choices)
        self.right.setCurrentIndex(choices.index(text) if text in choices else row if is_reworded else -1)

    def _show_rows(self) -> None:
        chosen = self.kind.currentData()
        for widget, kind in self._rows.items():
            self._form.setRowVisible(widget, bool(chosen) and kind in ("any", chosen))
        self.mark_button.setChecked(False)
        self.places_changed.emit()


def _number(field: QLineEdit) -> float:
    try:
        return worked_out(field.text())
    except InputError as error:
        raise InputError(f"The {field.accessibleName().lower()} must be a number.") from error
