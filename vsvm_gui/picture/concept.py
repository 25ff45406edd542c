"""A generated scene's true concept, and where a model contradicts it."""

from collections.abc import Iterator, Mapping

import numpy as np

from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above
from vsvm_gui.scene.generators import true_concept
from vsvm_gui.scene.geometry import frame_of
from vsvm_gui.solution.counting import percent
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.kernels import grid_points

# Wrong answers are counted at the centres of this many cells a side.
_COUNTED_CELLS, _DRAFT_CELLS = 80, 16


def _concept(sheet: Sheet) -> dict[str, np.ndarray]:
    scene = sheet.scene
    shown = scene.overlays.concept and not scene.is_regression
    return true_concept(scene, sheet.view.xs, sheet.view.ys) if shown else {}


def concept_shapes(sheet: Sheet) -> Iterator[Shape]:
    sheet = sheet.limited(SMOOTH_CELLS)
    fields = list(_concept(sheet).values())
    # Two classes share their one boundary.
    lines = [
        line for field in fields[: 1 if len(fields) == 2 else None] for line in level_lines(sheet.view, field)
    ]
    yield Curves(role="concept", legend="True concept", lines=lines)


def mistakes(sheet: Sheet, answers: Mapping[int, np.ndarray]) -> Layer:
    """`answers` holds, for each group, a field that is positive where that group is the answer."""
    concept = _concept(sheet)
    if not concept:
        return Layer()
    rings = []
    for group, field in answers.items():
        own = [concept[label] for label in sheet.scene.groups[group].labels if label in concept]
        mistaken = np.minimum(field, -np.max(own, axis=0)) if own else field
        rings += rings_above(sheet.view, mistaken)
    return Layer((Region(role="mistaken", legend="Wrong answer", rings=rings),))


def wrong_answers_note(solution: Solution, sheet: Sheet) -> str:
    """Counted within the axes' ranges, so that it does not change with the view."""
    key = "wrong answers", sheet.scene.origin
    wrong, answered = solution.remembered(key, lambda: _wrong_and_answered(solution, sheet))
    if not wrong:
        return "No answer within the axes' ranges is wrong."
    about = "about " if solution.is_draft else ""
    return f"Wrong answers: {about}{percent(wrong / answered)} of those within the axes' ranges."


def _wrong_and_answered(solution: Solution, sheet: Sheet) -> tuple[int, int]:
    scene, cells = sheet.scene, _DRAFT_CELLS if solution.is_draft else _COUNTED_CELLS
    home, steps = frame_of(scene.home, scene.axes.log), (np.arange(cells) + 0.5) * 2 / cells - 1
    xs, ys = (home.to_user(steps, axis) for axis in (0, 1))
    points = grid_points(sheet.frame.to_unit(xs, 0), sheet.frame.to_unit(ys, 1), sheet.rest)
    answer = solution.answers(points, points, sheet.monitor).answer
    is_wrong = answer >= 0
    for label, field in true_concept(scene, xs, ys).items():
        group = next(index for index, group in enumerate(scene.groups) if label in group.labels)
        is_wrong &= (answer != group) | (field.ravel() < 0)
    return int(is_wrong.sum()), int((answer >= 0).sum())
