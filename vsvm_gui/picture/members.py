"""A version space as a fan of its members, and their count at the probe."""

from vsvm_gui.picture.fan import MEMBERS, fan_lines
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.members import by_sides, count_words, members_of
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solvers.arrays import Floats

_CROSSING = "One member is marked, because it crosses an answer: here the paper's assumption fails."


def members_layer(solution: VersionSpaceSolution, context: DrawingContext) -> Layer:
    if not context.scene.overlays.fan or solution.spaces.is_empty:
        return Layer()
    members = members_of(solution, context.rest, MEMBERS, context.monitor)
    legend = f"{counted(len(members.fans[0, 1]), 'member')} of the version space"
    layer = Layer((fan_lines(context, by_sides(solution, members), legend),))
    if members.crossing is None:
        return layer
    context = context.limited(SMOOTH_CELLS)
    lines = level_lines(context.view, members.crossing.grid(*context.grid, context.rest))
    return layer + Layer((Curves(role="crossing", legend="Crosses an answer", lines=lines),), (_CROSSING,))


def members_at_probe(solution: VersionSpaceSolution, context: DrawingContext, query: Floats) -> Layer:
    if not context.scene.overlays.fan or solution.spaces.is_empty:
        return Layer()
    members = members_of(solution, context.rest, MEMBERS, context.monitor)
    return Layer(notes=(count_words(solution, members, query),))
