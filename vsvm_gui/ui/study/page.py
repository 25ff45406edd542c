"""What the Study tab's two pages share: starting, watching and cancelling work, and exporting its result."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from vsvm_gui.files import write_file
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.time_left import TimeLeft
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import describe, plain_label

FIGURE_FILTERS = "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)"


class StudyPage(QWidget):
    """A subclass gives `start`, `_receive`, `_has_result` and `_why_outdated`."""

    def __init__(self, form: QWidget, invitation: str, start_explanation: str) -> None:
        super().__init__()
        self._form, self._theme, self._time_left = form, LIGHT, TimeLeft()
        self._message, self._is_problem, self._is_working = invitation, False, False
        self._result_buttons: Sequence[QPushButton] = ()
        self._job = Job()
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)
        self.start_button = button("Start", start_explanation, self.start)
        self.cancel_button = button("Cancel", "Stop, and keep the last result", self.cancel)
        self.progress = ProgressBar("Progress of the study", with_percentage=True)
        self.status = plain_label()

    def start(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self._job.cancel()
        self._end("Cancelled.")

    def show_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._refresh()

    def _receive(self, result: object) -> str:
        """Show what the work returned, and say how it went."""
        raise NotImplementedError

    @property
    def _has_result(self) -> bool:
        raise NotImplementedError

    def _why_outdated(self) -> str:
        raise NotImplementedError

    def _action_row(self, *result_buttons: QPushButton) -> QHBoxLayout:
        """`result_buttons` work only while there is a result that is up to date."""
        self._result_buttons, row = result_buttons, QHBoxLayout()
        for widget in (self.start_button, self.cancel_button, self.progress, self.status, *result_buttons):
            row.addWidget(widget, 3 if widget is self.status else int(widget is self.progress))
        return row

    def _export(self, name: str, filters: str, content: Callable[[Path, Monitor], bytes]) -> None:
        if not (path := ask_save_path(self, "Export the study", Path(name), filters)):
            return

        def save(monitor: Monitor) -> Path:
            write_file(path, content(path, monitor))
            return path

        self._begin(f"Saving {path.name}…", save)

    def _begin(self, message: str, work: Callable[[Monitor], object]) -> None:
        self._message, self._is_problem, self._is_working = message, False, True
        self._time_left = TimeLeft()
        self.progress.setRange(0, 0)
        self._job.start(work)
        self._refresh()
        self.cancel_button.setFocus()

    def _show_progress(self, progress: Progress) -> None:
        self.progress.show_progress(progress)
        left = self._time_left(progress)
        if progress.stage:
            self._message = f"{progress.stage}… {left}".strip()
            self._refresh()

    def _finish(self, result: object) -> None:
        self._end(f"Saved {result.name}." if isinstance(result, Path) else self._receive(result))

    def _fail(self, error: Exception) -> None:
        self._end(str(error), is_problem=True)

    def _end(self, message: str, is_problem: bool = False) -> None:
        had_focus = self.cancel_button.hasFocus()
        self._message, self._is_problem, self._is_working = message, is_problem, False
        self._refresh()
        if had_focus:
            self.start_button.setFocus()

    def _refresh(self) -> None:
        outdated, working = self._why_outdated(), self._is_working
        self.cancel_button.setEnabled(working)
        self.start_button.setEnabled(not working)
        self._form.setEnabled(not working)
        self.progress.setVisible(working)
        for each in self._result_buttons:
            each.setEnabled(self._has_result and not outdated and not working)
        self.status.setText(f"{self._message} {outdated}".strip())
        style = f"color: {self._theme.alarm}" if (outdated and not working) or self._is_problem else ""
        if style != self.status.styleSheet():
            self.status.setStyleSheet(style)


def button(text: str, explanation: str, action: Callable[[], None]) -> QPushButton:
    made = QPushButton(text)
    describe(made, text.removesuffix("…"), explanation)
    made.setAutoDefault(True)  # so that Enter presses it, like Space
    made.clicked.connect(action)
    return made
