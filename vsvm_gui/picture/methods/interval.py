"""An interval SVM as shapes."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from vsvm_gui.picture.concept import mistakes
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, Marks, Region, Shape, View
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above, whole
from vsvm_gui.picture.samples import boxes_among, crowd_scales, marks_among
from vsvm_gui.solution.methods.interval import IntervalSolution
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernel_traits import KERNEL_TRAITS
from vsvm_gui.solvers.kernels import Expansion, grid_points


def draw(solution: IntervalSolution, context: DrawingContext) -> Layer:
    if solution.result.is_constant:
        return Layer(tuple(_constant(solution, context)))
    shown, arrays = solution.round or solution.result, solution.problem.arrays
    context = _affordable(solution, context)
    field = shown.function.grid(*context.grid, context.rest)
    # With a compact kernel f can be flat at the margin, where its contour would be rounding noise.
    margin = shown.margin * (1 - 1e-3)
    shapes = [
        Region(role="side", group=0, rings=rings_above(context.view, field)),
        Region(role="side", group=1, rings=rings_above(context.view, -field)),
        Curves(role="margin", group=1, legend="Margin", lines=level_lines(context.view, field, -margin)),
        Curves(role="margin", group=0, legend="Margin", lines=level_lines(context.view, field, margin)),
        Curves(role="boundary", legend="Boundary", lines=level_lines(context.view, field)),
        *_no_information(shown.function, context),
    ]
    least_points = None if solution.round else solution.result.least_points
    shapes += weighted_points(
        context,
        shown.worst_points,
        shown.worst_boxes,
        shown.worst_weights,
        least_points,
        arrays.is_box,
        solution.model.seeks_worst_points,
    )
    if not solution.round:
        wrong, legend = solution.result.wrong_boxes, "Not wholly on its side"
        boxes, lone = wrong[arrays.is_box[wrong]], wrong[~arrays.is_box[wrong]]
        nearness = context.slice.nearness(solution.problem.lo, solution.problem.hi)
        shapes.append(boxes_among(arrays, boxes, "wrong-box", legend, 0, nearness))
        shapes.append(marks_among(arrays, lone, "misfit", "On the wrong side", 0, nearness))
    return Layer(tuple(shapes)) + mistakes(context, {0: field, 1: -field})


def draw_as_second(solution: IntervalSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    if not solution.result.is_constant:
        context = _affordable(solution, context)
        lines = level_lines(context.view, solution.result.function.grid(*context.grid, context.rest))
        yield Curves(role="second-boundary", legend=title, lines=lines)


def weighted_points(
    context: DrawingContext,
    points: Floats,
    boxes: Integers,
    weights: Floats,
    least_points: Floats | None,
    is_box: np.ndarray,
    are_worst: bool = True,
) -> list[Shape]:
    """Filled dots sized by weight, and a hollow one where each box without weight has its least margin.

    Points that are no worst cases, such as midpoints, are plain support vectors, and have their ring.
    """
    count = len(is_box)
    weighty = weights > 1e-9 * weights.max(initial=0)
    in_box = weighty & is_box[boxes] & are_worst
    lone = weighty & ~in_box
    sizes = (0.55 + 0.7 * np.sqrt(weights[in_box] / weights.max(initial=1e-300))).round(1)

    def marks(role: str, legend: str, at: Floats, sizes: Floats | float = 1.0) -> Marks:
        scales, nearness = sizes * crowd_scales(count, len(at)), context.slice.nearness(at)
        return Marks(
            role=role, legend=legend, points=context.frame.to_user(at), scales=scales, nearness=nearness
        )

    # A dot would hide a point's own mark, so that gets a ring.
    shapes: list[Shape] = [
        marks("worst", "Worst-case point", points[in_box], sizes),
        marks("support", "Support vector", points[lone]),
    ]
    if least_points is not None:
        shapes.append(
            marks("least", "Least margin", least_points[is_box & ~np.isin(np.arange(count), boxes[weighty])])
        )
    return shapes


def _affordable(solution: IntervalSolution, context: DrawingContext) -> DrawingContext:
    """Kernels that do not separate by axis cost cells × support points."""
    if KERNEL_TRAITS[solution.model.kernel].has_quick_grid:
        return context.limited(SMOOTH_CELLS)
    return context.limited(
        min(SMOOTH_CELLS, max(40_000, 30_000_000 // max(1, len(solution.result.worst_points))))
    )


def _constant(solution: IntervalSolution, context: DrawingContext) -> Iterator[Shape]:
    arrays, view = solution.problem.arrays, context.view
    problem, rest = solution.problem, context.rest
    in_slice = ((problem.lo[:, 2:] <= rest) & (rest <= problem.hi[:, 2:])).all(axis=1)
    sides = (in_slice & (arrays.groups == 0), in_slice & (arrays.groups > 0))
    positive, negative = (_covered(view, arrays.lo[side], arrays.hi[side]) for side in sides)
    yield Region(role="empty", legend="Constant: no boundary", rings=whole(view.extent))
    yield Region(
        role="overlap", legend="Opposite boxes overlap", rings=rings_above(view, (positive & negative) - 0.5)
    )


def _covered(view: View, lo: Floats, hi: Floats) -> np.ndarray:
    """Which grid points lie in some box: a mark at each box's corners, summed along both axes."""
    left, right = np.searchsorted(view.xs, lo[:, 0]), np.searchsorted(view.xs, hi[:, 0], "right")
    bottom, top = np.searchsorted(view.ys, lo[:, 1]), np.searchsorted(view.ys, hi[:, 1], "right")
    marks = np.zeros((len(view.ys) + 1, len(view.xs) + 1), dtype=np.int16)
    for rows, columns, sign in ((bottom, left, 1), (top, right, 1), (bottom, right, -1), (top, left, -1)):
        np.add.at(marks, (rows, columns), sign)
    return marks.cumsum(axis=0, dtype=np.int16).cumsum(axis=1, dtype=np.int16)[:-1, :-1] > 0


def _no_information(function: object, context: DrawingContext) -> Iterator[Shape]:
    """Beyond the reach of every support point, f is only its bias."""
    if isinstance(function, Expansion) and function.kernel.is_compact and function.coefficients.any():
        context, kernel = context.limited(60_000), function.kernel
        xs, ys = context.grid
        power = kernel.traits.power
        distances, _ = KDTree(function.points[function.coefficients != 0]).query(
            grid_points(xs, ys, context.rest), p=power
        )
        beyond = (distances**power - kernel.sigma2).reshape(len(ys), len(xs))
        yield Region(role="no-information", legend="No information", rings=rings_above(context.view, beyond))
