"""The points by which a box enters an SVM before any f is known: a lattice, while that is small."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel

# The lattice's step, and the width that needs none, in units of the length over which f can bend.
_STEP, _NEGLIGIBLE = 0.45, 0.01
_MOST_TICKS = 7
# Points of one box's lattice, and of all lattices together.
_MOST_POINTS, _MOST_IN_ALL = 49, 3000


def first_candidates(boxes: Boxes, kernel: Kernel, most_ticks: int = _MOST_TICKS) -> tuple[Floats, Integers]:
    """The points, and the box of each. One with too many corners starts from its centre."""
    ticks = np.minimum(_ticks(boxes, kernel), most_ticks)
    counts = ticks.prod(axis=1)
    owners = np.arange(len(boxes)).repeat(counts)
    numbers = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    points, radii = boxes.centres[owners], boxes.radii
    for axis in np.flatnonzero((ticks > 1).any(axis=0)):
        own = ticks[owners, axis]
        numbers, tick = np.divmod(numbers, own)
        points[:, axis] += radii[owners, axis] * (2 * tick - (own - 1)) / np.maximum(1, own - 1)
    return points.clip(boxes.lo[owners], boxes.hi[owners]), owners


def _ticks(boxes: Boxes, kernel: Kernel) -> Integers:
    """How many points each box gets along each axis."""
    if kernel.name == "rbf":
        widths = 2 * boxes.radii * np.sqrt(kernel.gamma)
    else:
        degree = {"linear": 1, "poly": kernel.degree}[kernel.name]
        widths = 2 * boxes.radii * degree / (np.max(boxes.hi.max(axis=0) - boxes.lo.min(axis=0)) or 1)
    between = 0 if kernel.name == "linear" else np.minimum(widths // _STEP, _MOST_TICKS - 2)
    ticks = np.where(widths > _NEGLIGIBLE, 2 + between, 1)
    allowed = _MOST_IN_ALL / max(1, (ticks > 1).any(axis=1).sum())
    for fewer in (3, 2, 1):
        is_too_many = np.log(ticks).sum(axis=1) > np.log(min(_MOST_POINTS, allowed) + 0.5)
        ticks[is_too_many] = np.minimum(ticks[is_too_many], fewer)
    return ticks.astype(np.int64)
