"""What the lab remembers between launches, and where."""

import os
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings

_MOST_RECENT = 8


def state_folder() -> Path:
    """It may not exist, and may not be writable: the lab then runs without a memory."""
    return Path(os.environ.get("VSVM_HOME") or platformdirs.user_state_dir("vsvm-lab", appauthor=False))


def preferences() -> QSettings:
    return QSettings(str(state_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    return [Path(line) for line in str(preferences().value("recent", "")).split("\n") if line]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))
