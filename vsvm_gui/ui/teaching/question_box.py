"""A step's question: the ways to answer it, and then the verdict."""

from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons.arithmetic import worked_out
from vsvm_gui.scene.lessons.question import MOST_CHOICES, Guess, Question
from vsvm_gui.ui.teaching.rich_text import RichText
from vsvm_gui.ui.text import describe, named, plain_label, show_styled


class ChoiceButton(QPushButton):
    """Its text wraps, and may hold a formula."""

    def __init__(self, letter: str) -> None:
        super().__init__()
        self.words = RichText()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 8, 4)
        row.addWidget(plain_label(letter, wrap=False, name="hint"))
        row.addWidget(self.words, 1)


class QuestionBox(QWidget):
    guessed = Signal(object)  # a number, or that of a choice

    def __init__(self) -> None:
        super().__init__()
        self.ask, self.answer, self.explanation = RichText(is_bold=True), RichText(), RichText()
        self.choices = [ChoiceButton(letter) for letter in ascii_uppercase[:MOST_CHOICES]]
        self.field = named(QLineEdit(placeholderText="Your number"), "Your prediction")
        self.check_button = QPushButton("Check")
        describe(self.check_button, "Check", "Compare your number with the answer.")
        self.hint, self.verdict, self.help = plain_label(), plain_label(), RichText()
        self._typing = QWidget()
        row = QHBoxLayout(self._typing)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.field, 1)
        row.addWidget(self.check_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        parts = (
            self.ask,
            *self.choices,
            self._typing,
            self.hint,
            self.verdict,
            self.help,
            self.answer,
            self.explanation,
        )
        for widget in parts:
            column.addWidget(widget)
        for number, button in enumerate(self.choices, 1):
            button.clicked.connect(lambda _=False, number=number: self.guessed.emit(number))
        self.field.returnPressed.connect(self._check)
        self.check_button.clicked.connect(self._check)

    def pose(self, question: Question, markdown: bool) -> None:
        self._show(question, markdown, is_open=True)
        self.field.clear()
        for button, choice in zip(self.choices, question.choices, strict=False):
            button.words.show_text(choice, markdown)
            button.setAccessibleName(choice)
            button.setEnabled(True)
        show_styled(self.hint, "Click on the canvas to answer." if question.kind == "click" else "", "hint")

    def ask_again(self, question: Question, markdown: bool, guess: Guess, hint: str) -> None:
        self.hint.hide()
        show_styled(self.verdict, f"✗ Not {_written(question, guess)}. Try once more.", "problem")
        self.help.show_text(hint and f"Hint: {hint}", markdown)
        self.field.selectAll()
        if question.choices and not isinstance(guess, tuple):
            self.choices[int(guess) - 1].setEnabled(False)

    def settle(self, question: Question, markdown: bool, guess: Guess | None, is_right: bool) -> None:
        """With no guess, the answer was only revealed."""
        self._show(question, markdown, is_open=False)
        if question.choices:
            found = f"The answer is {_written(question, question.answer)}:"
            self.answer.show_text(question.answer_text, markdown)
        elif question.places:
            found = "The answer is marked in green."
        else:
            found = f"The answer is {question.answer_text}."
        if guess is None or is_right:
            show_styled(self.verdict, f"✓ Right. {found}" if is_right else found, "met")
        else:
            show_styled(self.verdict, f"✗ Not {_written(question, guess)}. {found}", "problem")
        self.explanation.show_text(question.explanation, markdown)

    def _show(self, question: Question, markdown: bool, is_open: bool) -> None:
        self.ask.show_text(question.ask, markdown)
        for index, button in enumerate(self.choices):
            button.setVisible(is_open and index < len(question.choices))
        self._typing.setVisible(is_open and question.kind == "number")
        for widget in (self.hint, self.verdict, self.help, self.answer, self.explanation):
            widget.hide()

    def _check(self) -> None:
        try:
            self.guessed.emit(worked_out(self.field.text()))
        except InputError as error:
            show_styled(self.hint, str(error), "problem")


def _written(question: Question, guess: Guess | None) -> str:
    if not isinstance(guess, float | int):
        return "there"
    return ascii_uppercase[int(guess) - 1] if question.choices else f"{guess:g}".replace("-", "−")
