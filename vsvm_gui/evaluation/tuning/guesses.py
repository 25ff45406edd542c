"""A fold's best guesses by the shortest way: with no vote, and no search of a box for its worst point."""

from dataclasses import replace

import numpy as np

from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.folds import Fold
from vsvm_gui.evaluation.scores import Scores, of_choices, score
from vsvm_gui.scene.settings import Endpoints, Midpoint, Model, Svm
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor


def guessed(fold: Fold, model: Model, asked: list[Cases], monitor: Monitor) -> list[Scores]:
    if isinstance(model, Endpoints):
        return _by_endpoints(fold, model, asked, monitor)
    is_svm = isinstance(model, Midpoint) and model.kernel in Svm.kernels
    solution = fold.fit(model.changed(method="svm") if is_svm else model, monitor, draft=True)
    return [score(solution, cases, monitor, forced_only=True) for cases in asked]


def _by_endpoints(fold: Fold, model: Model, asked: list[Cases], monitor: Monitor) -> list[Scores]:
    """As the ordinary SVM on points that have the radii as further features."""
    # Here, on the worker, since it loads the solvers.
    from vsvm_gui.solution.methods.svm import solve

    def points(lo: Floats, hi: Floats, size: float = 1.0) -> Floats:
        return np.hstack([lo + hi, size * (hi - lo)]) / 2

    problem = fold.problem.with_model(model.changed(method="svm"))
    X = points(problem.sample_lo, problem.sample_hi, model.box_scale)
    solution = solve(replace(problem, sample_lo=X, sample_hi=X), True, monitor)
    queries = (points(*problem.scaling.boxes(cases.seen_by(problem.scene))) for cases in asked)
    return [of_choices(solution.choices(Q, Q), cases.groups) for Q, cases in zip(queries, asked, strict=True)]
