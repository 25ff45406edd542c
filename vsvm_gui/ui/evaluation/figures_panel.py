"""Training and held-out figures in the side panel, computed once the picture has settled."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout, QWidget

from vsvm_gui.evaluation.scores import HEADINGS, OUTCOMES, Measure, Scores, figure_text
from vsvm_gui.scene.automatic import AnyChoice
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.solver import LiveSolver
from vsvm_gui.ui.text import fold_button, plain_label, tooltip

if TYPE_CHECKING:
    from vsvm_gui.evaluation.choosing import Chooser
    from vsvm_gui.evaluation.held_out import Assessment

# A run of clicks or key presses should not start a validation for each.
_PAUSE_MS = 250
_OF_A_REGRESSION: tuple[Measure, ...] = ("error", "covered")
_NAME_WIDTH = 11  # in letters


class FiguresPanel(QWidget):
    assessed = Signal()  # `assessment` has come, or gone

    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__()
        self._document, self._live = document, live
        self.assessment: Assessment | None = None  # of the present solution only
        self._shown: Assessment | None = None  # may be outdated, and is then greyed
        self._solution: Solution | None = None  # the one that is, or is being, assessed
        self._choices: tuple[AnyChoice, ...] = ()  # of that one's scene
        self._chooser: Chooser | None = None
        self._job = Job()
        self._job.finished.connect(self._receive)
        self._job.failed.connect(self._fail)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)

        self._figures, self._labels = QWidget(), dict[tuple[int, int], QLabel]()
        self._grid = QGridLayout(self._figures)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setColumnStretch(0, 1)
        self.basis = plain_label(name="hint")
        self.basis.setMinimumWidth(1)
        self.by_class = fold_button("By class", "Show each class's own figures.")
        self.by_class.toggled.connect(self._show)
        self._grid.addWidget(self.by_class, 0, 0, Qt.AlignmentFlag.AlignLeft)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self._figures)
        column.addWidget(self.basis)
        for signal in (live.state_changed, live.shown, document.controls_changed):
            signal.connect(self._follow)
        self._show()

    @property
    def rows(self) -> list[list[str]]:
        """The table as it is shown, with its header."""
        assessment = self._shown
        if assessment is None:
            return []
        groups, names = assessment.solution.problem.scene.groups, _columns(assessment)

        def row(title: str, scores: Scores, is_guess: bool) -> list[str]:
            texts = _texts(scores) | ({"Unanswered": "–"} if is_guess else {})
            return [title, *(texts[name] for name in names)]

        rows = [["", *names]]
        has_rare_class = assessment.solution.problem.scene.has_rare_class
        for title, scores in (("Training", assessment.training), ("Held out", assessment.held_out)):
            if scores is not None:
                is_guess = assessment.is_mixed and scores is assessment.held_out
                rows.append(row(title, scores, is_guess))
                if (self.by_class.isChecked() or has_rare_class) and len(groups) > 1:
                    rows += [
                        row(f"   {groups[group].name}", own, is_guess)
                        for group, own in scores.by_group.items()
                    ]
        return rows

    def _follow(self) -> None:
        # They would give away what a hidden boundary keeps back, or what Play has yet to find.
        outcome = self._live.outcome
        if self.parentWidget():
            self.setHidden(
                self._document.scene.overlays.hides_boundary or bool(outcome and outcome.solutions.step)
            )
        solution = self._live.final_solution
        is_same = solution and self._solution and solution.problem is self._solution.problem
        if self._solution and not (is_same and self._choices == self._document.scene.automatic):
            self._job.cancel()
            self._solution = self.assessment = None
            self._show()
            self.assessed.emit()
        if self._shown and (self._live.outcome is None or (solution and not solution.has_model)):
            self._shown = None
            self._show()
        if self._solution is None and self._live.is_settled and not self._document.in_gesture:
            self._pause.start()

    def _start(self) -> None:
        solution = self._live.final_solution
        is_ready = self._live.is_settled and not self._document.in_gesture and self.window().isVisible()
        scene = self._document.scene
        is_ready = is_ready and not any(choice.pending for choice in scene.automatic)
        if is_ready and self._solution is None and solution and solution.has_model:
            self._solution, self._choices = solution, scene.automatic
            self._job.start(partial(self._assess, scene, solution))
            if self._shown is None and scene.automatic:
                self.basis.setText("Holding samples out…")
                self.basis.show()

    def _assess(self, scene: Scene, solution: Solution, monitor: Monitor) -> "Assessment":
        """On the job's thread, which also loads the solvers."""
        from vsvm_gui.evaluation.choosing import Chooser
        from vsvm_gui.evaluation.held_out import assess

        self._chooser = self._chooser or Chooser()
        return assess(scene, solution, monitor, self._chooser)

    def _receive(self, assessment: "Assessment") -> None:
        self.assessment = self._shown = assessment
        self._show()
        self.assessed.emit()

    def _fail(self, error: Exception) -> None:
        self._shown = None
        self._show()
        self.basis.setText(f"No training or held-out figures. {error}")
        self.basis.show()

    def _show(self) -> None:
        shown, rows = self._shown, self.rows
        self._figures.setVisible(shown is not None)
        self.basis.setVisible(shown is not None)
        self._figures.setEnabled(self.assessment is not None)
        if shown is None:
            return
        is_scaled = (
            shown.solution.problem.scene.model.box_scale != 1 and "wholly_right" in shown.training.values
        )
        basis = shown.basis + " Here each box counts at its own size." * is_scaled
        if shown.held_out and shown.held_out.figures.get("answered", 1) < 1:
            accuracy = figure_text("accuracy", shown.held_out.figures["accuracy"])
            basis += f" Made to answer them all, it gets {accuracy} right."
        self.basis.setText(basis if self.assessment else "Counting again…")
        scene = shown.solution.problem.scene
        self.by_class.setVisible(not (scene.is_regression or scene.has_rare_class))
        texts = {(i, j): text for i, row in enumerate(rows) for j, text in enumerate(row) if text}
        for place in texts.keys() - self._labels.keys():
            self._labels[place] = plain_label(wrap=False, name="" if place[0] else "hint")
            side = Qt.AlignmentFlag.AlignRight if place[1] else Qt.AlignmentFlag.AlignLeft
            self._grid.addWidget(self._labels[place], *place, side | Qt.AlignmentFlag.AlignVCenter)
        metrics = self.fontMetrics()
        for place, label in self._labels.items():
            room = metrics.horizontalAdvance("x" * _NAME_WIDTH)
            label.setText(metrics.elidedText(texts.get(place, ""), Qt.TextElideMode.ElideMiddle, room))
            label.setVisible(place in texts)
        for column, explanation in enumerate(_columns(shown).values(), 1):
            self._labels[0, column].setToolTip(tooltip(explanation))


def _texts(scores: Scores) -> dict[str, str]:
    if "answered" in scores.values:
        return scores.outcomes
    return {HEADINGS[name].title: figure_text(name, value) for name, value in scores.figures.items()}


def _columns(assessment: "Assessment") -> dict[str, str]:
    """Their titles and explanations. A method that answers every sample is only right or wrong."""
    training = assessment.training
    if "answered" not in training.values:
        return {
            HEADINGS[name].title: HEADINGS[name].explanation
            for name in _OF_A_REGRESSION
            if name in training.values
        }
    may_abstain = assessment.solution.problem.scene.model.abstains or "wholly_right" in training.values
    is_silent = any(each and each.figures["answered"] < 1 for each in (training, assessment.held_out))
    return {
        title: words for title, words in OUTCOMES.items() if title != "Unanswered" or may_abstain or is_silent
    }
