"""The paper's Figure 1, step for step: the reference for the fast vote."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.literal.minimax import EXACT, dual_by_newton
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.points import Points


def is_consistent(f: Expansion, X: Floats, y: Floats) -> bool:
    """yᵢ f(xᵢ) > 0 at every point."""
    return bool(np.all(y * f(X) > 0))


def literal_vote(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    C: float,
    Q: Floats,
    monitor: Monitor = unmonitored,
    *,
    weights: Floats | None = None,
    owners: Integers | None = None,
) -> Integers:
    """+1, −1 or 0 for each row of Q, by one fit per query.

    The labels y are ±1. Sample i has the budget C · weights[i]. A box is given as points with one owner.
    """
    votes, points = np.zeros(len(Q), dtype=np.int8), Points.of(X, y, weights, owners)
    f = literal_svm(points, kernel, C)
    if is_consistent(f, X, y):  # otherwise the version space is empty
        for i, x in enumerate(Q):
            monitor(Progress(i, len(Q)))
            votes[i] = literal_vote_against(f, points, C, x)
    return votes


def literal_vote_against(f: Expansion, points: Points, C: float, x: Floats) -> int:
    """The vote on x, given the consistent SVM f: its label s, unless an SVM is also consistent with −s."""
    s = int(np.sign(f(x[None])[0]))
    if s == 0:
        return 0
    points = points.with_query(x, -s)
    challenger = literal_svm(points, f.kernel, C)
    return 0 if is_consistent(challenger, points.X, points.y) else s


def literal_svm(points: Points, kernel: Kernel, C: float, tolerance: float = 1e-6) -> Expansion:
    if points.is_shared:
        return with_shared_budgets(points, kernel, C, np.ones(len(points.y)))
    return fit_svm(kernel, points.X, points.y, C, tolerance, weights=points.weights).function


def with_shared_budgets(
    points: Points, kernel: Kernel, C: float, targets: Floats, gap: float = EXACT
) -> Expansion:
    """The SVM that asks for the margins `targets`, over all the points. libsvm cannot express its dual."""
    X, y, membership = points.X, points.y, np.eye(len(points.weights))[:, points.owners]
    alpha, b, _ = dual_by_newton(
        kernel(X, X) * np.outer(y, y), targets, y, membership, C * points.weights, gap
    )
    return Expansion(kernel, X, alpha * y, b)
