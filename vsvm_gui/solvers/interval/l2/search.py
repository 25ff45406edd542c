"""The poster's Algorithm 1: maximise the SVM dual over α and over one point in each box."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.box_minimum.terms import Terms, terms_of
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.enumeration import Reporter, check_programs
from vsvm_gui.solvers.interval.l2.steps import climb, move_points, next_promising_corner, place_corners
from vsvm_gui.solvers.interval.minimax.classifier import solve_minimax
from vsvm_gui.solvers.interval.result import IntervalResult, Round, Status
from vsvm_gui.solvers.interval.starts import starting_points
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.svm.dual import solve_svm, svm_tolerance

MAX_ROUNDS, QUICK_ROUNDS = 40, 8
# Up to this many coordinates, a QP is quicker than the Python round it, so whole searches are compiled.
SMALL = 128
# The ascent also starts from the best corners if programs × n² is at most this: seven plane boxes qualify.
CHEAP_ENUMERATION = 2**16 * 7**2
_MOVE_CELLS = 16


class Fit(NamedTuple):
    """The SVM on one point per box."""

    points: Floats  # (n, m)
    alpha: Floats  # (n,)
    value: float  # of the dual
    bias: float


def corner_choices(boxes: Boxes) -> int:
    """2^(nm), less the intervals that are points."""
    return 2 ** int((boxes.lo < boxes.hi).sum())


def solve_l2_published(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> IntervalResult:
    """One QP for each choice of corners."""
    total = corner_choices(boxes)
    check_programs(total, "quadratic programs")
    path: list[Fit] = []

    def result(quick: bool) -> IntervalResult:
        status: Status = "best found" if quick else "best corner"
        return assess(_rounds(path, y, kernel), boxes, y, path[-1].value, status, quick, reporter.tick)

    reporter = Reporter(monitor, total, lambda: result(quick=True))
    for done, best in best_corners(boxes, y, kernel, C, reporter.tick):
        is_better = not path or best is not path[-1]
        path += [best] if is_better else []
        reporter.advance(done, is_better)
    return result(quick=False)


def solve_l2_ascent(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: float,
    quick: bool = False,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """Search the whole boxes from several starts and, if they are cheap to find, from the best corners."""
    path = ascend(boxes, y, kernel, C, quick, random_state, monitor)
    if not quick and boxes.is_wide.any() and corner_choices(boxes) * len(y) ** 2 <= CHEAP_ENUMERATION:
        *_, (_, corner) = best_corners(boxes, y, kernel, C, monitor)
        from_corner = _climb(boxes, y, kernel, C, corner.points, corner.alpha, quick, monitor)
        path = max(path, from_corner, key=lambda fits: fits[-1].value)
    if not quick and boxes.is_wide.any() and kernel.name == "linear":
        from_minimax = _climb(
            boxes, y, kernel, C, *_minimax_start(boxes, y, kernel, C, monitor), quick, monitor
        )
        path = max(path, from_minimax, key=lambda fits: fits[-1].value)
    path[-1] = _fit(kernel, path[-1].points, y, C, path[-1].alpha, monitor, must_converge=True)
    return assess(_rounds(path, y, kernel), boxes, y, path[-1].value, "best found", quick, monitor)


def best_corners(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> Iterator[tuple[int, Fit]]:
    """Every few milliseconds, the number of corner choices solved and the best of them."""
    total, g, best, choice = corner_choices(boxes), _terms(kernel, boxes.lo), None, 0
    while choice < total:
        monitor(Progress())
        if best is not None and boxes.lo.size <= SMALL:
            end = min(total, choice + 1 + 30_000 // len(y) ** 2)
            to_beat = best.value * (1 + 1e-9)
            choice = next_promising_corner(
                g, boxes.lo, boxes.hi, y, C, svm_tolerance(C), to_beat, choice, end
            )
            if choice == end:
                yield choice, best
                continue
        corners = boxes.lo.copy()
        place_corners(boxes.lo, boxes.hi, choice, corners)
        fit = _fit(kernel, corners, y, C, None, monitor, must_converge=True)
        best = fit if best is None or fit.value > best.value * (1 + 1e-9) else best
        choice += 1
        yield choice, best


def ascend(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: float,
    quick: bool = False,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> list[Fit]:
    """The ascent's own search: the rounds of the start that ends highest."""
    starts = starting_points(boxes, y, quick, random_state)
    g = _terms(kernel, boxes.lo)
    paths = (_climb(boxes, y, kernel, C, start, np.zeros(len(y)), quick, monitor, g) for start in starts)
    return max(paths, key=lambda fits: fits[-1].value)


