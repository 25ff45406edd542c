"""The File menu: opening, saving and exporting."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.exporting.exports import Exports
from vsvm_gui.ui.menus.actions import Say, entry
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.state import recent_files
from vsvm_gui.ui.text import button_text

Key = QKeySequence.StandardKey


def add_file_menu(
    bar: QMenuBar, files: SceneFiles, exports: Exports, appearance: Appearance, say: Say
) -> None:
    menu = bar.addMenu("&File")
    add = partial(entry, menu)
    add("&New", lambda: files.open_example(Scene(), "Untitled"), Key.New)
    open_gallery = partial(_open_gallery, bar.window(), files, appearance, say)
    add("E&xamples…", open_gallery, "Ctrl+G", hint="Ready-made scenes, and generators of more.")
    add("&Open…", files.ask_and_open, Key.Open, hint="A scene, a table, a lesson or an exported figure.")
    menu.aboutToShow.connect(partial(_list_recent, menu.addMenu("Open &Recent"), files))
    menu.addSeparator()
    add("&Save", files.save, Key.Save)
    add("Save &As…", files.save_as, "Ctrl+Shift+S")
    menu.addSeparator()
    add("Apply to a &Table…", exports.apply_to_table, hint="Let the model answer the rows of another table.")
    add(
        "&Export Figure…",
        exports.export_figure,
        "Ctrl+E",
        hint="PNG, SVG, PDF, an animated GIF or a web page.",
    )
    add(
        "Add as &Panel",
        lambda: say(exports.add_panel()),
        "Ctrl+Shift+E",
        hint="Gather scenes for one figure.",
    )
    add("Export Samples as &CSV…", exports.export_samples, hint="With votes, margins and worst points.")
    menu.addSeparator()
    add("&Quit", bar.window().close, "Ctrl+Q")


def _open_gallery(parent: QWidget, files: SceneFiles, appearance: Appearance, say: Say) -> None:
    from vsvm_gui.ui.gallery.dialog import GalleryDialog

    def open_chosen(scene: Scene) -> None:
        preset = dialog.preset
        if files.open_example(scene, preset.title):
            say(f"{preset.description} {preset.credit}")

    dialog = GalleryDialog(parent, appearance.theme)
    dialog.chosen.connect(open_chosen)
    dialog.open()


def _list_recent(menu: QMenu, files: SceneFiles) -> None:
    menu.clear()
    for path in recent_files():
        entry(menu, button_text(path.name), partial(files.open, path), hint=str(path))
    menu.setEnabled(not menu.isEmpty())
