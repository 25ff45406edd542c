"""The dialog that turns a table, from a file or the clipboard, into a scene."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QSplitter,
    QTableView,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.data.table_features import Source, find_sources
from vsvm_gui.data.tables.choices import Choices, positive_first
from vsvm_gui.data.tables.reader import SheetError, parse_text, read_table
from vsvm_gui.data.tables.table import ReadOptions, Table
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.proposal import proposed_import
from vsvm_gui.scene.importing.report import Imported, model_line
from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.ui.importing.advice import with_controls
from vsvm_gui.ui.importing.cells import ROWS_SHOWN, TableCells
from vsvm_gui.ui.importing.forms.features import FeatureForm, RowForm
from vsvm_gui.ui.importing.forms.picture import PictureForm
from vsvm_gui.ui.importing.forms.reading import PartRow, ReadForm
from vsvm_gui.ui.importing.preview import ScenePreview
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.progress_bar import ProgressBar
from vsvm_gui.ui.text import describe, plain_label


def _load(source: Path | str, options: ReadOptions, monitor: Monitor) -> tuple[Table, list[Source]]:
    table = (
        parse_text(source, options, monitor)
        if isinstance(source, str)
        else read_table(source, options, monitor)
    )
    return table, find_sources(table, table.measures, (), monitor)[0]


def _make_samples(
    table: Table, choices: Choices, options: ImportOptions, settings: SettingChanges, monitor: Monitor
) -> Imported:
    """The positive class is only a wish here: other columns may leave it no rows."""
    result = proposed_import(table, replace(choices, positive=None), options, settings, monitor)
    if choices.positive not in result.scene.classes:
        return result
    classes = positive_first(list(result.scene.classes), choices.positive)
    return replace(result, scene=changed(result.scene, classes=classes))


def _choose_model(imported: Imported, monitor: Monitor) -> Imported:
    from vsvm_gui.evaluation.choosing import completed
    from vsvm_gui.solvers.compiled import monitored_compilation

    with monitored_compilation(monitor):
        chosen = completed(imported.scene, monitor)
    reasons = (*imported.reasons, *chosen.reasons, model_line(chosen.scene))
    return replace(imported, scene=chosen.scene, reasons=reasons)


class ImportDialog(QDialog):
    """Reads, makes samples and chooses a model on workers. Show it with `open()`; it deletes itself."""

    imported = Signal(object)  # the Scene

    def __init__(self, source: Path | str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import pasted text" if isinstance(source, str) else f"Import {source.name}")
        self._source = source
        self._table: Table | None = None
        self._result: Imported | None = None  # its model may be pending: the Lab then chooses it
        self._lay_out()

        self._jobs = self._reading, self._sampling, self._modelling = Job(), Job(), Job()
        for job in self._jobs:
            job.progressed.connect(self._show_progress)
            job.failed.connect(self._show_problem)
        self._reading.finished.connect(self._show_table)
        self._sampling.finished.connect(self._show_samples)
        self._modelling.finished.connect(self._show_model)
        self.read_form.changed.connect(self.part_row.forget)
        self.read_form.changed.connect(self._read)
        self.read_form.codes_changed.connect(self._read)
        self.part_row.changed.connect(self._read)
        for form in (self.picture_form, self.feature_form, self.row_form):
            form.changed.connect(self._build)
        self.view.horizontalHeader().sectionClicked.connect(self.part_row.column.setCurrentIndex)
        self.view.clicked.connect(self._show_part)
        self._read()

    def _lay_out(self) -> None:
        self.picture_form, self.feature_form, self.row_form = PictureForm(), FeatureForm(), RowForm()
        self.read_form, self.part_row = ReadForm(isinstance(self._source, Path)), PartRow()
        self.tabs = QTabWidget()
        describe(self.tabs, "Choices")
        forms = (self.picture_form, self.feature_form, self.row_form, self.read_form)
        for title, form in zip(("Picture", "Features", "Rows", "Reading"), forms, strict=True):
            self.tabs.addTab(form, title)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        describe(self.report, "Report")
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 56)
        side.addWidget(self.tabs)
        side.addWidget(self.report)
        side.setSizes([350, 290])

        self.view = QTableView(wordWrap=False)
        self.view.setTabKeyNavigation(False)
        describe(self.view, "Preview of the table")
        self._cells = TableCells(self.view)
        self.view.setModel(self._cells)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.preview = ScenePreview()
        previews = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        previews.addWidget(self.view)
        previews.addWidget(self.preview)
        previews.setSizes([180, 420])

        self.status = plain_label(name="hint")
        self.problem = plain_label(name="problem")
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = ProgressBar()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        top, right, bottom, whole = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        whole.addLayout(top, 1)
        whole.addLayout(bottom)
        top.addWidget(side)
        top.addLayout(right, 1)
        right.addWidget(self.part_row)
        right.addWidget(previews, 1)
        for part in (self.status, self.problem, self.progress):
            bottom.addWidget(part, 1)
        bottom.addWidget(buttons)
        self.import_button.setDefault(True)
        room = self.screen().availableSize()
        self.resize(min(1120, room.width() - 40), min(760, room.height() - 70))

    def _begin(self, status: str) -> None:
        """Until the next samples arrive, there is nothing to import."""
        for job in self._jobs:
            job.cancel()
        self._result = None
        self.import_button.setEnabled(False)
        self.problem.hide()
        self.status.setText(status)
        self.status.show()
        self.progress.setRange(0, 0)
        self.progress.show()

    def _read(self) -> None:
        self._begin("Reading…")
        self._table = None
        self.preview.show_scene(None)
        self.report.clear()
        self._reading.start(partial(_load, self._source, self.read_form.options(self.part_row.parts)))

    def _show_progress(self, progress: Progress) -> None:
        if progress.stage and not self._result:
            self.status.setText(f"{progress.stage}…")
        if progress.total:
            self.progress.show_progress(progress)

    def _show_table(self, loaded: tuple[Table, list[Source]]) -> None:
        table = self._table = loaded[0]
        for form in (self.read_form, self.part_row, self.picture_form, self.row_form):
            form.show_table(table)
        self.feature_form.show_sources(loaded[1])
        self._cells.show_table(table)
        width = self.fontMetrics().horizontalAdvance
        for place, column in enumerate(table.columns):
            widest = max(width(text[:26]) for text in (column.name, column.cells[0], "upper bound ▸ x"))
            self.view.setColumnWidth(place, widest + 16)
        self._build()

    def _show_part(self, cell: QModelIndex) -> None:
        self.part_row.column.setCurrentIndex(cell.column())

    def _choices(self) -> tuple[Choices, ImportOptions]:
        rows, picture = self.row_form, self.picture_form
        group_by = () if rows.group.value is None else (rows.group.value,)
        choices = replace(
            picture.choices,
            group_by=group_by,
            subject=rows.subject.value,
            sample=rows.sample.value,
            seed=rows.seed.value(),
        )
        test_share = rows.test_share.value() / 100 or None
        return choices, replace(self.feature_form.options, log=picture.log, test_share=test_share)

    def _build(self) -> None:
        if self._table is not None:
            self._begin("Making samples…")
            self._sampling.start(
                partial(_make_samples, self._table, *self._choices(), self.picture_form.settings)
            )

    def _show_samples(self, imported: Imported) -> None:
        self._show(imported)
        self.status.setText("Choosing a model… Import need not wait for it.")
        self.import_button.setEnabled(True)
        self._modelling.start(partial(_choose_model, imported))

    def _show_model(self, imported: Imported) -> None:
        scene, table = imported.scene, imported.table
        self._show(imported, has_model=True)
        self.picture_form.show_model(scene.model, scene.trains_on_boxes)
        self.progress.hide()
        shown = f"; the first {ROWS_SHOWN:,} are shown" if len(table) > ROWS_SHOWN else ""
        self.status.setText(f"{len(table):,} rows, {len(table.columns):,} columns{shown}")

    def _show(self, imported: Imported, has_model: bool = False) -> None:
        self._result = imported
        for form in (self.picture_form, self.feature_form, self.row_form):
            form.show_samples(imported)
        self._cells.show_use(imported)
        if imported.roles.y and not self.part_row.parts:
            self.view.scrollTo(
                self._cells.index(0, imported.table.columns.index(imported.roles.y.columns[-1]))
            )
        self.preview.show_scene(imported.scene, has_model=has_model)
        self.preview.setAccessibleDescription(imported.summary)
        self.report.setPlainText(with_controls("\n".join(imported.report)))

    def _show_problem(self, error: Exception) -> None:
        if isinstance(error, SheetError):
            self.read_form.show_sheets(error.sheets, error.sheet)
        if self._table is None:
            self._cells.show_table(None)
            self.tabs.setCurrentWidget(self.read_form)
        self._cells.show_use(None)
        self.preview.show_scene(None)
        self.report.setPlainText(with_controls("\n".join(self._table.notes if self._table else ())))
        self._say(with_controls(str(error)))

    def _say(self, problem: str) -> None:
        self._begin("")
        self.status.hide()
        self.progress.hide()
        self.problem.setText(problem)
        self.problem.show()

    def done(self, result: int) -> None:
        accepted = result == QDialog.DialogCode.Accepted
        if accepted and self._result is None:
            return
        for job in self._jobs:
            job.cancel()
        self.preview.show_scene(None)
        super().done(result)
        if accepted and self._result:
            self.imported.emit(self._result.scene)
