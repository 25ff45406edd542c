"""What a lesson says and asks, step by step."""

from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.scene.goals import MEASURES
from vsvm_gui.scene.lessons import Lesson, Step, bundled_lessons
from vsvm_gui.scene.lessons.question import Guess
from vsvm_gui.ui.teaching.goals.progress import GoalProgress
from vsvm_gui.ui.teaching.growing_page import GrowingPage
from vsvm_gui.ui.teaching.question_box import QuestionBox
from vsvm_gui.ui.teaching.rich_text import RichText
from vsvm_gui.ui.text import close_button, describe, plain_label, show_styled


class LessonPanel(QWidget):
    """Hidden while there is no lesson. It remembers the answers until the lesson ends."""

    step_shown = Signal(object)  # a Step
    revealed = Signal(object)  # the Step whose question was just answered
    missed = Signal(object)  # a wrong Guess, after which the question stays open
    solution_wanted = Signal(object)  # a Scene
    lesson_wanted = Signal(object)  # the next Lesson
    closed = Signal()

    def __init__(self, goals: GoalProgress) -> None:
        super().__init__()
        self.lesson: Lesson | None = None
        self.index = 0
        self.guesses: dict[int, Guess | None] = {}  # by step; None where the answer was only revealed
        self._misses: dict[int, Guess] = {}  # wrong first tries
        self._reached: set[int] = set()
        self._helped: set[int] = set()
        self.setAccessibleName("Lesson")

        self.heading, self.position = RichText(is_bold=True), plain_label(wrap=False, name="hint")
        self.previous_button = _button("Previous", "Go back one step (Left arrow).")
        self.next_button = _button("Next", "Reveal the answer, or go on to the next step (Right arrow).")
        self.close_button = close_button("Leave the lesson, and keep the scene")
        self.solution_button = _button("Show Me", "Put a scene that reaches the goal on the canvas.")
        self.text, self.question, self.action = RichText(), QuestionBox(), RichText(is_bold=True)
        self.goals, self.success, self.tally = goals, RichText(), plain_label()
        self.scroller = GrowingPage(self.heading)
        self._lay_out()

        self.previous_button.clicked.connect(lambda: self.go(-1))
        self.next_button.clicked.connect(lambda: self.go(1))
        self.close_button.clicked.connect(self.stop)
        self.solution_button.clicked.connect(self._show_solution)
        self.question.guessed.connect(self.answer)
        goals.reached.connect(self._reach)
        goals.measured.connect(self.scroller.shrink_to_fit)
        self.hide()

    def _lay_out(self) -> None:
        self.position.setMinimumWidth(1)  # it is cut off rather than allowed to widen the window
        top = QHBoxLayout()
        top.addWidget(self.previous_button)
        top.addWidget(self.next_button)
        top.addWidget(self.position, 1)
        top.addWidget(self.close_button)
        page = self.scroller.column
        for part in (self.text, self.question, self.action, self.goals, self.success, self.tally):
            page.addWidget(part)
        page.insertWidget(5, self.solution_button, 0, Qt.AlignmentFlag.AlignRight)
        page.addStretch(1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(9, 6, 7, 2)
        layout.addLayout(top)
        layout.addWidget(self.scroller, 1)

    @property
    def step(self) -> Step:
        assert self.lesson
        return self.lesson.steps[self.index]

    @property
    def is_asking(self) -> bool:
        return bool(self.lesson and self.step.question and self.index not in self.guesses)

    @property
    def next_lesson(self) -> Lesson | None:
        """The one after this, if this is one of the lab's own."""
        return next((later for one, later in pairwise(bundled_lessons()) if one is self.lesson), None)

    def fill_the_column(self, on: bool) -> None:
        self.scroller.grows = on
        self.scroller.fit()

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson, self.guesses, self._misses, self._reached, self._helped = lesson, {}, {}, set(), set()
        self._enter(index)

    def go(self, delta: int) -> None:
        """Where there is nowhere to go nothing happens, so a stray key press never resets the scene."""
        if self.is_asking and delta > 0:
            self.answer(None)
        elif self.lesson is not None and 0 <= self.index + delta < len(self.lesson.steps):
            self._enter(self.index + delta)
        elif self.lesson is not None and delta > 0 and self.next_lesson:
            self.lesson_wanted.emit(self.next_lesson)

    def answer(self, guess: Guess | None) -> None:
        """A first wrong guess gets a hint and a second try."""
        if not self.is_asking:
            return
        if guess is not None and self.index not in self._misses and not self._is_right(guess):
            self._misses[self.index] = guess
            self._show_miss()
            self.missed.emit(guess)
            self.scroller.fit()
        else:
            self.guesses[self.index] = guess
            self.revealed.emit(self.step)
            self._show()
        self._scroll_to_end()

    def _show_miss(self) -> None:
        step, guess = self.step, self._misses.get(self.index)
        if self.lesson and step.question and guess is not None:
            hint = step.question.hint_after(guess, step.scene.home)
            self.question.ask_again(step.question, self.lesson.markdown, guess, hint)

    def stop(self) -> None:
        if self.lesson is not None:
            self.lesson = None
            self.goals.watch(())
            self.closed.emit()

    def _enter(self, index: int) -> None:
        self.index = index
        self.goals.watch(())
        self.step_shown.emit(self.step)
        self._show()
        self.scroller.verticalScrollBar().setValue(0)

    def _show(self) -> None:
        assert self.lesson
        step, count, markdown, asking = (
            self.step,
            len(self.lesson.steps),
            self.lesson.markdown,
            self.is_asking,
        )
        self.heading.show_typed(step.title)
        self.position.setText(f"Step {self.index + 1} of {count}")
        self.setAccessibleDescription(f"{self.lesson.title}. {step.title}. {step.text}")
        self.text.show_text(step.text, markdown)
        self.question.setVisible(step.question is not None)
        if step.question and asking:
            self.question.pose(step.question, markdown)
            self._show_miss()
        elif step.question:
            guess = self.guesses[self.index]
            self.question.settle(step.question, markdown, guess, self._is_right(guess))
        prefix = "Goal:" if step.goals else "Try it:"
        self.action.show_text(f"{prefix} {step.action}" if step.action and not asking else "", markdown)
        is_hidden = step.hide_figures or (asking and step.question and step.question.hide_result)
        figures = [name for name in step.figures or () if name in MEASURES and not is_hidden]
        self.goals.watch(() if asking else step.goals, figures, is_puzzle=True)
        self._show_success()
        # At the end, keep the focus off Close: one more press of the space bar would end the lesson.
        is_over = not asking and self.index == count - 1
        has_next = not is_over or self.next_lesson is not None
        if self.next_button.hasFocus() and not has_next:
            self.setFocus()
        self.previous_button.setEnabled(self.index > 0)
        self.next_button.setEnabled(has_next)
        self.next_button.setText("Reveal" if asking else "Next Lesson" if is_over and has_next else "Next")

    def _show_success(self) -> None:
        assert self.lesson
        step, is_reached = self.step, self.index in self._reached
        self.success.show_text(step.success if is_reached else "", self.lesson.markdown)
        self.solution_button.setVisible(bool(self.goals.goals and step.outcomes) and not is_reached)
        is_over = self.index == len(self.lesson.steps) - 1 and not self.is_asking
        show_styled(self.tally, self._tally() if is_over and (is_reached or not step.goals) else "", "hint")
        self.scroller.fit()

    def _tally(self) -> str:
        assert self.lesson
        tried = {index for index, guess in self.guesses.items() if guess is not None} | set(self._misses)
        tasks = sum(bool(step.goals) for step in self.lesson.steps)
        predictions = f" Right at the first try: {len(tried - set(self._misses))} of {len(tried)}."
        goals = f" Goals reached unaided: {len(self._reached - self._helped)} of {tasks}."
        onward = f" Next: {later.title}." if (later := self.next_lesson) else ""
        return f"End of the lesson.{predictions * bool(tried)}{goals * bool(tasks)}{onward}"

    def _is_right(self, guess: Guess | None) -> bool:
        step = self.step
        return bool(step.question and guess is not None and step.question.is_right(guess, step.scene.home))

    def _reach(self) -> None:
        if self.index not in self._reached:
            self._reached.add(self.index)
            self._show_success()
            self._scroll_to_end()

    def _show_solution(self) -> None:
        self._helped.add(self.index)
        self.solution_wanted.emit(self.step.outcomes[0].scene)

    def _scroll_to_end(self) -> None:
        """Once the new text is laid out. It matters only where the step is higher than the panel."""
        bar = self.scroller.verticalScrollBar()
        QTimer.singleShot(50, bar, lambda: bar.setValue(bar.maximum()))


def _button(name: str, explanation: str) -> QPushButton:
    button = QPushButton(name)
    # A click leaves the focus on the canvas, where the lecturer is working.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(button, name, explanation)
    return button
