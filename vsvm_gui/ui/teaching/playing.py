"""Keeps the Lab in step with the lesson panel."""

from PySide6.QtCore import QObject

from vsvm_gui.scene.lessons import Step
from vsvm_gui.scene.lessons.question import Guess
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.teaching.column import TeachingColumn
from vsvm_gui.ui.teaching.focus import Focus, focus_of
from vsvm_gui.ui.teaching.goals.progress import GoalProgress
from vsvm_gui.ui.teaching.lesson_panel import LessonPanel
from vsvm_gui.ui.teaching.places import Places
from vsvm_gui.ui.teaching.stage import Stage


class Player(QObject):
    def __init__(self, stage: Stage, column: TeachingColumn) -> None:
        super().__init__(column)
        self._stage, self._column, self._lab = stage, column, stage.lab
        self.panel = panel = LessonPanel(GoalProgress(stage.lab.document, stage.lab.live))
        self.places = Places(stage.lab.canvas, self)
        self.places.clicked.connect(panel.answer)
        panel.step_shown.connect(self._show_step)
        panel.revealed.connect(self._reveal)
        panel.missed.connect(self._show_miss)
        column.presenting_changed.connect(panel.fill_the_column)
        panel.fill_the_column(column.is_presenting)
        panel.solution_wanted.connect(self._set)
        panel.closed.connect(self._clear)
        stage.taken_over.connect(panel.stop)

    @property
    def _focus(self) -> Focus:
        return focus_of(self.panel.step, self.panel.is_asking)

    def _show_step(self, step: Step) -> None:
        self._show_question(step)
        self._column.tool_wanted.emit(next(iter(step.tools or ()), "point"))
        self._set(step.scene if self.panel.is_asking else step.last_scene)

    def _show_miss(self, guess: Guess) -> None:
        self.places.show(guess=guess if isinstance(guess, tuple) else None)

    def _reveal(self, step: Step) -> None:
        self._show_question(step)
        if step.reveal and step.reveal.scene != step.scene:
            self._set(step.reveal.scene)
        else:
            self._stage.show_beside(step.side_view)
        self._lab.canvas.setFocus()

    def _set(self, scene: Scene) -> None:
        assert self.panel.lesson
        self._stage.set(
            scene, self.panel.lesson.title, self.panel.step.side_view if self._focus.has_side_view else None
        )

    def _show_question(self, step: Step) -> None:
        question, is_asking = step.question, self.panel.is_asking
        self._column.show_page(self.panel, self._focus)
        self.places.is_listening = bool(question and is_asking and question.kind == "click")
        guess = self.panel.guesses.get(self.panel.index)
        if question and not is_asking:
            reach = question.reach(step.scene.home)
            self.places.show(question.places, reach, guess if isinstance(guess, tuple) else None)
        else:
            self.places.show()

    def _clear(self) -> None:
        self.places.is_listening = False
        self.places.show()
        self._column.tool_wanted.emit("point")
        self._column.show_page(None)
