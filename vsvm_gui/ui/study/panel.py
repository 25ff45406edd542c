"""The Study tab: the reliability study on the scene or on a table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QProgressBar, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.export.study.csv import study_csv
from vsvm_gui.export.study.style import accuracy_range
from vsvm_gui.files import write_file
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.study.result import WHY_THEY_DIFFER, Study
from vsvm_gui.ui.file_dialogs import ask_open_path, ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.study.form import LoadedTable, Request, StudyForm
from vsvm_gui.ui.study.view import ProtocolView
from vsvm_gui.ui.text import describe, plain_label

_TABLES = "Tables (*.csv *.tsv *.txt *.data *.xlsx *.arff);;All files (*)"
_INVITATION = "Press Start to see how many samples each method must reject before its answers are right."
_NO_SVM = "Done, but some training sets have no consistent SVM. Try setting misfits aside."
_TERMS = (
    "PRr and NRr are the shares of positives and negatives left unanswered, and TPr and TNr the accuracy "
    "on the rest. PRr_m and NRr_m are the least shares at which that accuracy is 1: lower is better."
)


class StudyPanel(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.study: Study | None = None
        self._studied: Request | None = None  # what `study` answers
        self._message, self._is_problem, self._is_working = _INVITATION, False, False
        self._job = Job()
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)

        self.form = StudyForm()
        self.start_button = _button("Start", "Run the study under both protocols", self.start)
        self.cancel_button = _button("Cancel", "Stop, and keep the last result", self.cancel)
        self.figure_button = _button("Export figure…", "The curves as PNG, SVG or PDF", self._ask_figure)
        self.csv_button = _button("Export CSV…", "Every point of the curves", self._ask_csv)
        self.progress = QProgressBar()
        describe(self.progress, "Progress of the study")
        self.status = plain_label()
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
        actions, halves, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        layout.addWidget(self.form)
        layout.addLayout(actions)
        layout.addLayout(halves, 1)
        for widget in (self.start_button, self.cancel_button, self.progress, self.status):
            actions.addWidget(widget, 3 if widget is self.status else int(widget is self.progress))
        actions.addWidget(self.figure_button)
        actions.addWidget(self.csv_button)
        halves.setSpacing(16)
        for view in self.views:
            halves.addWidget(view, 1)
        layout.addWidget(plain_label(WHY_THEY_DIFFER, name="hint"))
        layout.addWidget(self.notes)

    def show_scene(self, scene: Scene) -> None:
        self.form.show_scene(scene)

    def show_theme(self, theme: Theme) -> None:
        self._theme = theme
        for view in self.views:
            view.show_theme(theme)
        self._refresh()

    def open_table(self, path: Path) -> None:
        self._begin(
            f"Reading {path.name}…", lambda monitor: LoadedTable.of(read_table(path, monitor=monitor))
        )

    def start(self) -> None:
        request = self.form.request()
        self._begin("Starting…", lambda monitor: (request, request.perform(monitor)))

    def cancel(self) -> None:
        self._job.cancel()
        self._end("Cancelled.")

    def _ask_table(self) -> None:
        if path := ask_open_path(self, "Open a table to study", _TABLES):
            self.open_table(path)

    def _ask_figure(self) -> None:
        def draw(study: Study, path: Path, monitor: Monitor) -> bytes:
            from vsvm_gui.export.saving import format_of
            from vsvm_gui.export.study.figure import study_figure

            return study_figure([study], format_of(path), monitor=monitor)

        self._export("study.pdf", "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)", draw)

    def _ask_csv(self) -> None:
        self._export("study.csv", "CSV (*.csv)", lambda study, path, monitor: study_csv(study))

    def _export(self, name: str, filters: str, content: Callable[[Study, Path, Monitor], bytes]) -> None:
        study = self.study
        if study is None or not (path := ask_save_path(self, "Export the study", Path(name), filters)):
            return

        def save(monitor: Monitor) -> Path:
            write_file(path, content(study, path, monitor))
            return path

        self._begin(f"Saving {path.name}…", save)

    def _begin(self, message: str, work: Callable[[Monitor], object]) -> None:
        self._message, self._is_problem, self._is_working = message, False, True
        self.progress.setRange(0, 0)
        self._job.start(work)
        self._refresh()
        self.cancel_button.setFocus()

    def _show_progress(self, progress: Progress) -> None:
        self.progress.setRange(0, progress.total)
        self.progress.setValue(progress.done)
        if progress.stage:
            self._message = f"{progress.stage}…"
            self._refresh()

    def _finish(self, result: object) -> None:
        match result:
            case LoadedTable():
                self.form.show_table(result)
                self._end(
                    f"{result.table.name} has {len(result.table):,} rows. Check the label, and press Start."
                )
            case Path():
                self._end(f"Saved {result.name}.")
            case (Request() as request, Study() as study):
                self._studied, self.study = request, study
                for view, outcome in zip(self.views, study.outcomes, strict=True):
                    view.show_outcome(outcome, accuracy_range(study))
                self.notes.setPlainText(
                    " ".join([study.dataset.description, *study.notes, *study.dataset.notes])
                )
                self._end(_NO_SVM if study.notes and not study.set_aside else "Done.")

    def _fail(self, error: Exception) -> None:
        self._end(str(error), is_problem=True)

    def _end(self, message: str, is_problem: bool = False) -> None:
        had_focus = self.cancel_button.hasFocus()
        self._message, self._is_problem, self._is_working = message, is_problem, False
        self._refresh()
        if had_focus:
            self.start_button.setFocus()

    def _why_outdated(self) -> str:
        if self._studied is None:
            return ""
        request = self.form.request()
        if not request.has_data_of(self._studied):
            both_scenes = isinstance(request.source, Scene) and isinstance(self._studied.source, Scene)
            return f"These results are for {'an earlier scene' if both_scenes else 'other data'}."
        return "" if request.has_choices_of(self._studied) else "These results are for earlier choices."

    def _refresh(self) -> None:
        outdated, working = self._why_outdated(), self._is_working
        self.cancel_button.setEnabled(working)
        self.start_button.setEnabled(not working)
        self.form.setEnabled(not working)
        self.progress.setVisible(working)
        for button in (self.figure_button, self.csv_button):
            button.setEnabled(self.study is not None and not outdated and not working)
        self.status.setText(f"{self._message} {outdated}".strip())
        style = f"color: {self._theme.alarm}" if (outdated and not working) or self._is_problem else ""
        if style != self.status.styleSheet():
            self.status.setStyleSheet(style)


def _button(text: str, explanation: str, action: Callable[[], None]) -> QPushButton:
    button = QPushButton(text)
    describe(button, text.removesuffix("…"), explanation)
    button.setAutoDefault(True)  # so that Enter presses it, like Space
    button.clicked.connect(action)
    return button
