"""What the long searches share: the limit on their size, and their reports of progress."""

from collections.abc import Callable
from decimal import Decimal
from time import monotonic

from vsvm_gui.errors import LimitError
from vsvm_gui.limits import MAX_PROGRAMS
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.monitor import Monitor, Progress

_SECONDS_BETWEEN_PARTIALS = 0.2


def count_in_words(count: int) -> str:
    """'16,384', or 'about 1.3e+1204' for a count too long to read."""
    return f"{count:,}" if count < 10**21 else f"about {Decimal(count):.1e}"


def check_programs(count: int, programs: str) -> None:
    if count > MAX_PROGRAMS:
        raise LimitError(
            f"The published search would need {count_in_words(count)} {programs}: the limit is "
            f"{MAX_PROGRAMS:,}. Use fewer boxes, or the ascent."
        )


class Reporter:
    """Tells a monitor how far a search is and, a few times a second at most, of a better result.

    The clock decides only when a partial result is shown, never what the search returns.
    """

    def __init__(self, monitor: Monitor, total: int, best_so_far: Callable[[], IntervalResult]) -> None:
        self._monitor, self._total, self._best_so_far = monitor, total, best_so_far
        self._done, self._has_news, self._due = 0, False, monotonic()

    def tick(self, _: Progress | None = None) -> None:
        """The monitor for the steps inside the search, which do not know how far it is."""
        self._monitor(Progress(self._done, self._total))

    def advance(self, done: int, is_better: bool) -> None:
        self._done, self._has_news = done, self._has_news or is_better
        partial = None
        if self._has_news and (started := monotonic()) >= self._due:
            partial, self._has_news = self._best_so_far(), False
            self._due = monotonic() + max(_SECONDS_BETWEEN_PARTIALS, 4 * (monotonic() - started))
        self._monitor(Progress(done, self._total, partial))
