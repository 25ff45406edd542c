"""Marking a folder of handed-in files, and showing the table."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.data.tables.writer import csv_bytes
from vsvm_gui.errors import InputError
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.solution.teaching.marking import MarkTable, handed_in, load_exercise, mark_files
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.file_dialogs import ask_open_path, ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import named, plain_label, show_styled, tooltip

_TABLE_NAME = "marks.csv"
_WIDEST_COLUMN = 260


def ask_what_to_mark(parent: QWidget) -> "MarksDialog | None":
    exercise = ask_open_path(parent, "Your Own Copy of the Exercise", "Scenes (*.vsvm);;All files (*)")
    folder = exercise and QFileDialog.getExistingDirectory(
        parent, "The Folder of Handed-in Files", str(exercise.parent)
    )
    return MarksDialog(parent, exercise, Path(folder)) if exercise and folder else None


class MarksDialog(QDialog):
    file_wanted = Signal(object)  # a Path

    def __init__(self, parent: QWidget, exercise: Path, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Marks for {exercise.stem}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(1100, parent.width() - 40), 440)
        self._exercise, self._folder = exercise, folder
        self.marks: MarkTable | None = None
        self._paths: list[Path] = []
        self.status, self._bar = plain_label("Marking…"), ProgressBar(with_percentage=True)
        self.table = named(QTableWidget(), "Marks")
        self.table.setWordWrap(False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.horizontalHeader().setStretchLastSection(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.save_button = buttons.addButton("Save as CSV…", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button.setEnabled(False)
        column = QVBoxLayout(self)
        for widget in (self.status, self._bar, self.table, buttons):
            column.addWidget(widget)

        self._job = Job()
        self._job.progressed.connect(self._bar.show_progress)
        self._job.finished.connect(self._show_marks)
        self._job.failed.connect(self._fail)
        self.finished.connect(self._job.cancel)
        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self._ask_and_save)
        self.table.cellDoubleClicked.connect(lambda row: self.file_wanted.emit(self._paths[row]))
        self._job.start(partial(_mark, exercise, folder))

    def save(self, path: Path) -> None:
        assert self.marks
        try:
            check_outputs([path], [self._exercise, *self._paths])
            write_file(path, csv_bytes(self.marks.header, self.marks.rows))
            show_styled(self.status, f"{self.marks.summary} Wrote {path}")
        except InputError as error:
            self._fail(error)

    def _ask_and_save(self) -> None:
        if path := ask_save_path(self, "Save the Marks", self._folder / _TABLE_NAME, "CSV (*.csv)"):
            self.save(path)

    def _show_marks(self, result: tuple[list[Path], MarkTable]) -> None:
        self._paths, marks = result
        self.marks = marks
        self._bar.hide()
        self.status.setText(f"{marks.summary} Double-click a row to open its file.")
        self.save_button.setEnabled(True)
        self.table.setRowCount(len(marks.marks))
        self.table.setColumnCount(len(marks.header))
        self.table.setHorizontalHeaderLabels([title.replace(": ", ":\n") for title in marks.header])
        for row, cells in enumerate(marks.rows):
            for column, cell in enumerate(cells):
                text = "" if cell is None else str(cell)[:2000]
                item = QTableWidgetItem(" ".join(text.split()))
                item.setToolTip(tooltip(text) if text else "")
                self.table.setItem(row, column, item)
        self.table.resizeColumnsToContents()
        for column in range(self.table.columnCount()):
            self.table.setColumnWidth(column, min(_WIDEST_COLUMN, self.table.columnWidth(column)))

    def _fail(self, error: Exception) -> None:
        self._bar.hide()
        show_styled(self.status, str(error), "problem")


def _mark(exercise: Path, folder: Path, monitor: Monitor) -> tuple[list[Path], MarkTable]:
    scene, paths = load_exercise(exercise), handed_in([folder], leaving_out=[exercise, folder / _TABLE_NAME])
    return paths, mark_files(scene, paths, folder, monitor)
