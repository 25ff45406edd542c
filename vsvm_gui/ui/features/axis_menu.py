"""The menu under an axis's name: which feature lies along it, and on what scale."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.edits.features import Side, with_axis, with_log
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.features.pair_chooser import PairChooser
from vsvm_gui.ui.text import button_text


def axis_menu(parent: QWidget, document: Document, side: Side) -> QMenu:
    scene, menu = document.scene, QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")

    def add(text: str, is_on: bool, edit: partial) -> None:
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(is_on)
        action.triggered.connect(lambda: document.edit(edit))

    if scene.has_score_view and scene.has_plane:
        add("By Score", scene.is_by_score, partial(with_overlays, slice=False))
        add("Slice", not scene.is_by_score, partial(with_overlays, slice=True))
        menu.addSeparator()
    if scene.is_by_score:
        return menu
    is_log = getattr(scene.axes, side).log
    add("Logarithmic", is_log, partial(with_log, side=side, log=not is_log))
    numbers = [feature.name for feature in scene.features if not feature.categories]
    if len(numbers) > 2:
        menu.addAction("Best Pairs…").triggered.connect(lambda: PairChooser(parent.window(), document).open())
    menu.addSeparator()
    for name in numbers:
        is_shown = scene.on_axes is not None and name == scene.on_axes[side == "y"]
        add(button_text(name[:80]), is_shown, partial(with_axis, side=side, name=name))
    return menu
