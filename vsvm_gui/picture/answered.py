"""Where a method that abstains gives each class, and the hatched rest."""

import numpy as np

from vsvm_gui.picture.concept import mistakes
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.picture.outlines import level_lines, rings_above, whole
from vsvm_gui.solvers.arrays import Integers

# Its opacity, or its lines would pass for those of the fan.
_HATCH_UNDER_A_FAN = 0.55


def answered_layer(
    context: DrawingContext,
    groups: Integers,
    fields: np.ndarray,
    unanswered: str,
    *,
    has_fan: bool,
    filled: bool = True,
) -> Layer:
    """Each of `groups` has a field that is above 0 where it is the answer. `unanswered` names the rest."""
    scene, view = context.scene, context.view
    by_group = dict(zip(groups.tolist(), fields, strict=True))
    shapes: list[Shape] = []
    # The outline of the rest is every answered one, run the other way round.
    rest = whole(view.extent)
    for group, field in reversed(by_group.items()):
        shapes.append(Curves(role="answered-edge", group=group, lines=level_lines(view, field)))
        if filled:
            rings = rings_above(view, field)
            rest += [ring[::-1] for ring in rings]
            legend = f"Answers {scene.groups[group].name}" if len(fields) <= 3 else "Answered, by class"
            shapes.append(Region(role="answered", group=group, legend=legend, rings=rings))
    if filled and unanswered:
        opacity = _HATCH_UNDER_A_FAN if has_fan else 1.0
        shapes.append(Region(role="volume", legend=unanswered, opacity=opacity, rings=rest))
    if view.extent != scene.home and not (scene.is_sliced or scene.imported):
        shapes.append(Curves(role="counted", legend="Counted area", lines=whole(scene.home)))
    return Layer(tuple(shapes)) + mistakes(context, by_group)
