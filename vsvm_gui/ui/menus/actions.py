"""Making menu entries."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from vsvm_gui.ui.text import tooltip

Keys = str | QKeySequence.StandardKey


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
    action = QAction(text, menu, checkable=checkable, statusTip=hint)
    sequences = [
        sequence
        for key in keys
        for sequence in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # A key listed twice would be ambiguous, and so do nothing.
    action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    if hint:
        action.setToolTip(tooltip(hint + (f" ({sequences[0].toString()})" if sequences else "")))
    action.triggered.connect(lambda: run())
    menu.addAction(action)
    if keys:
        owner = menu.parentWidget()
        while isinstance(owner, QMenu):
            owner = owner.parentWidget()
        assert owner
        (scope or owner.window()).addAction(action)
    return action
