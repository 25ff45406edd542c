"""How a solver that improves step by step shows its best result so far."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from vsvm_gui.solvers.monitor import Monitor, Progress

SECONDS_BETWEEN_PARTIALS = 0.2
_WORK_PER_REPORT = 4  # solving gets at least this many times as long as preparing partial results does


class Reporter:
    """Tells a monitor how far a search is and, a few times a second at most, of a better result.

    The clock decides only when a partial result is shown, never what the search returns.
    """

    def __init__(self, monitor: Monitor, total: int = 0) -> None:
        """A search of known length shows its first result at once; any other may well be over in a moment."""
        self._monitor, self._total, self._done = monitor, total, 0
        self._news: Callable[[], object] | None = None
        self._due = monotonic() + (0 if total else SECONDS_BETWEEN_PARTIALS)

    def tick(self, _: Progress | None = None) -> None:
        """The monitor for the steps inside the search, which do not know how far it is."""
        self._monitor(Progress(self._done, self._total))

    def advance(self, done: int = 0, better: Callable[[], object] | None = None) -> None:
        """`better` prepares a new best result, and is called only if that is to be shown."""
        self._done, self._news, partial = done, better or self._news, None
        if self._news and (started := monotonic()) >= self._due:
            news, self._news = self._news, None
            partial = news()
            self._due = monotonic() + max(
                SECONDS_BETWEEN_PARTIALS, _WORK_PER_REPORT * (monotonic() - started)
            )
        self._monitor(Progress(self._done, self._total, partial))


def converting(monitor: Monitor, convert: Callable[[Any], object]) -> Monitor:
    """The monitor for an inner solver, whose partial results `convert` turns into the outer one's."""

    def relay(progress: Progress) -> None:
        partial = progress.partial
        monitor(progress if partial is None else replace(progress, partial=convert(partial)))

    return relay


def without_partials(monitor: Monitor) -> Monitor:
    """The monitor for an inner solver whose results are none of the outer one's."""
    return converting(monitor, lambda _: None)
