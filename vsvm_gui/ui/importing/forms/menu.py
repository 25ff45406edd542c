"""The drop-down list from which the import dialog's forms are made."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from vsvm_gui.ui.text import describe

Entries = Iterable[tuple[str, Any]]
_MOST_OFFERS, _LONGEST_OFFER = 3, 16


class Menu(QComboBox):
    """A list of titled values. Only the user's own choice emits `activated`.

    With `default`, the first entry has the value None, leaves the choice to the lab, and shows what it chose.
    """

    def __init__(self, name: str, explanation: str, entries: Entries = (), default: str = "") -> None:
        super().__init__()
        describe(self, name, explanation)
        # A long column name must not widen the dialog.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self._default = default
        self._values: list[Any] = []
        self.offer(entries)

    def offer(self, entries: Entries) -> None:
        """The choice stays, if it is still among them."""
        entries = [*[(self._default, None)] * bool(self._default), *entries]
        chosen, self._values = self.value, [value for _, value in entries]
        self.clear()
        self.addItems([title for title, _ in entries])
        self.choose(chosen)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values and self.currentIndex() >= 0 else None

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def title_of(self, value: Any) -> str:
        return self.itemText(self._values.index(value)) if value is not None and value in self._values else ""

    def show_default(self, title: str) -> None:
        self.setItemText(0, f"{self._default}: {title}" if title and self.value is None else self._default)


class Offers(QWidget):
    """A few alternatives in plain sight, each one click away."""

    chosen = Signal(str)

    def __init__(self, action: str) -> None:
        """`action` says what a button does, with {} for its name."""
        super().__init__()
        self._action = action
        self._names: list[str] = []
        self.buttons = [QPushButton(autoDefault=False) for _ in range(_MOST_OFFERS)]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(self._choose)
            row.addWidget(button)

    def offer(self, names: list[str]) -> None:
        self._names = names
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(names))
        for button, name in zip(self.buttons, names, strict=False):
            title = name if len(name) <= _LONGEST_OFFER else f"{name[: _LONGEST_OFFER - 1]}…"
            button.setText(title.replace("&", "&&"))
            describe(button, self._action.format(name), self._action.format(name))
            self.layout().setStretchFactor(button, len(title) + 2)  # type: ignore[union-attr]

    def _choose(self) -> None:
        self.chosen.emit(self._names[self.buttons.index(self.sender())])  # type: ignore[arg-type]


class Form(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def added(self, title: str, menu: Menu) -> Menu:
        self.rows.addRow(title, menu)
        menu.activated.connect(self.changed)
        return menu
