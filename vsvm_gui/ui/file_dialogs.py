"""Asking for a file."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from vsvm_gui.ui.state import preferences


def ask_open_path(parent: QWidget, title: str, filters: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_save_path(parent: QWidget, title: str, suggested: Path, filters: str) -> Path | None:
    """A name typed without an extension gets the chosen filter's."""
    dialog = QFileDialog(parent, title, str(Path(_last_folder(), suggested)), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow(name_filter: str) -> None:
        dialog.setDefaultSuffix("".join(re.findall(r"\*\.(\w+)", name_filter)[:1]))

    follow(filters)
    dialog.filterSelected.connect(follow)
    return _chosen(dialog)


def _last_folder() -> str:
    return str(preferences().value("folder", str(Path.cwd())))


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences().setValue("folder", str(path.parent))
    return path
