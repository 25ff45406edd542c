"""The View menu: zoom, layers, theme and presenter mode."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from vsvm_gui.picture.theme import DARK
from vsvm_gui.scene import edits
from vsvm_gui.scene.crowds import has_crosses, is_thicket
from vsvm_gui.scene.display import LAYERS
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.canvas.canvas import Canvas
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.menus.actions import add_side_views, entry, keys_only, show_where, switch
from vsvm_gui.ui.side_views.frame import SideView
from vsvm_gui.ui.tabs import Tabs
from vsvm_gui.ui.teaching.presenter import Presenter

_ZOOM = 1.4
Key = QKeySequence.StandardKey


def add_view_menu(
    bar: QMenuBar,
    document: Document,
    canvas: Canvas,
    legend: QWidget,
    side_view: SideView,
    tabs: Tabs,
    appearance: Appearance,
    presenter: Presenter,
) -> None:
    menu = bar.addMenu("&View")
    add, add_switch = partial(entry, menu), partial(switch, menu)
    add("Zoom &In", partial(canvas.zoom, _ZOOM), Key.ZoomIn, "Ctrl+=")
    add("Zoom &Out", partial(canvas.zoom, 1 / _ZOOM), Key.ZoomOut)
    add("&Fit to Data", canvas.fit_to_data, "F", scope=canvas)
    add("&Reset View", partial(canvas.look_at, None), "Ctrl+0")
    menu.addSeparator()
    layers = menu.addMenu("&Layers")

    def is_shown(layer: str) -> bool:
        return layer not in document.scene.overlays.hidden

    def show(layer: str, shown: bool) -> None:
        document.edit(partial(_with_layer, layer, shown))

    for name, title in LAYERS.items():
        switch(layers, title, partial(is_shown, name), partial(show, name))

    def shows_crosses() -> bool:
        return has_crosses(document.scene, SampleArrays.of(document.scene))

    hint = "Error bars in place of outlines, as a crowd of boxes gets by itself."
    crosses = add_switch(
        "&Boxes as Crosses", shows_crosses, lambda on: document.edit(partial(_with_crosses, on)), hint=hint
    )
    show_where(crosses, document, lambda scene: scene.box_count > 0)
    add_switch("Le&gend", lambda: not legend.isHidden(), legend.setVisible)
    hint = "In a lesson and in presenter mode, this shows all the controls."
    column = presenter.column
    add_switch("&Side Panel", lambda: column.has_side_panel, column.show_side_panel, "F9", hint=hint)
    add_side_views(menu, document, side_view, "View")
    key = partial(entry, keys_only(bar, "View"))
    key("Lab Tab", tabs.show_lab, "Ctrl+1")
    key("Study Tab: Compare Methods", tabs.show_comparison, "Ctrl+3")
    key("Study Tab: the Paper's Study", tabs.show_study, "Ctrl+2")
    menu.addSeparator()
    add_switch("&Dark Theme", lambda: appearance.theme is DARK, appearance.set_dark, "Ctrl+Shift+D")
    hint = "Full screen, with large type and marks. Esc leaves it."
    add_switch("&Presenter Mode", lambda: presenter.is_on, presenter.present, "F5", "F11", hint=hint)
    key("Menus in Presenter Mode", presenter.switch_menus, "F10")


def _with_crosses(on: bool, scene: Scene) -> Scene:
    is_usual = on == is_thicket(SampleArrays.of(scene))
    return edits.with_overlays(scene, boxes="auto" if is_usual else "crosses" if on else "outlines")


def _with_layer(name: str, shown: bool, scene: Scene) -> Scene:
    hidden = set(scene.overlays.hidden) - {name} if shown else {*scene.overlays.hidden, name}
    return edits.with_overlays(scene, hidden=tuple(layer for layer in LAYERS if layer in hidden))
