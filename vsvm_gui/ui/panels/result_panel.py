"""The result in plain words."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.summary import second_lines, shown_report
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import plain_label, with_words_elided


class ResultPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.headline = plain_label("Loading…", name="heading")
        self.details, self.second, self.notes = plain_label(), plain_label(), plain_label()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.headline, self.details, self.notes, self.second):
            column.addWidget(widget)
        self.labels = (self.headline, self.details, self.second, self.notes)
        for label in self.labels:
            label.setMinimumWidth(1)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.show_result(None, ())

    def show_result(
        self, solutions: Solutions | None, notes: Sequence[str], held_out: str | None = None
    ) -> None:
        report = shown_report(self._document.scene, solutions.main, held_out) if solutions else None
        self.headline.setText(report.headline if report else "Not yet computed")
        is_at_a_step = bool(solutions and solutions.step)  # Play then has the word
        self.headline.setHidden(is_at_a_step)
        for label, lines in (
            (self.details, report.details if report and not is_at_a_step else ()),
            (self.second, second_lines(solutions) if solutions else ()),
            (self.notes, notes),
        ):
            label.setText(with_words_elided("\n".join(lines), label.fontMetrics(), self._room))
            label.setVisible(bool(lines))

    @property
    def _room(self) -> int:
        return max(self.width(), self.fontMetrics().horizontalAdvance("x" * 30))
