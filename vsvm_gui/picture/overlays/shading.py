"""The value of f as shades of each class's colour, with a contour at every step."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import ColourBar, Curves, Region, Shape
from vsvm_gui.picture.outlines import level_lines, rings_above
from vsvm_gui.solution.equations import number
from vsvm_gui.solution.functions import by_class
from vsvm_gui.solution.model import Solution

_CELLS, _DRAFT_CELLS = 90_000, 6_000
_STEPS = 8
# The plain tints, which the shading stands in for.
_TINTS = ("side", "answered")


def shaded(layer: Layer, solution: Solution, context: DrawingContext) -> Layer:
    """Another map, which has its own colour bar, goes first."""
    has_f = solution.functions and solution.report.status != "constant"
    if not context.scene.overlays.shading or not has_f or layer.colour_bar:
        return layer
    kept, step = tuple(shape for shape in layer.shapes if shape.role not in _TINTS), _step(solution)
    bands = _bands(solution, context.limited(_DRAFT_CELLS if context.draft else _CELLS), step)
    (sides, *more), bar = solution.functions, None
    if not more and "regions" not in context.scene.overlays.hidden:
        ticks = tuple((share, number((2 * share - 1) * _STEPS * step)) for share in (0, 0.25, 0.5, 0.75, 1))
        bar = ColourBar("f", ticks, sides[::-1])
    return replace(layer, shapes=(*kept, *bands), colour_bar=bar)


def _bands(solution: Solution, context: DrawingContext, step: float) -> Iterator[Shape]:
    for group, field in context.class_fields(solution.functions).items():
        outlines = [rings_above(context.view, field, count * step) for count in range(_STEPS + 1)]
        for count, (outer, inner) in enumerate(zip(outlines, [*outlines[1:], []], strict=True)):
            rings = outer + [ring[::-1] for ring in inner]
            yield Region(role="shading", group=group, opacity=min(1, (count + 0.5) / _STEPS), rings=rings)
        lines = [
            line for count in range(1, _STEPS + 1) for line in level_lines(context.view, field, count * step)
        ]
        yield Curves(role="contour", legend=f"f in steps of {step:g}", lines=lines)


def _step(solution: Solution) -> float:
    """A round number that spans f at the samples, so that zooming changes no shade."""
    centres = (solution.problem.lo + solution.problem.hi) / 2
    least = np.concatenate(list(by_class(solution.functions, lambda f: f(centres)).values()))
    wanted = max(float(least.max()) / _STEPS, 1e-12)
    power = 10.0 ** math.floor(math.log10(wanted))
    return next(factor * power for factor in (1, 2, 2.5, 5, 10) if factor * power >= wanted)
