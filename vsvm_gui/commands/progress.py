"""Progress on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from vsvm_gui.solvers.monitor import Monitor, Progress


@contextmanager
def terminal_progress() -> Iterator[Monitor]:
    """A monitor that draws a bar once the work has taken a second, and only on a terminal."""
    with tqdm(disable=None, delay=1, leave=False, file=sys.stderr, miniters=0) as bar:

        def show(progress: Progress) -> None:
            if progress.total and not bar.disable:
                bar.total = progress.total
                bar.set_description_str(progress.stage, refresh=False)
                bar.update(progress.done - bar.n)

        yield show
