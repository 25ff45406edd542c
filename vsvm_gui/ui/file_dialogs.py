"""Asking for a file."""

import os
import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from vsvm_gui.ui.state import preferences
from vsvm_gui.ui.text import message_box

Button = QMessageBox.StandardButton


def ask_open_path(parent: QWidget, title: str, filters: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_save_path(parent: QWidget, title: str, suggested: Path, filters: str) -> Path | None:
    """A name typed without one of the filters' extensions gets the chosen filter's.

    That is done here, since GTK's dialog asks about replacing a file before Qt adds the extension.
    """
    while True:
        dialog = QFileDialog(parent, title, str(Path(_last_folder(), suggested)), filters)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        if (typed := _chosen(dialog)) is None or typed.suffix.lower() in _suffixes(filters):
            return typed
        suffix = [*_suffixes(dialog.selectedNameFilter()), *_suffixes(filters)][0]
        suggested = typed.with_name(typed.name.removesuffix(".") + suffix)
        if not os.path.lexists(suggested) or _may_replace(parent, suggested):
            return suggested


def _suffixes(filters: str) -> list[str]:
    return re.findall(r"\*(\.\w+)", filters)


def _may_replace(parent: QWidget, path: Path) -> bool:
    box = message_box(parent, f"{path.name} already exists. Replace it?", QMessageBox.Icon.Warning)
    box.setStandardButtons(Button.Yes | Button.No)
    box.setDefaultButton(Button.No)
    return box.exec() == Button.Yes


def _last_folder() -> str:
    return str(preferences().value("folder", str(Path.cwd())))


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences().setValue("folder", str(path.parent))
    return path
