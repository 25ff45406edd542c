"""Says on a terminal why a command is slow the first time."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NOTICE = "vsvm: compiling the solvers, which can take a minute or two. Later runs reuse the code."


class _SayOnce(logging.Handler):
    has_spoken = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.has_spoken:
            self.has_spoken = True
            print(f"\r{_NOTICE}", file=sys.stderr, flush=True)  # over the progress bar, if there is one


@contextmanager
def announced_compiling() -> Iterator[None]:
    # By its name, because importing that module would load numba.
    logger, handler = logging.getLogger("vsvm_gui.solvers.machine_code"), _SayOnce()
    level = logger.level
    if sys.stderr and sys.stderr.isatty():
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
