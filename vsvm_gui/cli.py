"""The `vsvm` command: picks a command module, and turns its errors into a message and a status."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from vsvm_gui import __version__
from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.files import discard_drafts

# Only the chosen command is imported, so that the window does not wait for the solvers. Little else is
# imported above, because Ctrl-C gives a traceback until `main` runs.
COMMANDS = {
    "import": ("import_table", "turn a table into a scene"),
    "solve": ("solve", "print what the result panel shows"),
    "render": ("render", "draw a scene as PNG, SVG, PDF or GIF"),
    "study": ("study", "run the reliability study on all features of a table"),
    "evaluate": ("evaluate", "give held-out figures, tune, and compare methods"),
    "predict": ("predict", "answer or abstain on each row of a new table"),
    "mark": ("mark", "mark handed-in exercises"),
    "self-test": ("self_test", "check that this installation works"),
}


def _window_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<11}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="vsvm",
        usage="vsvm [FILE] | vsvm COMMAND ...",
        description="VSVM Lab: SVMs that know their limits. Without a command, the window opens.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"VSVM Lab {__version__}")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` this is the whole process, and Ctrl-C ends it."""
    if argv is None and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _leave_at_once)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A legacy code page lacks γ, ν and the letters of many a column's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        module, summary = COMMANDS[name]
        parser = argparse.ArgumentParser(
            prog=f"vsvm {name}", description=f"{summary[0].upper()}{summary[1:]}."
        )
    else:
        module, parser = "window", _window_parser()
    try:
        try:
            from vsvm_gui.commands.compiling import announced_compiling

            command = import_module(f"vsvm_gui.commands.{module}")
            command.add_arguments(parser)
            with announced_compiling():
                command.run(parser.parse_args(words))
        finally:
            print(end="", flush=True)
    except BrokenPipeError:  # the reader has left, as `head` does
        _drop_output()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF):
            raise
        _drop_output()
        print(f"vsvm: Cannot write {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr)
        return 2
    except (InputError, SolverError) as error:
        print(f"vsvm: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("vsvm: interrupted", file=sys.stderr)
        return 130
    return 0


def _leave_at_once(*_: object) -> None:
    """Libraries that are loading or compiling swallow a KeyboardInterrupt, or turn it into another error."""
    discard_drafts()
    with suppress(OSError):
        os.write(2, b"\n" * os.isatty(2) + b"vsvm: interrupted\n")
    os._exit(130)


def _drop_output() -> None:
    """Or Python would fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
