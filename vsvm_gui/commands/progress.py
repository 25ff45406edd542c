"""Progress on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from tqdm import tqdm

from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.time_left import TimeLeft

_BAR = "{desc} {percentage:3.0f}%|{bar}| "


@contextmanager
def terminal_progress() -> Iterator[Monitor]:
    """A monitor that draws a bar once the work has taken a second, and only on a terminal."""
    time_left, drawing = TimeLeft(), Lock()
    with tqdm(disable=None, delay=1, leave=False, file=sys.stderr, miniters=0, bar_format="{desc}") as bar:

        def show(progress: Progress) -> None:
            if progress.total and not bar.disable:
                with drawing:
                    bar.total, bar.bar_format = progress.total, _BAR + time_left(progress)
                    bar.set_description_str(progress.stage, refresh=False)
                    bar.update(progress.done - bar.n)

        yield show
