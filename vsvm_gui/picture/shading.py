"""The value of f as shades of each class's colour, with a contour at every step."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.outlines import level_lines, rings_above
from vsvm_gui.solution.functions import by_class
from vsvm_gui.solution.model import Solution

_CELLS, _DRAFT_CELLS = 90_000, 6_000
_STEPS = 6
# The plain tints, which the shading stands in for.
_TINTS = ("side", "answered")


def shaded(layer: Layer, solution: Solution, sheet: Sheet) -> Layer:
    if not sheet.scene.overlays.shading or not solution.functions or solution.report.status == "constant":
        return layer
    kept = tuple(shape for shape in layer.shapes if shape.role not in _TINTS)
    bands = _bands(solution, sheet.limited(_DRAFT_CELLS if sheet.draft else _CELLS))
    return replace(layer, shapes=(*kept, *bands))


def _bands(solution: Solution, sheet: Sheet) -> Iterator[Shape]:
    step = _step(solution)
    for group, field in by_class(solution.functions, lambda f: f.grid(*sheet.grid, sheet.rest)).items():
        outlines = [rings_above(sheet.view, field, count * step) for count in range(_STEPS + 1)]
        for count, (outer, inner) in enumerate(zip(outlines, [*outlines[1:], []], strict=True)):
            rings = outer + [ring[::-1] for ring in inner]
            yield Region(role="shading", group=group, opacity=(count + 0.6) / (_STEPS + 0.6), rings=rings)
        lines = [
            line for count in range(1, _STEPS + 1) for line in level_lines(sheet.view, field, count * step)
        ]
        yield Curves(role="contour", legend=f"f in steps of {step:g}", lines=lines)


def _step(solution: Solution) -> float:
    """A round number that spans f at the samples, so that zooming changes no shade."""
    centres = (solution.problem.lo + solution.problem.hi) / 2
    least = np.concatenate(list(by_class(solution.functions, lambda f: f(centres)).values()))
    wanted = max(float(least.max()) / _STEPS, 1e-12)
    power = 10.0 ** math.floor(math.log10(wanted))
    return next(factor * power for factor in (1, 2, 2.5, 5, 10) if factor * power >= wanted)
