"""Algorithm 1 over the whole boxes: solve the SVM, move every point with α fixed, and repeat."""

from functools import partial

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.l2.problem import L2Fit, L2Problem
from vsvm_gui.solvers.interval.l2.published import best_corners, corner_choices
from vsvm_gui.solvers.interval.l2.steps import move_points, small_svm
from vsvm_gui.solvers.interval.minimax.classifier import solve_minimax
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.interval.starts import starting_points
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.reporter import Reporter

MAX_ROUNDS, QUICK_ROUNDS = 40, 8
# The ascent also starts from the best corners if programs × n² is at most this: seven plane boxes qualify.
CHEAP_ENUMERATION = 2**16 * 7**2
_MOVE_CELLS = 16
_LINEAR_GAP = 1e-7


def solve_l2_ascent(
    problem: L2Problem, quick: bool = False, random_state: int = 0, monitor: Monitor = unmonitored
) -> IntervalResult:
    """Search from several starts and, if they are cheap to find, from the best corners."""
    reporter, boxes = Reporter(monitor), problem.boxes
    if not boxes.is_wide.any():
        path = [problem.fit(boxes.lo, None, reporter.tick)]
    elif problem.kernel.name == "linear":
        path = _from_minimax(problem, quick, reporter.tick)
    else:
        path = ascend(problem, quick, random_state, reporter)
        if not quick and corner_choices(boxes) * len(boxes) ** 2 <= CHEAP_ENUMERATION:
            *_, (_, corner) = best_corners(problem, reporter.tick)
            path = max(path, _climb(problem, corner.points, corner.alpha, quick, reporter.tick), key=_height)
        path[-1] = problem.fit(path[-1].points, path[-1].alpha, reporter.tick)
    return problem.result(path, "best found", quick, monitor)


def ascend(problem: L2Problem, quick: bool, random_state: int, reporter: Reporter) -> list[L2Fit]:
    """The ascent's own search: the rounds of the start that ends highest."""
    best: list[L2Fit] = []
    for start in starting_points(problem.boxes, problem.y, quick, random_state):
        path = _climb(problem, start, np.zeros(len(start)), quick, reporter.tick)
        if not best or _height(path) > _height(best):
            best = path
            reporter.advance(better=partial(problem.result, best, "best found", True, reporter.tick))
    return best


def _height(path: list[L2Fit]) -> float:
    return path[-1].value


def _climb(problem: L2Problem, start: Floats, alpha: Floats, quick: bool, monitor: Monitor) -> list[L2Fit]:
    """Neither step can lower the dual. Many boxes get fewer rounds, since each then costs more."""
    n, boxes = len(start), problem.boxes
    cap = min(QUICK_ROUNDS, 2 + 1000 // n) if quick else min(MAX_ROUNDS, 3 + 8000 // n)
    least_gain = 1e-3 if quick else 1e-4
    # Going downhill is cheaper than searching whole boxes, and is done until it stalls. But it saves little
    # beside a large QP, and for the triangular kernel the whole search is exact and as quick.
    is_thorough = always_thorough = problem.kernel.name == "triangular" or not problem.is_small
    path = [_refit(problem, start, alpha, monitor)]
    while len(path) < cap:
        last, turn = path[-1], 0
        points, cells = last.points.copy(), _MOVE_CELLS if is_thorough else 0
        while turn < 2 * n:
            monitor(Progress())
            turn = move_points(problem.terms, boxes.lo, boxes.hi, problem.y, last.alpha, points, cells, turn)
        path.append(_refit(problem, points, last.alpha, monitor))
        has_stalled = path[-1].value <= last.value * (1 + least_gain)
        if has_stalled and is_thorough:
            break
        is_thorough = has_stalled or always_thorough
    return path


def _refit(problem: L2Problem, points: Floats, alpha: Floats, monitor: Monitor) -> L2Fit:
    if problem.is_small:
        alpha = alpha.copy()
        value, bias, is_converged = small_svm(
            problem.terms, points, problem.y, problem.budgets, problem.tolerance, alpha
        )
        if is_converged:
            return L2Fit(points, alpha, value, bias)
    return problem.fit(points, alpha, monitor)


def _from_minimax(problem: L2Problem, quick: bool, monitor: Monitor) -> list[L2Fit]:
    """With the linear kernel a box's minimax points act as their weighted mean, which is thus optimal."""
    boxes, path = problem.boxes, []
    minimax = solve_minimax(boxes, problem.y, problem.kernel, problem.budgets, quick, monitor, _LINEAR_GAP)
    for step in minimax.rounds:
        alpha, pull = np.bincount(step.worst_boxes, step.worst_weights, len(boxes)), np.zeros_like(boxes.lo)
        offsets = step.worst_points - minimax.least_points[step.worst_boxes]
        np.add.at(pull, step.worst_boxes, (step.worst_weights / alpha[step.worst_boxes])[:, None] * offsets)
        points = np.clip(minimax.least_points + pull, boxes.lo, boxes.hi)
        path.append(problem.fit(points, np.minimum(alpha, problem.budgets), monitor))
    return [
        fit for place, fit in enumerate(path) if fit.value >= max(each.value for each in path[: place + 1])
    ]
