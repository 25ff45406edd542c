"""The export dialog's settings."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QTabWidget, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import sweepable
from vsvm_gui.export.panels.variants import ANIMATED
from vsvm_gui.scene.edits import changed, with_overlays
from vsvm_gui.scene.edits.panels import class_names
from vsvm_gui.scene.figure import PRESETS, FigureSettings, check_ranges
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.sharing import unseen_in_image
from vsvm_gui.ui.exporting.fields import choice, choose
from vsvm_gui.ui.exporting.tabs.page import PageTab
from vsvm_gui.ui.exporting.tabs.panels import PanelsTab
from vsvm_gui.ui.exporting.tabs.style import StyleTab
from vsvm_gui.ui.exporting.tabs.sweeps import SteppedSweep

FORMAT_TITLES = {
    "png": "PNG image",
    "svg": "SVG drawing",
    "pdf": "PDF document",
    "gif": "Animated GIF",
    "html": "Web page with a slider",
}

_PRESET_TITLES = {"": "Own settings", "column": "Journal column", "page": "Page width", "slide": "16:9 slide"}
_FRAME_TITLES = {"sweep": "A sweep of one setting", "play": "The steps of Play"}
_MOST_PANELS = 12  # a longer saved sweep was surely made as an animation
_NAMES = {"height_mm": "The height", "aspect": "The aspect"}


class ExportForm(QWidget):
    """For a chart, only the page and its style are asked."""

    changed = Signal()

    def __init__(self, scene: Scene, format: str, *, for_chart: bool = False) -> None:
        super().__init__()
        self._scene, saved, shown = scene, scene.figure, scene.panels or (scene,)
        sweep = saved.sweep if saved.sweep and saved.sweep.parameter in sweepable(scene) else None
        count = len(sweep.values) if sweep else 0
        format = "gif" if count > _MOST_PANELS and format not in ANIMATED and not scene.panels else format
        formats = {
            name: title for name, title in FORMAT_TITLES.items() if not (for_chart and name in ANIMATED)
        }
        self.format_choice = choice(
            "Format",
            formats,
            format,
            "SVG and PDF stay sharp at any size. A GIF or a web page sweeps a setting, or shows Play.",
        )
        self.preset = choice("Preset", _PRESET_TITLES, "", "Sets the size, the type and the legend's place.")
        axis_names = dict.fromkeys(axis.name for each in shown for axis in (each.axes.x, each.axes.y))
        self.page = PageTab(saved, [] if for_chart else list(axis_names))
        self.style_tab = StyleTab(saved, shown[0].overlays, class_names(shown))
        self.panels = PanelsTab(scene, sweep if count <= _MOST_PANELS else None)
        self.animation = SteppedSweep(scene, sweep if count > 1 and format in ANIMATED else None)
        is_played = (format in ANIMATED and not sweep) or scene.overlays.step
        self.frames = choice("Frames", _FRAME_TITLES, "play" if is_played else "sweep")
        self._for_chart = for_chart
        self._arrange()
        self._follow_format()
        self._name_preset()
        self._follow_picture()

        self.format_choice.currentIndexChanged.connect(self._follow_format)
        self.frames.currentIndexChanged.connect(self._follow_format)
        self.preset.activated.connect(self._apply_preset)
        self.changed.connect(self._name_preset)
        self.changed.connect(self._follow_picture)
        for tab in (self.page, self.style_tab, self.panels, self.animation):
            tab.changed.connect(self.changed)

    @property
    def format(self) -> str:
        return str(self.format_choice.currentData())

    def scene(self) -> Scene:
        """With the settings and layers chosen here. Raises InputError for values that cannot be read."""
        chosen: dict[str, Any] = self.page.settings() | self.style_tab.settings()
        check_ranges(chosen, lambda name: _NAMES.get(name, name))
        panels = self._scene.panels
        if self.format in ANIMATED:
            chosen["sweep"] = self.animation.sweep() if self.frames.currentData() == "sweep" else None
        elif not self._for_chart:
            chosen, panels = chosen | self.panels.settings(), self.panels.panels
            if self.panels.source.currentData() == "scenes" and not panels:
                raise InputError("There are no panels yet. Add this scene, or one from a file.")
        layers = self.style_tab.overlay_changes()
        figure: FigureSettings = changed(self._scene.figure, **chosen)
        panels = tuple(with_overlays(panel, **layers) for panel in panels)
        return changed(with_overlays(self._scene, **layers), figure=figure, panels=panels)

    def _arrange(self) -> None:
        frames = QWidget()
        column = QVBoxLayout(frames)
        column.addWidget(self.frames)
        column.addWidget(self.animation)
        column.addStretch()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Settings")
        for tab, title in (
            (self.page, "Page"),
            (self.style_tab, "Style"),
            (self.panels, "Panels"),
            (frames, "Frames"),
        ):
            self.tabs.addTab(tab, title)
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 4, 0)
        rows.addRow("&Format", self.format_choice)
        rows.addRow("Pr&eset", self.preset)
        rows.addRow(self.tabs)
        if self._for_chart:
            self.style_tab.hide_layers()
            self.page.embedding.hide()
        elif self._scene.panels:
            self.tabs.setCurrentWidget(self.panels)

    def _follow_format(self) -> None:
        is_animated = self.format in ANIMATED
        self.animation.setVisible(self.frames.currentData() == "sweep")
        self.tabs.setTabVisible(3, is_animated)
        if is_animated:
            self.tabs.setCurrentIndex(3)
        self.tabs.setTabVisible(2, not (is_animated or self._for_chart))
        self.page.switches["transparent"].setEnabled(not is_animated)
        self.page.embedding.setEnabled(self.format in ("png", "svg"))
        self.changed.emit()

    def _follow_picture(self) -> None:
        with suppress(InputError):  # the dialog names it
            self.page.embedding.follow(unseen_in_image(self.scene()))

    def _apply_preset(self) -> None:
        choices = {"font": self.style_tab.font_choice, "legend_position": self.style_tab.legend}
        for name, value in PRESETS.get(self.preset.currentData(), {}).items():
            if name in choices:
                choose(choices[name], value)
            elif name in self.page.switches:
                self.page.switches[name].setChecked(value)
            else:
                self.page.numbers[name].setValue(value or 0)

    def _name_preset(self) -> None:
        chosen = (self.page.settings() | self.style_tab.settings()).items()
        choose(self.preset, next((name for name, preset in PRESETS.items() if preset.items() <= chosen), ""))
