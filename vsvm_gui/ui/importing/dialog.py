"""The dialog that turns a table, from a file or the clipboard, into a scene."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSplitter,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.data.tables.choices import Choices, Roles, assign_roles, likely_label, positive_first
from vsvm_gui.data.tables.reader import SheetError, parse_text, read_table
from vsvm_gui.data.tables.table import ReadOptions, Table
from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.importing import Imported, TooManySamples, table_to_scene
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.ui.importing.forms import ChoiceForm, ReadForm
from vsvm_gui.ui.importing.preview import ROWS_SHOWN, ScatterPreview, TableCells
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import describe, plain_label


@dataclass(frozen=True)
class _Loaded:
    table: Table
    label: str | None
    roles: Roles | None


def _load(source: Path | str, options: ReadOptions, monitor: Monitor) -> _Loaded:
    table = (
        parse_text(source, options, monitor)
        if isinstance(source, str)
        else read_table(source, options, monitor)
    )
    label = likely_label(table)
    guess = Choices(label=label.name) if label else Choices(method="regression")
    try:
        roles = assign_roles(table, guess)
    except InputError:
        roles = None  # The table is still shown; making the scene will name the cause.
    return _Loaded(table, guess.label, roles)


def _make_scene(table: Table, choices: Choices, monitor: Monitor) -> Imported:
    """The positive class is only a wish here: other columns may leave it no rows."""
    result = table_to_scene(table, replace(choices, positive=None), monitor)
    if choices.positive not in result.scene.classes:
        return result
    classes = positive_first(list(result.scene.classes), choices.positive)
    return replace(result, scene=changed(result.scene, classes=classes))


class ImportDialog(QDialog):
    """Show it with `open()`. It deletes itself once closed."""

    imported = Signal(object)  # the Scene

    def __init__(self, source: Path | str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import pasted text" if isinstance(source, str) else f"Import {source.name}")
        self._source = source
        self._table: Table | None = None
        self._result: Imported | None = None
        self._lay_out()

        self._reading, self._building = Job(), Job()
        self._reading.progressed.connect(self._show_progress)
        self._reading.finished.connect(self._show_table)
        self._reading.failed.connect(self._show_unread)
        self._building.finished.connect(self._show_result)
        self._building.failed.connect(self._show_problem)
        self.read_form.changed.connect(self._read)
        self.choice_form.changed.connect(self._build)
        self.take_sample.clicked.connect(self._take_sample)
        self._read()

    def _lay_out(self) -> None:
        self.read_form, self.choice_form = ReadForm(), ChoiceForm()
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        describe(self.report, "Report")
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 56)
        controls = QVBoxLayout(side)
        controls.setContentsMargins(0, 0, 0, 0)
        for widget in (self.read_form, self.choice_form, self.report):
            controls.addWidget(widget, widget is self.report)

        self.view = QTableView(wordWrap=False)
        self.view.setTabKeyNavigation(False)
        describe(self.view, "Preview of the table")
        self._cells = TableCells(self.view)
        self.view.setModel(self._cells)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.scatter = ScatterPreview()
        previews = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        previews.addWidget(self.view)
        previews.addWidget(self.scatter)
        previews.setSizes([240, 340])

        self.status = plain_label(name="hint")
        self.problem = plain_label(name="problem")
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar(textVisible=False)
        describe(self.progress, "Progress of reading")
        self.take_sample = QPushButton("Take a random sampl&e", autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        top, bottom, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        whole.addLayout(top, 1)
        whole.addLayout(bottom)
        top.addWidget(side)
        top.addWidget(previews, 1)
        for part in (self.status, self.problem, self.progress):
            bottom.addWidget(part, 1)
        bottom.addWidget(self.take_sample)
        bottom.addWidget(buttons)
        self.import_button.setDefault(True)
        room = self.screen().availableSize()
        self.resize(min(1120, room.width() - 40), min(700, room.height() - 70))

    def _read(self) -> None:
        self._building.cancel()
        self._table = None
        self._clear()
        self._cells.show_table(None)
        self.scatter.show_scene(None)
        self.report.clear()
        self.choice_form.setEnabled(False)
        self.status.setText("Reading…")
        self.progress.setRange(0, 0)
        self.progress.show()
        self._reading.start(partial(_load, self._source, self.read_form.options))

    def _clear(self) -> None:
        """Until the next result arrives, there is nothing to import."""
        self._result = None
        self.import_button.setEnabled(False)
        for widget in (self.problem, self.take_sample, self.progress):
            widget.hide()
        self.status.show()

    def _show_progress(self, progress: Progress) -> None:
        self.status.setText(f"{progress.stage}…")
        if progress.total:
            self.progress.setRange(0, progress.total)
            self.progress.setValue(progress.done)

    def _show_table(self, loaded: _Loaded) -> None:
        table = self._table = loaded.table
        self.read_form.show_table(table)
        self.choice_form.show_table(table, loaded.label, loaded.roles)
        self.choice_form.setEnabled(True)
        self._cells.show_table(table)
        width = self.fontMetrics().horizontalAdvance
        for place, column in enumerate(table.columns):
            widest = max(width(text[:26]) for text in (column.name, column.cells[0], "intervals"))
            self.view.setColumnWidth(place, widest + 24)
        if loaded.roles:
            self.view.scrollTo(self._cells.index(0, table.columns.index(loaded.roles.y.columns[-1])))
        shown = f"; the first {ROWS_SHOWN:,} are shown" if len(table) > ROWS_SHOWN else ""
        self.status.setText(f"{len(table):,} rows, {len(table.columns):,} columns{shown}")
        self._build()

    def _build(self) -> None:
        if self._table is not None:
            self._clear()
            self._building.start(partial(_make_scene, self._table, self.choice_form.choices))

    def _take_sample(self) -> None:
        self.choice_form.sample.setChecked(True)
        self.choice_form.sample_size.setFocus()

    def _show_result(self, result: Imported) -> None:
        self._result = result
        self.choice_form.show_classes(() if result.scene.is_regression else result.scene.classes)
        self._cells.show_use(result)
        self.scatter.show_scene(result.scene)
        self.scatter.setAccessibleDescription(result.summary)
        self.report.setPlainText("\n".join(result.report))
        self.import_button.setEnabled(True)

    def _show_unread(self, error: Exception) -> None:
        if isinstance(error, SheetError):
            self.read_form.show_sheets(error.sheets, error.sheet)
        self._show_problem(error)

    def _show_problem(self, error: Exception) -> None:
        self._clear()
        self._cells.show_use(None)
        self.scatter.show_scene(None)
        self.report.setPlainText("\n".join(self._table.notes if self._table else ()))
        self.status.hide()
        self.problem.setText(str(error))
        self.problem.show()
        self.take_sample.setVisible(isinstance(error, TooManySamples))

    def done(self, result: int) -> None:
        accepted = result == QDialog.DialogCode.Accepted
        if accepted and self._result is None:
            return
        self._reading.cancel()
        self._building.cancel()
        super().done(result)
        if accepted and self._result:
            self.imported.emit(self._result.scene)
