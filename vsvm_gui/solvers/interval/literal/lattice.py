"""The finitely many points that stand for a box."""

from collections.abc import Callable
from itertools import product

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes

POINTS_PER_BOX = 125  # at most: 11 × 11 in the plane


def lattice(boxes: Boxes) -> Floats:
    """(n, P, m), with each box's centre in the middle. Too many intervals for a lattice get some corners."""
    wide = (boxes.lo < boxes.hi).any(axis=0)
    ticks = int(POINTS_PER_BOX ** (1 / max(1, wide.sum())) + 1e-9)
    if ticks >= 3:
        steps = np.array(list(product(np.linspace(-1, 1, ticks), repeat=wide.sum())))
    else:
        steps = np.random.default_rng(0).choice([-1.0, 1.0], (POINTS_PER_BOX, wide.sum()))
        steps[POINTS_PER_BOX // 2] = 0
    offsets = np.zeros((len(steps), boxes.dimension))
    offsets[:, wide] = steps
    points = boxes.centres[:, None] + offsets * boxes.radii[:, None]
    return np.clip(points, boxes.lo[:, None], boxes.hi[:, None])


def least_on(points: Floats, f: Callable[[Floats], Floats], signs: Floats) -> tuple[Floats, Floats]:
    """For each row of a lattice, the point with the least sign · f, and that value."""
    n, count, m = points.shape
    values = signs[:, None] * f(points.reshape(-1, m)).reshape(n, count)
    return points[np.arange(n), values.argmin(axis=1)], values.min(axis=1)
