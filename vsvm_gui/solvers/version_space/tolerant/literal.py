"""The tolerant vote by its definition, with one fit per query: the reference for the fast one.

    J(f) = ½‖f‖² + Σ Cᵢ hinge(yᵢ f(xᵢ))       J* = J(f*) is its minimum
    Δ(x) = min {J(f) : s f(x) ≤ 0} − J*       where s = sign f*(x)

The vote is s where Δ(x) > tolerance · C, and otherwise 0. A box is given as points with one owner, and its
hinge is that of the worst of them.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.literal.minimax import EXACT
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.version_space.literal import literal_svm, with_shared_budgets
from vsvm_gui.solvers.version_space.points import Points

_PRECISION = 1e-8


def objective(f: Expansion, points: Points, C: float) -> float:
    """J(f)."""
    return f.norm_squared() / 2 + C * points.loss(points.y * f(points.X))


def cheapest_rival(
    points: Points, kernel: Kernel, C: float, x: Floats, sign: float, gap: float = EXACT
) -> Expansion:
    """The f of least J with sign · f(x) ≤ 0. J is convex, so it has f(x) = 0.

    Such an f is ⟨w, φ(·) − φ(x)⟩: an SVM with no b. libsvm finds it if each sample is also given mirrored
    in φ(x), with the other label, and the two share Cᵢ. Among boxes, x is one more sample, which needs only a
    margin of 0 and has a budget that it cannot spend.
    """
    y, with_x = points.y, points.with_query(x, -1.0 if sign > 0 else 1.0, points.weights.sum())
    if points.is_shared:
        return with_shared_budgets(with_x, kernel, C, np.append(np.ones(len(y)), 0), gap)
    values, vectors = np.linalg.eigh(kernel(with_x.X, with_x.X))
    phi = vectors * np.sqrt(values.clip(0))  # K = φφᵀ
    moved, weights = phi[:-1] - phi[-1], np.tile(points.weights[points.owners], 2)
    both = fit_svm(
        Kernel("linear"), np.vstack([moved, -moved]), np.append(y, -y), C / 2, _PRECISION, weights=weights
    )
    beta = y * both.alpha.reshape(2, -1).sum(axis=0)
    beta = np.append(beta, -beta.sum())
    return Expansion(kernel, with_x.X, beta, -float(kernel(x[None], with_x.X)[0] @ beta))


def literal_flip_cost(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    C: float,
    Q: Floats,
    *,
    weights: Floats | None = None,
    owners: Integers | None = None,
) -> Floats:
    """Δ for each row of Q. The labels y are ±1, and Cᵢ = C · weights[i]."""
    points = Points.of(X, y, weights, owners)
    best = literal_svm(points, kernel, C, _PRECISION)
    rivals = [cheapest_rival(points, kernel, C, x, f) for x, f in zip(Q, best(Q), strict=True)]
    return np.maximum(0, np.array([objective(f, points, C) for f in rivals]) - objective(best, points, C))


def literal_vote(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    C: float,
    tolerance: float,
    Q: Floats,
    *,
    weights: Floats | None = None,
    owners: Integers | None = None,
) -> Integers:
    """+1, −1 or 0 for each row of Q."""
    signs = np.sign(literal_svm(Points.of(X, y, weights, owners), kernel, C, _PRECISION)(Q))
    costs = literal_flip_cost(X, y, kernel, C, Q, weights=weights, owners=owners)
    return (signs * (costs > tolerance * C)).astype(np.int8)
