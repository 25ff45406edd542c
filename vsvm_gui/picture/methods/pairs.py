"""An interval SVM on more classes as shapes: each class has the region where it wins all its pairs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.picture.concept import mistakes
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods import interval
from vsvm_gui.picture.model import Curves, Marks, Rectangles, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above
from vsvm_gui.solution.methods.pairs import PairsSolution
from vsvm_gui.solvers.arrays import Floats


def draw(solution: PairsSolution, context: DrawingContext) -> Layer:
    context = _affordable(solution, context)
    fields, view = _fields(solution, context), context.view
    shapes: list[Shape] = [
        *(
            Region(role="side", group=group, rings=rings_above(view, field))
            for group, field in fields.items()
        ),
        Curves(role="boundary", legend="Boundary", lines=_lines(context, fields)),
        *_marks(solution, context),
    ]
    # Along a boundary no class wins either, but there the best falls short by less than a grid step.
    best = np.max(list(fields.values()), axis=0)
    if (best <= 0).mean() > 1e-3:
        shapes.append(Region(role="volume", legend="Undecided", rings=rings_above(view, -best)))
    return Layer(tuple(shapes)) + mistakes(context, fields)


def draw_as_second(solution: PairsSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    context = _affordable(solution, context)
    yield Curves(role="second-boundary", legend=title, lines=_lines(context, _fields(solution, context)))


def _affordable(solution: PairsSolution, context: DrawingContext) -> DrawingContext:
    return context.limited(max(40_000, SMOOTH_CELLS * 3 // max(3, len(solution.pairs))))


def _fields(solution: PairsSolution, context: DrawingContext) -> dict[int, Floats]:
    """A constant pair has no f, and neither of its classes wins it."""
    functions = solution.functions
    fields, lost = (
        context.class_fields(functions),
        np.full((len(context.view.ys), len(context.view.xs)), -1.0),
    )
    for group in {group for pair in solution.pairs if pair not in functions for group in pair}:
        fields[group] = np.minimum(fields.get(group, lost), lost)
    return dict(sorted(fields.items()))


def _lines(context: DrawingContext, fields: dict[int, Floats]) -> list[Floats]:
    return [line for field in fields.values() for line in level_lines(context.view, field)]


def _marks(solution: PairsSolution, context: DrawingContext) -> Iterator[Shape]:
    """What each pair's own picture says of its samples."""
    for each in solution.pairs.values():
        shapes = interval.draw(each, replace(context.limited(16), scene=each.problem.scene)).shapes
        yield from (s for s in shapes if isinstance(s, Marks | Rectangles) and s.role != "least")
