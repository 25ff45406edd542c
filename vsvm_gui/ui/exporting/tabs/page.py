"""The page's size and its text."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from vsvm_gui.scene.figure import RANGES, FigureSettings
from vsvm_gui.ui.exporting.fields import NumberField, optional_field, switch
from vsvm_gui.ui.exporting.tabs.embedding import Embedding
from vsvm_gui.ui.text import describe, plain_label

_SWITCHES = {
    "fill": (
        "Fill the pa&ge",
        "With a set height, the plots show more of the plane and leave no empty band.",
    ),
    "transparent": ("Transparent &background", "No white behind the figure. Not for a GIF or a web page."),
}


class PageTab(QWidget):
    changed = Signal()

    def __init__(self, saved: FigureSettings, axis_names: Sequence[str]) -> None:
        super().__init__()
        self._saved_titles = dict(saved.axis_titles)
        self.numbers = {
            "width_mm": NumberField(
                "Width in millimetres", "Of the whole figure.", *RANGES["width_mm"], saved.width_mm, "mm"
            ),
            "height_mm": optional_field(
                "Height in millimetres", "Of the whole figure.", RANGES["height_mm"][1], saved.height_mm, "mm"
            ),
            "aspect": optional_field(
                "Aspect",
                "A plot's width over its height; automatic is the view's.",
                RANGES["aspect"][1],
                saved.aspect,
            ),
            "dpi": NumberField(
                "Resolution in dpi", "300 suits print, and 150 slides.", *RANGES["dpi"], saved.dpi, "dpi"
            ),
            "font_size": NumberField(
                "Font size in points",
                "Marks and lines grow with the type.",
                *RANGES["font_size"],
                saved.font_size,
                "pt",
            ),
        }
        self.title = QLineEdit(saved.title, placeholderText="None")
        describe(self.title, "Title", r"Shown above the plots. It may hold LaTeX, such as $\gamma = 2^{-3}$.")
        self.axis_titles = {name: QLineEdit(self._saved_titles.get(name, "")) for name in axis_names}
        self.switches = {
            name: switch(label, getattr(saved, name), hint) for name, (label, hint) in _SWITCHES.items()
        }
        rows = QFormLayout(self)
        labels = ("&Width", "&Height", "&Aspect", "&Resolution", "Font &size")
        for label, step, field in zip(labels, (5, 20, 0.2, 50, 1), self.numbers.values(), strict=True):
            field.setSingleStep(step)
            field.edited.connect(self.changed)
            rows.addRow(label, field)
        rows.addRow("&Title", self.title)
        for name, line in self.axis_titles.items():
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 70)
            line.setPlaceholderText(name)
            describe(line, f"Name of the axis {name}", "Written in place of the axis's own name.")
            rows.addRow(plain_label(f"Axis {short}", wrap=False), line)
        for line in (self.title, *self.axis_titles.values()):
            line.textChanged.connect(self.changed)
        for box in self.switches.values():
            box.toggled.connect(self.changed)
            rows.addRow(box)
        self.embedding = Embedding(saved.embed_scene)
        self.embedding.changed.connect(self.changed)
        rows.addRow(self.embedding)

    def settings(self) -> dict[str, Any]:
        titles = self._saved_titles | {name: line.text() for name, line in self.axis_titles.items()}
        return {
            **{name: field.value() or None for name, field in self.numbers.items()},
            **{name: box.isChecked() for name, box in self.switches.items()},
            "embed_scene": self.embedding.wish,
            "title": self.title.text(),
            "axis_titles": tuple((name, title) for name, title in titles.items() if title),
        }
