"""The poster's two algorithms as ascents: solve on one point per box, move each point, and repeat."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor, Progress

ROUNDS = 6
_TOLERANCE, _MAX_ITERATIONS = 1e-5, 200_000  # of libsvm


class FitAtPoints(NamedTuple):
    function: Expansion
    margin: float
    points: Floats  # (n, m)
    weights: Floats  # (n,): α, or z
    value: float


def l2_svm(kernel: Kernel, X: Floats, y: Floats, C: float) -> FitAtPoints:
    """max Σα − ½ Σ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ) with 0 ≤ α ≤ C and Σαy = 0."""
    svm = fit_svm(kernel, X, y, C, _TOLERANCE, _MAX_ITERATIONS)
    return FitAtPoints(svm.function, 1.0, X, svm.alpha, svm.alpha.sum() - svm.function.norm_squared() / 2)


def l2_ascent(
    kernel: Kernel, lattice: Floats, start: Floats, y: Floats, C: float, monitor: Monitor
) -> FitAtPoints:
    """With α fixed, the dual is greatest where yᵢ Σ_{j≠i} αⱼyⱼK(x, xⱼ) + ½ αᵢK(x, x) is least."""
    fit = l2_svm(kernel, start, y, C)
    for _ in range(ROUNDS):
        monitor(Progress())
        X, alpha = fit.points.copy(), fit.weights
        for i in np.argsort(alpha == 0, kind="stable"):
            choices, others = np.vstack([X[i], lattice[i]]), alpha * y * (np.arange(len(y)) != i)
            costs = y[i] * kernel(choices, X) @ others + alpha[i] * _diagonal(kernel, choices) / 2
            X[i] = choices[costs.argmin()]
        fit = max(l2_svm(kernel, X, y, C), fit, key=lambda each: each.value)
    return fit


def linf_svm(kernel: Kernel, X: Floats, y: Floats, C: float) -> FitAtPoints:
    """R = min −r + C Σξⱼ with yⱼ(Σ αᵢyᵢK(xᵢ, xⱼ) + b) ≥ r − ξⱼ, |α| ≤ 1, r ≥ 0 and ξ ≥ 0."""
    n = len(y)
    margins = np.column_stack([kernel(X, X) * np.outer(y, y), y, -np.ones(n), np.eye(n)])  # α, b, r, ξ
    costs = np.concatenate([np.zeros(n + 1), [-1], np.full(n, C)])
    found = linprog(
        costs, -margins, np.zeros(n), bounds=[(-1, 1)] * n + [(None, None)] + [(0, None)] * (n + 1)
    )
    if not found.success:
        raise SolverError(f"The L∞ SVM's linear program was not solved: {found.message}")
    f = Expansion(kernel, X, found.x[:n] * y, found.x[n])
    return FitAtPoints(f, found.x[n + 1], X, np.maximum(0, -found.ineqlin.marginals), found.fun)


def linf_ascent(
    kernel: Kernel, lattice: Floats, start: Floats, y: Floats, C: float, monitor: Monitor
) -> FitAtPoints:
    """With z fixed, R = −Σ|gⱼ| for gⱼ = Σᵢ zᵢyᵢK(xᵢ, xⱼ), so each point goes where Σ|gⱼ| is least."""
    fit = linf_svm(kernel, start, y, C)
    for _ in range(ROUNDS):
        monitor(Progress())
        X, weights = fit.points.copy(), fit.weights * y
        for i in range(len(y)):
            choices, rest = np.vstack([X[i], lattice[i]]), np.arange(len(y)) != i
            to_rest = kernel(choices, X[rest])
            g_rest = kernel(X[rest], X[rest]) @ weights[rest] + weights[i] * to_rest
            g_own = to_rest @ weights[rest] + weights[i] * _diagonal(kernel, choices)
            X[i] = choices[(np.abs(g_rest).sum(axis=1) + np.abs(g_own)).argmin()]
        fit = max(linf_svm(kernel, X, y, C), fit, key=lambda each: each.value)
    return fit


def _diagonal(kernel: Kernel, X: Floats) -> Floats:
    """K(x, x)."""
    return np.diag(kernel(X, X))
