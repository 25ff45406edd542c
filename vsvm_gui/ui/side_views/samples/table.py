"""The scene's samples as an editable table, with the results beside them."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import FORMS
from vsvm_gui.ui.side_views.samples.rows import LABEL, Index, Results, SampleRows, edited_cell
from vsvm_gui.ui.text import describe, plain_label


class _ClassEditor(QStyledItemDelegate):
    """Offers the scene's classes, and takes a new name."""

    def __init__(self, samples: SampleRows) -> None:
        super().__init__(samples)
        self._samples = samples

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        editor.setAccessibleName("Class")
        editor.addItems(self._samples.scene.classes)
        # Completion would turn a new class "a" into the existing "Adelie".
        editor.setCompleter(None)  # type: ignore[arg-type]
        return editor

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.setCurrentIndex(editor.findText(index.data()))
        editor.lineEdit().selectAll()

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.currentText())


class _Grid(QTableView):
    def event(self, event: QEvent) -> bool:
        # A typed character starts an edit here, whatever it means to the canvas.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_typed = (
                event.text().isprintable() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            if event.text() and is_typed:
                event.accept()
                return True
        return super().event(event)


class SampleTable(QWidget):
    edited = Signal(object)  # a new Scene
    selected = Signal(object)  # a frozenset of the samples' indices

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._selection: frozenset[int] = frozenset()
        self._is_showing = False
        self._samples = SampleRows(self)
        self._samples.typed.connect(self._apply)

        self.view = _Grid(wordWrap=False)
        self.view.setAlternatingRowColors(True)
        self.view.setTabKeyNavigation(False)
        describe(self.view, "Samples")
        self.view.setAccessibleDescription(f"Press F2 to edit a cell. A coordinate is {FORMS}.")
        self.view.setModel(self._samples)
        self.view.setItemDelegateForColumn(LABEL, _ClassEditor(self._samples))
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.selectionModel().selectionChanged.connect(self._announce_selection)
        rows, columns = self.view.verticalHeader(), self.view.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)
        columns.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("-0.123456 0"))
        columns.setTextElideMode(Qt.TextElideMode.ElideRight)
        rows.setHighlightSections(False)
        # On every repaint, the header would ask each selected row whether it is selectable.
        columns.setSelectionModel(QItemSelectionModel(self._samples, columns))
        columns.setSectionsClickable(False)

        self.problem = plain_label(name="problem")
        self.problem.hide()
        self.lock_hint = plain_label("This exercise has locked the samples.", name="hint")
        self.lock_hint.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.view, self.problem, self.lock_hint):
            layout.addWidget(widget)
        self.setFocusProxy(self.view)

    def show_scene(self, scene: Scene) -> None:
        """Results are blank from here until `show_results`, if the samples or the model have changed."""
        old = self._samples.scene
        self._samples.show_scene(scene)
        self.lock_hint.setVisible("samples" in scene.locked)
        if scene.samples is not old.samples:
            self.problem.hide()
        if len(scene.samples) != len(old.samples):
            self._select(self._selection)
        if len(scene.samples) != len(old.samples) or scene.axes != old.axes:
            for column, values in enumerate(([s.x for s in scene.samples], [s.y for s in scene.samples])):
                widest = (
                    "[-0.123456, -0.123456]" if any(isinstance(v, tuple) for v in values) else "-0.123456 0"
                )
                self.view.setColumnWidth(column, self.fontMetrics().horizontalAdvance(widest))

    def show_results(self, columns: Results | None) -> None:
        """None blanks the results and keeps their columns, so that the table holds still during a drag."""
        if columns is None:
            columns = dict.fromkeys(self._samples.titles, ())
        if list(columns) == self._samples.titles:
            self._samples.show_results(columns)
            return
        # Qt is slow to fit a large selection to new columns.
        selection = self._selection
        self._select(frozenset())
        self._samples.show_results(columns)
        self._select(selection)

    def show_selection(self, selection: frozenset[int]) -> None:
        if selection == self._selection:
            return
        self._select(selection)
        first = self._samples.index(min(selection, default=-1), max(self.view.currentIndex().column(), 0))
        if first.isValid():
            self.view.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.view.scrollTo(first)

    def _select(self, selection: frozenset[int]) -> None:
        self._selection = selection
        count, last_column = self._samples.rowCount(), self._samples.columnCount() - 1
        rows = sorted(row for row in selection if row < count)
        ranges = QItemSelection()
        for _, run in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0]):
            members = [row for _, row in run]
            ranges.select(self._samples.index(members[0], 0), self._samples.index(members[-1], last_column))
        model = self.view.selectionModel()
        self._is_showing = True
        # Qt compares every new range with every old one, unless the old ones are gone.
        model.clearSelection()
        model.select(ranges, QItemSelectionModel.SelectionFlag.Select)
        self._is_showing = False

    def _announce_selection(self) -> None:
        if self._is_showing:
            return
        ranges = self.view.selectionModel().selection()
        spans = (ranges.at(place) for place in range(ranges.count()))
        rows = frozenset(row for span in spans for row in range(span.top(), span.bottom() + 1))
        if rows != self._selection:
            self._selection = rows
            self.selected.emit(rows)

    def _apply(self, row: int, field: str, text: str) -> None:
        scene = self._samples.scene
        try:
            edited = edited_cell(scene, row, field, text)
            check_locks(scene, edited)
        except InputError as error:
            self.problem.setText(f"Sample {row + 1} is unchanged. {error}")
            self.problem.show()
            return
        self.problem.hide()
        if edited != scene:
            self.edited.emit(edited)
