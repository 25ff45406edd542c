"""The ordinary SVM of the student's own world. Its true points need no solver, and are among the guides."""

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, View
from vsvm_gui.picture.outlines import level_lines
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.teaching.adversary import OwnWorld
from vsvm_gui.solvers.monitor import Monitor

_CELLS = 60_000


def adversary_layer(scene: Scene, solutions: Solutions, view: View, monitor: Monitor) -> Layer:
    main = solutions.main
    with np.errstate(over="ignore", invalid="ignore"):
        if (
            not main.has_model
            or solutions.step
            or (world := OwnWorld.of(scene, main.problem, monitor)) is None
        ):
            return Layer()
        context = DrawingContext.of(scene, main.problem, view.limited(_CELLS), monitor)
        fields = list(context.class_fields(world.functions).values())
    # Two classes share their one line.
    lines = [line for field in fields[len(fields) == 2 :] for line in level_lines(context.view, field)]
    boundary = Curves(role="own-line", legend="Your world's SVM", lines=lines)
    return Layer((boundary,), (world.sentence(solutions.worst_case),))
