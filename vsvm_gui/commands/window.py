"""`vsvm [FILE]`: open the window."""

import os
import signal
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
    signal.signal(signal.SIGINT, _leave_at_once)
    from vsvm_gui.ui import application

    application.run(arguments.file)


def _leave_at_once(*_: object) -> None:
    """Until the window is up there is nothing to lose, and Qt would print an exception and carry on."""
    print("vsvm: interrupted", file=sys.stderr, flush=True)
    os._exit(130)


def check_display() -> None:
    """Without one, Qt would abort the process."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(
            "The window needs a display, and DISPLAY is not set. For the other commands see vsvm --help."
        )
