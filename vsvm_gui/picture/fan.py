"""A fan: the boundaries of many classifiers as thin lines, for possible worlds and version spaces alike."""

from collections.abc import Mapping

import numpy as np

from vsvm_gui.picture.layer import DrawingContext
from vsvm_gui.picture.model import Curves
from vsvm_gui.picture.outlines import stacked_level_lines
from vsvm_gui.solution.functions import Sides
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.monitor import Progress

MEMBERS = 40
# Each member has a grid of its own. Their lines are smooth, so few cells will do.
_CELLS, _DRAFT_CELLS = 24_000, 2_500


def fan_lines(context: DrawingContext, fans: Mapping[Sides, Fan], legend: str) -> Curves:
    """Of the first MEMBERS. With more classes, a member is one function from each pair's fan."""
    context = context.limited(_DRAFT_CELLS if context.draft else _CELLS)
    fields: dict[int, Floats] = {}
    for sides, fan in fans.items():
        context.monitor(Progress())
        grids = fan.part(slice(MEMBERS)).grids(*context.grid, context.rest)
        if len(fans) == 1:
            return Curves(role="fan", legend=legend, lines=stacked_level_lines(context.view, grids))
        for group, towards in zip(sides, (grids, -grids), strict=True):
            fields[group] = np.minimum(fields.get(group, towards), towards)
    lines = [line for field in fields.values() for line in stacked_level_lines(context.view, field)]
    # Each stretch of a boundary is drawn by both of its classes.
    return Curves(role="fan", legend=legend, lines=lines, fade=0.6)
