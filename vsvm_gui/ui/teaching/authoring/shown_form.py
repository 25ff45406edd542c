"""The editor's page for what a step shows."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from vsvm_gui.scene.lessons import Step
from vsvm_gui.scene.lessons.shown import CONTROLS, FIGURES, MARKS, TOOLS
from vsvm_gui.ui.text import named

_LINES = 7


class NameList(QWidget):
    """Some names out of a table, or no limit at all."""

    def __init__(self, title: str, titles: Mapping[str, str], given: tuple[str, ...] | None) -> None:
        super().__init__()
        self.limit, self.items = QCheckBox(title), named(QListWidget(), title)
        # The given ones come first and in their order, which says what is in hand or on top.
        self._names = list(dict.fromkeys([*(given or ()), *titles]))
        for name in self._names:
            item = QListWidgetItem(titles[name], self.items)
            item.setCheckState(Qt.CheckState.Checked if name in (given or ()) else Qt.CheckState.Unchecked)
        self.items.setFixedHeight(_LINES * self.fontMetrics().lineSpacing())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.limit)
        column.addWidget(self.items)
        self.limit.setChecked(given is not None)
        self.items.setVisible(given is not None)
        self.limit.toggled.connect(self.items.setVisible)

    @property
    def chosen(self) -> tuple[str, ...] | None:
        states = (self.items.item(row).checkState() for row in range(self.items.count()))
        ticked = (
            name for name, state in zip(self._names, states, strict=True) if state == Qt.CheckState.Checked
        )
        return tuple(ticked) if self.limit.isChecked() else None


class ShownForm(QWidget):
    def __init__(self, step: Step) -> None:
        super().__init__()
        tables = {"figures": FIGURES, "marks": MARKS, "controls": CONTROLS, "tools": TOOLS}
        self.lists = {
            field: NameList(f"Only these {field}", titles, getattr(step, field))
            for field, titles in tables.items()
        }
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for names in self.lists.values():
            column.addWidget(names)

    def fields(self) -> dict[str, Any]:
        return {field: names.chosen for field, names in self.lists.items()}
