"""Training and held-out losses over a grid of settings, by cross-validation among the training samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.constant import score_best_constant
from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.scores import Scores, figure_text, score
from vsvm_gui.evaluation.tuning.guesses import guessed
from vsvm_gui.evaluation.tuning.ladders import Ladder
from vsvm_gui.evaluation.tuning.losses import Losses, is_judged_by_class
from vsvm_gui.scene.automatic import Loss
from vsvm_gui.scene.parameters import ParameterName
from vsvm_gui.scene.settings import Model
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.parallel import side_by_side

Cell = tuple[int, ...]  # an index into each ladder
Side = Literal["held_out", "training"]

# A higher value of these lets the model follow the samples more closely, and of the others less.
_ROUGHENING = ("C", "gamma", "degree")
_SMOOTHING = ("nu", "sigma2", "epsilon")
_MOST_REACHES = 2  # of the kernel, in a typical box


@dataclass(frozen=True, eq=False)
class Grid:
    ladders: Mapping[ParameterName, Ladder]
    constant: Scores  # of the best constant
    cells: Mapping[Cell, Mapping[Side, Scores]]  # those done so far
    failures: Mapping[Cell, str]
    by_class: bool = False  # the classes count equally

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
            values[cell] = Losses.of(sides[side], loss, self.by_class).mean
        return values

    def losses_at(self, cell: Cell, loss: Loss) -> Losses:
        return Losses.of(self.cells[cell]["held_out"], loss, self.by_class)

    def constant_loss(self, loss: Loss) -> float:
        return Losses.of(self.constant, loss, self.by_class).mean

    def chosen(self, loss: Loss) -> Cell:
        """Of the cells within half a standard error of the least held-out loss, and with good guesses: that
        with the largest boxes, and then the smoothest that has good neighbours.
        Where all is luck, the smoothest of all.
        """
        if not self.cells:
            raise SolverError(f"No setting could be validated. {self.failures[min(self.failures)]}")
        losses = self.losses(loss)
        least = self.losses_at(min(sorted(self.cells), key=losses.__getitem__), loss)
        slack = least.error * (0.5 if self.beats_constant else 1)
        padded = np.pad(np.nan_to_num(losses, nan=np.nanmax(losses)), 1, mode="edge")
        around = sliding_window_view(padded, (3,) * losses.ndim).reshape(*losses.shape, -1).mean(axis=-1)
        signs = [(name in _ROUGHENING) - (name in _SMOOTHING) for name in self.ladders]
        price_of_a_rung = (slack + self.constant_loss("error") / 500) / 4

        def demerit(cell: Cell) -> tuple[float, float]:
            roughness = price_of_a_rung * np.dot(signs, cell)
            return -self.settings(cell).get("box_scale", 0), round(around[cell] + roughness, 12)

        good = [cell for cell in sorted(self.cells) if losses[cell] <= least.mean + slack]
        if loss != "error":  # where little is answered all cells look alike, but their best guesses differ
            errors = {cell: self.losses_at(cell, "error") for cell in good}
            fewest = min(errors.values(), key=lambda each: each.mean)
            good = [cell for cell in good if errors[cell].mean <= fewest.mean + fewest.error]
        return min(good, key=demerit)

    @property
    def beats_constant(self) -> bool:
        """Whether some cell errs clearly less. The best of many errs a little less by mere luck."""
        gains = (
            Losses.of(self.constant, "error", self.by_class) - self.losses_at(cell, "error")
            for cell in self.cells
        )
        return any(gain.is_clear for gain in gains)


def loss_text(grid: Grid, loss: Loss, value: float) -> str:
    if "error" in grid.constant.values:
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
    constant = Scores.pooled(score_best_constant(folds))
    cells: dict[Cell, Mapping[Side, Scores]] = {}
    failures: dict[Cell, str] = {}
    latest = empty = Grid(ladders, constant, {}, {}, is_judged_by_class(model))
    total = int(np.prod(empty.shape))

    def report(_: Progress) -> None:
        monitor(Progress(len(cells) + len(failures), total, latest, "Trying settings"))

    def validate(cell: Cell, watch: Monitor) -> None:
        nonlocal latest
        watch(Progress())
        try:
            trial = model.changed(**empty.settings(cell))
            _check_kernel_width(folds[0], trial)
            cells[cell] = _validated(folds, trial, watch, loss == "error", with_training)
        except (InputError, SolverError) as error:
            failures[cell] = str(error)
        latest = replace(empty, cells=cells.copy(), failures=failures.copy())

    side_by_side([partial(validate, cell) for cell in np.ndindex(empty.shape)], report)
    return replace(empty, cells=cells, failures=failures)


def validated(folds: Sequence[Fold], model: Model, monitor: Monitor) -> Losses:
    """The held-out errors of one setting."""
    scores = _validated(folds, model, monitor, True, False)["held_out"]
    return Losses.of(scores, "error", is_judged_by_class(model))


def _check_kernel_width(fold: Fold, model: Model) -> None:
    """A vote's SVM needs a support point for each reach of the kernel that fits into a box."""
    if model.solver == "version_space" and model.kernel == "rbf":
        problem = fold.problem.with_model(model)
        reaches = np.maximum(1, (problem.hi - problem.lo) * np.sqrt(model.value("gamma")))
        if np.log(reaches).sum(axis=1).mean() > np.log(_MOST_REACHES):
            raise SolverError("Not tried: a kernel narrower than the boxes is slow, and answers little.")


def _validated(
    folds: Sequence[Fold], model: Model, monitor: Monitor, forced_only: bool, with_training: bool
) -> dict[Side, Scores]:
    model = model.changed(search="ascent") if model.is_long_search else model
    sides: list[Side] = ["held_out", "training"] if with_training else ["held_out"]
    parts = []
    for fold in folds:
        asked = [getattr(fold, side) for side in sides]
        if forced_only:
            parts.append(guessed(fold, model, asked, monitor))
        else:
            solution = fold.fit(model, monitor, draft=True)
            parts.append([score(solution, cases, monitor) for cases in asked])
    return {side: Scores.pooled([part[place] for part in parts]) for place, side in enumerate(sides)}
