"""Boxes that a curved boundary cuts although their corners and centre are on the right side."""

from itertools import product

import numpy as np
from numpy.polynomial.polynomial import polyval2d

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.version_space.training import Optimum

# Places tried in each box: 9 × 9 in two dimensions.
_PROBES = 81
# Kernel values computed between two calls of the monitor.
_VALUES_AT_ONCE = 1 << 20


def are_cut(
    base: Optimum, X: Floats, y: Floats, radius: Floats, least_margins: Floats, monitor: Monitor
) -> Booleans:
    """For each box X ± radius, whether a place with y f ≤ 0 was found in it.

    `least_margins` holds the least y f at each box's corners. The places tried are a lattice, or above two
    features seeded random ones.
    """
    f, features = base.function, X.shape[1]
    suspects = np.arange(len(X))
    if f.kernel.name == "rbf":
        # |∂²f/∂xₖ²| ≤ √12 γ ‖w‖, which bounds how far f can sag below its values at the corners.
        sag = np.square(radius).sum(axis=1) / 2 * np.sqrt(12) * f.kernel.gamma * base.w_norm
        suspects = suspects[least_margins <= sag]
    if features <= 2:
        ticks = np.linspace(-1, 1, round(_PROBES ** (1 / features)))
        offsets = np.array(list(product(ticks, repeat=features)))
    else:
        # Clipping puts many of the places on faces and edges, where a cut begins.
        offsets = np.random.default_rng(0).uniform(-2, 2, (_PROBES, features)).clip(-1, 1)

    weights = f.multiplied_out() if f.kernel.name == "poly" and features == 2 else None
    cut = np.zeros(len(X), dtype=bool)
    at_once = 1 + _VALUES_AT_ONCE // (_PROBES * (1 + len(f.points)))
    for start in range(0, len(suspects), at_once):
        monitor(Progress(start, len(suspects), stage="Checking the boxes"))
        some = suspects[start : start + at_once]
        places = (X[some, None] + radius[some, None] * offsets).reshape(-1, features)
        flat = f(places) if weights is None else polyval2d(places[:, 0], places[:, 1], weights)
        values = np.reshape(flat, (len(some), -1))
        cut[some] = (y[some, None] * values <= 0).any(axis=1)
    return cut
