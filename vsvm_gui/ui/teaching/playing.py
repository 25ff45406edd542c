"""Keeps the Lab in step with the lesson panel."""

from PySide6.QtCore import QObject

from vsvm_gui.scene.lessons import Step
from vsvm_gui.scene.lessons.controls import spoken_controls
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.teaching.column import TeachingColumn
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
        panel.solution_wanted.connect(self._set)
        panel.closed.connect(self._clear)
        stage.taken_over.connect(panel.stop)

    @property
    def _is_hidden(self) -> bool:
        question = self.panel.step.question
        return bool(question and question.hide_result and self.panel.is_asking)

    def _show_step(self, step: Step) -> None:
        self._show_question(step)
        self._set(step.scene if self.panel.is_asking else step.last_scene)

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
            scene, self.panel.lesson.title, None if self._is_hidden else self.panel.step.side_view
        )

    def _show_question(self, step: Step) -> None:
        question, is_asking = step.question, self.panel.is_asking
        self._column.show_page(self.panel, spoken_controls(step), self.panel.greatest_height)
        self._lab.conceal(picture=self._is_hidden, figures=self._is_hidden or step.hide_figures)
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
        self._lab.conceal(picture=False, figures=False)
        self._column.show_page(None)
