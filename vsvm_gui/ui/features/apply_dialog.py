"""Apply to a Table: the model answers new rows, which are shown on the canvas and can be exported."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.data.features import Cell, Rows
from vsvm_gui.data.tables import writer
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.errors import InputError
from vsvm_gui.files import check_outputs, write_file
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.explaining import explanation
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.new_rows.applying import applied, read_new_rows, rows_to_show, sound_cells
from vsvm_gui.solvers.arrays import Booleans
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import named, plain_label

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@dataclass(frozen=True, eq=False)
class _Applied:
    header: list[str]
    columns: list[Sequence[writer.Cell]]
    added: int  # how many of the columns, the last ones, are the model's
    row_numbers: list[int]  # in the file, as the lines give them
    lines: tuple[str, ...]
    shown: tuple[tuple[Cell, ...], ...]
    solution: Solution
    rows: Rows
    is_usable: Booleans  # those rows are `shown`, as far as there is room


class ApplyDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, cache: SolutionCache, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Answers for {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._path = document, path
        self._applied: _Applied | None = None
        self.report = named(QPlainTextEdit("Answering…", readOnly=True, tabChangesFocus=True), "Figures")
        self.rows = named(QTableView(wordWrap=False), "Rows and their answers")
        self.rows.setTabKeyNavigation(False)
        self.rows.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.rows.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.why = named(plain_label(), "Why the chosen row gets its answer")
        self.why.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._bar = ProgressBar()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.export_button = buttons.addButton("Export as CSV…", QDialogButtonBox.ButtonRole.ActionRole)
        self.export_button.setEnabled(False)
        self.export_button.clicked.connect(self._export)
        column = QVBoxLayout(self)
        for widget, stretch in (
            (self.report, 1),
            (self._bar, 0),
            (self.rows, 2),
            (self.why, 0),
            (buttons, 0),
        ):
            column.addWidget(widget, stretch)
        self.resize(820, 560)
        self._job, self._writing, self._explaining = Job(), Job(), Job()
        self._explaining.finished.connect(self.why.setText)
        self._job.progressed.connect(self._bar.show_progress)
        self._job.finished.connect(self._show)
        self._writing.finished.connect(self._say)
        for job in (self._job, self._writing, self._explaining):
            job.failed.connect(self._say)
        self._job.start(partial(_apply, document.scene, cache, path))

    def done(self, result: int) -> None:
        self._job.cancel()
        self._explaining.cancel()
        super().done(result)

    def _show(self, found: _Applied) -> None:
        self._applied = found
        self._bar.hide()
        self.report.setPlainText("\n".join(found.lines))
        self.rows.setModel(_Rows(self, found))
        for place in range(found.added):
            self.rows.resizeColumnToContents(place)
        self.rows.selectionModel().currentRowChanged.connect(self._probe)
        self.why.setText("Click a row to see which of its features weigh most.")
        self.export_button.setEnabled(True)
        self._document.edit(lambda scene: edits.with_overlays(scene, new_rows=found.shown, probed_row=None))

    def _probe(self, index: QModelIndex, *_: object) -> None:
        if (found := self._applied) is None or not index.isValid():
            return
        self._explaining.start(partial(_explain, found, index.row()))
        place = int(found.is_usable[: index.row()].sum())
        if self._document.scene.overlays.new_rows == found.shown:
            probed = place if found.is_usable[index.row()] and place < len(found.shown) else None
            self._document.edit(lambda scene: edits.with_overlays(scene, probed_row=probed))

    def _say(self, message: object) -> None:
        self._bar.hide()
        (self.report.appendPlainText if self._applied else self.report.setPlainText)(str(message))

    def _export(self) -> None:
        suggested = self._path.with_name(f"{self._path.stem}-answers.csv")
        if self._applied and (path := ask_save_path(self, "Export the Answers", suggested, "CSV (*.csv)")):
            self._writing.start(partial(_write, self._applied, self._path, path), interrupt=False)


class _Rows(QAbstractTableModel):
    """The model's columns come first, so that they are in sight."""

    def __init__(self, parent: QWidget, found: _Applied) -> None:
        super().__init__(parent)
        self._found = found

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._found.columns[0])

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._found.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        is_row = orientation == Qt.Orientation.Vertical
        found = self._found
        return found.row_numbers[section] if is_row else found.header[section - found.added]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        cell = self._found.columns[index.column() - self._found.added][index.row()]
        return f"{cell:.6g}" if isinstance(cell, float) else cell


def _apply(scene: Scene, cache: SolutionCache, path: Path, monitor: Monitor) -> _Applied:
    table = read_table(path, monitor=monitor)
    new = read_new_rows(scene, table)
    solution = cache.solution(scene, monitor, run_search=False)
    if solution.report.status in ("waiting", "unfinished"):
        raise InputError("The search has not run to its end, so there is no model to apply. Start it first.")
    answered_table, shown = applied(solution, table, new, monitor), rows_to_show(scene, table, new)
    cut = [f"The canvas shows the first {len(shown):,}."] * (len(shown) < int(new.is_usable.sum()))
    numbers = table.row_numbers.tolist()
    listed = (
        answered_table.header,
        answered_table.columns,
        len(answered_table.added),
        numbers,
        (*answered_table.lines, *cut),
        shown,
    )
    return _Applied(*listed, solution, sound_cells(solution, new), new.is_usable)


def _explain(found: _Applied, row: int, monitor: Monitor) -> str:
    guess, reason = (column[row] for column in found.columns[-2:])
    if not found.is_usable[row]:
        return f"No answer ({reason}). From what is left of the row, the best guess is {guess}."
    return explanation(found.solution, found.rows[row : row + 1])


def _write(found: _Applied, source: Path, path: Path, monitor: Monitor) -> str:
    check_outputs([path], [source])
    write_file(path, writer.csv_bytes(found.header, zip(*found.columns, strict=True)))
    return f"Wrote {path}"
