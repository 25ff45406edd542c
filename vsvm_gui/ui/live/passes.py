"""The passes by which a worker makes ever better pictures of a scene."""

from dataclasses import dataclass, field
from enum import Enum, auto
from time import perf_counter

from msgspec.structs import replace

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Region, View
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, Solutions, in_passing
from vsvm_gui.solution.model import Report, Solution, without_model
from vsvm_gui.solution.problem import Problem, solver_input
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.ui.live.loader import SolverLoader

_STAND_IN_CELLS = 12_000
_INTERIM_CELLS = 100_000
_FINEST_CELLS = 4_000_000
_FIRST_LAUNCH = (
    "The first launch compiles the fast solvers, which takes a minute or two. You can already draw."
)


class Quality(Enum):
    """The kinds of picture, from the first to the best."""

    PLAIN_SVM = auto()  # while the solvers load
    LITERAL = auto()  # the method's literal form, while they compile
    SO_FAR = auto()  # of a pass that is still running: a slow solver's best, or a result without its offers
    SKETCH = auto()  # a draft on a coarse grid
    FINAL = auto()  # or the reason why there is none


@dataclass(frozen=True)
class Request:
    scene: Scene
    view: View
    number: int = field(default=0, compare=False)  # a higher one outdates it, even for the same picture

    @classmethod
    def of(cls, scene: Scene, view: View) -> "Request":
        """Leaves out what the result does not depend on, so that changing it costs nothing."""
        overlays = replace(scene.overlays, hidden=(), bump=None, line=None, grid=None, true_points=())
        if not overlays.step:  # Play may be at the probe
            overlays = replace(overlays, probe=None, probe_size=(0.0, 0.0))
        return cls(
            replace(
                solver_input(scene),
                overlays=overlays,
                origin=scene.origin,
                imported=scene.imported,
                slice_through=scene.slice_through,
            ),
            view,
        )


@dataclass(frozen=True, eq=False)
class LiveOutcome:
    request: Request
    solutions: Solutions
    layer: Layer
    quality: Quality
    seconds: float = 0.0  # to solve and draw it

    @property
    def is_final(self) -> bool:
        return self.quality is Quality.FINAL

    @property
    def is_stand_in(self) -> bool:
        """Its solution has no model, so nothing is read out, tabulated or exported from it."""
        return self.quality in (Quality.PLAIN_SVM, Quality.LITERAL)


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
            interim = LiveOutcome(
                request, so_far, _layer(request.scene, so_far, view, True, monitor), Quality.SO_FAR
            )
        # Sent until there is a newer one, since a job passes on only some of the reports.
        monitor(Progress(progress.done, progress.total, interim))

    passing = earlier and in_passing(request.scene, earlier, relay, starts)
    solutions = passing or cache.solutions(request.scene, relay, draft=coarse, run_search=False)
    view = sketch or request.view.limited(_FINEST_CELLS)
    layer = _layer(request.scene, solutions, view, coarse, monitor, starts)
    if coarse:
        return LiveOutcome(request, solutions, layer, Quality.SKETCH, perf_counter() - began)
    interim = LiveOutcome(request, solutions, layer, Quality.SO_FAR)
    return LiveOutcome(request, cache.with_offers(solutions, relay), layer, Quality.FINAL)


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


def stand_in(request: Request, monitor: Monitor) -> LiveOutcome:
    from vsvm_gui.picture.stand_in import plain_svm_layer

    problem = Problem.of(request.scene)
    solution = without_model(problem, "loading", "Preparing the solvers…", "")
    layer = plain_svm_layer(problem, request.view.limited(_STAND_IN_CELLS))
    return LiveOutcome(
        request, Solutions(solution, None), layer + Layer(notes=(_FIRST_LAUNCH,)), Quality.PLAIN_SVM
    )


def literal_draft(plain: LiveOutcome, loader: SolverLoader, monitor: Monitor) -> LiveOutcome:
    from vsvm_gui.picture.outlines import whole
    from vsvm_gui.picture.stand_in import draft_layer

    request, problem = plain.request, plain.solutions.main.problem
    with loader.held_back():
        layer = draft_layer(request.scene, problem, request.view.limited(_STAND_IN_CELLS), monitor)
    if layer is None:
        return plain
    solution = without_model(problem, "loading", "A rough draft, for now", "")
    ground = Layer((Region(role="ground", rings=whole(request.view.extent)),), (_FIRST_LAUNCH,))
    return LiveOutcome(request, Solutions(solution, None), layer + ground, Quality.LITERAL)
