"""Choosing a method's settings from training samples alone."""

from collections.abc import Mapping, Sequence

from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.tuning.grid import search_grid
from vsvm_gui.evaluation.tuning.ladders import Ladder
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.parameters import ParameterName
from vsvm_gui.scene.settings import Model
from vsvm_gui.solvers.monitor import Monitor

# Boxes that overlap make every setting constant. Then they are tried at these shares of their size.
SHRINKINGS = (0.5, 0.25, 0.1, 0.0)


def tune(
    model: Model,
    folds: Sequence[Fold],
    ladders: Mapping[ParameterName, Ladder],
    loss: Loss,
    monitor: Monitor,
    may_shrink: bool = False,
) -> Model:
    """The model at the best cell of the ladders' grid.

    With `may_shrink`, the boxes take the largest size at which some setting clearly beats a constant.
    """
    grid = search_grid(folds, model, ladders, monitor, loss=loss)
    for share in SHRINKINGS if may_shrink and not grid.beats_constant and model.box_scale > 0 else ():
        smaller = model.changed(box_scale=round(share * model.box_scale, 6))
        shrunken = search_grid(folds, smaller, ladders, monitor, loss=loss)
        if shrunken.beats_constant:
            return smaller.changed(**shrunken.settings(shrunken.chosen(loss)))
    return model.changed(**grid.settings(grid.chosen(loss)))
