"""The goals, each with its present value and whether it is met; and the figures that a step shows."""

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
    measured = Signal()

    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__()
        self._document, self._live = document, live
        self.goals: tuple[Goal, ...] = ()
        self.labels: list[QLabel] = []
        self.are_met = self._is_puzzle = False
        self._met_at_first: list[bool] | None = None
        self._names: Sequence[str] = ()
        self._figures: Sequence[str] = ()
        self._values: Sequence[Measured] = ()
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

    def watch(self, goals: Sequence[Goal], figures: Sequence[str] = (), *, is_puzzle: bool = False) -> None:
        """`figures` are further measures to show.

        A puzzle does not tell a setting that is to be found, nor a goal that has held from the start.
        """
        self.goals, self._measured = tuple(goals), None
        self._met_at_first, self._figures = None, figures
        self._is_puzzle = is_puzzle and not all(goal.is_a_setting for goal in goals)
        aimed_at = [goal.measure for goal in goals]
        self._names = [*aimed_at, *(name for name in figures if name not in aimed_at)]
        while len(self.labels) < len(self._names):
            self.labels.append(plain_label())
            self._column.addWidget(self.labels[-1])
        for label in self.labels:
            show_styled(label, "")
        self.setVisible(bool(self._names))
        self._job.cancel()
        self._values = [None] * len(self._names)
        self._show_lines(is_known=False)
        self._measure()

    def _measure(self) -> None:
        scene, solution = self._document.scene, self._live.final_solution
        if not self._names or (
            self._measured and self._measured[0] is scene and self._measured[1] is solution
        ):
            return
        self._measured, self.are_met = (scene, solution), False
        self._job.cancel()
        self._show_lines(is_known=False)
        if solution:
            self._job.start(partial(_values, self._names, scene, solution))

    def _show_values(self, values: Sequence[Measured]) -> None:
        self._values = values
        self._met_at_first = self._met_at_first or list(map(Goal.is_met_by, self.goals, values))
        self._show_lines(is_known=True)
        self.are_met = bool(self.goals) and all(map(Goal.is_met_by, self.goals, values))
        self.measured.emit()
        if self.are_met:
            self.reached.emit()

    def _show_lines(self, is_known: bool) -> None:
        """While they are not known, the last values stay, greyed and without their ticks."""
        met, first = list(map(Goal.is_met_by, self.goals, self._values)), self._met_at_first
        is_near = all(is_met or goal.is_a_setting for goal, is_met in zip(self.goals, met, strict=True))
        for at, (name, value) in enumerate(zip(self._names, self._values, strict=True)):
            line, style = f"{MEASURES[name].title}: {MEASURES[name].text(value)}", ""
            if at < len(self.goals):
                is_secret = self._is_puzzle and self.goals[at].is_a_setting
                is_kept = self._is_puzzle and (not first or (met[at] and first[at] and not all(first)))
                if (is_kept and name not in self._figures) or (is_secret and (met[at] or not is_near)):
                    line = ""
                elif met[at]:
                    line, style = f"{'✓' if is_known else '○'} {line}", "met"
                else:
                    line = f"○ {line} ({self.goals[at].aim(value, tells_value=not is_secret)})"
            elif is_known and value is None:
                line = ""
            show_styled(self.labels[at], line, style if is_known else "hint")


def _values(names: Sequence[str], scene: Scene, solution: Solution, monitor: Monitor) -> list[Measured]:
    from vsvm_gui.solution.teaching.measures import Measures

    return list(map(Measures(scene, solution, monitor).value, names))
