"""The scene's samples as an editable table, with the results beside them."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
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
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene, Value, between
from vsvm_gui.scene.tables.cells import decimal_shown, parse_cell
from vsvm_gui.ui.text import describe, plain_label

Index = QModelIndex | QPersistentModelIndex
Results = Mapping[str, Sequence[float | str | None]]
Role = Qt.ItemDataRole

_FIELDS = ("x", "y", "label")
_LABEL = _FIELDS.index("label")
_FORMS = "a number, an interval such as [10, 20], or 24 ± 1 (also 24 +- 1)"
_ROOT = QModelIndex()


def _written(value: Value | str | None, digits: str) -> str:
    if isinstance(value, tuple):
        return f"[{value[0]:{digits}}, {value[1]:{digits}}]"
    if isinstance(value, str):
        return value
    return "" if value is None or math.isnan(value) else f"{value:{digits}}"


def _edited(scene: Scene, row: int, field: str, text: str) -> Scene:
    if field == "label":
        if text:
            return edits.relabelled(scene, [row], text)
        if not scene.is_regression:
            raise InputError("A sample needs a class.")
        return edits.replaced(scene, {row: edits.changed(scene.samples[row], label=None)})
    try:
        low, high = parse_cell(text, decimal_shown([text]))
    except InputError as error:
        raise InputError(f"{error}. Type {_FORMS}.") from error
    if math.isnan(low):
        raise InputError(f"A sample needs a value for {field}. Type {_FORMS}.")
    return edits.replaced(scene, {row: edits.changed(scene.samples[row], **{field: between(low, high)})})


class _Samples(QAbstractTableModel):
    """Reads the scene only for the cells that are on screen."""

    typed = Signal(int, str, str)  # row, field, text

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.scene = Scene()
        self.titles: list[str] = []
        self._results: list[Sequence[float | str | None]] = []

    def show_scene(self, scene: Scene) -> None:
        old = self.scene
        if (scene.samples, scene.model, scene.axes) == (old.samples, old.model, old.axes):
            self.scene = scene
            return
        # The results were those of the old scene. Their columns stay, so that nothing jumps.
        self._results = [() for _ in self.titles]
        if len(scene.samples) == len(old.samples):
            self.scene = scene
            self._refresh(0)
        else:
            self.beginResetModel()
            self.scene = scene
            self.endResetModel()
        if scene.axes != old.axes:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, 1)

    def show_results(self, columns: Results) -> None:
        # A reset would close the editor in which the user is typing.
        first = len(_FIELDS)
        if self.titles and self.titles != list(columns):
            self.beginRemoveColumns(_ROOT, first, self.columnCount() - 1)
            self.titles = []
            self.endRemoveColumns()
        self._results = list(columns.values())
        if columns and not self.titles:
            self.beginInsertColumns(_ROOT, first, first + len(columns) - 1)
            self.titles = list(columns)
            self.endInsertColumns()
        self._refresh(first)

    def _refresh(self, column: int) -> None:
        if self.rowCount() and column < self.columnCount():
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, column), last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.scene.samples)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_FIELDS) + len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return section + 1
        axes = self.scene.axes
        return (axes.x.name or "x", axes.y.name or "y", "class", *self.titles)[section]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _TEXT_ROLES:
            return _RIGHT if role == _ALIGNMENT and index.column() != _LABEL else None
        row, column = index.row(), index.column()
        if column < len(_FIELDS):
            # An editor gets every digit, so that closing it changes nothing.
            digits = "" if role == Role.EditRole else ".6g"
            return _written(getattr(self.scene.samples[row], _FIELDS[column]), digits)
        values = self._results[column - len(_FIELDS)]
        return _written(values[row], ".4g") if len(values) == len(self.scene.samples) else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            _EDITABLE if index.column() < len(_FIELDS) and "samples" not in self.scene.locked else _READ_ONLY
        )

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.data(index, Role.EditRole):
            self.typed.emit(index.row(), _FIELDS[index.column()], str(value).strip())
        return True


# Qt asks for these thousands of times a second, and its enums are slow to look up.
_TEXT_ROLES = (int(Role.DisplayRole), int(Role.EditRole))
_ALIGNMENT = int(Role.TextAlignmentRole)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class _ClassEditor(QStyledItemDelegate):
    """Offers the scene's classes, and takes a new name."""

    def __init__(self, samples: _Samples) -> None:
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


class SampleTable(QWidget):
    edited = Signal(object)  # a new Scene
    selected = Signal(object)  # a frozenset of the samples' indices

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._selection: frozenset[int] = frozenset()
        self._is_showing = False
        self._samples = _Samples(self)
        self._samples.typed.connect(self._apply)

        self.view = QTableView(wordWrap=False)
        self.view.setAlternatingRowColors(True)
        self.view.setTabKeyNavigation(False)
        describe(self.view, "Samples")
        self.view.setAccessibleDescription(f"Press F2 to edit a cell. A coordinate is {_FORMS}.")
        self.view.setModel(self._samples)
        self.view.setItemDelegateForColumn(_LABEL, _ClassEditor(self._samples))
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.selectionModel().selectionChanged.connect(self._announce_selection)
        rows, columns = self.view.verticalHeader(), self.view.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)
        columns.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("[-0.123456, -0.123456]"))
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
            edited = _edited(scene, row, field, text)
            edits.check_locks(scene, edited)
        except InputError as error:
            self.problem.setText(f"Sample {row + 1} is unchanged. {error}")
            self.problem.show()
            return
        self.problem.hide()
        if edited != scene:
            self.edited.emit(edited)
