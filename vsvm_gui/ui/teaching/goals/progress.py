"""The goals, each with its present value and whether it is met."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from vsvm_gui.scene.goals import MEASURES, Goal, Measured
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import plain_label, show_styled


class GoalProgress(QWidget):
    """A tick stands only for the present scene, finished and measured."""

    reached = Signal()  # every goal is met

    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__()
        self._document, self._live = document, live
        self.goals: tuple[Goal, ...] = ()
        self.labels: list[QLabel] = []
        self.are_met = False
        self._measured: tuple[Scene, Solution | None] | None = None
        self._job = Job()
        self._job.finished.connect(self._show_values)
        self.setAccessibleName("Goals")
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        live.state_changed.connect(self._measure)
        document.changed.connect(self._measure)
        self.hide()

    def watch(self, goals: Sequence[Goal]) -> None:
        self.goals, self._measured = tuple(goals), None
        while len(self.labels) < len(goals):
            self.labels.append(plain_label())
            self._column.addWidget(self.labels[-1])
        for label in self.labels:
            show_styled(label, "")
        self.setVisible(bool(goals))
        self._job.cancel()
        self._measure()

    def _measure(self) -> None:
        scene, solution = self._document.scene, self._live.final_solution
        if not self.goals or (
            self._measured and self._measured[0] is scene and self._measured[1] is solution
        ):
            return
        self._measured, self.are_met = (scene, solution), False
        self._job.cancel()
        for goal, label in zip(self.goals, self.labels, strict=False):
            show_styled(label, f"○ {goal} (now …)")
        if solution:
            self._job.start(partial(_values, self.goals, scene, solution))

    def _show_values(self, values: Sequence[Measured]) -> None:
        met = [goal.is_met_by(value) for goal, value in zip(self.goals, values, strict=True)]
        for goal, value, is_met, label in zip(self.goals, values, met, self.labels, strict=False):
            now = "not measurable here" if value is None else f"now {MEASURES[goal.measure].text(value)}"
            show_styled(label, f"{'✓' if is_met else '○'} {goal} ({now})", "met" if is_met else "")
        self.are_met = all(met)
        if self.are_met:
            self.reached.emit()


def _values(goals: Sequence[Goal], scene: Scene, solution: Solution, monitor: Monitor) -> list[Measured]:
    from vsvm_gui.solution.teaching.measures import Measures

    measures = Measures(scene, solution, monitor)
    return [measures.value(goal.measure) for goal in goals]
