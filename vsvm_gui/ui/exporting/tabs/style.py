"""Type, legend, the classes' colours and marks, and the layers."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QGroupBox,
    QHBoxLayout,
    QToolButton,
    QWidget,
)

from vsvm_gui.limits import MAX_CLASSES
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.scene.crowds import BOX_STYLES
from vsvm_gui.scene.display import LAYERS, Overlays
from vsvm_gui.scene.figure import FigureSettings, Mark
from vsvm_gui.ui.exporting.fields import choice, switch
from vsvm_gui.ui.text import describe, plain_label

_FONTS = {"sans": "Sans serif", "serif": "Serif"}
_LEGENDS = {
    "auto": "Where it fits best",
    "below": "Below",
    "right": "On the right",
    **{f"{row}-{side}": f"Inside, {row} {side}" for row in ("upper", "lower") for side in ("left", "right")},
    "": "None",
}
_MARKS = {mark: mark.capitalize() for mark in get_args(Mark)} | {
    "up": "Triangle up",
    "down": "Triangle down",
    "left": "Triangle left",
    "right": "Triangle right",
}


class StyleTab(QWidget):
    changed = Signal()

    def __init__(self, saved: FigureSettings, overlays: Overlays, classes: Sequence[str]) -> None:
        super().__init__()
        self._saved, self._overlays = saved, overlays
        self._colours = [*saved.colours, *LIGHT.classes[len(saved.colours) :]]
        self._marks = [*saved.marks, *LIGHT.markers[len(saved.marks) :]]
        self.font_choice = choice("Font", _FONTS, saved.font)
        self.legend = choice("Legend", _LEGENDS, saved.legend_position if saved.legend else "")
        self.boxes = choice("Boxes", BOX_STYLES, overlays.boxes)
        self.greyscale = switch("&Greyscale", saved.greyscale, "Black, white and greys only, for print.")
        self.layers = {name: switch(title, name not in overlays.hidden) for name, title in LAYERS.items()}
        self.colour_buttons: list[QToolButton] = []
        self.mark_choices: list[QComboBox] = []
        self._rows = rows = QFormLayout(self)
        rows.addRow("Fo&nt", self.font_choice)
        rows.addRow("&Legend", self.legend)
        rows.addRow("&Boxes", self.boxes)
        for index, name in enumerate(classes[:MAX_CLASSES]):
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 100)
            rows.addRow(plain_label(short, wrap=False), self._class_row(index, name))
        rows.addRow(self.greyscale)
        self._layer_box = QGroupBox("Layers")
        grid = QGridLayout(self._layer_box)
        for index, box in enumerate(self.layers.values()):
            grid.addWidget(box, *divmod(index, 2))
        rows.addRow(self._layer_box)
        for combo in (self.font_choice, self.legend, self.boxes):
            combo.currentIndexChanged.connect(self.changed)
        for box in (self.greyscale, *self.layers.values()):
            box.toggled.connect(self.changed)

    def hide_layers(self) -> None:
        for widget in (self.boxes, self._layer_box):
            self._rows.setRowVisible(widget, False)

    def settings(self) -> dict[str, Any]:
        return {
            "font": self.font_choice.currentData(),
            "legend": bool(self.legend.currentData()),
            "legend_position": self.legend.currentData() or self._saved.legend_position,
            "greyscale": self.greyscale.isChecked(),
            "colours": _up_to_last_change(self._colours, LIGHT.classes),
            "marks": _up_to_last_change(self._marks, LIGHT.markers),
        }

    def overlay_changes(self) -> dict[str, Any]:
        """Only what was changed here."""
        hidden = tuple(name for name, box in self.layers.items() if not box.isChecked())
        changes: dict[str, Any] = {} if set(hidden) == set(self._overlays.hidden) else {"hidden": hidden}
        boxes = self.boxes.currentData()
        return changes if boxes == self._overlays.boxes else {**changes, "boxes": boxes}

    def set_colour(self, index: int, colour: QColor) -> None:
        self._colours[index] = colour.name()
        patch = QPixmap(16, 16)
        patch.fill(colour)
        self.colour_buttons[index].setIcon(patch)
        self.changed.emit()

    def _class_row(self, index: int, name: str) -> QHBoxLayout:
        button, marks = QToolButton(), choice(f"Mark of {name}", _MARKS, self._marks[index])
        describe(button, f"Colour of {name}", "The usual colours suit colour-blind readers.")
        self.colour_buttons.append(button)
        self.mark_choices.append(marks)
        self.set_colour(index, QColor(self._colours[index]))
        button.clicked.connect(partial(self._ask_colour, index))
        marks.currentIndexChanged.connect(partial(self._take_mark, index))
        row = QHBoxLayout()
        row.addWidget(button)
        row.addWidget(marks, 1)
        return row

    def _ask_colour(self, index: int, *_: object) -> None:
        for place, usual in enumerate(LIGHT.classes):
            QColorDialog.setCustomColor(place, QColor(usual))
        dialog = QColorDialog(QColor(self._colours[index]), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(partial(self.set_colour, index))
        dialog.open()

    def _take_mark(self, index: int, *_: object) -> None:
        self._marks[index] = self.mark_choices[index].currentData()
        self.changed.emit()


def _up_to_last_change(chosen: Sequence[str], usual: Sequence[str]) -> tuple[str, ...]:
    changed = (index + 1 for index, value in enumerate(chosen) if (value,) != tuple(usual[index : index + 1]))
    return tuple(chosen[: max(changed, default=0)])
