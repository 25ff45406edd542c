"""Loads the solvers after the window shows. The first launch also compiles them."""

import gc
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, Signal

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.bundle import second_scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.jobs import Job

_FAMILIES = ("version_space", "interval")
_FOR_SOLVING = (
    "solution.solve",
    "picture.compose",
    "picture.stand_in",
    *{f"picture.methods.{kind.family}" for kind in METHODS.values()},
)
# The dialogs and panels would otherwise import these on the GUI thread, when first opened.
_FOR_PANELS = ("data.tables.reader", "solution.study_data", "export.study.csv", "scene.lessons")


def _family(scene: Scene) -> str:
    return _FAMILIES[scene.model.family != "version_space"]


class SolverLoader(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = ["import", *_FAMILIES]
        self._job = Job()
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
        return all(_family(each) not in self._steps for each in (scene, second_scene(scene)) if each)

    def prefer(self, scene: Scene) -> None:
        """The solver that this scene needs goes next."""
        self._steps[1:] = sorted(self._steps[1:], key=lambda step: step != _family(scene))

    def start(self) -> None:
        self._job.start(partial(_load, self._steps[0]))

    def _advance(self) -> None:
        self._steps.pop(0)
        # The libraries' objects never die; sparing the collector them keeps its pauses short.
        gc.freeze()
        if self._steps:
            self._job.start(partial(_load, self._steps[0]))
        self.advanced.emit()


def _load(step: str, monitor: Monitor) -> None:
    if step == "import":
        for module in (*_FOR_SOLVING, *_FOR_PANELS):
            import_module(f"vsvm_gui.{module}")
        return
    from vsvm_gui.solvers.compiled import monitored_compilation

    with monitored_compilation(monitor):
        import_module(f"vsvm_gui.solvers.{step}.warm_up").warm_up()
