"""The samples and their results as the rows of a Qt table."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import (
    QWidget,
)

from vsvm_gui.data.values import Value
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.typed import typed_value

Index = QModelIndex | QPersistentModelIndex
Results = Mapping[str, Sequence[float | str | None]]
Role = Qt.ItemDataRole

_FIELDS = ("x", "y", "label")
LABEL = _FIELDS.index("label")
_ROOT = QModelIndex()


def _written(value: Value | str | None, digits: str) -> str:
    if isinstance(value, tuple):
        return f"[{value[0]:{digits}}, {value[1]:{digits}}]"
    if isinstance(value, str):
        return value
    return "" if value is None or math.isnan(value) else f"{value:{digits}}"


def edited_cell(scene: Scene, row: int, field: str, text: str) -> Scene:
    if field == "label":
        if text:
            return edits.relabelled(scene, [row], text)
        if not scene.is_regression:
            raise InputError("A sample needs a class.")
        return edits.replaced(scene, {row: edits.changed(scene.samples[row], label=None)})
    return edits.replaced(scene, {row: edits.changed(scene.samples[row], **{field: typed_value(text)})})


class SampleRows(QAbstractTableModel):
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
            return _RIGHT if role == _ALIGNMENT and index.column() != LABEL else None
        row, column = index.row(), index.column()
        if column < LABEL and not self.scene.numeric_axes[column]:
            values = self.scene.samples[row].values
            return _written(values[self.scene.axis_places[column]], ".6g") if values else ""
        if column < len(_FIELDS):
            # An editor gets every digit, so that closing it changes nothing.
            digits = "" if role == Role.EditRole else ".6g"
            return _written(getattr(self.scene.samples[row], _FIELDS[column]), digits)
        results = self._results[column - len(_FIELDS)]
        return _written(results[row], ".4g") if len(results) == len(self.scene.samples) else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_typed = index.column() == LABEL or (
            index.column() < LABEL and self.scene.numeric_axes[index.column()]
        )
        return _EDITABLE if is_typed and "samples" not in self.scene.locked else _READ_ONLY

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
