"""The View menu: zoom, layers, theme and presenter mode."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence

from vsvm_gui.picture.theme import DARK
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import LAYERS
from vsvm_gui.ui.menus.actions import entry

if TYPE_CHECKING:
    from vsvm_gui.ui.window import MainWindow

_ZOOM = 1.4
# Type and marks grow with the screen's height, between these factors.
_PRESENTER_SCALES = 1.15, 1.8


class ViewMenu(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document, canvas = window, window.document, window.lab.canvas
        self.is_presenting = False
        self._state_before = Qt.WindowState.WindowNoState
        menu = window.menuBar().addMenu("&View")
        entry(menu, "Zoom &In", partial(canvas.zoom, _ZOOM), QKeySequence.StandardKey.ZoomIn, "Ctrl+=")
        entry(menu, "Zoom &Out", partial(canvas.zoom, 1 / _ZOOM), QKeySequence.StandardKey.ZoomOut)
        entry(menu, "&Fit to Data", canvas.fit_to_data, "F", scope=window.lab)
        entry(menu, "&Reset View", partial(canvas.look_at, None), "Ctrl+0")
        menu.addSeparator()
        layers = menu.addMenu("&Layers")
        self.layers = {
            name: entry(layers, title, partial(self._switch_layer, name), checkable=True)
            for name, title in LAYERS.items()
        }
        self._legend = entry(menu, "Le&gend", self._switch_legend, checkable=True)
        self._legend.setChecked(True)
        hint = "Also brings the controls back in presenter mode."
        self._panel = entry(
            menu,
            "&Side Panel",
            lambda: self._show_panel(window.lab.panel.isHidden()),
            "F9",
            hint=hint,
            checkable=True,
        )
        self._panel.setChecked(True)
        window.add_side_view_entry(menu, "table", "Ctrl+T")
        menu.addSeparator()
        entry(menu, "Lab Tab", partial(window.tabs.setCurrentIndex, 0), "Ctrl+1")
        entry(menu, "Study Tab", partial(window.tabs.setCurrentIndex, 1), "Ctrl+2")
        menu.addSeparator()
        self._dark = entry(menu, "&Dark Theme", self._switch_theme, "Ctrl+Shift+D", checkable=True)
        self._dark.setChecked(window.appearance.theme is DARK)
        hint = "Full screen, with large type and marks. Esc leaves it."
        self._presenter = entry(
            menu,
            "&Presenter Mode",
            lambda: self.present(not self.is_presenting),
            "F5",
            "F11",
            hint=hint,
            checkable=True,
        )
        entry(menu, "Menus in Presenter Mode", self._switch_menus, "F10")
        self._document.changed.connect(self._refresh)
        self._refresh()

    def present(self, on: bool) -> None:
        window = self._window
        if on == self.is_presenting:
            return
        self.is_presenting = on
        self._presenter.setChecked(on)
        if on:
            self._state_before = window.windowState()
            # A lesson's side view is part of what it shows.
            if not window.learn_menus.lesson:
                window.side_view.show_view("")
        for widget in (window.menuBar(), window.statusBar(), window.tabs.tabBar()):
            widget.setVisible(not on)
        self._show_panel(not on)
        least, most = _PRESENTER_SCALES
        window.appearance.set_scale(
            min(most, max(least, window.screen().size().height() / 520)) if on else 1.0
        )
        window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before)

    def _switch_menus(self) -> None:
        bar = self._window.menuBar()
        bar.setVisible(bar.isHidden() or not self.is_presenting)

    def _show_panel(self, shown: bool) -> None:
        self._panel.setChecked(shown)
        self._window.lab.panel.setVisible(shown)
        self._window.lab.caption.setVisible(not shown)

    def _refresh(self) -> None:
        for name, action in self.layers.items():
            action.setChecked(name not in self._document.scene.overlays.hidden)

    def _switch_layer(self, name: str) -> None:
        hidden = tuple(
            layer for layer in LAYERS if (layer in self._document.scene.overlays.hidden) != (layer == name)
        )
        self._document.edit(lambda scene: edits.with_overlays(scene, hidden=hidden))

    def _switch_legend(self) -> None:
        self._window.lab.legend.setVisible(self._legend.isChecked())

    def _switch_theme(self) -> None:
        self._window.appearance.set_dark(self._dark.isChecked())
