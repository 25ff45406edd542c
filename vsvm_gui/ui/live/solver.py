"""Keeps a picture of the scene up to date: coarse first, then to device pixels."""

from dataclasses import dataclass
from functools import partial
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Region, View
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, Solutions, in_passing
from vsvm_gui.solution.model import Report, Solution, failed, without_model
from vsvm_gui.solution.problem import Problem, solver_input
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.ui.jobs import Job, Work
from vsvm_gui.ui.live.loader import SolverLoader
from vsvm_gui.ui.live.pace import Pace

_STAND_IN_CELLS = 12_000
_INTERIM_CELLS = 100_000
_FINEST_CELLS = 4_000_000
# Refinement waits for a pause in the drag, or it would only be cancelled.
_DRAG_PAUSE_MS = 120
_TIME_TO_READ = 0.25  # seconds
_FIRST_LAUNCH = "The first launch compiles the fast solvers, which takes a minute. You can already draw."


@dataclass(frozen=True)
class Request:
    scene: Scene
    view: View

    @classmethod
    def of(cls, scene: Scene, view: View) -> "Request":
        """Leaves out what the result does not depend on, so that changing it costs nothing."""
        overlays = replace(scene.overlays, hidden=(), bump=None, line=None, grid=None)
        if not overlays.step:  # Play may be at the probe
            overlays = replace(overlays, probe=None, probe_size=(0.0, 0.0))
        return cls(
            replace(
                solver_input(scene), overlays=overlays, origin=scene.origin, slice_through=scene.slice_through
            ),
            view,
        )


@dataclass(frozen=True, eq=False)
class LiveOutcome:
    request: Request
    solutions: Solutions
    layer: Layer
    is_final: bool = False
    seconds: float = 0.0  # to solve and draw it

    @property
    def is_stand_in(self) -> bool:
        return self.solutions.main.report.status == "loading"


class LiveSolver(QObject):
    shown = Signal()  # `outcome` is new
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cache = SolutionCache()
        self.outcome: LiveOutcome | None = None
        self.request: Request | None = None
        self._pace, self._worded_at = Pace(), 0.0
        self._drafted: Request | None = None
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
        return self.outcome is not None and self.outcome.is_final and self.outcome.request is self.request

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
            self.request = Request(self.request.scene, self.request.view)  # a new identity outdates all work
            is_ready = self.loader.is_ready_for(self.request.scene)
            work = self._coarse_pass(self.request) if is_ready else partial(_stand_in, self.request)
            # During a drag the running pass finishes and shows; otherwise mouse events would starve it.
            self._coarse.start(work, interrupt=not self._dragging)
        self.state_changed.emit()

    def _coarse_pass(self, request: Request) -> Work:
        sketch = self._pace.sketch(request.view, len(request.scene.samples), self._dragging)
        return partial(draw, request, self.cache, sketch, earlier=self._recent_words(), starts=self._starts)

    def _recent_words(self) -> Report | None:
        """In a drag, counting the answered share for each frame would cost a third of the pictures."""
        if not (self._dragging and self.outcome) or perf_counter() > self._worded_at + _TIME_TO_READ:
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
            self._show(
                LiveOutcome(
                    self.request, Solutions(failed(self.request.scene, error), None), Layer(), is_final=True
                )
            )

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
        if self._dragging and not (outcome.is_final or outcome.is_stand_in):
            self._pace.note(outcome.seconds)
        self._show(outcome)
        self._go_on(outcome)

    def _show_interim(self, progress: Progress) -> None:
        if isinstance(outcome := progress.partial, LiveOutcome) and outcome is not self.outcome:
            self._show(outcome)
            if outcome.request is not self.request:  # a drag has moved on, and need not wait for the rest
                self._coarse.cancel()
                self.restart()

    def _go_on(self, outcome: LiveOutcome) -> None:
        if outcome.request is not self.request or outcome.is_final:
            return
        if outcome.is_stand_in and self.loader.is_ready_for(outcome.request.scene):
            self.restart()
        elif not outcome.is_stand_in or (self.loader.is_compiling and self._drafted is not self.request):
            self._pause.start(_DRAG_PAUSE_MS if self._dragging else 0)

    def _refine(self) -> None:
        if self.request and self.outcome and self.outcome.is_stand_in:
            self._drafted = self.request
            self._fine.start(partial(_literal_draft, self.outcome, self.loader))
        elif self.request:
            self._fine.start(partial(draw, self.request, self.cache, None))

    def _fail(self, error: Exception) -> None:
        # A request that is already under way will say for itself how it went.
        if not self._coarse.is_busy:
            self.show_failure(error)


