"""The offline guide, and the sheet of shortcuts."""

from html import escape
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMenuBar, QTextBrowser, QVBoxLayout, QWidget

from vsvm_gui.ui.keyboard import native_keys
from vsvm_gui.ui.text import named

_OTHER_KEYS = (
    ("Move the selection, the probe or the view", "Arrow keys, on the canvas"),
    ("Draw the other class", "Shift+click"),
    ("Copy the selection by dragging", "Ctrl+drag"),
    ("Zoom; pan", "Wheel; middle button"),
)


class TextWindow(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.browser = named(QTextBrowser(openLinks=False), title)
        self.browser.document().setDocumentMargin(14)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.browser)
        column.addWidget(buttons)
        self.resize(780, 600)


def show_guide(parent: QWidget) -> None:
    window = TextWindow(parent, "VSVM Lab Guide")
    window.browser.setMarkdown(
        native_keys((files("vsvm_gui.resources") / "help" / "guide.md").read_text(encoding="utf-8"))
    )
    window.show()


def show_shortcuts(parent: QWidget, bar: QMenuBar) -> None:
    """Read off the menus, so that it cannot go out of date."""
    sections: dict[str, list[tuple[str, str]]] = {}
    for menu in bar.findChildren(QMenu):
        sections.setdefault(menu.title().replace("&", ""), []).extend(_keys(menu))
    sections["Mouse and arrows"] = [(what, native_keys(keys)) for what, keys in _OTHER_KEYS]
    rows = [
        f"<tr><td colspan=2><h3><br>{escape(title)}</h3></td></tr>"
        + "".join(f"<tr><td>{escape(what)}</td><td><b>{escape(keys)}</b></td></tr>" for what, keys in entries)
        for title, entries in sections.items()
        if entries
    ]
    window = TextWindow(parent, "Keyboard Shortcuts")
    window.browser.setHtml(f"<table width=100% cellpadding=2>{''.join(rows)}</table>")
    window.show()


def _keys(menu: QMenu) -> list[tuple[str, str]]:
    return [
        (
            action.iconText().removesuffix("…"),
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
        )
        for action in menu.actions()
        if action.text() and not action.shortcut().isEmpty()
    ]
