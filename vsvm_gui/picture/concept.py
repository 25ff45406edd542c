"""A generated scene's true concept, and where a model contradicts it."""

from collections.abc import Iterator, Mapping

import numpy as np

from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above
from vsvm_gui.scene.generators import true_concept
from vsvm_gui.solution.counting import percent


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
    rings, wrong, answered = [], 0, 0
    for group, field in answers.items():
        own = [concept[label] for label in sheet.scene.groups[group].labels if label in concept]
        mistaken = np.minimum(field, -np.max(own, axis=0)) if own else field
        rings += rings_above(sheet.view, mistaken)
        wrong, answered = wrong + int((mistaken > 0).sum()), answered + int((field > 0).sum())
    note = (
        f"Wrong answers: {percent(wrong / answered)} of those in view."
        if wrong
        else "No answer in view is wrong."
    )
    return Layer((Region(role="mistaken", legend="Wrong answer", rings=rings),), (note,))