def _shares_starts(before: Request, after: Request) -> bool:
    """Whether the same places are voted on by nearly the same SVMs. The tolerance changes none."""
    old, new = before.scene.model, after.scene.model
    if old.has("tolerance") and new.has("tolerance"):
        new = new.changed(tolerance=old.value("tolerance"))
    return before.view == after.view and old == new


def _plane(scene: Scene) -> object:
    """A picture means nothing in the plane of other features."""
    return scene.on_axes, scene.axes.log


def draw(
    request: Request,
    cache: SolutionCache,
    sketch: View | None,
    monitor: Monitor,
    earlier: Report | None = None,
    starts: Starts | None = None,
) -> LiveOutcome:
    """A draft on the grid of `sketch`, or without one the final picture.

    The monitor is shown the Outcomes on the way: a slow solver's best so far, and one before its offers.
    """
    coarse, began = sketch is not None, perf_counter()
    interim: LiveOutcome | None = None

    def relay(progress: Progress) -> None:
        nonlocal interim
        best = progress.partial
        if isinstance(best, Solution) and best.problem.scene.model == request.scene.model:
            view = sketch or request.view.limited(_INTERIM_CELLS)
            so_far = Solutions(best, None)
            interim = LiveOutcome(request, so_far, _layer(request.scene, so_far, view, True, monitor))
        # Sent until there is a newer one, since a job passes on only some of the reports.
        monitor(Progress(progress.done, progress.total, interim))

    passing = earlier and in_passing(request.scene, earlier, relay)
    solutions = passing or cache.solutions(request.scene, relay, draft=coarse, run_search=False)
    view = sketch or request.view.limited(_FINEST_CELLS)
    layer = _layer(request.scene, solutions, view, coarse, monitor, starts)
    if not coarse:
        interim = LiveOutcome(request, solutions, layer)
        solutions = cache.with_offers(solutions, relay)
    return LiveOutcome(request, solutions, layer, not coarse, perf_counter() - began)


def _layer(
    scene: Scene,
    solutions: Solutions,
    view: View,
    draft: bool,
    monitor: Monitor,
    starts: Starts | None = None,
) -> Layer:
    from vsvm_gui.picture.compose import result_layer
    from vsvm_gui.picture.outlines import whole

    layer = result_layer(scene, solutions, view, monitor, draft=draft, starts=starts)
    if solutions.main.report.status in ("waiting", "refused"):
        return layer
    # Where there is no ground, the canvas looks not yet computed.
    return layer + Layer((Region(role="ground", rings=whole(view.extent)),))


def _stand_in(request: Request, monitor: Monitor) -> LiveOutcome:
    from vsvm_gui.picture.stand_in import plain_svm_layer

    problem = Problem.of(request.scene)
    solution = without_model(problem, "loading", "Preparing the solvers…", "")
    layer = plain_svm_layer(problem, request.view.limited(_STAND_IN_CELLS))
    return LiveOutcome(request, Solutions(solution, None), layer + Layer(notes=(_FIRST_LAUNCH,)))


def _literal_draft(stand_in: LiveOutcome, loader: SolverLoader, monitor: Monitor) -> LiveOutcome:
    """Its solution has no model, so nothing is read out, tabulated or exported from it."""
    from vsvm_gui.picture.outlines import whole
    from vsvm_gui.picture.stand_in import draft_layer

    request, problem = stand_in.request, stand_in.solutions.main.problem
    with loader.held_back():
        layer = draft_layer(request.scene, problem, request.view.limited(_STAND_IN_CELLS), monitor)
    if layer is None:
        return stand_in
    solution = without_model(problem, "loading", "A rough draft, for now", "")
    ground = Layer((Region(role="ground", rings=whole(request.view.extent)),), (_FIRST_LAUNCH,))
    return LiveOutcome(request, Solutions(solution, None), layer + ground)
