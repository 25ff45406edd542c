"""Long searches: started only when asked, watched, and cancelled at any time."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, second_scene
from vsvm_gui.solution.problem import solver_input
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.passes import Request
from vsvm_gui.ui.live.solver import LiveSolver

STARTABLE = ("waiting", "unfinished")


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
            self._job.start(partial(_search, self._request.scene, self._live.cache))
            self._set(Progress())

    def cancel(self) -> None:
        """The best result so far stays up, named as such."""
        self._job.cancel()
        self._finish()

    def _set(self, progress: Progress | None) -> None:
        self.progress = progress
        self.state_changed.emit()

    def _drop_if_outdated(self) -> None:
        if self.progress and _subject(self._live.request) != _subject(self._request):
            self._job.cancel()
            self._set(None)

    def _advance(self, progress: Progress) -> None:
        if self._live.is_settled:
            self._live.restart()  # shows the best so far, which the search leaves in the cache
        self._set(progress)

    def _finish(self) -> None:
        self._set(None)
        self._live.restart()

    def _fail(self, error: Exception) -> None:
        self._set(None)
        self._live.show_failure(error)


def _subject(request: Request | None) -> object:
    if request is None:
        return None
    second = second_scene(request.scene)
    return solver_input(request.scene), second and second.model


def _search(scene: Scene, cache: SolutionCache, monitor: Monitor) -> None:
    def keep_the_best(progress: Progress) -> None:
        monitor(progress)
        if progress.partial:
            cache.keep(progress.partial)

    for each in (scene, second_scene(scene)):
        if each and cache.solution(each, monitor, run_search=False).report.status in STARTABLE:
            cache.solution(each, keep_the_best)
