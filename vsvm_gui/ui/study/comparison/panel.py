"""The chosen methods on the scene's features, in one table."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.folds import validation_input
from vsvm_gui.evaluation.results import Comparison, adopting
from vsvm_gui.evaluation.scores import HEADINGS
from vsvm_gui.evaluation.table import Row, basis, header, remarks, rows
from vsvm_gui.export.comparison.csv import comparison_csv
from vsvm_gui.export.comparison.latex import comparison_latex
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.study.comparison.form import ComparisonChoices, ComparisonForm
from vsvm_gui.ui.study.page import FIGURE_FILTERS, StudyPage, button
from vsvm_gui.ui.text import describe, plain_label, tooltip

_INVITATION = "Tick the methods and press Start, to see how they do on samples that they have not seen."


class ComparisonPanel(StudyPage):
    adopted = Signal()  # the scene has taken a row's method and settings

    def __init__(self, document: Document) -> None:
        form = ComparisonForm()
        super().__init__(form, _INVITATION, "Compare the ticked methods on held-out samples")
        self.form, self._document, self._scene = form, document, validation_input(document.scene)
        self.comparison: Comparison | None = None
        self._choices: ComparisonChoices | None = None  # those that `comparison` answers
        self._rows: list[Row] = []
        self.use_button = button(
            "Use in the Lab", "Give the scene the selected row's method and settings", self.use
        )
        self.csv_button = button("CSV…", "Export the table, with all its digits", self._ask_csv)
        self.latex_button = button("LaTeX…", "Export the table for a paper", self._ask_latex)
        self.figure_button = button("Figure…", "Export the table as PNG, SVG or PDF", self._ask_figure)
        self.by_class = QCheckBox("By class")
        describe(self.by_class, "By class", "Add a row for each class under each method.")
        self.table, self.notes = QTableWidget(), plain_label(name="hint")
        describe(self.table, "Held-out figures of the methods")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("x" * 17))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

        foot, layout = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(self.notes, 1)
        foot.addWidget(self.by_class, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(form)
        layout.addLayout(
            self._action_row(self.use_button, self.csv_button, self.latex_button, self.figure_button)
        )
        layout.addWidget(self.table, 1)
        layout.addLayout(foot)
        form.changed.connect(self._refresh)
        self.by_class.toggled.connect(self._fill)
        self.show_scene(document.scene)

    def show_scene(self, scene: Scene) -> None:
        self._scene = validation_input(scene)
        if not self._is_working and not self._is_of_this_scene:
            self.form.show_scene(scene)
        self._refresh()

    def start(self) -> None:
        scene, choices = self._scene, self.form.choices

        def work(monitor: Monitor) -> tuple[ComparisonChoices, Comparison]:
            from vsvm_gui.evaluation.comparison import compare

            if not choices.methods:
                raise InputError("Tick at least one method.")
            return choices, compare(scene, **vars(choices), monitor=monitor)

        self._begin("Starting…", work)

    def use(self) -> None:
        comparison, result = self.comparison, self._rows[max(0, self.table.currentRow())].result
        if result.model is None:
            self._end("The best constant is only a yardstick. Select a method's row.")
        elif comparison and self._document.edit(lambda scene: adopting(scene, comparison, result)):
            self.adopted.emit()

    @property
    def _has_result(self) -> bool:
        return self.comparison is not None

    @property
    def _is_of_this_scene(self) -> bool:
        """Also once the scene has taken one of the table's own rows."""
        if self.comparison is None:
            return False
        scene, models = self.comparison.scene, [result.model for result in self.comparison.results]
        return (
            self._scene.model in (scene.model, *models)
            and replace(self._scene, model=scene.model, automatic=scene.automatic) == scene
        )

    def _why_outdated(self) -> str:
        if self.comparison and not self._is_of_this_scene:
            return "These results are for an earlier scene."
        return "These results are for earlier choices." * (self._choices not in (None, self.form.choices))

    def _receive(self, result: object) -> str:
        assert isinstance(result, tuple)
        self._choices, self.comparison = result
        self._fill()
        return "Done."

    def _fill(self) -> None:
        if (comparison := self.comparison) is None:
            return
        titles, best = header(comparison), comparison.best
        self._rows = rows(comparison, self.by_class.isChecked())
        self.table.clear()
        self.table.setRowCount(len(self._rows))
        self.table.setColumnCount(len(titles))
        self.table.setHorizontalHeaderLabels(titles)
        for column, measure in enumerate(comparison.measures, 2):
            if heading := self.table.horizontalHeaderItem(column):
                heading.setToolTip(tooltip(HEADINGS[measure].explanation))
        for place, row in enumerate(self._rows):
            for column, text in enumerate(("     " * row.is_class + row.title, row.settings, *row.cells)):
                self.table.setItem(place, column, QTableWidgetItem(text))
            if row.result is best and not row.is_class:
                self.table.setCurrentCell(place, 0)
        self.notes.setText(" ".join([basis(comparison), *remarks(comparison)]))

    def _ask_csv(self) -> None:
        if comparison := self.comparison:
            self._export("comparison.csv", "CSV (*.csv)", lambda path, monitor: comparison_csv(comparison))

    def _ask_latex(self) -> None:
        if comparison := self.comparison:
            content = comparison_latex(comparison, self.by_class.isChecked())
            self._export("comparison.tex", "LaTeX (*.tex)", lambda path, monitor: content)

    def _ask_figure(self) -> None:
        comparison = self.comparison

        def draw(path: Path, monitor: Monitor) -> bytes:
            from vsvm_gui.export.comparison.figure import comparison_figure
            from vsvm_gui.export.saving import format_of

            assert comparison
            return comparison_figure(comparison, format_of(path, ("png", "svg", "pdf")), monitor=monitor)

        self._export("comparison.pdf", FIGURE_FILTERS, draw)
