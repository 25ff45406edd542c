"""An ordinary SVM as shapes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from contourpy import LineType, contour_generator
from scipy.spatial import KDTree

from vsvm_gui.picture.blackboard import w_and_width
from vsvm_gui.picture.concept import mistakes
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, Marks, Region, Shape, View
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above, whole
from vsvm_gui.picture.samples import crowd_weight, marks_among
from vsvm_gui.solution.equations import number
from vsvm_gui.solution.functions import by_class
from vsvm_gui.solution.methods.svm import SvmSolution
from vsvm_gui.solvers.arrays import Floats

_SLACK_GRID = 240
# More segments than this would hide the samples and the boundary.
_MOST_SLACK_SEGMENTS = 150
_BUMP_CELLS = 40_000
_BUMP_LEVELS = np.linspace(0, 1, 6)[1:-1]
_MOST_PULLS = 8


def draw(solution: SvmSolution, context: DrawingContext) -> Layer:
    if solution.is_constant:
        return Layer(
            (Region(role="empty", legend="Constant: no boundary", rings=whole(context.view.extent)),)
        )
    context = context.limited(SMOOTH_CELLS)
    fields, view = context.class_fields(solution.functions), context.view
    shapes: list[Shape] = [Curves(role="boundary", legend="Boundary", lines=_boundary(view, fields))]
    for group, field in reversed(fields.items()):
        shapes.append(Region(role="side", group=group, rings=rings_above(view, field)))
        shapes.append(Curves(role="margin", group=group, legend="Margin", lines=level_lines(view, field, 1)))
    # Along a boundary no class wins either, but there the best falls short by less than a grid step.
    if len(fields) > 2 and ((best := np.max(list(fields.values()), axis=0)) <= 0).mean() > 1e-3:
        shapes.append(
            Region(role="volume", legend="No class wins all its pairs", rings=rings_above(view, -best))
        )
    if (
        context.scene.overlays.w
        and (svm := solution.only)
        and svm.function.kernel.name == "linear"
        and not len(context.rest)
    ):
        shapes += w_and_width(svm.function.w, svm.function.bias, context)
    return Layer((*shapes, *_rings(solution, context), *_slack(solution, context))) + mistakes(
        context, fields
    )


def draw_as_second(solution: SvmSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    if not solution.is_constant:
        context = context.limited(SMOOTH_CELLS)
        yield Curves(
            role="second-boundary",
            legend=title,
            lines=_boundary(context.view, context.class_fields(solution.functions)),
        )


def probe(solution: SvmSolution, context: DrawingContext, query: Floats) -> Layer:
    """f at one point as the sum of the support vectors' pulls."""
    place = context.frame.to_user(query[0])
    readout = f"Probe: {solution.readout(place[0], place[1], context.rest)}."
    if solution.only is None:
        return Layer(notes=(readout,))
    f, (sides,) = solution.only.function, solution.pairs
    pulls, names = (
        f.kernel(query, f.points)[0] * f.coefficients,
        [context.scene.groups[s].name for s in sides],
    )
    strongest = max(float(np.abs(pulls).max()), 1e-300)
    shapes = tuple(
        Curves(
            role="pull",
            group=sides[int(f.coefficients[index] < 0)],
            weight=round(0.15 + 0.85 * abs(float(pulls[index])) / strongest, 2),
            legend="Pull of a support vector",
            lines=[np.array([place, context.frame.to_user(f.points[index])])],
        )
        for index in np.argsort(np.abs(pulls))[-_MOST_PULLS:]
        if abs(pulls[index]) > 0.03 * strongest
    )
    positive, negative = (number(pulls[sign * f.coefficients > 0].sum(), 3) for sign in (1, -1))
    sums = f"{positive} from the support vectors of {names[0]}, {negative} from those of {names[1]}"
    return Layer(shapes, (f"{readout} That is {sums}, and b = {number(f.bias, 3, scale=1)}.",))


