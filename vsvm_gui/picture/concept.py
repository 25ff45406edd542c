"""A generated scene's true concept, and where a model contradicts it."""

from collections.abc import Iterator, Mapping

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above
from vsvm_gui.scene.generators import true_concept
from vsvm_gui.scene.geometry import frame_of
from vsvm_gui.solution.counting import percent
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.kernels import grid_points

# Wrong answers are counted at the centres of this many cells a side.
_COUNTED_CELLS, _DRAFT_CELLS = 80, 16


def _concept(context: DrawingContext) -> dict[str, np.ndarray]:
    scene = context.scene
    shown = scene.overlays.concept and not scene.is_regression
    return true_concept(scene, context.view.xs, context.view.ys) if shown else {}


def concept_shapes(context: DrawingContext) -> Iterator[Shape]:
    context = context.limited(SMOOTH_CELLS)
    fields = list(_concept(context).values())
    # Two classes share their one boundary.
    lines = [
        line
        for field in fields[: 1 if len(fields) == 2 else None]
        for line in level_lines(context.view, field)
    ]
    yield Curves(role="concept", legend="True concept", lines=lines)


def mistakes(context: DrawingContext, answers: Mapping[int, np.ndarray]) -> Layer:
    """`answers` holds, for each group, a field that is positive where that group is the answer."""
    concept = _concept(context)
    if not concept:
        return Layer()
    rings = []
    for group, field in answers.items():
        own = [concept[label] for label in context.scene.groups[group].labels if label in concept]
        mistaken = np.minimum(field, -np.max(own, axis=0)) if own else field
        rings += rings_above(context.view, mistaken)
    return Layer((Region(role="mistaken", legend="Wrong answer", rings=rings),))


def wrong_answers_note(solution: Solution, context: DrawingContext) -> str:
    """Counted within the axes' ranges, so that it does not change with the view."""
    key = "wrong answers", context.scene.origin
    wrong, answered = solution.remembered(key, lambda: _wrong_and_answered(solution, context))
    if not wrong:
        return "No answer within the axes' ranges is wrong."
    about = "about " if solution.is_draft else ""
    return f"Wrong answers: {about}{percent(wrong / answered)} of those within the axes' ranges."


def _wrong_and_answered(solution: Solution, context: DrawingContext) -> tuple[int, int]:
    scene, cells = context.scene, _DRAFT_CELLS if solution.is_draft else _COUNTED_CELLS
    home, steps = frame_of(scene.home, scene.axes.log), (np.arange(cells) + 0.5) * 2 / cells - 1
    xs, ys = (home.to_user(steps, axis) for axis in (0, 1))
    points = grid_points(context.frame.to_unit(xs, 0), context.frame.to_unit(ys, 1), context.rest)
    answer = solution.answers(points, points, context.monitor).answer
    is_wrong = answer >= 0
    for label, field in true_concept(scene, xs, ys).items():
        group = next(index for index, group in enumerate(scene.groups) if label in group.labels)
        is_wrong &= (answer != group) | (field.ravel() < 0)
    return int(is_wrong.sum()), int((answer >= 0).sum())
