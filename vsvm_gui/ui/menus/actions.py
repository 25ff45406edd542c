"""Making menu entries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from vsvm_gui.ui.document import Document
from vsvm_gui.ui.keyboard import native_keys
from vsvm_gui.ui.side_views.frame import SIDE_VIEWS, MenuName, SideView
from vsvm_gui.ui.switches import SceneSwitch, Test
from vsvm_gui.ui.text import tooltip

Keys = str | QKeySequence.StandardKey
Say = Callable[[str], None]  # shows a message in the status bar


def keys_only(bar: QMenuBar, title: str) -> QMenu:
    """A menu that is never shown, for the keys of what has a control of its own. The key sheet lists it."""
    return QMenu(title, bar)


def entry(
    menu: QMenu,
    text: str,
    run: Callable[[], object],
    *keys: Keys,
    hint: str = "",
    checkable: bool = False,
    scope: QWidget | None = None,
) -> QAction:
    """Its shortcuts work while `scope` is showing, the window by default, even with the menu bar hidden."""
    action = QAction(text, menu, checkable=checkable, statusTip=native_keys(hint))
    sequences = [
        sequence
        for key in keys
        for sequence in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # A key listed twice would be ambiguous, and so do nothing.
    action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    if hint:
        action.setToolTip(tooltip(native_keys(hint + (f" ({sequences[0].toString()})" if keys else ""))))
    action.triggered.connect(lambda: run())
    menu.addAction(action)
    if keys:
        owner = menu.parentWidget()
        while isinstance(owner, QMenu):
            owner = owner.parentWidget()
        assert owner
        (scope or owner.window()).addAction(action)
    return action


def switch(
    menu: QMenu,
    text: str,
    is_on: Callable[[], bool],
    turn: Callable[[bool], object],
    *keys: Keys,
    hint: str = "",
    scope: QWidget | None = None,
) -> QAction:
    """An entry with a tick. It keeps no state of its own, so the tick cannot go out of step."""
    action = entry(menu, text, lambda: turn(not is_on()), *keys, hint=hint, checkable=True, scope=scope)
    menu.aboutToShow.connect(lambda: action.setChecked(is_on()))
    return action


def scene_switch(menu: QMenu, document: Document, each: SceneSwitch, scope: QWidget) -> None:
    """It is in the menu only while it applies."""
    is_on, turn = lambda: each.is_on(document.scene), partial(each.turn, document)
    action = switch(menu, each.title, is_on, turn, each.key, hint=each.hint, scope=scope)
    show_where(action, document, each.applies)
    document.controls_changed.connect(lambda: action.setText(each.title_in(document.scene)))
    action.setText(each.title_in(document.scene))


def show_where(action: QAction, document: Document, applies: Test) -> None:
    document.controls_changed.connect(lambda: action.setVisible(applies(document.scene)))
    action.setVisible(applies(document.scene))


def add_side_views(menu: QMenu, document: Document, side_view: SideView, menu_name: MenuName) -> None:
    def is_open(name: str) -> bool:
        return side_view.name == name

    def show(name: str, on: bool) -> None:
        side_view.show_view(name if on else "")

    for name, kind in SIDE_VIEWS.items():
        if kind.menu == menu_name:
            keys = filter(None, [kind.key])
            action = switch(menu, kind.title, partial(is_open, name), partial(show, name), *keys)
            show_where(action, document, kind.applies)
