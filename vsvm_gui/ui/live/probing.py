"""The probe, the adversary and the hover read-out. All reuse the solution on show, to keep up."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import View
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.summary import is_withheld
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.live.solver import LiveSolver


class Prober(QObject):
    probed = Signal()  # `layer` is new
    read_out = Signal(object)

    def __init__(self, document: Document, live: LiveSolver) -> None:
        super().__init__(live)
        self.layer = Layer()
        self.is_silent = False  # the read-out gives the place alone
        self._document, self._live = document, live
        self._asked: object = None
        self._probe, self._hover = Job(), Job()
        self._probe.finished.connect(self._show)
        self._probe.failed.connect(self._show_failure)
        self._hover.finished.connect(self.read_out)
        document.changed.connect(self._follow)
        document.changed.connect(self.forget_hover)
        document.selection_changed.connect(self._follow)
        live.shown.connect(self._follow)

    def hover(self, x: float, y: float) -> None:
        axes, outcome = self._document.scene.axes, self._live.outcome
        place = f"{axes.x.name or 'x'} = {x:.4g}, {axes.y.name or 'y'} = {y:.4g}"
        if outcome is None or not self._live.is_current or self._document.in_gesture:
            self._hover.cancel()
            self.read_out.emit(place)
            return
        solution = outcome.solutions.main
        if self.is_silent or is_withheld(self._document.scene, solution):
            self.read_out.emit(place)
            return
        rest = outcome.layer.rest
        self._hover.start(lambda monitor: f"{place}    {solution.readout(x, y, rest)}", interrupt=False)

    def tell(self, words: str) -> None:
        """A read-out that needs no solver."""
        outcome = self._live.outcome
        is_told = outcome and self._live.is_current and not self.is_silent
        self.read_out.emit(
            words
            if outcome and is_told and not is_withheld(self._document.scene, outcome.solutions.main)
            else ""
        )

    def forget_hover(self) -> None:
        self._hover.cancel()
        self.read_out.emit("")

    def _follow(self) -> None:
        scene, outcome = self._document.sliced, self._live.outcome
        overlays = scene.overlays
        world = overlays.true_points if overlays.adversary else None
        asked = overlays.probe, overlays.probe_size, overlays.bump, overlays.hides_boundary, outcome, world
        places = overlays.probe, overlays.bump, overlays.probed, scene.slice_through, world
        if all(place is None for place in places) or outcome is None or not self._live.loader.has_imported:
            self._probe.cancel()
            if self.layer.shapes or self.layer.notes:
                self._show(Layer())
        elif asked != self._asked:
            solved = replace(outcome.request.scene, overlays=scene.overlays)
            self._probe.start(
                partial(_probe, solved, outcome.solutions, outcome.request.view), interrupt=False
            )
        self._asked = asked

    def _show(self, layer: Layer) -> None:
        self.layer = layer
        self.probed.emit()

    def _show_failure(self, error: Exception) -> None:
        self._show(Layer(notes=(f"The probe failed. {error}",)))


def _probe(scene: Scene, solutions: Solutions, view: View, monitor: Monitor) -> Layer:
    from vsvm_gui.picture.overlays.adversary import adversary_layer
    from vsvm_gui.picture.overlays.probe import probe_layer

    return probe_layer(scene, solutions.main, view) + adversary_layer(scene, solutions, view, monitor)
