"""The File menu's way into the gallery."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QMenuBar

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.presets import Preset
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.menus.actions import Say, entry
from vsvm_gui.ui.saving.scene_files import SceneFiles


class ExamplesMenu(QObject):
    def __init__(self, bar: QMenuBar, files: SceneFiles, appearance: Appearance, say: Say) -> None:
        super().__init__(bar)
        self._bar, self._files, self._appearance, self._say = bar, files, appearance, say
        file_menu = bar.actions()[0].menu()
        assert isinstance(file_menu, QMenu)
        action = entry(
            file_menu, "E&xamples…", self._open_gallery, "Ctrl+G", hint="Ready-made scenes and generators."
        )
        file_menu.insertAction(file_menu.actions()[1], action)

    def _open_gallery(self) -> None:
        from vsvm_gui.ui.gallery.dialog import GalleryDialog

        dialog = GalleryDialog(self._bar.window(), self._appearance.theme)
        dialog.chosen.connect(lambda scene: self._open(scene, dialog.preset))
        dialog.open()

    def _open(self, scene: Scene, preset: Preset) -> None:
        if self._files.open_example(scene, preset.title):
            self._say(f"{preset.description} {preset.credit}")
