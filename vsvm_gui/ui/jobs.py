"""Work off the GUI thread.

Python threads do the work, because Qt's have too small a stack for OpenBLAS on macOS. Results
come back through a queued signal, so every listener runs on the GUI thread.
"""

import threading
from collections.abc import Callable
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from vsvm_gui.errors import Cancelled, InputError, SolverError
from vsvm_gui.solvers.monitor import Monitor, Progress

Work = Callable[[Monitor], Any]

_PROGRESS_INTERVAL = 0.1
_busy_jobs: set["Job"] = set()


class _Run:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.cancelled = False
        self.reported_at = 0.0


class Job(QObject):
    """Runs one piece of work at a time. Only the latest request waits; cancelled work is never heard.

    `work(monitor)` must not touch Qt widgets. Its exception arrives through `failed`; an unexpected
    one is then raised on the GUI thread as well, to be logged.
    """

    progressed = Signal(object)  # a Progress, at most ten times a second
    finished = Signal(object)  # what the work returned
    failed = Signal(object)  # the exception
    _posted = Signal(object, str, object)

    def __init__(self) -> None:
        # No parent: Qt must not delete this object while its thread still posts to it.
        super().__init__()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._running: _Run | None = None
        self._waiting: _Run | None = None
        self._thread: threading.Thread | None = None

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def start(self, work: Work, *, interrupt: bool = True) -> None:
        """With `interrupt` off, running work finishes and is heard first."""
        if interrupt:
            self.cancel()
        self._waiting = _Run(work)
        self._start_next()

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancelled = True

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _start_next(self) -> None:
        if self._running is None and self._waiting:
            self._running, self._waiting = self._waiting, None
            _busy_jobs.add(self)
            self._thread = threading.Thread(target=self._perform, args=(self._running,), name="vsvm-job")
            self._thread.start()

    def _perform(self, run: _Run) -> None:
        def monitor(progress: Progress) -> None:
            if run.cancelled:
                raise Cancelled
            if monotonic() - run.reported_at > _PROGRESS_INTERVAL:
                run.reported_at = monotonic()
                self._posted.emit(run, "progressed", progress)

        try:
            self._posted.emit(run, "finished", run.work(monitor))
        except Exception as error:
            self._posted.emit(run, "failed", error)

    def _deliver(self, run: _Run, signal: str, value: Any) -> None:
        if signal != "progressed":
            self.join()
            self._running = None
            _busy_jobs.discard(self)
            self._start_next()
        if run.cancelled:
            return
        getattr(self, signal).emit(value)
        if signal == "failed" and not isinstance(value, InputError | SolverError):
            raise value


def any_job_is_busy() -> bool:
    return bool(_busy_jobs)


def stop_all_jobs() -> None:
    """Cancel every job, and wait for its thread."""
    jobs = list(_busy_jobs)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.join()
