"""Long searches: started only when asked, watched, and cancelled at any time."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from vsvm_gui.solution.bundle import SolutionCache, Solutions, second_scene
from vsvm_gui.solution.model import essence
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live import LiveSolver, Request, drawn, failure


class LongSearch(QObject):
    state_changed = Signal()

    def __init__(self, live: LiveSolver) -> None:
        super().__init__(live)
        self.progress: Progress | None = None  # None when no search runs
        self._live = live
        self._request: Request | None = None
        self._job = Job()
        self._job.progressed.connect(self._advance)
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)
        live.state_changed.connect(self._drop_if_outdated)

    def start(self) -> None:
        self._request = self._live.request
        if self._request:
            self._live.stop()
            self._job.start(partial(_search, self._request, self._live.cache))
            self._set(Progress())

    def cancel(self) -> None:
        """The best result so far stays up, named as such."""
        self._job.cancel()
        self._set(None)
        if self._live.outcome and self._live.outcome.solutions.main.report.status != "unfinished":
            self._live.restart()

    def _set(self, progress: Progress | None) -> None:
        self.progress = progress
        self.state_changed.emit()

    def _drop_if_outdated(self) -> None:
        if self.progress and _subject(self._live.request) != _subject(self._request):
            self._job.cancel()
            self._set(None)

    def _advance(self, progress: Progress) -> None:
        if progress.partial:
            self._live.show(replace(progress.partial, request=self._live.request, is_final=True))
        self._set(progress)

    def _finish(self) -> None:
        self._set(None)
        self._live.restart()

    def _fail(self, error: Exception) -> None:
        self._set(None)
        if self._live.request:
            self._live.show(failure(self._live.request, error))


def _subject(request: Request | None) -> object:
    if request is None:
        return None
    second = second_scene(request.scene)
    return essence(request.scene), second and second.model


def _search(request: Request, cache: SolutionCache, monitor: Monitor) -> None:
    def relay(is_second: bool, progress: Progress) -> None:
        if best := progress.partial:
            solutions = Solutions(main, best) if is_second else Solutions(best, None)
            progress = replace(progress, partial=drawn(request, solutions, True, unmonitored))
        monitor(progress)

    main = cache.solution(request.scene, partial(relay, False))
    if second := second_scene(request.scene):
        cache.solution(second, partial(relay, True))
