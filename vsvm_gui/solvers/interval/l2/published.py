"""Algorithm 1 as the poster gives it: one QP for each choice of corners."""

from collections.abc import Iterator
from functools import partial

from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2.problem import L2Fit, L2Problem
from vsvm_gui.solvers.interval.l2.steps import next_promising_corner, place_corners
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.reporter import Reporter

_BETTER = 1 + 1e-9  # a tie goes to the first choice, whatever the rounding
_ENTRIES_PER_CALL = 30_000  # of kernel matrices, between two calls of the monitor


def corner_choices(boxes: Boxes) -> int:
    """2^(nm), less the intervals that are points."""
    return 2 ** int((boxes.lo < boxes.hi).sum())


def solve_l2_published(problem: L2Problem, monitor: Monitor = unmonitored) -> IntervalResult:
    path: list[L2Fit] = []
    reporter = Reporter(monitor, corner_choices(problem.boxes))
    so_far = partial(problem.result, path, "best found", True, reporter.tick)
    for done, best in best_corners(problem, reporter.tick):
        is_better = not path or best is not path[-1]
        path += [best] if is_better else []
        reporter.advance(done, so_far if is_better else None)
    return problem.result(path, "best corner", False, reporter.tick)


def best_corners(problem: L2Problem, monitor: Monitor = unmonitored) -> Iterator[tuple[int, L2Fit]]:
    """Every few milliseconds, the number of corner choices solved and the best of them."""
    boxes, y = problem.boxes, problem.y
    origin = boxes.centres.mean(axis=0) if problem.kernel.name == "linear" else 0  # as in the dual's solver
    lo, hi = boxes.lo - origin, boxes.hi - origin
    total, best, choice = corner_choices(boxes), None, 0
    while choice < total:
        monitor(Progress())
        if best is not None and problem.is_small:
            end, to_beat = min(total, choice + 1 + _ENTRIES_PER_CALL // len(y) ** 2), best.value * _BETTER
            choice = next_promising_corner(
                problem.terms, lo, hi, y, problem.budgets, problem.tolerance, to_beat, choice, end
            )
            if choice == end:
                yield choice, best
                continue
        corners = boxes.lo.copy()
        place_corners(boxes.lo, boxes.hi, choice, corners)
        fit = problem.fit(corners, None, monitor)
        best = fit if best is None or fit.value > best.value * _BETTER else best
        choice += 1
        yield choice, best
