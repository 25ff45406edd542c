"""Training and held-out losses over a grid of settings, by cross-validation among the training samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.ladders import Ladder
from vsvm_gui.evaluation.losses import Figures, Loss, loss_of
from vsvm_gui.evaluation.scores import Scores, figure_text, score, score_best_constant
from vsvm_gui.scene.parameters import ParameterName
from vsvm_gui.scene.settings import Midpoint, Model, Svm
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.parallel import side_by_side

Cell = tuple[int, ...]  # an index into each ladder
Side = Literal["held_out", "training"]


@dataclass(frozen=True, eq=False)
class Grid:
    ladders: Mapping[ParameterName, Ladder]
    constant: Figures  # of the best constant, held out
    cells: Mapping[Cell, Mapping[Side, Figures]]  # those done so far
    failures: Mapping[Cell, str]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(values) for values in self.ladders.values())

    @property
    def is_complete(self) -> bool:
        return len(self.cells) + len(self.failures) == np.prod(self.shape)

    def settings(self, cell: Cell) -> dict[str, Any]:
        return {name: values[step] for (name, values), step in zip(self.ladders.items(), cell, strict=True)}

    def cell_of(self, model: Model) -> Cell | None:
        """The cell that has this model's settings, if there is one."""
        values = {name: model.value(name) for name in self.ladders}
        return next((cell for cell in np.ndindex(self.shape) if self.settings(cell) == values), None)

    def losses(self, loss: Loss, side: Side = "held_out") -> Floats:
        """NaN where a cell has failed, or is yet to come."""
        values = np.full(self.shape, np.nan)
        for cell, sides in self.cells.items():
            values[cell] = loss_of(sides[side], loss)
        return values

    def best(self, loss: Loss) -> Cell | None:
        """The least held-out loss. Few samples give many ties: larger boxes win, then better neighbours."""
        if not self.cells:
            return None
        losses = self.losses(loss).round(12)
        padded = np.pad(np.nan_to_num(losses, nan=np.nanmax(losses)), 1, mode="edge")
        around = sliding_window_view(padded, (3,) * losses.ndim).reshape(*losses.shape, -1).mean(axis=-1)

        def demerit(cell: Cell) -> tuple[float, float, float]:
            return losses[cell], -self.settings(cell).get("box_scale", 0), around[cell].round(12)

        return min(sorted(self.cells), key=demerit)

    @property
    def beats_constant(self) -> bool:
        """Whether some cell errs clearly less. The best of many errs a little less by mere luck."""
        errors = [loss_of(sides["held_out"], "error") for sides in self.cells.values()]
        return min(errors, default=np.inf) < 0.7 * loss_of(self.constant, "error")


def loss_text(grid: Grid, loss: Loss, value: float) -> str:
    if "error" in grid.constant:
        return figure_text("error", value)
    return f"{value:.2f}" if loss == "cost" else figure_text("wrong", value)


def search_grid(
    folds: Sequence[Fold],
    model: Model,
    ladders: Mapping[ParameterName, Ladder],
    monitor: Monitor,
    *,
    loss: Loss,
    with_training: bool = False,
) -> Grid:
    """`model` at every combination of the ladders' values. The grid so far is each progress's `partial`.

    The fits are drafts, and unless `loss` needs them the votes are left out.
    """
    constant = Scores.pooled([score_best_constant(fold.problem, fold.held_out) for fold in folds]).figures
    cells: dict[Cell, Mapping[Side, Figures]] = {}
    failures: dict[Cell, str] = {}
    latest = empty = Grid(ladders, constant, {}, {})
    total = int(np.prod(empty.shape))
    model = _quickest(model, loss)

    def report(_: Progress) -> None:
        monitor(Progress(len(cells) + len(failures), total, latest, "Trying settings"))

    def validate(cell: Cell, watch: Monitor) -> None:
        nonlocal latest
        watch(Progress())
        try:
            trial = model.changed(**empty.settings(cell))
            cells[cell] = _validated(folds, trial, watch, loss == "error", with_training)
        except (InputError, SolverError) as error:
            failures[cell] = str(error)
        latest = replace(empty, cells=cells.copy(), failures=failures.copy())

    side_by_side([partial(validate, cell) for cell in np.ndindex(empty.shape)], report)
    return replace(empty, cells=cells, failures=failures)


def _quickest(model: Model, loss: Loss) -> Model:
    if isinstance(model, Midpoint) and loss == "error" and model.kernel in Svm.kernels:
        # The same function, without the search of each box for its worst point.
        return model.changed(method="svm")
    return model.changed(search="ascent") if model.is_long_search else model


def _validated(
    folds: Sequence[Fold], model: Model, monitor: Monitor, forced_only: bool, with_training: bool
) -> dict[Side, Figures]:
    parts: dict[Side, list[Scores]] = {"held_out": [], "training": []}
    for fold in folds:
        solution = fold.fit(model, monitor, draft=True)
        parts["held_out"].append(score(solution, fold.held_out, monitor, forced_only=forced_only))
        if with_training:
            parts["training"].append(score(solution, fold.problem.training, monitor, forced_only=forced_only))
    return {side: Scores.pooled(scores).figures for side, scores in parts.items() if scores}
