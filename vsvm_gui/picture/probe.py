"""The probe: what the model says of one point, and whatever its method can show of why."""

import numpy as np

from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.methods import family_of
from vsvm_gui.picture.model import Marks, View
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.model import Solution

_CELLS = 60_000


def probe_layer(scene: Scene, solution: Solution, view: View) -> Layer:
    if scene.overlays.probe is None:
        return Layer()
    x, y = scene.overlays.probe
    mark = Layer((Marks(role="probe", legend="Probe", points=np.array([[x, y]])),))
    sheet = Sheet.of(scene, solution.problem, view.limited(_CELLS))
    if explain := getattr(family_of(solution), "probe", None):
        return mark + explain(solution, sheet, solution.query(x, y, sheet.rest))
    readout = solution.readout(x, y, sheet.rest)
    return mark + Layer(notes=(f"Probe: {readout}",) if readout else ())
