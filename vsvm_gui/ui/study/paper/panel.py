"""The reliability study on the scene or on a table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout

from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.export.study.csv import study_csv
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.picture.views.study import accuracy_range
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.study.result import WHY_THEY_DIFFER, Study
from vsvm_gui.ui.file_dialogs import ask_open_path
from vsvm_gui.ui.study.page import FIGURE_FILTERS, StudyPage, button
from vsvm_gui.ui.study.paper.form import LoadedTable, StudyForm, StudyRequest
from vsvm_gui.ui.study.paper.view import ProtocolView
from vsvm_gui.ui.text import describe, plain_label

_TABLES = "Tables (*.csv *.tsv *.txt *.data *.xlsx *.arff);;All files (*)"
_INVITATION = "Press Start to see how many samples each method must reject before its answers are right."
_NO_SVM = "Done, but some training sets have no consistent SVM. Try setting misfits aside."
_TERMS = (
    "PRr and NRr are the shares of positives and negatives left unanswered, and TPr and TNr the accuracy "
    "on the rest. PRr_m and NRr_m are the least shares at which that accuracy is 1: lower is better."
)


class StudyPanel(StudyPage):
    def __init__(self) -> None:
        form = StudyForm()
        super().__init__(form, _INVITATION, "Run the study under both protocols")
        self.form = form
        self.study: Study | None = None
        self._studied: StudyRequest | None = None  # what `study` answers
        self.figure_button = button("Export figure…", "The curves as PNG, SVG or PDF", self._ask_figure)
        self.csv_button = button("Export CSV…", "Every point of the curves", self._ask_csv)
        self.views = (ProtocolView("Leave-one-out, as in the paper"), ProtocolView("Held-out, in 10 folds"))
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setPlaceholderText(_TERMS)
        describe(self.notes, "Notes on the data and the result")
        self.notes.setFixedHeight(3 * (self.fontMetrics().lineSpacing() + 1) + 12)
        self._lay_out()

        self.form.open_button.clicked.connect(self._ask_table)
        self.form.changed.connect(self._refresh)
        self.show_theme(LIGHT)

    def _lay_out(self) -> None:
        halves, layout = QHBoxLayout(), QVBoxLayout(self)
        layout.addWidget(self.form)
        layout.addLayout(self._action_row(self.figure_button, self.csv_button))
        layout.addLayout(halves, 1)
        halves.setSpacing(16)
        for view in self.views:
            halves.addWidget(view, 1)
        layout.addWidget(plain_label(WHY_THEY_DIFFER, name="hint"))
        layout.addWidget(self.notes)

    def show_scene(self, scene: Scene) -> None:
        self.form.show_scene(scene)

    def show_theme(self, theme: Theme) -> None:
        for view in self.views:
            view.show_theme(theme)
        super().show_theme(theme)

    def open_table(self, path: Path) -> None:
        self._begin(
            f"Reading {path.name}…", lambda monitor: LoadedTable.of(read_table(path, monitor=monitor))
        )

    def start(self) -> None:
        request = self.form.request()
        self._begin("Starting…", lambda monitor: (request, request.perform(monitor)))

    def _ask_table(self) -> None:
        if path := ask_open_path(self, "Open a table to study", _TABLES):
            self.open_table(path)

    def _ask_figure(self) -> None:
        def draw(study: Study, path: Path, monitor: Monitor) -> bytes:
            from vsvm_gui.export.saving import format_of
            from vsvm_gui.export.study.figure import study_figure

            return study_figure([study], format_of(path), monitor=monitor)

        if self.study:
            self._export("study.pdf", FIGURE_FILTERS, partial(draw, self.study))

    def _ask_csv(self) -> None:
        if study := self.study:
            self._export("study.csv", "CSV (*.csv)", lambda path, monitor: study_csv(study))

    @property
    def _has_result(self) -> bool:
        return self.study is not None

    def _receive(self, result: object) -> str:
        if isinstance(result, LoadedTable):
            self.form.show_table(result)
            return f"{result.table.name} has {len(result.table):,} rows. Check the label, and press Start."
        assert isinstance(result, tuple)
        self._studied, study = result
        self.study = study
        for view, outcome in zip(self.views, study.outcomes, strict=True):
            view.show_outcome(outcome, accuracy_range(study))
        self.notes.setPlainText(" ".join([study.dataset.description, *study.notes, *study.dataset.notes]))
        return _NO_SVM if study.notes and not study.set_aside else "Done."

    def _why_outdated(self) -> str:
        if self._studied is None:
            return ""
        request = self.form.request()
        if not request.has_data_of(self._studied):
            both_scenes = isinstance(request.source, Scene) and isinstance(self._studied.source, Scene)
            return f"These results are for {'an earlier scene' if both_scenes else 'other data'}."
        return "" if request.has_choices_of(self._studied) else "These results are for earlier choices."