def _climb(
    boxes: Boxes,
    y: Floats,
    kernel: Kernel,
    C: float,
    start: Floats,
    alpha: Floats,
    quick: bool,
    monitor: Monitor,
    scratch: Terms | None = None,
) -> list[Fit]:
    """Solve the SVM, move every point with α fixed, and repeat. Neither step can lower the dual."""
    n, m = start.shape
    cap = min(QUICK_ROUNDS, 2 + 1000 // n) if quick else min(MAX_ROUNDS, 3 + 8000 // n)
    least_gain = 1e-3 if quick else 1e-4
    cells = np.empty((_MOVE_CELLS, 2 * m + 1))
    monitor(Progress())
    if start.size <= SMALL:
        X, alphas, outcomes = np.empty((cap, n, m)), np.empty((cap, n)), np.empty((cap, 2))
        X[0], alphas[0] = start, alpha
        g, tolerance = scratch or _terms(kernel, start), svm_tolerance(C)
        count = climb(g, boxes.lo, boxes.hi, y, C, tolerance, least_gain, cells, X, alphas, outcomes)
        return list(map(Fit, X, alphas, *outcomes[:count].T.tolist()))

    path = [_fit(kernel, start, y, C, alpha, monitor)]
    while len(path) < cap and boxes.is_wide.any():
        points, alpha = path[-1].points.copy(), path[-1].alpha
        order = np.argsort(alpha == 0, kind="stable")
        g = _terms(kernel, points[alpha > 0])
        g.c[:] = (alpha * y)[alpha > 0]
        turn = 0
        while turn < n:
            monitor(Progress())
            turn = move_points(g, boxes.lo, boxes.hi, y, points, order, cells, turn)
        path.append(_fit(kernel, points, y, C, alpha, monitor))
        if path[-1].value <= path[-2].value * (1 + least_gain):
            break
    return path


def _minimax_start(
    boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor
) -> tuple[Floats, Floats]:
    """With the linear kernel a box's minimax points act as their weighted mean, which is thus optimal."""
    minimax = solve_minimax(boxes, y, kernel, C, monitor=monitor)
    alpha, moments = np.bincount(minimax.worst_boxes, minimax.worst_weights, len(y)), np.zeros_like(boxes.lo)
    np.add.at(moments, minimax.worst_boxes, minimax.worst_weights[:, None] * minimax.worst_points)
    means = np.divide(moments, alpha[:, None], out=minimax.least_points.copy(), where=alpha[:, None] > 0)
    return np.clip(means, boxes.lo, boxes.hi), np.minimum(alpha, C)


def _terms(kernel: Kernel, points: Floats) -> Terms:
    # The norm changes with every move, so none is given.
    return terms_of(Expansion(kernel, points, np.zeros(len(points)), 0.0), np.inf)


def _fit(
    kernel: Kernel,
    points: Floats,
    y: Floats,
    C: float,
    alpha: Floats | None,
    monitor: Monitor,
    must_converge: bool = False,
) -> Fit:
    dual = solve_svm(kernel, points, y, C, alpha, monitor)
    if must_converge:
        dual.check_converged(C)
    return Fit(points, dual.alpha, dual.value, dual.function.bias)


def _rounds(path: list[Fit], y: Floats, kernel: Kernel) -> list[Round]:
    rounds = []
    for fit in path:
        used = fit.alpha > 0
        function = Expansion(kernel, fit.points[used], (fit.alpha * y)[used], fit.bias)
        rounds.append(Round(function, 1.0, fit.points, np.arange(len(y)), fit.alpha, fit.value, None))
    return rounds
