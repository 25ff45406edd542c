"""Slow, plain references that share no code with the solvers, and seeded scenes."""

from itertools import product

import clarabel
import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel

RBF, LINEAR, POLY = Kernel("rbf", gamma=2.5), Kernel("linear"), Kernel("poly", degree=3)
T, E = Kernel("triangular", sigma2=1), Kernel("epanechnikov", sigma2=0.4)


def boxes_of(*rows):
    """Each row holds a number or a (lo, hi) pair per axis."""
    ends = np.array([[np.broadcast_to(value, 2) for value in row] for row in rows], dtype=float)
    return Boxes(ends[..., 0], ends[..., 1])


def scene(seed, n, m=2, width=0.15):
    random = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0], n)
    centres = random.uniform(-0.7, 0.7, (n, m))
    centres[:, 0] += 0.3 * y
    radii = width * random.uniform(0.2, 1.5, (n, m))
    return Boxes(centres - radii, centres + radii), y


def lattice(boxes, i, ticks):
    axes = [np.unique(np.linspace(lo, hi, ticks)) for lo, hi in zip(boxes.lo[i], boxes.hi[i], strict=True)]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, boxes.dimension)


def lattice_minima(f, boxes, signs, ticks=61):
    return np.array([(signs[i] * f(lattice(boxes, i, ticks))).min() for i in range(len(boxes))])


def point_choices(boxes, ticks):
    return map(np.array, product(*(lattice(boxes, i, ticks) for i in range(len(boxes)))))


def primal_qp(kernel, points, signs, targets, owners, C):
    """min ½‖w‖² + C Σξ with s(w·φ(x) + b) ≥ t − ξ[owner], on features from the kernel's eigenvectors."""
    values, vectors = np.linalg.eigh(kernel(points, points))
    kept = values > 1e-11 * values.max()
    features = vectors[:, kept] * np.sqrt(values[kept])
    rank, n = features.shape[1], owners.max() + 1
    margins = np.hstack([signs[:, None] * features, signs[:, None], np.eye(n)[owners]])
    A = -np.vstack([margins, np.eye(rank + 1 + n)[rank + 1 :]])
    P, q = np.diag(np.r_[np.ones(rank), np.zeros(n + 1)]), np.r_[np.zeros(rank + 1), np.full(n, C)]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.NonnegativeConeT(len(A))]
    b = np.r_[-targets, np.zeros(n)]
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(P), q, sparse.csc_matrix(A), b, cones, settings
    ).solve()
    assert "Solved" in str(solution.status)
    return solution.obj_val


def lattice_qp(kernel, boxes, signs, targets, C, ticks):
    """The worst-case problem with each box replaced by a lattice; signs and targets are (n, demands)."""
    rows = [
        (x, s, t, i)
        for i in range(len(boxes))
        for x in lattice(boxes, i, ticks)
        for s, t in zip(signs[i], targets[i], strict=True)
    ]
    return primal_qp(kernel, *map(np.array, zip(*rows, strict=True)), C)


def linf_r(kernel, X, y, C):
    n = len(y)
    A = -np.hstack([kernel(X, X) * np.outer(y, y), y[:, None], -np.ones((n, 1)), np.eye(n)])
    bounds = [(-1, 1)] * n + [(None, None)] + [(0, None)] * (n + 1)
    return linprog(np.r_[np.zeros(n + 1), -1, np.full(n, C)], A, np.zeros(n), bounds=bounds).fun


def linf_q(kernel, X, y, C):
    return linprog(y * (kernel(X, X) @ y), [-np.ones(len(y))], [-1], [y], [0], bounds=(0, C)).fun


def vertices_of_z(y, C):
    """Feasible points at which n independent constraints hold. At most two weights are off their bounds."""
    found = set()
    for pattern in map(np.array, product((0, C, np.nan), repeat=len(y))):
        free, z = np.isnan(pattern), np.nan_to_num(pattern)
        A = np.array([y, np.ones(len(y))])[: free.sum()]
        if free.sum() > 2 or (free.any() and abs(np.linalg.det(A[:, free])) < 1e-9):
            continue
        if free.any():
            z[free] = np.linalg.solve(A[:, free], np.array([0, 1])[: free.sum()] - A @ z)
        if z.min() > -1e-9 and z.max() < C + 1e-9 and z.sum() > 1 - 1e-9 and abs(y @ z) < 1e-9:
            found.add(tuple(z.round(8) + 0.0))
    return found
