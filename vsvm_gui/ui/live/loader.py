"""Loads the solvers after the window shows. The first launch also compiles them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from threading import Lock

from PySide6.QtCore import QObject, Signal

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.bundle import second_scene, worst_case_scene
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.ui.jobs import Job

_SOLVERS = tuple(dict.fromkeys(kind.solver for kind in (type(Scene().model), *METHODS.values())))
_FOR_SOLVING = (
    "solution.solve",
    "picture.compose",
    "picture.stand_in",
    *{f"picture.methods.{kind.family}" for kind in METHODS.values()},
)
# The dialogs and panels would otherwise import these on the GUI thread, when first opened.
_FOR_PANELS = ("data.tables.reader", "evaluation.study_data", "export.study.csv", "scene.lessons")
# The compiler waits for other work in spells of this length, so that it is never held up for good.
_LONGEST_WAIT_SECONDS = 4


class SolverLoader(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_compiling = False  # as opposed to loading what was compiled before
        self._steps = ["import", *_SOLVERS]
        self._turn = Lock()
        self._job = Job()
        self._job.progressed.connect(self._note_compiling)
        self._job.finished.connect(self._advance)
        # A solver that cannot load says why when it is first used.
        self._job.failed.connect(self._advance)

    @property
    def has_imported(self) -> bool:
        return "import" not in self._steps

    @property
    def is_done(self) -> bool:
        return not self._steps

    def is_ready_for(self, scene: Scene) -> bool:
        return all(
            each.model.solver not in self._steps
            for each in (scene, second_scene(scene), worst_case_scene(scene))
            if each
        )

    def prefer(self, scene: Scene) -> None:
        """The solver that this scene needs goes next."""
        self._steps[1:] = sorted(self._steps[1:], key=lambda step: step != scene.model.solver)

    def start(self) -> None:
        self._job.start(partial(self._load, self._steps[0]))

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """For one worker at a time. The compiler, which would take most of the GIL, waits meanwhile."""
        with self._turn:
            yield

    def _note_compiling(self) -> None:
        if not self.is_compiling:
            self.is_compiling = True
            self.advanced.emit()

    def _advance(self) -> None:
        self._steps.pop(0)
        # The libraries' objects never die; sparing the collector them keeps its pauses short.
        gc.freeze()
        if self._steps:
            self.start()
        self.advanced.emit()

    def _load(self, step: str, monitor: Monitor) -> None:
        if step == "import":
            for module in (*_FOR_SOLVING, *_FOR_PANELS):
                import_module(f"vsvm_gui.{module}")
            return
        from vsvm_gui.solvers.compiled import monitored_compilation

        def between_passes(progress: Progress) -> None:
            monitor(progress)
            if self._turn.acquire(timeout=_LONGEST_WAIT_SECONDS):
                self._turn.release()

        with monitored_compilation(between_passes):
            _warm_up(step)


@cache
def _warm_up(solver: str) -> None:
    import_module(f"vsvm_gui.solvers.{solver}.warm_up").warm_up()
