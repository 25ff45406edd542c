"""The worlds in which the ordinary SVM does worst, and best. Both are local searches.

Each alternates the SVM with moving every point towards its box's least margin, or its greatest.
"""

from collections.abc import Iterable

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.methods import KERNELS
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import pair_rows
from vsvm_gui.solvers.reporter import without_partials
from vsvm_gui.solvers.worlds.fitting import Trained, WorldsProblem, draw_points

_DRAWN, _DRAWN_STARTS = 20, 2
_MOST_FITS = 40  # from each start
_SHORTEST_STEP = 1 / 32
_LEAST_GAIN = 1e-5  # as a share of J
_CELLS = 200  # of the branch and bound in each box


def worst_world(problem: WorldsProblem, start: Floats, monitor: Monitor = unmonitored) -> Floats:
    """Points whose J is at least that of `start`, and that of Algorithm 1 where it applies."""
    starts, boxes = [start], problem.boxes
    if len(problem.pairs) == 1 and problem.kernel.name in KERNELS["l2"]:
        y, quiet = 2.0 * problem.classes - 1, without_partials(monitor)
        found = solve_interval(boxes, y, "l2", problem.kernel, 1.0, weights=problem.budgets, monitor=quiet)
        starts.append(found.worst_points)
    return _extreme(problem, starts, 1, monitor)


def best_world(problem: WorldsProblem, start: Floats, monitor: Monitor = unmonitored) -> Floats:
    """Points whose J is at most that of `start`."""
    return _extreme(problem, [start], -1, monitor)


def _extreme(problem: WorldsProblem, starts: Iterable[Floats], sign: int, monitor: Monitor) -> Floats:
    drawn = draw_points(problem, _DRAWN, 0, monitor)[1]
    promising = np.argsort(-sign * problem.trained(drawn, monitor).objectives)[:_DRAWN_STARTS]
    ends = [
        _climb(problem, each, sign, monitor) for each in (*starts, problem.boxes.centres, *drawn[promising])
    ]
    return max(ends, key=lambda end: end[0])[1]


def _climb(problem: WorldsProblem, points: Floats, sign: int, monitor: Monitor) -> tuple[float, Floats]:
    """sign · J, and the world that has it. A step that does not gain is halved."""
    trained, step = problem.trained(points[None], monitor), 1.0
    targets = _targets(problem, points, trained, sign, monitor)
    for _ in range(_MOST_FITS):
        moved = np.clip(points + step * (targets - points), problem.boxes.lo, problem.boxes.hi)
        tried = problem.trained(moved[None], monitor)
        if sign * (tried.objectives[0] - trained.objectives[0]) > _LEAST_GAIN * trained.objectives[0]:
            points, trained, step = moved, tried, min(1.0, 2 * step)
            targets = _targets(problem, points, trained, sign, monitor)
        elif (step := step / 2) < _SHORTEST_STEP:
            break
    return sign * float(trained.objectives[0]), points


def _targets(problem: WorldsProblem, points: Floats, trained: Trained, sign: int, monitor: Monitor) -> Floats:
    """With more classes, a point heeds the pair in which its margin is least."""
    targets, least = points.copy(), np.full(len(points), np.inf)
    for pair, fan in trained.fans.items():
        (rows, y), f = pair_rows(problem.classes, pair), fan[0]
        margins = y * f(points[rows])
        heeds = margins < least[rows]
        if heeds.any():
            own = rows[heeds]
            found = box_minima(
                f, problem.boxes[own], sign * y[heeds], starts=points[own], max_cells=_CELLS, monitor=monitor
            )
            targets[own], least[own] = found.points, margins[heeds]
    return targets
