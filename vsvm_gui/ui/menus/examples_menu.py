"""The Examples menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenuBar

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.presets import PRESETS, Preset
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.menus.actions import Say, entry
from vsvm_gui.ui.saving.scene_files import SceneFiles


class ExamplesMenu(QObject):
    def __init__(self, bar: QMenuBar, files: SceneFiles, appearance: Appearance, say: Say) -> None:
        super().__init__(bar)
        self._bar, self._files, self._appearance, self._say = bar, files, appearance, say
        menu = bar.addMenu("Ex&amples")
        entry(menu, "&Gallery…", self._open_gallery, "Ctrl+G", hint="Every example, and the generators.")
        for section in dict.fromkeys(preset.section for preset in PRESETS):
            menu.addSection(section)
            for preset in PRESETS:
                if preset.section == section:
                    entry(menu, preset.title, partial(self._open_preset, preset), hint=preset.description)

    def _open_preset(self, preset: Preset) -> None:
        if self._files.open_example(preset.scene(), preset.title):
            self._say(f"{preset.description} {preset.credit}")

    def _open_gallery(self) -> None:
        from vsvm_gui.ui.gallery.dialog import GalleryDialog

        dialog = GalleryDialog(self._bar.window(), self._appearance.theme)
        dialog.chosen.connect(self._open_chosen)
        dialog.open()

    def _open_chosen(self, scene: Scene) -> None:
        self._files.open_example(scene, "Example")
