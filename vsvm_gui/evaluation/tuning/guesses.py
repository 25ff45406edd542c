"""A fold's best guesses by the shortest way: with no vote, and no search of a box for its worst point."""

import numpy as np

from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.scores import Scores, score
from vsvm_gui.scene.settings import Endpoints, Midpoint, Model, Svm
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.pairwise import class_pairs, pair_rows, pairs_won
from vsvm_gui.solvers.reporter import without_partials


def guessed(fold: Fold, model: Model, asked: list[Cases], monitor: Monitor) -> list[Scores]:
    if not isinstance(model, Endpoints):
        is_svm = isinstance(model, Midpoint) and model.kernel in Svm.kernels
        solution = fold.fit(model.changed(method="svm") if is_svm else model, monitor, draft=True)
        return [score(solution, cases, monitor, forced_only=True) for cases in asked]

    # Here, on the worker, since it loads the solvers.
    from vsvm_gui.solvers.svm.solve import solve_svm

    problem, functions = fold.problem.with_model(model), {}
    X, (groups, classes) = (
        _rows(problem.lo, problem.hi),
        np.unique(problem.arrays.groups, return_inverse=True),
    )
    for pair in class_pairs(len(groups)):
        rows, y = pair_rows(classes, pair)
        functions[pair] = solve_svm(
            kernel_of(model),
            X[rows],
            y,
            model.C,
            weights=problem.weights[rows],
            monitor=without_partials(monitor),
        ).function
    scores = []
    for cases in asked:
        Q = _rows(*problem.scaling.boxes(cases.seen_by(problem.scene)))
        choices = groups[pairs_won({pair: f(Q) for pair, f in functions.items()}).argmax(axis=1)]
        scores.append(Scores(cases.groups, {"accuracy": (choices == cases.groups).astype(float)}))
    return scores


def _rows(lo: Floats, hi: Floats) -> Floats:
    return np.hstack([lo + hi, hi - lo]) / 2
