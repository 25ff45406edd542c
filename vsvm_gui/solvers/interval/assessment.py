"""Judge a function that was fitted to one point per box against the whole boxes."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_function import BoxFunction, Function
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima, cell_budget
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.result import IntervalResult, Round, thinned
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.svm.bounds import Status


def assess(
    rounds: list[Round],
    boxes: Boxes,
    y: Floats,
    budgets: Floats,
    objective: float,
    status: Status,
    quick: bool = False,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """The result of a search whose answer is its last round."""
    last = rounds[-1]
    if _is_flat(last.function, last.margin, boxes):
        last = replace(last, function=best_constant(last.function, y * budgets), margin=1.0)
    f = last.function
    squared_norm = f.norm_squared(monitor) if boxes.is_wide.any() or not f.kernel.is_semidefinite else 0.0
    minima = box_minima(
        f,
        boxes,
        y,
        starts=last.worst_points,
        tolerance=last.margin * (1e-3 if quick else 1e-5),
        max_cells=cell_budget(f, boxes, 5e5 if quick else 1e8),
        squared_norm=squared_norm,
        monitor=monitor,
    )
    return IntervalResult(
        function=f,
        margin=last.margin,
        worst_points=last.worst_points,
        worst_boxes=last.worst_boxes,
        worst_weights=last.worst_weights,
        least_margins=minima.values / last.margin,
        least_points=minima.points,
        objective=objective,
        status=status,
        gap=None,
        is_constant=len(f.points) == 0,
        is_indefinite=bool(
            not f.kernel.is_semidefinite and squared_norm < -1e-10 * (f.coefficients**2).sum()
        ),
        rounds=thinned([*rounds[:-1], last]),
    )


def best_constant(like: Function, weighted_labels: Floats) -> Function:
    """The label of the heavier class, or 0 for a tie."""
    bias = float(np.sign(np.round(weighted_labels.sum() / np.abs(weighted_labels).sum(), 12)))
    flat = replace(like, points=like.points[:0], coefficients=np.zeros(0), bias=bias)
    return replace(flat, radii=flat.points) if isinstance(flat, BoxFunction) else flat


def _is_flat(f: Function, margin: float, boxes: Boxes) -> bool:
    """Whether the terms of f cancel. A small f is not enough: a small C gives one, with a true boundary."""
    if len(f.points) == 0:
        return True
    if isinstance(f, Expansion) and f.kernel.name == "linear":
        spans = boxes.hi.max(axis=0) - boxes.lo.min(axis=0)
        one_term = np.abs(f.coefficients).max() * (spans @ spans) / 4
        return bool(np.abs(f.w) @ spans <= max(1e-4 * min(margin, one_term), 1e-15 * one_term))
    sample = boxes[:: 1 + len(boxes) // 40]
    probes = np.vstack([f.points[:: 1 + len(f.points) // 40], sample.lo, sample.hi])
    largest = np.abs(f.coefficients) * (np.arange(len(f.points)) == np.abs(f.coefficients).argmax())
    one_term = np.ptp(replace(f, coefficients=largest, bias=0.0)(probes))
    return bool(
        np.ptp(replace(f, bias=0.0)(probes)) <= max(1e-4 * min(margin, one_term), 1e-13 * largest.max())
    )
