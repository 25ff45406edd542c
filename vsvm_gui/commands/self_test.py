"""`vsvm self-test`: open the window, and try every part that an installation could lack."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from vsvm_gui.commands.window import check_display
from vsvm_gui.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It needs no display, and leaves your preferences alone. A failure gives status 1."


def run(arguments: Namespace) -> None:
    from numba.core.event import install_recorder

    from vsvm_gui.solvers.unreached import unreached_functions

    try:
        check_display()
    except InputError:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Windows cannot delete the log while it is open.
    with TemporaryDirectory(prefix="vsvm-self-test-", ignore_cleanup_errors=True) as folder:
        os.environ["VSVM_HOME"] = folder
        from vsvm_gui.ui.self_test import SelfTest

        with install_recorder("numba:compile") as compilations:
            SelfTest(Path(folder)).run(lambda line: print(line, flush=True))
    if unreached := unreached_functions():
        print(f"Not reached: {', '.join(unreached)}.")
    print(f"Compiled {sum(event.is_start for _, event in compilations.buffer)} functions.")
    print("The self-test passed.")
