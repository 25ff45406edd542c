"""Where the searches over one point per box begin."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.interval.boxes import Boxes


def starting_points(boxes: Boxes, y: Floats, quick: bool, random_state: int) -> list[Floats]:
    """Facing points, midpoints and two choices of random corners; if `quick`, only the first."""
    if not boxes.is_wide.any():
        return [boxes.centres]
    facing = facing_points(boxes.lo, boxes.hi, y)
    if quick:
        return [facing]
    coins = np.random.default_rng(random_state).random((2, *boxes.lo.shape)) < 0.5
    return [facing, boxes.centres, *np.where(coins, boxes.lo, boxes.hi)]


@compiled()
def facing_points(lo: Floats, hi: Floats, y: Floats) -> Floats:
    """In each box, the point nearest to the closest opposite box. Two that overlap meet in one point."""
    n, m = lo.shape
    points = lo.copy()
    for i in range(n):
        closest, least_gap, least_offset = i, np.inf, np.inf
        for j in range(n):
            if y[i] == y[j]:
                continue
            gap = offset = 0.0
            for k in range(m):
                gap += max(0.0, lo[i, k] - hi[j, k], lo[j, k] - hi[i, k]) ** 2
                offset += (lo[i, k] + hi[i, k] - lo[j, k] - hi[j, k]) ** 2
            if gap < least_gap or (gap == least_gap and offset < least_offset):
                closest, least_gap, least_offset = j, gap, offset
        for k in range(m):
            between = (max(lo[i, k], lo[closest, k]) + min(hi[i, k], hi[closest, k])) / 2
            points[i, k] = min(max(between, lo[i, k]), hi[i, k])
    return points
