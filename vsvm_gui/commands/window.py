"""`vsvm [FILE]`: open the window."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from vsvm_gui.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a scene, a lesson, a table or an exported figure"
    )


def run(arguments: Namespace) -> None:
    if arguments.file and not arguments.file.exists():
        raise InputError(f"{arguments.file} is neither a file nor a command. See vsvm --help.")
    check_display()
    from vsvm_gui.ui import application

    application.run(arguments.file)


def check_display() -> None:
    """Without one, Qt would abort the process."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(
            "The window needs a display, and DISPLAY is not set. For the other commands see vsvm --help."
        )
