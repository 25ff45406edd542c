"""The export dialog's settings."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QGroupBox, QLineEdit, QWidget

from vsvm_gui.export.sweep import sweepable
from vsvm_gui.scene.display import LAYERS, FigureSettings
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.exporting.fields import NumberField
from vsvm_gui.ui.exporting.sweep import AnimationBox, PanelsBox
from vsvm_gui.ui.text import describe

FORMAT_TITLES = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF document", "gif": "Animated GIF"}

_MOST_PANELS = 12  # a longer saved sweep was surely made as an animation
_SWITCHES = {
    "legend": ("&Legend", "A legend under the plot."),
    "greyscale": ("&Greyscale", "Black, white and greys only, for print."),
    "transparent": ("Transparent &background", "No white behind the figure. Not for a GIF."),
    "embed_scene": (
        "&Include the scene",
        "A PNG or SVG carries every sample and setting, so that opening it restores the lab. "
        "Switch this off if the data are private.",
    ),
}


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, scene: Scene, format: str) -> None:
        super().__init__()
        self._scene, saved = scene, scene.figure
        sweep = saved.sweep if saved.sweep and saved.sweep.parameter in sweepable(scene) else None
        count = len(sweep.values) if sweep else 0
        is_animated = format == "gif" or count > _MOST_PANELS

        self.format_choice = QComboBox()
        for name, title in FORMAT_TITLES.items():
            self.format_choice.addItem(title, name)
        self.format_choice.setCurrentIndex(
            max(0, self.format_choice.findData("gif" if is_animated else format))
        )
        describe(
            self.format_choice, "Format", "SVG and PDF stay sharp at any size. A GIF sweeps a parameter."
        )
        self.width_mm = NumberField(
            "Width in millimetres", "A journal's column is about 85 mm.", 20, 2000, saved.width_mm, "mm"
        )
        self.dpi = NumberField(
            "Resolution in dpi", "300 suits print, and 150 slides.", 30, 4800, saved.dpi, "dpi"
        )
        self.font_size = NumberField(
            "Font size in points", "Marks and lines grow with the type.", 3, 96, saved.font_size, "pt"
        )
        self.width_mm.setSingleStep(5)
        self.dpi.setSingleStep(50)
        self.title = QLineEdit(saved.title, placeholderText="None")
        describe(self.title, "Title", "Shown above the plot, exactly as typed.")
        self.switches = {
            name: _switch(label, getattr(saved, name), explanation)
            for name, (label, explanation) in _SWITCHES.items()
        }
        self.layers = {
            name: _switch(title, name not in scene.overlays.hidden) for name, title in LAYERS.items()
        }
        self.panels = PanelsBox(scene, None if is_animated else sweep)
        self.animation = AnimationBox(scene, sweep if is_animated and count > 1 else None)
        self._arrange()
        self._follow_format()

        self.format_choice.currentIndexChanged.connect(self._follow_format)
        for signal in (
            *(field.edited for field in (self.width_mm, self.dpi, self.font_size)),
            *(switch.toggled for switch in (*self.switches.values(), *self.layers.values())),
            self.title.textChanged,
            self.panels.changed,
            self.animation.changed,
        ):
            signal.connect(self.changed)

    @property
    def format(self) -> str:
        return str(self.format_choice.currentData())

    def scene(self) -> Scene:
        """With the settings and layers chosen here. Raises InputError for values that cannot be read."""
        settings = FigureSettings(
            width_mm=self.width_mm.value(),
            dpi=self.dpi.value(),
            font_size=self.font_size.value(),
            title=self.title.text(),
            sweep=(self.animation if self.format == "gif" else self.panels).sweep(),
            **{name: switch.isChecked() for name, switch in self.switches.items()},
        )
        hidden = tuple(name for name, switch in self.layers.items() if not switch.isChecked())
        is_same = set(hidden) == set(self._scene.overlays.hidden)
        return replace(self._scene if is_same else with_overlays(self._scene, hidden=hidden), figure=settings)

    def _arrange(self) -> None:
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 4, 0)
        rows.addRow("&Format", self.format_choice)
        rows.addRow("&Width", self.width_mm)
        rows.addRow("&Resolution", self.dpi)
        rows.addRow("Font &size", self.font_size)
        rows.addRow("&Title", self.title)
        rows.addRow(_two_columns("Options", self.switches.values()))
        rows.addRow(_two_columns("Layers", self.layers.values()))
        rows.addRow(self.panels)
        rows.addRow(self.animation)

    def _follow_format(self) -> None:
        is_animated = self.format == "gif"
        self.panels.setVisible(not is_animated)
        self.animation.setVisible(is_animated)
        self.switches["transparent"].setEnabled(not is_animated)
        self.switches["embed_scene"].setEnabled(self.format in ("png", "svg"))
        self.changed.emit()


def _switch(label: str, is_on: bool, explanation: str = "") -> QCheckBox:
    switch = QCheckBox(label)
    switch.setChecked(is_on)
    describe(switch, label.replace("&", ""), explanation)
    return switch


def _two_columns(title: str, switches: Iterable[QCheckBox]) -> QGroupBox:
    box = QGroupBox(title)
    grid = QGridLayout(box)
    for index, switch in enumerate(switches):
        grid.addWidget(switch, *divmod(index, 2))
    return box
