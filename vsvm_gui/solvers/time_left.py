"""How long work will take, judged by its progress. The terminal and the window both show this."""

from collections.abc import Callable
from time import monotonic

from vsvm_gui.solvers.monitor import Monitor, Progress

_WHOLE = 1000
# An estimate from less time than this, or from a smaller share of the work, would jump about.
_LEAST_SECONDS, _LEAST_SHARE = 1.0, 0.02


def portion(monitor: Monitor, first: float, last: float) -> Monitor:
    """The monitor for the part of a job that runs from one share of its time to another.

    With it, a job of several steps has one bar and one estimate.
    """
    reached = first

    def report(progress: Progress) -> None:
        nonlocal reached
        if progress.total:
            reached = max(reached, first + (last - first) * progress.done / progress.total)
        monitor(Progress(round(_WHOLE * reached), _WHOLE, progress.partial, progress.stage))

    return report


class TimeLeft:
    """Call it with each Progress, for words such as "about 40 s left"; "" while it cannot tell."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._first = self._last = Progress()
        self._began = self._advanced = clock()

    def __call__(self, progress: Progress) -> str:
        now = self._clock()
        if not progress.total:
            return ""
        if progress.total != self._last.total or progress.done < self._last.done:  # other work has begun
            self._first, self._began = progress, now
        if progress.done != self._last.done:
            self._advanced = now
        self._last = progress
        done = progress.done - self._first.done
        if now - self._began < _LEAST_SECONDS or done < _LEAST_SHARE * progress.total:
            return ""
        per_step = (self._advanced - self._began) / done
        # The step in hand counts down as well, until it is overdue.
        left = per_step * (progress.total - progress.done) - min(now - self._advanced, per_step)
        return f"about {_rounded(left)} left"


def _rounded(seconds: float) -> str:
    if seconds < 57.5:
        return f"{max(1, round(seconds)) if seconds < 10 else 5 * round(seconds / 5)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
