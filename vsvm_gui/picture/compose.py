"""Scene, solutions and view to Picture."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from vsvm_gui.picture import interval, regression, version_space
from vsvm_gui.picture.concept import concept_shapes
from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Picture, Shape, View
from vsvm_gui.picture.probe import probe_layer
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.theme import arranged
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.interval import IntervalSolution
from vsvm_gui.solution.regression import RegressionSolution
from vsvm_gui.solution.summary import second_title
from vsvm_gui.solution.version_space import VersionSpaceSolution
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_DRAW: dict[type, Callable[[Any, Sheet], Layer]] = {
    VersionSpaceSolution: version_space.draw,
    IntervalSolution: interval.draw,
    RegressionSolution: regression.draw,
}
_DRAW_AS_SECOND: dict[type, Callable[[Any, Sheet, str], Iterable[Shape]]] = {
    VersionSpaceSolution: version_space.draw_as_second,
    IntervalSolution: interval.draw_as_second,
}


def result_layer(
    scene: Scene, solutions: Solutions, view: View, monitor: Monitor, *, draft: bool = False
) -> Layer:
    """Everything but the samples and the probe, which the window draws on their own."""
    main, second = solutions.main, solutions.second
    sheet = Sheet(scene, view, main.problem.frame, draft, monitor)
    with np.errstate(over="ignore", invalid="ignore"):
        layer = _DRAW[type(main)](main, sheet) if type(main) in _DRAW else Layer()
        if second is not None and type(second) in _DRAW_AS_SECOND:
            title = second_title(scene.model, second.problem.scene.model)
            layer += Layer(tuple(_DRAW_AS_SECOND[type(second)](second, sheet, title)))
        return layer + Layer(tuple(concept_shapes(sheet)))


def compose(scene: Scene, solutions: Solutions, view: View, monitor: Monitor = unmonitored) -> Picture:
    main = solutions.main
    layer = result_layer(scene, solutions, view, monitor) + probe_layer(scene, main, view)
    return Picture(
        view.extent,
        arranged([*layer.shapes, *sample_shapes(scene, main.problem.arrays)], scene.overlays.hidden),
        (scene.axes.x.name, scene.axes.y.name),
        main.report.headline,
        main.report.notice,
        layer.colour_bar,
    )


def overlay_notes(scene: Scene, solutions: Solutions, monitor: Monitor) -> tuple[str, ...]:
    """What the probe, the true concept and the check of the assumption find in the scene's view."""
    view = View(scene.view or scene.home, 400, 400)
    layer = probe_layer(scene, solutions.main, view)
    if scene.overlays.concept or scene.overlays.check_assumption:
        layer = result_layer(scene, solutions, view, monitor) + layer
    return layer.notes
