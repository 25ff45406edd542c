"""Keys as other keyboards type and name them."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget


def native_keys(text: str) -> str:
    """What Qt calls Ctrl is the Command key on a Mac."""
    return text.replace("Ctrl", "Cmd") if sys.platform == "darwin" else text


class TypedShortcuts(QObject):
    """Shortcuts such as [ and {, for keyboards that type them with AltGr or Option.

    Qt then matches no shortcut, so the character that was typed decides. This filters a window's keys.
    """

    def __init__(self, scopes: Sequence[QWidget]) -> None:
        super().__init__(scopes[0])
        self._scopes = scopes

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        sign, focus = event.text(), QApplication.focusWidget()
        is_typing = focus is not None and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if is_typing or len(sign) != 1 or sign.isalnum() or not sign.isprintable():
            return False
        # Ctrl+Alt is how Windows reports AltGr; Ctrl alone asks for another shortcut.
        held = event.modifiers()
        if held & Qt.KeyboardModifier.ControlModifier and not held & Qt.KeyboardModifier.AltModifier:
            return False
        for action in (action for scope in self._scopes if scope.isVisible() for action in scope.actions()):
            if action.isEnabled() and QKeySequence(sign) in action.shortcuts():
                action.trigger()
                return True
        return False
