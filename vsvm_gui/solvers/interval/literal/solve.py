"""The literal forms' results, shaped as the fast solvers' are. They prove nothing beyond their lattices."""

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.limits import check_limit
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_function import BOX_KERNELS, BoxFunction, Function
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.choices import check_kernel
from vsvm_gui.solvers.interval.literal.algorithms import l2_ascent, l2_svm, linf_ascent
from vsvm_gui.solvers.interval.literal.lattice import lattice, least_on
from vsvm_gui.solvers.interval.literal.minimax import worst_case_svm
from vsvm_gui.solvers.interval.result import IntervalResult, RegressionResult, Round
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored

MAX_SAMPLES = 120  # the work is cubic
_FLAT = 1e-4  # the spread of a constant f, as a share of its margin or of the responses' spread


def draft_interval(
    boxes: Boxes, y: Floats, method: str, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> IntervalResult:
    check_kernel(method, kernel)
    check_limit(len(boxes), MAX_SAMPLES, "samples for the literal form")
    points, each = lattice(boxes), np.arange(len(y))
    f: Function
    if method == "minimax":
        f, owners, weights, value = worst_case_svm(kernel, points, y, np.ones(len(y)), each, C, monitor)
        margin, worst = 1.0, f.points
    elif method in BOX_KERNELS:
        between = BOX_KERNELS[method](gamma=kernel.gamma)
        f, margin, _, weights, value = l2_svm(between, np.hstack([boxes.centres, boxes.radii]), y, C)
        f, worst, owners = BoxFunction.of(f), boxes.centres, each
    elif method == "midpoint":
        (f, margin, worst, weights, value), owners = l2_svm(kernel, boxes.centres, y, C), each
    elif ascent := {"l2": l2_ascent, "linf": linf_ascent}.get(method):
        (f, margin, worst, weights, value), owners = (
            ascent(kernel, points, _facing(boxes, y), y, C, monitor),
            each,
        )
    else:
        raise InputError(f"The method {method!r} has no literal form.")
    spread = np.ptp(f(np.vstack([boxes.lo, boxes.centres, boxes.hi])))
    is_constant = bool(margin < 1e-6 or spread < _FLAT * margin * min(1, C))
    margin = 1.0 if is_constant else margin
    least_points, least = least_on(points, f, y)
    return IntervalResult(
        function=f,
        margin=margin,
        worst_points=worst,
        worst_boxes=owners,
        worst_weights=weights,
        least_margins=least / margin,
        least_points=least_points,
        objective=float(value),
        status="best found",
        gap=None,
        is_constant=is_constant,
        is_indefinite=False,
        rounds=(Round(f, margin, worst, owners, weights, None, None),),
    )


def draft_regression(
    boxes: Boxes,
    y_lo: Floats,
    y_hi: Floats,
    kernel: Kernel,
    C: float,
    epsilon: float,
    monitor: Monitor = unmonitored,
) -> RegressionResult:
    check_kernel("regression", kernel)
    check_limit(2 * len(boxes), MAX_SAMPLES, "constraints for the literal form")
    n, points = len(boxes), lattice(boxes).repeat(2, axis=0)
    signs, ends, owners = (
        np.tile([1.0, -1.0], n),
        np.column_stack([y_hi, y_lo]).ravel(),
        np.arange(n).repeat(2),
    )
    targets = signs * ends - epsilon
    f, constraints, alpha, value = worst_case_svm(kernel, points, signs, targets, owners, C, monitor)
    least_points, least = least_on(points, f, signs)
    worse = 2 * np.arange(n) + (targets - least).reshape(n, 2).argmax(axis=1)
    return RegressionResult(
        function=f,
        objective=value,
        status="best found",
        gap=None,
        is_constant=bool(np.ptp(f(least_points)) < _FLAT * np.ptp(ends) * min(1, C)),
        worst_points=f.points,
        worst_boxes=owners[constraints],
        worst_weights=alpha * signs[constraints],
        worst_responses=ends[constraints],
        slacks=np.maximum(0, targets - least)[worse],
        least_points=least_points[worse],
        least_responses=ends[worse],
        rounds=(),
    )


def _facing(boxes: Boxes, y: Floats) -> Floats:
    """In each box, the point nearest to the closest centre of the other class."""
    distances = np.linalg.norm(boxes.centres[:, None] - boxes.centres, axis=2)
    closest = np.where(y[:, None] != y, distances, np.inf).argmin(axis=1)
    return np.clip(boxes.centres[closest], boxes.lo, boxes.hi)
