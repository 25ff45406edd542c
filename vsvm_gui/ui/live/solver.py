"""Keeps a picture of the scene up to date: coarse first, then to device pixels."""

from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import View
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, Solutions
from vsvm_gui.solution.model import Report, Solution, failed
from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.ui.jobs import Job, Work
from vsvm_gui.ui.live.loader import SolverLoader
from vsvm_gui.ui.live.pace import Pace
from vsvm_gui.ui.live.passes import LiveOutcome, Quality, Request, draw, literal_draft, stand_in

# Refinement waits for a pause in the drag, or it would only be cancelled.
_DRAG_PAUSE_MS = 120
# In a drag the words are renewed after so many pictures, but within these times, in seconds.
_PICTURES_TO_READ, _TIME_TO_READ = 25, (0.25, 1.0)


class LiveSolver(QObject):
    shown = Signal()  # `outcome` is new
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cache = SolutionCache()
        self.outcome: LiveOutcome | None = None
        self.request: Request | None = None
        self._pace, self._worded_at = Pace(), 0.0
        self._latest = self._refined = 0  # the numbers of two requests
        self._starts: Starts | None = None
        self.loader = SolverLoader(self)
        self.loader.advanced.connect(self._after_loading)
        self._dragging = self._is_closed = False
        self._coarse, self._fine = Job(), Job()
        for job in (self._coarse, self._fine):
            job.finished.connect(self._receive)
            job.progressed.connect(self._show_interim)
            job.failed.connect(self._fail)
        self._pause = QTimer(self, singleShot=True, interval=_DRAG_PAUSE_MS)
        self._pause.timeout.connect(self._refine)

    @property
    def is_settled(self) -> bool:
        return bool(self.outcome and self.outcome.is_final and self._is_latest(self.outcome))

    @property
    def is_current(self) -> bool:
        """Whether the figures shown belong to the latest scene, whatever the view."""
        return bool(self.outcome and self.request and self.outcome.request.scene == self.request.scene)

    @property
    def final_solution(self) -> Solution | None:
        """The finished solution of the latest scene, if there is one yet."""
        if self.outcome is None or not self.is_current or self.outcome.solutions.is_draft:
            return None
        return self.outcome.solutions.main

    def follow(self, scene: Scene, view: View, dragging: bool) -> None:
        request, self._dragging = Request.of(scene, view), dragging
        is_alike = dragging and self.request and _shares_starts(self.request, request)
        self._starts = (self._starts or Starts()) if is_alike else None
        if request != self.request:
            if self.outcome and _plane(self.outcome.request.scene) != _plane(scene):
                self.forget()
            self.request = request
            self.loader.prefer(scene)
            self.restart()

    def restart(self) -> None:
        self._pause.stop()
        self._fine.cancel()
        if self.request and self.loader.has_imported and not self._is_closed:
            self._latest += 1
            self.request = Request(self.request.scene, self.request.view, self._latest)
            is_ready = self.loader.is_ready_for(self.request.scene)
            work = self._coarse_pass(self.request) if is_ready else partial(stand_in, self.request)
            # During a drag the running pass finishes and shows; otherwise mouse events would starve it.
            self._coarse.start(work, interrupt=not self._dragging)
        self.state_changed.emit()

    def _coarse_pass(self, request: Request) -> Work:
        sketch = self._pace.sketch(request.view, len(request.scene.samples), self._dragging)
        return partial(draw, request, self.cache, sketch, earlier=self._recent_words(), starts=self._starts)

    def _recent_words(self) -> Report | None:
        """In a drag, counting the answered share for each frame would cost a third of the pictures."""
        if not (self._dragging and self.outcome):
            return None
        soonest, latest = _TIME_TO_READ
        wait = min(max(_PICTURES_TO_READ * self.outcome.seconds, soonest), latest)
        if perf_counter() > self._worded_at + wait:
            return None
        have_samples_moved = (
            self.request and self.request.scene.samples is not self.outcome.request.scene.samples
        )
        return self.outcome.solutions.main.report if have_samples_moved else None

    def forget(self) -> None:
        """The old picture must not stand behind a different scene."""
        self._stop()
        self.request = self.outcome = None
        self.shown.emit()

    def _stop(self) -> None:
        self._pause.stop()
        self._coarse.cancel()
        self._fine.cancel()

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def show_failure(self, error: Exception) -> None:
        if self.request:
            solutions = Solutions(failed(self.request.scene, error), None)
            self._show(LiveOutcome(self.request, solutions, Layer(), Quality.FINAL))

    def _is_latest(self, outcome: LiveOutcome) -> bool:
        return self.request is not None and outcome.request.number == self.request.number

    def _show(self, outcome: LiveOutcome) -> None:
        if not self.outcome or outcome.solutions.main.report is not self.outcome.solutions.main.report:
            self._worded_at = perf_counter()
        self.outcome = outcome
        self.shown.emit()
        self.state_changed.emit()

    def _after_loading(self) -> None:
        if self.outcome is None:
            self.restart()
        elif self.outcome.is_stand_in:
            self._go_on(self.outcome)

    def _receive(self, outcome: LiveOutcome) -> None:
        if self._dragging and outcome.quality is Quality.SKETCH:
            self._pace.note(outcome.seconds)
        self._show(outcome)
        self._go_on(outcome)

    def _show_interim(self, progress: Progress) -> None:
        if isinstance(outcome := progress.partial, LiveOutcome) and outcome is not self.outcome:
            self._show(outcome)
            if not self._is_latest(outcome):  # a drag has moved on, and need not wait for the rest
                self._coarse.cancel()
                self.restart()

    def _go_on(self, outcome: LiveOutcome) -> None:
        if not self._is_latest(outcome):
            return
        if outcome.is_stand_in and self.loader.is_ready_for(outcome.request.scene):
            self.restart()
        elif outcome.quality is Quality.SKETCH or (
            outcome.quality is Quality.PLAIN_SVM and self.loader.is_compiling
        ):
            self._pause.start(_DRAG_PAUSE_MS if self._dragging else 0)

    def _refine(self) -> None:
        """Once for each request: a plain SVM to the literal form, or a sketch to the final picture."""
        if not (self.request and self.outcome) or self._refined == self.request.number:
            return
        self._refined = self.request.number
        if self.outcome.quality is Quality.PLAIN_SVM:
            self._fine.start(partial(literal_draft, self.outcome, self.loader))
        else:
            self._fine.start(partial(draw, self.request, self.cache, None))

    def _fail(self, error: Exception) -> None:
        # A request that is already under way will say for itself how it went.
        if not self._coarse.is_busy:
            self.show_failure(error)


def _shares_starts(before: Request, after: Request) -> bool:
    """Whether the same places are voted on by nearly the same SVMs. The tolerance changes none."""
    old, new = before.scene.model, after.scene.model
    if old.has("tolerance") and new.has("tolerance"):
        new = new.changed(tolerance=old.value("tolerance"), class_tolerances=old.value("class_tolerances"))
    return before.view == after.view and old == new


def _plane(scene: Scene) -> object:
    """A picture means nothing in the plane of other features."""
    return scene.on_axes, scene.axes.log
