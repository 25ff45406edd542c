"""A cheap lower bound on the flip cost Δ, which settles most votes among thousands of samples.

Any feasible point of the rival's dual bounds Δ from below. Here only the query and its nearest samples may
change their β = αy, by u with Σu = 0, which raises the dual by Σ uᵢ(targetᵢ − f(xᵢ)) − ½ uᵀKu. The target is
y for a sample and 0 for the query. These small problems are solved side by side, by SMO.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.training import Optimum

_NEIGHBOURS, _STEPS = 31, 48
_QUERIES_AT_ONCE = 256
# With fewer training points the exact cost is as quick.
_FEWEST_POINTS = 600
_ROUNDING = 1e-6


def repays_bounds(base: Optimum) -> bool:
    return len(base.X) >= _FEWEST_POINTS


def least_flip_costs(base: Optimum, Q: Floats, monitor: Monitor = unmonitored) -> Floats:
    """For each row of Q a number that Δ is proved to reach, with the sign of the base f."""
    X, f, owners = base.X, base.function, base.points.owners
    # The points of one box share what is left of its budget.
    unspent = (base.C * base.points.weights - np.bincount(owners, base.alpha)).clip(min=0)
    room = (unspent / np.bincount(owners))[owners]
    room_up, room_down = np.where(base.y > 0, room, base.alpha), np.where(base.y > 0, base.alpha, room)
    slopes, count = base.y * (1 - base.margins), min(_NEIGHBOURS, len(X) - 1)
    centre, bounds = X.mean(axis=0), np.zeros(len(Q))
    centred = X - centre
    lengths = (centred**2).sum(axis=1)
    for first in range(0, len(Q), _QUERIES_AT_ONCE):
        monitor(Progress(first, len(Q), stage="Voting"))
        queries = Q[first : first + _QUERIES_AT_ONCE]
        near = np.argpartition(lengths - 2 * (queries - centre) @ centred.T, count, axis=1)[:, :count]
        points, values = np.concatenate([X[near], queries[:, None]], axis=1), f(queries)
        gains = _greatest_gains(
            np.array([f.kernel(own, own) for own in points]),
            np.column_stack([slopes[near], -values]),
            np.column_stack([room_up[near], np.where(values < 0, np.inf, 0)]),
            np.column_stack([room_down[near], np.where(values > 0, np.inf, 0)]),
        )
        bounds[first : first + len(queries)] = np.sign(values) * (gains - _ROUNDING * base.C).clip(min=0)
    return np.where(np.isfinite(bounds), bounds, 0.0)


def _greatest_gains(K: Floats, slopes: Floats, room_up: Floats, room_down: Floats) -> Floats:
    """Of slopes·u − ½uᵀKu with Σu = 0 and −room_down ≤ u ≤ room_up, for each of a stack of problems."""
    each, diagonal = np.arange(len(K)), np.einsum("qii->qi", K)
    u, gradient = np.zeros_like(slopes), slopes.copy()
    for _ in range(_STEPS):
        rising = np.where(u < room_up - 1e-12, gradient, -np.inf).argmax(axis=1)
        rates = (gradient[each, rising, None] - gradient).clip(min=0)
        curvatures = (diagonal + diagonal[each, rising, None] - 2 * K[each, rising]).clip(min=1e-12)
        steps = np.minimum(np.minimum(rates / curvatures, room_down + u), (room_up - u)[each, rising, None])
        falling = (steps * (rates - steps * curvatures / 2)).argmax(axis=1)
        step = steps[each, falling]
        u[each, rising] += step
        u[each, falling] -= step
        gradient -= step[:, None] * (K[each, rising] - K[each, falling])
    return (u * (slopes + gradient)).sum(axis=1) / 2
