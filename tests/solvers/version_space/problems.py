"""Seeded problems for the version space tests."""

import numpy as np
from sklearn.datasets import make_moons

from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.model import fit_version_spaces

LINEAR = Kernel("linear")
KERNELS = [LINEAR, Kernel("poly", 1.0, 2), Kernel("poly", 1.0, 3), Kernel("rbf", 2.5)]
LAYOUTS = ["scattered", "snapped", "collinear", "duplicates", "near duplicates", "five features"]
TWO_POINTS = np.array([[1.0, 0.0], [-1.0, 0.0]]), np.array([1.0, -1.0])


def space_of(X, y, kernel, C):
    return fit_version_spaces(X, (np.asarray(y) > 0).astype(int), kernel, C).pairs[0, 1]


def moons(n, noise=0.1, seed=0):
    X, classes = make_moons(n, noise=noise, random_state=seed)
    return (X - X.min(axis=0)) / np.ptp(X, axis=0) * 1.6 - 0.8, classes


def drawn(layout, seed, sizes=(2, 3, 5, 10, 24)):
    """Samples as people draw them, labels that a line separates, and queries: far apart, then in a row."""
    rng = np.random.default_rng(seed)
    n, m = rng.choice(sizes), 5 if layout == "five features" else 2
    X = rng.uniform(-1, 1, (n, m))
    if layout == "snapped":
        X = np.round(2 * X) / 2
    elif layout == "collinear":
        X = X[:, :1] * [1, 0.5]
    elif "duplicates" in layout:
        X = X[np.arange(n) % (n // 2 + 1)] + (layout == "near duplicates") * 1e-8 * rng.normal(size=(n, m))
    score = X @ rng.normal(size=m)
    y = np.where(score > (score.min() + score.max()) / 2, 1.0, -1.0)
    y[score.argmax()], y[score.argmin()] = 1, -1
    if abs(y.sum()) == n:  # all samples coincide
        y[-1] *= -1
    row = rng.uniform(-1, 1, m) + 0.05 * np.arange(6)[:, None] * rng.normal(size=m)
    return X, y, np.vstack([X[:1], np.round(rng.uniform(-3, 3, (3, m))) / 2, rng.uniform(-1, 1, (3, m)), row])
