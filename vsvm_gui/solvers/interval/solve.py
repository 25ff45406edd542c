"""The way in to every interval classifier."""

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.baselines import solve_midpoint, solve_whole_boxes
from vsvm_gui.solvers.interval.box_function import BOX_KERNELS
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.choices import check_kernel, check_search
from vsvm_gui.solvers.interval.l2.ascent import solve_l2_ascent
from vsvm_gui.solvers.interval.l2.problem import L2Problem
from vsvm_gui.solvers.interval.l2.published import solve_l2_published
from vsvm_gui.solvers.interval.limits import check_size
from vsvm_gui.solvers.interval.linf.ascent import solve_linf_ascent
from vsvm_gui.solvers.interval.linf.highs import own_scheduler
from vsvm_gui.solvers.interval.linf.milp import solve_linf_milp
from vsvm_gui.solvers.interval.linf.polytope import check_not_empty, least_c
from vsvm_gui.solvers.interval.linf.published import solve_linf_published
from vsvm_gui.solvers.interval.minimax.classifier import solve_minimax
from vsvm_gui.solvers.interval.ordering import Ordering
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.reporter import converting, without_partials
from vsvm_gui.solvers.svm.solve import checked_budgets, checked_labels


def solve_interval(
    boxes: Boxes,
    y: Floats | Integers,
    method: str,
    kernel: Kernel,
    C: float,
    *,
    search: str = "ascent",
    weights: ArrayLike | None = None,
    quick: bool = False,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """Fit `method` to boxes with labels y of ±1, and with Cᵢ = C · weights[i].

    `quick` is for dragging: one start, and fewer rounds. A long solve shows the monitor its best so far.
    """
    check_interval(boxes, y, method, kernel, C, search, weights)
    labels, budgets = checked_labels(y, len(boxes)), checked_budgets(C, weights, len(boxes))
    ordering = Ordering.of(boxes, labels, budgets)
    boxes, labels, budgets = (
        boxes[ordering.order],
        ordering.sign * labels[ordering.order],
        budgets[ordering.order],
    )
    relay = converting(monitor, ordering.restore)
    match method, search:
        case "minimax", _:
            result = solve_minimax(boxes, labels, kernel, budgets, quick, relay)
        case "l2", "published":
            result = solve_l2_published(L2Problem(boxes, labels, kernel, budgets), relay)
        case "l2", _:
            result = solve_l2_ascent(L2Problem(boxes, labels, kernel, budgets), quick, random_state, relay)
        case "linf", _:
            budgets *= max(1, least_c(labels, budgets))  # they may be too small by rounding
            with own_scheduler():
                if search == "published":
                    result = solve_linf_published(boxes, labels, kernel, float(budgets[0]), relay)
                elif search == "milp":
                    result = solve_linf_milp(boxes, labels, kernel, float(budgets[0]), random_state, relay)
                else:
                    result = solve_linf_ascent(boxes, labels, kernel, budgets, quick, random_state, relay)
        case "midpoint", _:
            result = solve_midpoint(boxes, labels, kernel, budgets, quick, relay)
        case _ if method in BOX_KERNELS:
            between = BOX_KERNELS[method](gamma=kernel.gamma)
            result = solve_whole_boxes(boxes, labels, between, budgets, quick, relay)
        case _:
            raise InputError(f"The method {method!r} has no solver for one function.")
    return ordering.restore(result)


def check_interval(
    boxes: Boxes,
    y: Floats | Integers,
    method: str,
    kernel: Kernel,
    C: float,
    search: str = "ascent",
    weights: ArrayLike | None = None,
) -> None:
    """Raise at once the InputError, or the LimitError, with which `solve_interval` would refuse."""
    check_search(method, search)
    check_kernel(method, kernel, search)
    labels, budgets = checked_labels(y, len(boxes)), checked_budgets(C, weights, len(boxes))
    if method == "linf":
        check_not_empty(labels, C, None if weights is None else budgets / C)
        if search != "ascent" and np.ptp(budgets) > 0:
            raise InputError(
                f"The {search} search of linf needs one C for all boxes. Use the ascent for weights."
            )
    check_size(boxes, labels, method, search, kernel, float(budgets[0]))


def largest_separating_scale(
    boxes: Boxes,
    y: Floats | Integers,
    method: str,
    kernel: Kernel,
    C: float,
    monitor: Monitor = unmonitored,
    weights: Floats | None = None,
) -> float | None:
    """A scale below 1, of two significant digits, at which the shrunken boxes have a boundary worth showing.

    That is one whose f is not constant and puts at least half as many boxes of each class wholly on their
    side as it does when the boxes are points. The scale returned was solved; None if no scale tried works.
    """

    quiet = without_partials(monitor)

    def share_right(scale: float, quick: bool = True) -> float:
        result = solve_interval(
            boxes.scaled(scale), y, method, kernel, C, weights=weights, quick=quick, monitor=quiet
        )
        is_right = result.least_margins > 0.05 * min(1, np.abs(result.least_margins).max())
        return 0.0 if result.is_constant else min(is_right[y > 0].mean(), is_right[y < 0].mean())

    needed = share_right(0) / 2
    scales = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, *(step / 20 for step in range(1, 20))]
    works, fails = -1, len(scales)
    while fails - works > 1:
        middle = (works + fails) // 2
        works, fails = (middle, fails) if share_right(scales[middle]) > needed else (works, middle)
    # A full search may find worse points than a quick one, so it must agree wherever it is affordable.
    for scale in reversed(scales[: works + 1]):
        if (scale == scales[works] or share_right(scale) > needed) and (
            len(y) > 100 or share_right(scale, quick=False) > needed
        ):
            return scale
    return None
