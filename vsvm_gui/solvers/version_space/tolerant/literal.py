"""The tolerant vote by its definition, with one libsvm fit per query: the reference for the fast one.

    J(f) = ½‖f‖² + C Σ hinge(yᵢ f(xᵢ))        J* = J(f*) is its minimum
    Δ(x) = min {J(f) : s f(x) ≤ 0} − J*       where s = sign f*(x)

The vote is s where Δ(x) > tolerance · C, and otherwise 0.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm

_PRECISION = 1e-8


def objective(f: Expansion, X: Floats, y: Floats, C: float) -> float:
    """J(f)."""
    return float(f.norm_squared() / 2 + C * np.maximum(0, 1 - y * f(X)).sum())


def cheapest_rival(X: Floats, y: Floats, kernel: Kernel, C: float, x: Floats) -> Expansion:
    """The f of least J with f(x) = 0. J is convex, so it never pays to cross further than that.

    Such an f is ⟨w, φ(·) − φ(x)⟩: an SVM with no b. libsvm finds it if each sample is also given mirrored
    in φ(x), with the other label, and the two share C.
    """
    points = np.vstack([X, x])
    values, vectors = np.linalg.eigh(kernel(points, points))
    phi = vectors * np.sqrt(values.clip(0))  # K = φφᵀ
    moved = phi[:-1] - phi[-1]
    alpha = fit_svm(Kernel("linear"), np.vstack([moved, -moved]), np.append(y, -y), C / 2, _PRECISION).alpha
    beta = y * alpha.reshape(2, -1).sum(axis=0)
    beta = np.append(beta, -beta.sum())
    return Expansion(kernel, points, beta, -float(kernel(x[None], points)[0] @ beta))


def literal_flip_cost(X: Floats, y: Floats, kernel: Kernel, C: float, Q: Floats) -> Floats:
    """Δ for each row of Q. The labels y are ±1."""
    best = objective(fit_svm(kernel, X, y, C, _PRECISION).function, X, y, C)
    return np.array([max(0, objective(cheapest_rival(X, y, kernel, C, x), X, y, C) - best) for x in Q])


def literal_vote(X: Floats, y: Floats, kernel: Kernel, C: float, tolerance: float, Q: Floats) -> Integers:
    """+1, −1 or 0 for each row of Q."""
    signs = np.sign(fit_svm(kernel, X, y, C, _PRECISION).function(Q))
    return (signs * (literal_flip_cost(X, y, kernel, C, Q) > tolerance * C)).astype(np.int8)