def bump(solution: SvmSolution, context: DrawingContext, sample: int) -> Layer:
    """What one sample adds to f: α y K(x, xᵢ)."""
    (found,) = np.nonzero(solution.problem.training == sample)
    if not len(found) or solution.is_constant:
        return Layer()
    index = int(found[0])
    alpha, slack, name = float(solution.alpha[index]), solution.slack[index], f"Sample {sample + 1}"
    if not alpha:
        return Layer(notes=(f"{name} has α = 0: removing it would change nothing.",))
    where = f"α = C and slack {number(slack, 3)}" if solution.is_bounded[index] else f"α = {number(alpha)}"
    f = next(iter(solution.functions.values()))
    # A linear kernel's bump is a ramp across the whole canvas, which would only be in the way of a drag.
    if f.kernel.name == "linear" and not context.scene.overlays.shading:
        return Layer(notes=(f"{name} is a support vector, with {where}.",))
    context, point = context.limited(_BUMP_CELLS), solution.points[[index]]
    own = replace(f, points=point, coefficients=np.array([alpha]), bias=0.0)
    field, height = own.grid(*context.grid, context.rest), float(own(point)[0])
    shapes: list[Shape] = []
    for level in (_BUMP_LEVELS if f.kernel.name == "rbf" else np.arange(1, 5) / 2) * height:
        legend = f"Bump of sample {sample + 1}"
        shapes.append(Region(role="bump", legend=legend, rings=rings_above(context.view, field, level)))
    verb = "raises" if solution.problem.arrays.groups[index] == min(solution.pairs)[0] else "lowers"
    effect = f" Its bump α·K {verb} f by {number(height, 3)} where it stands." if solution.only else ""
    return Layer(tuple(shapes), (f"{name} is a support vector, with {where}.{effect}",))


def _boundary(view: View, fields: Mapping[int, Floats]) -> list[Floats]:
    """Two classes share their one line."""
    own = list(fields.values())[: 1 if len(fields) == 2 else None]
    return [line for field in own for line in level_lines(view, field)]


def _rings(solution: SvmSolution, context: DrawingContext) -> Iterator[Marks]:
    alpha, is_bounded, nearness = solution.alpha, solution.is_bounded, context.slice.nearness(solution.points)
    sizes = (0.9 + 0.6 * np.sqrt(alpha / alpha.max())).round(1) * crowd_weight(len(alpha))
    for role, legend, chosen in (
        ("support", "Support vector", (alpha > 0) & ~is_bounded),
        ("bounded-support", "With α = C", is_bounded),
        ("training-error", "Training error", solution.is_error),
    ):
        yield replace(
            marks_among(solution.problem.arrays, chosen, role, legend, 0, nearness),
            scales=sizes[chosen],
            weight=crowd_weight(int(chosen.sum())),
        )


def _slack(solution: SvmSolution, context: DrawingContext) -> Iterator[Curves]:
    """From each sample with slack to the nearest place on its own margin. In a slice, that is not in view."""
    if len(context.rest) or not 0 < np.count_nonzero(solution.slack) <= _MOST_SLACK_SEGMENTS:
        return
    groups, weight = solution.problem.arrays.groups, crowd_weight(int((solution.slack > 0).sum()) * 3)
    for group, (starts, ends) in _slack_segments(solution, groups).items():
        lines = list(context.frame.to_user(np.stack([starts, ends], axis=1)))
        yield Curves(role="slack", group=group, weight=weight, legend="Slack", lines=lines)


def _slack_segments(solution: SvmSolution, groups: np.ndarray) -> dict[int, tuple[Floats, Floats]]:
    points, slack, svm = solution.points, solution.slack, solution.only
    chosen = {group: (groups == group) & (slack > 0) for group in np.unique(groups[slack > 0])[::-1].tolist()}
    if svm and svm.function.kernel.name == "linear":
        w, ((positive, _),) = svm.function.w, solution.pairs
        ends = points + (np.where(groups == positive, slack, -slack) / (w @ w))[:, None] * w
        return {group: (points[rows], ends[rows]) for group, rows in chosen.items()}
    # On a grid of its own, so that zooming moves no segment.
    low, high = points.min(axis=0), points.max(axis=0)
    room = 0.25 * (high - low).max()
    xs, ys = np.linspace(low - room, high + room, _SLACK_GRID).T
    fields, segments = by_class(solution.functions, lambda f: f.grid(xs, ys)), {}
    for group, rows in chosen.items():
        if lines := contour_generator(xs, ys, fields[group], line_type=LineType.Separate).lines(1.0):
            margin = np.concatenate([np.asarray(line) for line in lines])
            segments[group] = points[rows], margin[KDTree(margin).query(points[rows])[1]]
    return segments
