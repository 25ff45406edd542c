"""The rows of an applied table, marked with what the model answers."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Marks, Rectangles, Shape
from vsvm_gui.picture.samples import crowd_scales
from vsvm_gui.scene.geometry import new_rows_of
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.gaps import answers_despite_gaps, estimates_despite_gaps
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.arrays import Booleans, Floats

# In a drag only so many are answered again for each picture.
_MOST_IN_A_DRAFT = 100


def new_rows_layer(solution: Solution, context: DrawingContext) -> Layer:
    scene, problem, cells = context.scene, solution.problem, context.scene.overlays.new_rows
    if not cells or not solution.has_model or (context.draft and len(cells) > _MOST_IN_A_DRAFT):
        return Layer()
    rows = new_rows_of(scene)
    needed = rows.columns([0] if scene.is_regression else [0, 1])
    is_off = (needed.lo <= 0) & scene.axes.log[: needed.lo.shape[1]]
    rows = rows[(is_off | (needed.gaps & (not scene.is_sliced))).sum(axis=1) == 0]
    lo, hi = problem.scaling.boxes(rows)
    if not len(lo):
        return Layer(notes=("The new rows have no values on these axes.",))
    if scene.is_regression:
        found, centres = estimates_despite_gaps(solution, rows, context.monitor), (lo + hi) / 2
        for array, values in ((lo, found.low), (hi, found.high), (centres, found.fitted)):
            array[:, 1] = context.frame.to_unit(values, 1)
        shapes = _marked(
            context, lo, hi, centres, np.ones(len(lo), bool), "new-row", "New row, as predicted", 1
        )
        return Layer(tuple(shapes), (f"{counted(len(lo), 'new row')}, each with its predicted interval.",))
    answers = answers_despite_gaps(solution, rows, context.monitor).answer
    kinds = [("new-row", "New row, answered", group) for group in range(len(scene.groups))]
    marked = [
        shape
        for role, legend, group in (*kinds, ("new-row-unanswered", "New row, no answer", -1))
        for shape in _marked(context, lo, hi, (lo + hi) / 2, answers == group, role, legend, max(0, group))
    ]
    return Layer(tuple(marked), (f"Answers {np.sum(answers >= 0):,} of {counted(len(lo), 'new row')}.",))


def _marked(
    context: DrawingContext,
    lo: Floats,
    hi: Floats,
    centres: Floats,
    chosen: Booleans,
    role: str,
    legend: str,
    group: int,
) -> Iterator[Shape]:
    to_user, boxes = context.frame.to_user, chosen & (hi > lo)[:, :2].any(axis=1)
    yield Marks(
        role=role,
        group=group,
        legend=legend,
        points=to_user(centres[chosen]),
        scales=crowd_scales(len(lo), int(chosen.sum())),
        nearness=context.slice.nearness(lo[chosen], hi[chosen]),
    )
    nearness = context.slice.nearness(lo[boxes], hi[boxes])
    yield Rectangles(role="new-box", lo=to_user(lo[boxes]), hi=to_user(hi[boxes]), nearness=nearness)
