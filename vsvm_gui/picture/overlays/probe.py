"""The probe: what the model says of one point or box, and whatever its method can show of why."""

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods import family_of
from vsvm_gui.picture.model import Marks, Rectangles, View
from vsvm_gui.scene.geometry import new_rows_of, probe_corners
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.explaining import explanation
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.summary import is_withheld
from vsvm_gui.solvers.arrays import Floats

_CELLS = 60_000


def probe_layer(scene: Scene, solution: Solution, view: View) -> Layer:
    """With the bump of one sample, which is as quick to draw and changes as often."""
    if (row := scene.overlays.probed) is not None:
        return _explained(scene, solution, new_rows_of(scene, [row]), "The probed row")
    if not scene.is_by_score:
        return _bump(scene, solution, view) + _probe(scene, solution, view)
    if (sample := scene.slice_through) is None or sample >= len(scene.samples):
        return Layer()
    return _explained(scene, solution, solution.problem.rows[sample : sample + 1], f"Sample {sample + 1}")


def _explained(scene: Scene, solution: Solution, row: Rows, name: str) -> Layer:
    """The view by score marks the row itself."""
    if not solution.has_model or is_withheld(scene, solution):
        return Layer()
    words = Layer(notes=(f"{name}: {explanation(solution, row)}",))
    if scene.is_by_score:
        return words
    lo, hi = solution.problem.scaling.boxes(row)
    place = solution.problem.frame.to_user((lo + hi) / 2)
    if scene.is_regression:
        place[:, 1] = solution.fitted(lo, hi)
    return words + Layer((Marks(role="probe", legend="Probe", points=place),))


def _bump(scene: Scene, solution: Solution, view: View) -> Layer:
    sample, draw = scene.overlays.bump, getattr(family_of(solution), "bump", None)
    if sample is None or draw is None or scene.overlays.hides_boundary:
        return Layer()
    return draw(solution, DrawingContext.of(scene, solution.problem, view), sample)


def _probe(scene: Scene, solution: Solution, view: View) -> Layer:
    if scene.overlays.probe is None:
        return Layer()
    x, y = scene.overlays.probe
    mark = Layer((Marks(role="probe", legend="Probe", points=np.array([[x, y]])),))
    if is_withheld(scene, solution):
        return mark
    context = DrawingContext.of(scene, solution.problem, view.limited(_CELLS))
    if any(scene.overlays.probe_size) and solution.has_model:
        return mark + _box(solution, context, probe_corners(scene))
    if explain := getattr(family_of(solution), "probe", None):
        if solution.report.status == "round":  # Play is explaining it
            return Layer()
        return mark + explain(solution, context, solution.query(x, y, context.rest))
    readout = solution.readout(x, y, context.rest)
    return mark + Layer(notes=(f"Probe: {readout}",) if readout else ())


def _box(solution: Solution, context: DrawingContext, corners: Floats) -> Layer:
    lo, hi = (solution.query(x, y, context.rest) for x, y in corners)
    shapes = [Rectangles(role="probe-box", lo=corners[:1], hi=corners[1:])]
    if context.scene.is_regression:
        found = solution.estimates(lo, hi)
        (left, right), low, high = corners[:, 0], found.low[0], found.high[0]
        ends = np.array([[[left, low]], [[right, high]]])
        shapes.append(Rectangles(role="new-box", legend="Predicted interval", lo=ends[0], hi=ends[1]))
        return Layer(tuple(shapes), (f"Probe: over this range of x it predicts {low:.4g} to {high:.4g}.",))
    if explain := getattr(family_of(solution), "probe_box", None):
        return Layer(tuple(shapes)) + explain(solution, context, lo, hi)
    answers, groups = solution.answers(lo, hi), context.scene.groups
    if (answer := answers.answer[0]) >= 0:
        verdict = f"Answers {groups[answer].name} for the box."
    else:
        left = " or ".join(groups[index].name for index in np.flatnonzero(answers.possible[0]))
        verdict = f"Undecided{f': {left}' if left and len(groups) > 2 else ''}."
    if answers.f_range is None:
        ground = "It is judged at its centre and its worst point." if answers.least_margins is None else ""
    elif (span := answers.f_range[0])[0] == span[1]:
        ground = f"f = {span[0]:.3g}."
    else:
        # Rounded outwards, so that it claims no more than was proved.
        least, most = np.floor(span[0] * 1000) / 1000, np.ceil(span[1] * 1000) / 1000
        ground = f"Throughout, f lies between {least:g} and {most:g}."
    return Layer(tuple(shapes), (f"Probe: {verdict} {ground}".strip(),))
