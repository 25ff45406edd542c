"""Where to look for the wedges of a homogeneous polynomial kernel.

With coef0 = 0, φ(tx) = tᵈφ(x). So regions run along rays from the origin, often with no sample in them, and
too thin for a coarse lattice to meet. Nodes are numbered row by row.
"""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Kernel

# A coef0 below this share of the largest γ‖x‖² hardly bends the rays.
_NEGLIGIBLE = 0.01
_TRANSECTS = 13


def makes_wedges(kernel: Kernel, X: Floats) -> bool:
    if kernel.name != "poly" or kernel.degree < 2:
        return False
    return bool(abs(kernel.coef0) < _NEGLIGIBLE * kernel.gamma * np.square(X).sum(axis=1).max())


def transects(height: int, width: int) -> Integers:
    """The nodes of evenly spaced rows and columns, the border among them. Any long wedge crosses one."""
    rows, columns = (np.linspace(0, size - 1, _TRANSECTS).astype(np.int64) for size in (height, width))
    across, down = rows[:, None] * width + np.arange(width), np.arange(height) * width + columns[:, None]
    return np.append(across, down)


def hairline_rays(votes: Integers, xs: Floats, ys: Floats) -> Integers:
    """The nodes along each ray through a node that differs from both its neighbours.

    A wedge thinner than the grid's step shows as a dotted line, which no walk along an edge can follow.
    """
    is_thin = np.zeros(votes.shape, dtype=bool)
    is_thin[:, 1:-1] = (votes[:, 1:-1] != votes[:, :-2]) & (votes[:, 1:-1] != votes[:, 2:])
    is_thin[1:-1] |= (votes[1:-1] != votes[:-2]) & (votes[1:-1] != votes[2:])
    rows, columns = np.nonzero(is_thin)
    x, y = xs[columns], ys[rows]
    is_steep = np.abs(y) * np.ptp(xs) / len(xs) > np.abs(x) * np.ptp(ys) / len(ys)
    is_flat = ~is_steep & (x != 0)
    flat_columns, flat_rows = _along_rays(x[is_flat], y[is_flat], xs, ys)
    steep_rows, steep_columns = _along_rays(y[is_steep], x[is_steep], ys, xs)
    return np.append(flat_rows, steep_rows) * len(xs) + np.append(flat_columns, steep_columns)


def _along_rays(u: Floats, v: Floats, us: Floats, vs: Floats) -> tuple[Integers, Integers]:
    """For the rays through the points (u, v): the places in `us`, and the nearest places in `vs`."""
    if len(u) > len(vs):  # most lie on the same few rays, so keep one for each quarter of a step
        quarters = np.rint(4 * v / u * np.abs(us).max() * len(vs) / np.ptp(vs))
        kept = np.unique(np.column_stack([quarters, u > 0]), axis=0, return_index=True)[1]
        u, v = u[kept], v[kept]
    places = np.rint(np.interp(np.outer(v / u, us), vs, np.arange(len(vs)), left=-1, right=-1)).astype(
        np.int64
    )
    is_on_ray = (places >= 0) & (np.outer(u, us) > 0)
    return np.nonzero(is_on_ray)[1], places[is_on_ray]
