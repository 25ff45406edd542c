"""The exact minimum of a sum of triangular kernels over a box in the plane.

The sum is piecewise linear. It bends upwards only on the axis lines through the points with cⱼ < 0 and on
the diamonds of those with cⱼ > 0. Between these lines it is concave, so the minimum is where two of them,
or the box's edges, cross.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.interval.box_minimum.terms import Terms

MAX_LINES = 48  # the work is cubic; past this, branch and bound is quicker


@compiled(no_cpython_wrapper=True)
def least_crossing(g: Terms, sign: float, lo: Floats, hi: Floats, x: Floats, value: float) -> float:
    """Move x, where sign · g is `value`, to the minimum and return that; NaN if there are too many lines."""
    if len(g.c) == 0:
        return value
    reach = 1 / g.corner[0, 0]
    lines = np.empty((MAX_LINES + 4, 3))  # (a, b, t) for a·x₁ + b·x₂ = t
    for edge in range(4):
        k = edge % 2
        lines[edge, 0], lines[edge, 1], lines[edge, 2] = 1 - k, k, lo[k] if edge < 2 else hi[k]
    count = 4
    for j in range(len(g.c)):
        u, v, c = g.points[0, j], g.points[1, j], sign * g.c[j]
        for side in range(2 if c < 0 else 4):
            if c < 0:
                a, b, t = 1.0 - side, float(side), v if side else u
            else:
                a, b = 2.0 * (side % 2) - 1, 2.0 * (side // 2) - 1
                t = a * u + b * v + reach
            least = min(a * lo[0], a * hi[0]) + min(b * lo[1], b * hi[1])
            if least < t < least + abs(a) * (hi[0] - lo[0]) + abs(b) * (hi[1] - lo[1]):
                lines[count, 0], lines[count, 1], lines[count, 2] = a, b, t
                count += 1
        if count > MAX_LINES:
            return np.nan

    slack = 1e-12 * (abs(lo[0]) + abs(lo[1]) + abs(hi[0]) + abs(hi[1]))
    for first in range(count):
        a, b, t = lines[first, 0], lines[first, 1], lines[first, 2]
        for second in range(first):
            determinant = a * lines[second, 1] - b * lines[second, 0]
            if determinant == 0:
                continue
            u = (t * lines[second, 1] - b * lines[second, 2]) / determinant
            v = (a * lines[second, 2] - t * lines[second, 0]) / determinant
            if max(lo[0] - u, u - hi[0], lo[1] - v, v - hi[1]) > slack:
                continue
            total = 0.0
            for j in range(len(g.c)):
                total += sign * g.c[j] * max(0.0, reach - abs(u - g.points[0, j]) - abs(v - g.points[1, j]))
            if total / reach < value - 1e-14 * abs(value):
                value, x[0], x[1] = total / reach, min(max(u, lo[0]), hi[0]), min(max(v, lo[1]), hi[1])
    return value
