"""Proposing the kernel, C and γ, by validating an ordinary SVM on the midpoints."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.proposal.trials import Trials, shares_right, tells_apart
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.model import fit_version_spaces

FOLDS = 4
_GAMMAS, _CS = (1, 3, 10, 30), (10.0, 1.0, 100.0)
_LEAST_SLACK = 0.025


@dataclass(frozen=True)
class Score:
    value: float  # held out: the share right, each class counting equally; or R²
    error: float  # its standard error
    is_telling: bool = True  # fitted to all, it does not give nearly every sample one class


def good_settings(model: Model, trials: Trials) -> tuple[list[Model], float]:
    """Those that validate within a standard error of the best, the smoothest first; and the best score."""
    few = trials.few.with_model(model)
    X = (few.lo + few.hi) / 2
    if few.scene.is_regression:
        X, y = np.delete(X, 1, axis=1), X[:, 1]
        scores = {m: _curve_score(m, X, y, trials.monitor) for m in _candidates(model, X, trials)}
    else:
        classes = np.unique(few.arrays.groups, return_inverse=True)[1]
        scores = {m: _class_score(m, X, classes, trials.monitor) for m in _candidates(model, X, trials)}
    scores = {each: score for each, score in scores.items() if score.is_telling} or scores
    best = max(scores.values(), key=lambda score: score.value)
    least = best.value - max(best.error, _LEAST_SLACK)
    return [each for each, score in scores.items() if score.value >= least], best.value


def _candidates(model: Model, X: Floats, trials: Trials) -> list[Model]:
    own_units = trials.whole.scene.own_units
    # In many dimensions, or in the table's own units, distances are on another scale.
    unit = 0.1 / (float(X.var(axis=0).sum()) or 1) if own_units or X.shape[1] > 2 else 1
    lines = (
        [trials.changed(model, kernel="linear", C=10.0)]
        if "linear" in model.kernels and not own_units
        else []
    )
    curves = [
        trials.changed(model, kernel="rbf", gamma=float(f"{gamma * unit:.1g}"), C=C)
        for gamma, C in product(_GAMMAS, _CS)
    ]
    return list(dict.fromkeys([*lines, *curves]))


def _held_out(target: Floats | Integers) -> Iterator[np.ndarray]:
    """Folds that each span the classes, or the range of the response."""
    order = np.random.RandomState(0).permutation(len(target))
    folds = np.empty(len(target), int)
    folds[order[np.argsort(target[order], kind="stable")]] = np.arange(len(target)) % FOLDS
    return (folds == fold for fold in range(FOLDS))


def _class_score(model: Model, X: Floats, classes: Integers, monitor: Monitor) -> Score:
    def predicted(known: np.ndarray, Q: Floats) -> Integers:
        names, own = np.unique(classes[known], return_inverse=True)
        if len(names) < 2:
            return np.full(len(Q), names[0])
        return names[
            fit_version_spaces(X[known], own, kernel_of(model), model.value("C"), monitor=monitor).predict(Q)
        ]

    answers = np.empty(len(X), int)
    for held in _held_out(classes):
        answers[held] = predicted(~held, X[held])
    right = shares_right(answers, classes)
    error = np.sqrt(np.sum(right * (1 - right) / np.bincount(classes))) / len(right)
    return Score(float(right.mean()), float(error), tells_apart(predicted(np.ones(len(X), bool), X), classes))


def _curve_score(model: Model, X: Floats, y: Floats, monitor: Monitor) -> Score:
    squares = np.empty(len(X))
    for held in _held_out(y):
        points, known, C = Boxes(X[~held], X[~held]), y[~held], model.value("C")
        fitted = solve_regression(
            points, known, known, kernel_of(model), C, model.value("epsilon"), quick=True, monitor=monitor
        )
        squares[held] = (fitted.function(X[held]) - y[held]) ** 2 / (y.var() or 1)
    return Score(float(1 - squares.mean()), float(squares.std() / np.sqrt(len(X))))
