"""The Help menu."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenuBar, QMessageBox

from vsvm_gui import __version__
from vsvm_gui.ui.dialogs.help import show_guide, show_shortcuts
from vsvm_gui.ui.menus.actions import entry
from vsvm_gui.ui.text import message_box

_ABOUT = f"""VSVM Lab {__version__}: SVMs that know their limits.

Version space SVMs are by Smirnov, Sprinkhuizen-Kuyper, Nalbantov and Vanderlooy; \
the interval SVMs by Utkin, Chekh and Zhuk.

MIT licence. Built with Qt through PySide6, under the LGPL version 3."""


def add_help_menu(bar: QMenuBar) -> None:
    add, parent = partial(entry, bar.addMenu("&Help")), bar.window()
    add("&Guide", partial(show_guide, parent), QKeySequence.StandardKey.HelpContents, "F1")
    add("&Keyboard Shortcuts", partial(show_shortcuts, parent, bar), "Ctrl+/")
    add("&About", lambda: message_box(parent, _ABOUT, QMessageBox.Icon.Information).open())
