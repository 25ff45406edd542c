"""The view by score, as one Layer. It computes no map, and does not depend on the view."""

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.picture.by_score.bands import bands_layer
from vsvm_gui.picture.by_score.fitted import fitted_layer
from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Marks
from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.scene.geometry import new_rows_of
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.gaps import estimates_despite_gaps, leanings_despite_gaps
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.monitor import Monitor


def score_layer(scene: Scene, solution: Solution, monitor: Monitor, draft: bool = False) -> Layer:
    """Unlike other results it holds the samples, since only the solution says where they lie."""
    if not solution.has_model:
        return Layer(plane=ScorePlane())
    samples, new = solution.problem.rows, new_rows_of(scene)
    rows = Rows(np.vstack([samples.lo, new.lo]), np.vstack([samples.hi, new.hi]))
    key = "by score", scene.overlays.new_rows
    if scene.is_regression:
        estimates = solution.remembered(key, lambda: estimates_despite_gaps(solution, rows, monitor))
        return _probed(scene, fitted_layer(scene, solution, estimates))
    is_rough = draft and not solution.remembers((*key, False))
    leanings = solution.remembered(
        (*key, is_rough), lambda: leanings_despite_gaps(solution, rows, monitor, is_rough)
    )
    return _probed(scene, bands_layer(scene, solution, leanings))


def _probed(scene: Scene, layer: Layer) -> Layer:
    if (row := scene.overlays.probed) is None or layer.plane is None:
        return layer
    return layer + Layer((Marks(role="probe", legend="Probe", points=layer.plane.new_rows[[row]]),))
