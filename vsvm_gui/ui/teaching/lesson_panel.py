"""What a lesson says and asks, step by step."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from vsvm_gui.scene.lessons import Lesson, Step
from vsvm_gui.scene.lessons.question import Guess
from vsvm_gui.ui.teaching.goals.progress import GoalProgress
from vsvm_gui.ui.teaching.question_box import QuestionBox
from vsvm_gui.ui.teaching.rich_text import RichText
from vsvm_gui.ui.text import close_button, describe, plain_label, show_styled


class LessonPanel(QWidget):
    """Hidden while there is no lesson. It remembers the answers until the lesson ends."""

    step_shown = Signal(object)  # a Step
    revealed = Signal(object)  # the Step whose question was just answered
    solution_wanted = Signal(object)  # a Scene
    closed = Signal()

    def __init__(self, goals: GoalProgress) -> None:
        super().__init__()
        self.lesson: Lesson | None = None
        self.index = 0
        self.guesses: dict[int, Guess | None] = {}  # by step; None where the answer was only revealed
        self._reached: set[int] = set()
        self._helped: set[int] = set()
        self.setAccessibleName("Lesson")

        self.heading, self.position = plain_label(name="heading"), plain_label(wrap=False, name="hint")
        self.previous_button = _button("Previous", "Go back one step (Left arrow).")
        self.next_button = _button("Next", "Reveal the answer, or go on to the next step (Right arrow).")
        self.close_button = close_button("Leave the lesson, and keep the scene")
        self.solution_button = _button("Show Me", "Put a scene that reaches the goal on the canvas.")
        self.text, self.question, self.action = RichText(), QuestionBox(), RichText(is_bold=True)
        self.goals, self.success, self.tally = goals, RichText(), plain_label()
        self._ruler = RichText()  # never shown
        self._ruler.setParent(back := QWidget(self))
        back.hide()
        self.scroller = QScrollArea(widgetResizable=True)
        self._lay_out()

        self.previous_button.clicked.connect(lambda: self.go(-1))
        self.next_button.clicked.connect(lambda: self.go(1))
        self.close_button.clicked.connect(self.stop)
        self.solution_button.clicked.connect(self._show_solution)
        self.question.guessed.connect(self.answer)
        goals.reached.connect(self._reach)
        self.hide()

    def _lay_out(self) -> None:
        # Long titles are cut off rather than allowed to widen the window.
        for label in (self.heading, self.position):
            label.setMinimumWidth(1)
        top = QHBoxLayout()
        top.addWidget(self.previous_button)
        top.addWidget(self.next_button)
        top.addWidget(self.position, 1)
        top.addWidget(self.close_button)
        page = QVBoxLayout(body := QWidget())
        page.setContentsMargins(0, 0, 2, 0)
        page.setSpacing(8)
        for part in (
            self.heading,
            self.text,
            self.question,
            self.action,
            self.goals,
            self.success,
            self.tally,
        ):
            page.addWidget(part)
        page.insertWidget(5, self.solution_button, 0, Qt.AlignmentFlag.AlignRight)
        page.addStretch(1)
        self.scroller.setWidget(body)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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

    def greatest_height(self, width: int) -> int:
        """About what the step needs once everything in it has been said."""
        if self.lesson is None:
            return 0
        step, markdown, line = self.step, self.lesson.markdown, self.fontMetrics().lineSpacing()

        def height(text: str) -> int:
            self._ruler.show_text(text, markdown)
            return self._ruler.heightForWidth(width - 3 * line) + line // 2

        said = sum(map(height, (*step.passages, *(f"○ {goal} (now 100%)" for goal in step.goals))))
        choices = step.question.choices if step.question else ()
        is_last = self.index == len(self.lesson.steps) - 1
        after = line * (4 + 2 * bool(step.question) + 2 * is_last + bool(step.goals))
        asking = sum(map(height, (*step.passages[:3], *choices))) + line * (4 + len(choices) // 2)
        return max(said + after, asking)

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson, self.guesses, self._reached, self._helped = lesson, {}, set(), set()
        self._enter(index)

    def go(self, delta: int) -> None:
        """Past either end nothing happens, so a stray key press never resets the scene."""
        if self.is_asking and delta > 0:
            self.answer(None)
        elif self.lesson is not None and 0 <= self.index + delta < len(self.lesson.steps):
            self._enter(self.index + delta)

    def answer(self, guess: Guess | None) -> None:
        if self.is_asking:
            self.guesses[self.index] = guess
            self.revealed.emit(self.step)
            self._show()
            self._scroll_to_end()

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
        self.heading.setText(step.title)
        self.position.setText(f"Step {self.index + 1} of {count}")
        self.setAccessibleDescription(f"{self.lesson.title}. {step.title}. {step.text}")
        self.text.show_text(step.text, markdown)
        self.question.setVisible(step.question is not None)
        if step.question and asking:
            self.question.pose(step.question, markdown)
        elif step.question:
            self.question.settle(
                step.question, markdown, self.guesses[self.index], self._is_right(self.index)
            )
        prefix = "Goal:" if step.goals else "Try it:"
        self.action.show_text(f"{prefix} {step.action}" if step.action and not asking else "", markdown)
        self.goals.watch(() if asking else step.goals)
        self._show_success()
        # At the end, keep the focus off Close: one more press of the space bar would end the lesson.
        has_next = asking or self.index < count - 1
        if self.next_button.hasFocus() and not has_next:
            self.setFocus()
        self.previous_button.setEnabled(self.index > 0)
        self.next_button.setEnabled(has_next)
        self.next_button.setText("Reveal" if asking else "Next")

    def _show_success(self) -> None:
        assert self.lesson
        step, is_reached = self.step, self.index in self._reached
        self.success.show_text(step.success if is_reached else "", self.lesson.markdown)
        self.solution_button.setVisible(bool(self.goals.goals and step.outcomes) and not is_reached)
        is_over = self.index == len(self.lesson.steps) - 1 and not self.is_asking
        show_styled(self.tally, self._tally() if is_over and (is_reached or not step.goals) else "", "hint")

    def _tally(self) -> str:
        assert self.lesson
        guessed = [index for index, guess in self.guesses.items() if guess is not None]
        tasks = sum(bool(step.goals) for step in self.lesson.steps)
        predictions = f" Right predictions: {sum(map(self._is_right, guessed))} of {len(guessed)}."
        goals = f" Goals reached unaided: {len(self._reached - self._helped)} of {tasks}."
        return f"End of the lesson.{predictions * bool(guessed)}{goals * bool(tasks)}"

    def _is_right(self, index: int) -> bool:
        assert self.lesson
        step, guess = self.lesson.steps[index], self.guesses[index]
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
