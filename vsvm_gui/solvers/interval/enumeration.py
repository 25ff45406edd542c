"""A published search with every choice kept, and not only its improvements. For small problems."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2.problem import L2Problem
from vsvm_gui.solvers.interval.l2.published import corner_choices
from vsvm_gui.solvers.interval.l2.steps import place_corners
from vsvm_gui.solvers.interval.linf.dual import solve_linf_dual
from vsvm_gui.solvers.interval.linf.highs import own_scheduler
from vsvm_gui.solvers.interval.linf.polytope import least_c, vertices
from vsvm_gui.solvers.interval.linf.published import beaumont_solver, published_objective, slsqp_solver
from vsvm_gui.solvers.interval.ordering import Ordering
from vsvm_gui.solvers.interval.result import Round
from vsvm_gui.solvers.kernels import Kernel, expansion
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


def every_choice(
    boxes: Boxes, y: Floats, method: str, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> list[Round]:
    """In the search's own order. A choice of corners has its dual as `lower`, a vertex its Q as `upper`."""
    ordering = Ordering.of(boxes, y, np.full(len(y), C))
    choices = {"l2": _corners, "linf": _vertices}[method]
    with own_scheduler():
        found = choices(boxes[ordering.order], ordering.sign * y[ordering.order], kernel, C, monitor)
        return [ordering.restore_step(choice) for choice in found]


def _corners(boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor) -> Iterator[Round]:
    problem = L2Problem(boxes, y, kernel, np.full(len(y), C))
    for choice in range(corner_choices(boxes)):
        monitor(Progress())
        corners = boxes.lo.copy()
        place_corners(boxes.lo, boxes.hi, choice, corners)
        fit = problem.fit(corners, None, monitor)
        f = expansion(kernel, corners, fit.alpha * y, fit.bias)
        yield Round(f, 1.0, corners, np.arange(len(y)), fit.alpha, fit.value, None)


def _vertices(boxes: Boxes, y: Floats, kernel: Kernel, C: float, monitor: Monitor) -> Iterator[Round]:
    """The weights are the vertex itself, and f is the L∞ SVM on the points that its program finds."""
    C = max(C, least_c(y))  # it may be too small by rounding
    solve_for = (beaumont_solver if kernel.name == "triangular" else slsqp_solver)(boxes, y, kernel, monitor)
    for z in vertices(y, C):
        monitor(Progress())
        points = solve_for(z).points
        fit = solve_linf_dual(kernel, points, y, C).as_round(None, None)
        q = published_objective(kernel, points, y, C)
        yield Round(fit.function, fit.margin, points, fit.worst_boxes, z, None, q)
