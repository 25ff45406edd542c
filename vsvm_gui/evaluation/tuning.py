"""Choosing a method's settings from training samples alone."""

from collections.abc import Sequence

from vsvm_gui.errors import SolverError
from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.grid import Grid, search_grid
from vsvm_gui.evaluation.ladders import ladder, tuned_parameters
from vsvm_gui.evaluation.losses import Loss
from vsvm_gui.scene.settings import Hausdorff, Midpoint, Model, Svm
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor

# Boxes that overlap make every setting constant. Then they are tried at these shares of their size.
_SHRINKINGS = (0.5, 0.25, 0.1, 0.0)


def gains_by_shrinking(model: Model) -> bool:
    """Two methods see only centres. To the Hausdorff distance, shrunken boxes are unlike every new one."""
    return not isinstance(model, Svm | Midpoint | Hausdorff)


def tune(problem: Problem, folds: Sequence[Fold], loss: Loss, monitor: Monitor) -> Model:
    """The problem's model at its best C and kernel width. `folds` part its training samples.

    The boxes keep their size if some setting is then clearly better than a constant. Otherwise they take the
    largest smaller size at which one is.
    """
    model = problem.scene.model
    ladders = {name: ladder(name, problem) for name in tuned_parameters(model)}
    grid = search_grid(folds, model, ladders, monitor, loss=loss)
    if not grid.beats_constant and problem.is_box.any() and gains_by_shrinking(model) and model.box_scale > 0:
        for share in _SHRINKINGS:
            smaller = model.changed(box_scale=round(share * model.box_scale, 6))
            shrunken = search_grid(folds, smaller, ladders, monitor, loss=loss)
            if shrunken.beats_constant:
                return _at_best(smaller, shrunken, loss)
    return _at_best(model, grid, loss)


def _at_best(model: Model, grid: Grid, loss: Loss) -> Model:
    if (cell := grid.best(loss)) is None:
        raise SolverError(f"No setting could be validated. {grid.failures[min(grid.failures)]}")
    return model.changed(**grid.settings(cell))
