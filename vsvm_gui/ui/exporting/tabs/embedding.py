"""Whether an image carries its scene, and why."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vsvm_gui.ui.exporting.fields import switch
from vsvm_gui.ui.text import plain_label, show_styled


class Embedding(QWidget):
    """It follows the picture until the user decides otherwise."""

    changed = Signal()

    def __init__(self, wish: bool | None) -> None:
        super().__init__()
        self.wish = wish
        self._unseen: list[str] = []
        self.box = switch(
            "&Include the scene",
            wish is not False,
            "A PNG or SVG carries the samples and settings, so that opening it restores the lab.",
        )
        self.reason = plain_label()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.box)
        column.addWidget(self.reason)
        self.box.clicked.connect(self._decide)

    def follow(self, unseen: list[str]) -> None:
        self._unseen = unseen
        self.box.setChecked(not unseen if self.wish is None else self.wish)
        if not unseen or not self.isEnabled():
            show_styled(self.reason, "")
        elif self.wish:
            text = "Its readers get every sample, seen or not, with the columns that the model uses."
            show_styled(self.reason, text, "problem")
        else:
            show_styled(self.reason, f"The scene holds more than this shows: {', '.join(unseen)}.", "hint")

    def _decide(self, is_on: bool) -> None:
        self.wish = None if is_on == (not self._unseen) else is_on
        self.changed.emit()
