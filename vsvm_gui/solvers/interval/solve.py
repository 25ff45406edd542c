"""The way in to every interval classifier."""

from dataclasses import replace

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.baselines import solve_hausdorff, solve_midpoint
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2.search import corner_choices, solve_l2_ascent, solve_l2_published
from vsvm_gui.solvers.interval.linf.ascent import solve_linf_ascent
from vsvm_gui.solvers.interval.linf.milp import count_binaries, solve_linf_milp
from vsvm_gui.solvers.interval.linf.polytope import check_not_empty, least_c, vertex_counts
from vsvm_gui.solvers.interval.linf.published import solve_linf_published
from vsvm_gui.solvers.interval.methods import check_kernel, check_search
from vsvm_gui.solvers.interval.minimax.classifier import solve_minimax
from vsvm_gui.solvers.interval.ordering import Ordering
from vsvm_gui.solvers.interval.result import IntervalResult
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.validation import checked_number


def solve_interval(
    boxes: Boxes,
    y: Floats | Integers,
    method: str,
    kernel: Kernel,
    C: float,
    *,
    search: str = "ascent",
    quick: bool = False,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> IntervalResult:
    """Fit `method` to boxes with labels y of ±1. `quick` is for dragging: one start, and fewer rounds."""
    check_search(method, search)
    check_kernel(method, kernel, search)
    C, labels = checked_number("C", C), _checked_labels(boxes, y)
    if method == "linf":
        check_not_empty(labels, C)
        C = max(C, least_c(labels))  # it may be below by rounding
    ordering = Ordering.of(boxes, labels)
    boxes, labels = boxes[ordering.order], ordering.sign * labels[ordering.order]

    def relay(progress: Progress) -> None:
        partial = progress.partial
        monitor(progress if partial is None else replace(progress, partial=ordering.restore(partial)))

    match method, search:
        case "minimax", _:
            result = solve_minimax(boxes, labels, kernel, C, quick, relay)
        case "l2", "published":
            result = solve_l2_published(boxes, labels, kernel, C, relay)
        case "l2", _:
            result = solve_l2_ascent(boxes, labels, kernel, C, quick, random_state, relay)
        case "linf", "published":
            result = solve_linf_published(boxes, labels, kernel, C, relay)
        case "linf", "milp":
            result = solve_linf_milp(boxes, labels, kernel, C, random_state, relay)
        case "linf", _:
            result = solve_linf_ascent(boxes, labels, kernel, C, quick, random_state, relay)
        case "midpoint", _:
            result = solve_midpoint(boxes, labels, kernel, C, quick, relay)
        case _:
            result = solve_hausdorff(boxes, labels, kernel, C, quick, relay)
    return ordering.restore(result)


def search_size(
    boxes: Boxes, y: Floats | Integers, method: str, search: str, C: float, sigma2: float = 1.0
) -> int:
    """The programs that a published search enumerates, or the MILP's binary variables; 1 for the rest.

    Only the MILP's size depends on the kernel's width `sigma2`.
    """
    match method, search:
        case "l2", "published":
            return corner_choices(boxes)
        case "linf", "published":
            return vertex_counts(int((y < 0).sum()), int((y > 0).sum()), C).total
        case "linf", "milp":
            return count_binaries(boxes, np.array(y, dtype=np.float64), float(sigma2), C)
    return 1


def largest_separating_scale(
    boxes: Boxes, y: Floats | Integers, method: str, kernel: Kernel, C: float, monitor: Monitor = unmonitored
) -> float | None:
    """A scale below 1, of two significant digits, at which the shrunken boxes have a boundary worth showing.

    That is one whose f is not constant and puts at least half as many boxes of each class wholly on their
    side as it does when the boxes are points. The scale returned was solved; None if no scale tried works.
    """

    def share_right(scale: float, quick: bool = True) -> float:
        result = solve_interval(boxes.scaled(scale), y, method, kernel, C, quick=quick, monitor=monitor)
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


def _checked_labels(boxes: Boxes, y: Floats | Integers) -> Floats:
    if np.shape(y) != (len(boxes),):
        raise InputError(
            f"There must be one label for each of the {len(boxes)} boxes; got shape {np.shape(y)}."
        )
    if set(np.asarray(y).tolist()) != {-1, 1}:
        raise InputError("The labels must be −1 and +1, with at least one box of each class.")
    return np.array(y, dtype=np.float64)
