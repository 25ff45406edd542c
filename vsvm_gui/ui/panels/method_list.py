"""The list of methods, under headings that say what each takes a box to mean."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem

from vsvm_gui.scene.settings import METHODS


def list_methods(combo: QComboBox) -> None:
    """Each method's entry has its name as its data. A heading has none, and cannot be chosen."""
    entries = QStandardItemModel(combo)
    for meaning in dict.fromkeys(kind.box_meaning for kind in METHODS.values()):
        heading, font = QStandardItem(meaning), combo.font()
        font.setItalic(True)
        heading.setFont(font)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        entries.appendRow(heading)
        for name, kind in METHODS.items():
            if kind.box_meaning == meaning:
                entry = QStandardItem(kind.title)
                entry.setData(name, Qt.ItemDataRole.UserRole)
                entry.setToolTip(kind.summary)
                entries.appendRow(entry)
    combo.setModel(entries)
    combo.setItemDelegate(_Indenting(combo))
    combo.setMaxVisibleItems(entries.rowCount())
    combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0) + 16)


class _Indenting(QStyledItemDelegate):
    """In the open list only, so that the closed one shows the plain title."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.data(Qt.ItemDataRole.UserRole):
            option.text = f"    {option.text}"
