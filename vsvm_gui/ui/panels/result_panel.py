"""The result in plain words, and the stepper through a search's rounds."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QToolButton, QVBoxLayout, QWidget

from vsvm_gui.scene import edits
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.summary import second_lines, shown_report
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.panels.bounds_chart import BoundsChart
from vsvm_gui.ui.text import describe, plain_label, with_words_elided


class ResultPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.headline = plain_label("Loading…", name="heading")
        self.details, self.second, self.notes = plain_label(), plain_label(), plain_label()
        self.stepper = QSlider(Qt.Orientation.Horizontal)
        self.stepper.setMinimum(1)
        self.stepper.setPageStep(1)
        describe(self.stepper, "Round of the search", "Step through the search. The right end is its result.")
        self.stepper.valueChanged.connect(self._step)
        self.stepper.sliderPressed.connect(document.begin_gesture)
        self.stepper.sliderReleased.connect(document.end_gesture)
        self._steps, self._chart = QWidget(), BoundsChart()
        row = QHBoxLayout(self._steps)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(QLabel("Rounds"))
        row.addWidget(self._step_button("Previous round", Qt.ArrowType.LeftArrow, -1))
        row.addWidget(self.stepper, 1)
        row.addWidget(self._step_button("Next round", Qt.ArrowType.RightArrow, 1))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        # The stepper comes first, so that it stays under the mouse while the text below it changes.
        for widget in (self._steps, self.headline, self.details, self._chart, self.notes, self.second):
            column.addWidget(widget)
        self.labels = (self.headline, self.details, self.second, self.notes)
        for label in self.labels:
            label.setMinimumWidth(1)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.show_result(None, ())

    def show_result(self, solutions: Solutions | None, notes: Sequence[str]) -> None:
        report = shown_report(self._document.scene, solutions.main) if solutions else None
        self.headline.setText(report.headline if report else "Not yet computed")
        for label, lines in (
            (self.details, report.details if report else ()),
            (self.second, second_lines(solutions) if solutions else ()),
            (self.notes, notes),
        ):
            label.setText(with_words_elided("\n".join(lines), label.fontMetrics(), self._room))
            label.setVisible(bool(lines))
        bounds, number = solutions.main.bounds if solutions else (), self._document.scene.overlays.round
        self._steps.setVisible(len(bounds) > 1 or bool(bounds and number))
        self._chart.show_bounds(bounds if number else (), number or 0)
        with QSignalBlocker(self.stepper):
            self.stepper.setMaximum(len(bounds) + 1)
            self.stepper.setValue(min(number, len(bounds)) if number else len(bounds) + 1)

    @property
    def _room(self) -> int:
        return max(self.width(), self.fontMetrics().horizontalAdvance("x" * 30))

    def step(self, by: int) -> None:
        """Past the result comes the first round again."""
        self.stepper.setValue((self.stepper.value() - 1 + by) % self.stepper.maximum() + 1)

    def _step_button(self, name: str, arrow: Qt.ArrowType, by: int) -> QToolButton:
        button = QToolButton(arrowType=arrow)
        describe(button, name, name)
        button.clicked.connect(lambda: self.step(by))
        return button

    def _step(self, position: int) -> None:
        number = None if position == self.stepper.maximum() else position
        self._document.edit(lambda scene: edits.with_overlays(scene, round=number))
