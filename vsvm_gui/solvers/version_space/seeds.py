"""Slices, and the places from which a map looks for regions that its coarse lattice misses."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.grid import Evaluate

# Each seed costs a solve with no neighbour to start from.
_MOST_SEEDS = 400


def in_slice(evaluate: Evaluate, rest: Floats) -> Evaluate:
    """`evaluate` for points of the plane, which get `rest` as their other features."""
    if not len(rest):
        return evaluate
    return lambda points: evaluate(np.hstack([points, np.tile(rest, (len(points), 1))]))


def nearest_to_slice(X: Floats, rest: Floats) -> Floats:
    """The samples nearest to the slice, projected on to it."""
    distances = np.square(X[:, 2:] - rest).sum(axis=1)
    return X[np.argsort(distances, kind="stable")[:_MOST_SEEDS], :2]


def voted(evaluate: Evaluate, places: Floats) -> tuple[Floats, Floats]:
    """The distinct places, and their votes."""
    places = np.unique(places, axis=0)
    return places, evaluate(places)[0].astype(np.float64)
