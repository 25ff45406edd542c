"""Proposing how large the boxes are, and whether their classes go by pairs."""

from itertools import combinations

import numpy as np

from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.proposal.trials import Trials, shares_right, tells_apart

_BOX_SCALES = (1.0, 0.75, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05, 0.02)
# Clearly better than a constant: by this share of its objective, or by half of what the midpoints gain.
_CLEAR_GAIN = 0.2


def with_box_size(model: Model, trials: Trials) -> Model:
    """The largest size at which the worst case is still clearly better than a constant's."""
    midpoints = trials.solved(trials.changed(model, box_scale=0.0), trials.few)
    needed = [min(_CLEAR_GAIN, gain / 2) for gain in _gains(midpoints)]
    for trial in dict.fromkeys(trials.changed(model, box_scale=scale) for scale in _BOX_SCALES):
        solution = trials.solved(trial, trials.few)
        is_clear = all(
            gain > least or least < 1e-3 for gain, least in zip(_gains(solution), needed, strict=True)
        )
        if is_clear and _has_shape(solution, trials):
            return trial
    return midpoints.problem.scene.model


def against_the_rest(model: Model, trials: Trials) -> Model | None:
    """If some pair of classes has no boundary even as points: with the most distinct one as positive."""
    model = trials.changed(model, box_scale=0.0)
    figures = trials.solved(model, trials.few).report.figures
    if not any(pair["is_constant"] for pair in figures.get("pairs", ())):
        return None
    alone = {
        trials.changed(model, multiclass="rest", positive=name): None for name in trials.few.scene.classes
    }
    return max(alone, key=lambda each: _share_right(each, trials))


def _share_right(model: Model, trials: Trials) -> float:
    solution = trials.solved(model, trials.few)
    return float(shares_right(*trials.answers(solution)).min()) if solution.has_model else 0.0


def _has_shape(solution: Solution, trials: Trials) -> bool:
    if solution.report.figures["is_constant"]:
        return False
    return solution.problem.scene.is_regression or tells_apart(*trials.answers(solution))


def _gains(solution: Solution) -> list[float]:
    """For each pair of classes, or the curve: the share of the best constant's objective that is saved."""
    problem, figures = solution.problem, solution.report.figures
    model = problem.scene.model
    if model.method not in ("minimax", "regression"):  # The others do not minimise the worst case.
        return []
    if problem.scene.is_regression:
        low, high = problem.lo[:, 1], problem.hi[:, 1]
        levels = np.linspace(low.min(), high.max(), 200)[:, None]
        losses = [
            np.maximum(0, np.maximum(high - levels, levels - low) - model.value("epsilon")).sum(axis=1).min()
        ]
    else:
        losses = [
            2 * min(pair) for pair in combinations(np.unique(problem.arrays.groups, return_counts=True)[1], 2)
        ]
    objectives = [each["objective"] for each in figures.get("pairs", [figures])]
    return [
        float(1 - objective / (model.value("C") * loss)) if loss else 0.0
        for objective, loss in zip(objectives, losses, strict=True)
    ]
