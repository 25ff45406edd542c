"""The probe: one point's challenger, beside the base SVM."""

import numpy as np

from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Curves, Marks, View
from vsvm_gui.picture.outlines import level_lines
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.model import Solution, counted
from vsvm_gui.solution.version_space import VersionSpaceSolution
from vsvm_gui.solvers.monitor import unmonitored

_CELLS = 60_000


def probe_layer(scene: Scene, solution: Solution, view: View) -> Layer:
    if scene.overlays.probe is None:
        return Layer()
    x, y = scene.overlays.probe
    mark = Layer((Marks(role="probe", legend="Probe", points=np.array([[x, y]])),))
    if not isinstance(solution, VersionSpaceSolution):
        readout = solution.readout(x, y)
        return mark + Layer(notes=(f"Probe: {readout}",) if readout else ())
    sheet = Sheet(scene, view.limited(_CELLS), solution.problem.frame, False, unmonitored)
    return mark + _challenge(solution, sheet, sheet.frame.to_unit([[x, y]]))


def _challenge(solution: VersionSpaceSolution, sheet: Sheet, query: np.ndarray) -> Layer:
    # With more classes, the telling pair sets the plain SVM's choice against its strongest rival.
    spaces = solution.spaces
    choice, possible = int(spaces.predict(query)[0]), spaces.predict_set(query)[0]
    pair = min(
        (pair for pair in spaces.pairs if choice in pair),
        key=lambda pair: (not possible[sum(pair) - choice], abs(spaces.pairs[pair].function(query)[0])),
    )
    space = spaces.pairs[pair]
    if space.is_empty:
        return Layer(notes=("Probe: No answer, since the plain SVM itself is inconsistent.",))
    challenger = space.challenge(query[0])
    claimed = solution.class_name(pair[int(challenger.label > 0)])
    if challenger.is_consistent:
        note = f"Probe: No answer. The challenger calls this point {claimed} and still fits every sample."
    else:
        errors = counted(len(challenger.wrong_points), "marked point")
        verdict = solution.readout(*sheet.frame.to_user(query[0]))
        note = f"Probe: {verdict}. The challenger, told that it is {claimed}, gets {errors} wrong."
    lines = level_lines(sheet.view, challenger.function.grid(*sheet.grid))
    wrong = sheet.frame.to_user(challenger.wrong_points)
    shapes = (
        Curves(role="challenger", legend="Challenger", lines=lines),
        Marks(role="challenger-error", legend="Challenger's error", points=wrong),
    )
    return Layer(shapes, (note,))
