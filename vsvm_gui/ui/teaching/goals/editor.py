"""Choosing goals: a measure, a relation and a value in each row."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.goals import MEASURES, MOST_GOALS, RELATIONS, Goal
from vsvm_gui.scene.typed import typed_number
from vsvm_gui.ui.text import close_button, describe, named, plain_label


class GoalRow(QWidget):
    def __init__(self, goal: Goal, is_narrow: bool) -> None:
        super().__init__()
        self.measure = named(QComboBox(minimumContentsLength=12, maxVisibleItems=20), "Measure")
        self.measure.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, measure in MEASURES.items():
            self.measure.addItem(measure.title, name)
        self.relation, self.word = named(QComboBox(), "Relation"), named(QComboBox(), "Value")
        self.relation.addItems(RELATIONS)
        self.number, self._unit = named(QLineEdit(), "Value"), plain_label("%", wrap=False)
        self.remove_button = close_button("Remove this goal")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        row, first = (1, 0) if is_narrow else (0, 1)
        grid.addWidget(self.measure, 0, 0, 1, 3 if is_narrow else 1)
        grid.addWidget(self.word, row, first, 1, 3)
        for column, widget in enumerate((self.relation, self.number, self._unit), first):
            grid.addWidget(widget, row, column)
        grid.addWidget(self.remove_button, 0, first + 3)
        grid.setColumnStretch(0, 0 if is_narrow else 3)
        grid.setColumnStretch(first + 1, 1)

        self.measure.setCurrentIndex(self.measure.findData(goal.measure))
        self.measure.currentIndexChanged.connect(self._follow_measure)
        self._follow_measure()
        self.relation.setCurrentText(goal.relation)
        if isinstance(goal.value, str):
            self.word.setCurrentIndex(self.word.findData(goal.value))
        else:
            self.number.setText(f"{goal.value * self._scale:.12g}")

    def goal(self) -> Goal:
        name = self.measure.currentData()
        if MEASURES[name].words:
            return Goal(name, "exactly", self.word.currentData())
        try:
            value = typed_number(self.number.text().removesuffix("%")) / self._scale
            return Goal(name, RELATIONS[self.relation.currentIndex()], value)
        except ValueError as error:
            wanted = {"count": "a whole number", "share": "a percentage from 0 to 100"}
            kind = wanted.get(MEASURES[name].kind, "a number")
            raise InputError(f"The goal “{MEASURES[name].title}” needs {kind}.") from error

    @property
    def _scale(self) -> int:
        return 100 if MEASURES[self.measure.currentData()].kind == "share" else 1

    def _follow_measure(self) -> None:
        words = MEASURES[self.measure.currentData()].words or {}
        self.word.clear()
        for value, title in words.items():
            self.word.addItem(title, value)
        self.word.setVisible(bool(words))
        self.relation.setVisible(not words)
        self.number.setVisible(not words)
        self._unit.setVisible(self._scale == 100)


class GoalEditor(QWidget):
    def __init__(self, goals: Sequence[Goal], *, is_narrow: bool = False) -> None:
        super().__init__()
        self.rows: list[GoalRow] = []
        self._is_narrow = is_narrow
        self.add_button = QPushButton("Add a Goal", autoDefault=False)
        describe(self.add_button, "Add a goal", "All the goals must be met at once.")
        self.add_button.clicked.connect(lambda: self._add(Goal("training_errors", "at most", 0)))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.add_button)
        for goal in goals:
            self._add(goal)

    def goals(self) -> tuple[Goal, ...]:
        return tuple(row.goal() for row in self.rows)

    def _add(self, goal: Goal) -> None:
        row = GoalRow(goal, self._is_narrow)
        row.remove_button.clicked.connect(lambda: self._remove(row))
        self._column.insertWidget(len(self.rows), row)
        self.rows.append(row)
        self.add_button.setEnabled(len(self.rows) < MOST_GOALS)

    def _remove(self, row: GoalRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self.add_button.setEnabled(True)
