"""The import dialog's preview of the table as it was read."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QWidget

from vsvm_gui.data.tables.table import Table
from vsvm_gui.scene.importing.report import Imported
from vsvm_gui.ui.importing.forms.reading import PART_TITLES
from vsvm_gui.ui.importing.preview import theme_of

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Align = Qt.AlignmentFlag

ROWS_SHOWN = 10_000
_ROOT = QModelIndex()


class TableCells(QAbstractTableModel):
    """Columns are headed by their part, and tinted if in use. Rows that are left out are struck through."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._table: Table | None = None
        self._roles: dict[int, str] = {}
        self._left_out: set[int] = set()

    def show_table(self, table: Table | None) -> None:
        self.beginResetModel()
        self._table, self._roles, self._left_out = table, {}, set()
        self.endResetModel()

    def show_use(self, imported: Imported | None) -> None:
        if self._table is None:
            return
        self._roles, self._left_out = {}, set()
        if imported:
            roles = imported.roles
            uses = {
                "group": roles.groups,
                "label": (roles.label,),
                "y": roles.y.columns if roles.y else (),
                "x": roles.x.columns if roles.x and roles.y else (),
            }
            place = self._table.columns.index
            self._roles = {
                place(column): use for use, columns in uses.items() for column in columns if column
            }
            self._left_out = {row for part in imported.left_out for row in part.rows[:ROWS_SHOWN].tolist()}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return min(len(self._table), ROWS_SHOWN) if self._table and not parent.isValid() else 0

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._table.columns) if self._table and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if self._table is None or role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.row_numbers[section])
        column = self._table.columns[section]
        part, use = self._table.parts[column], self._roles.get(section)
        kind = "dates" if column.is_date else "intervals" if column.is_interval else "numbers"
        title = PART_TITLES[part] if part != "value" else kind if column.is_numeric else "text"
        return f"{column.name}\n{f'▸ {use}' if use == 'label' else f'{title} ▸ {use}' if use else title}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self._table is None:
            return None
        row, column = index.row(), self._table.columns[index.column()]
        match role:
            case Role.DisplayRole:
                return column.written[row][:200]
            case Role.TextAlignmentRole if column.is_numeric:
                return int(Align.AlignRight | Align.AlignVCenter)
            case Role.ForegroundRole if column.faulty[row] and self._table.parts[column] != "category":
                return QColor(theme_of(self._view).alarm)
            case Role.ForegroundRole if column.text(row) is None:
                return self._view.palette().placeholderText().color()
            case Role.BackgroundRole if index.column() in self._roles:
                tint = self._view.palette().highlight().color()
                tint.setAlpha(36)
                return tint
            case Role.FontRole if self._table.row_numbers[row] in self._left_out:
                font = QFont(self._view.font())
                font.setStrikeOut(True)
                return font
        return None
