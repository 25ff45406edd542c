"""A version space SVM as shapes."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import gaussian_filter

from vsvm_gui.picture.answered import answered_layer
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.members import members_at_probe, members_layer
from vsvm_gui.picture.methods.interval import weighted_points
from vsvm_gui.picture.model import ColourBar, Curves, Marks, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above, whole
from vsvm_gui.picture.samples import boxes_among, crowd_scales, marks_among
from vsvm_gui.solution.counting import counted, percent
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solution.telling_pair import telling_pair
from vsvm_gui.solvers.version_space.assumption import contradicted
from vsvm_gui.solvers.version_space.model import AnswerMap
from vsvm_gui.solvers.version_space.reliability import reliability_map
from vsvm_gui.solvers.version_space.space import Challenger

_ASSUMPTION_CELLS = 14_000
_RELIABILITY_CELLS = 90_000
_DRAFT_RELIABILITY_CELLS = 2_000


def draw(solution: VersionSpaceSolution, context: DrawingContext) -> Layer:
    overlays = context.scene.overlays
    layer = draw_volume(
        solution, context, _reliability(solution, context) if overlays.reliability_map else Layer()
    )
    layer += Layer(tuple(_misfits(solution, context)))
    has_answers = not all(space.is_empty for space in solution.spaces.pairs.values())
    if overlays.check_assumption and has_answers and context.draft:
        layer += Layer(notes=("Still checking the assumption…",))
    elif overlays.check_assumption and has_answers:
        layer += _contradictions(solution, context.limited(_ASSUMPTION_CELLS))
    return layer


def draw_volume(solution: VersionSpaceSolution, context: DrawingContext, shading: Layer) -> Layer:
    """What both kinds of version space show. `shading` with a colour bar takes the place of the fills."""
    has_boundary = not solution.spaces.is_constant
    layer = (
        Layer((*_boundary(solution, context), *_marks(solution, context)) if has_boundary else ()) + shading
    )
    if all(space.is_empty for space in solution.spaces.pairs.values()):
        empty = Region(role="empty", legend="Empty version space", rings=whole(context.view.extent))
        return layer if layer.colour_bar else layer + Layer((empty,))
    fields = _answer_map(solution, context).fields
    groups, has_fan, filled = solution.training.groups, context.scene.overlays.fan, layer.colour_bar is None
    layer += answered_layer(context, groups, fields, "Volume: no answer", has_fan=has_fan, filled=filled)
    return layer + members_layer(solution, context)


def draw_as_second(solution: VersionSpaceSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    if not all(space.is_empty for space in solution.spaces.pairs.values()):
        fields = _answer_map(solution, context).fields
        lines = [line for field in fields for line in level_lines(context.view, field)]
        yield Curves(role="pinned", legend=f"Edge of the volume: {title}", lines=lines)


def probe(solution: VersionSpaceSolution, context: DrawingContext, query: np.ndarray) -> Layer:
    """One point's challenger, beside the base SVM."""
    pair = telling_pair(solution, query)
    space = solution.spaces.pairs[pair]
    if space.is_empty:
        return Layer(notes=("Probe: No answer, since the plain SVM itself is inconsistent.",))
    challenger = space.challenge(query[0])
    claimed = solution.class_name(pair[int(challenger.label > 0)])
    if challenger.is_consistent:
        note = f"Probe: No answer. The challenger calls this point {claimed} and still fits every sample."
    else:
        x, y = context.frame.to_user(query[0])
        errors = counted(len(challenger.wrong_points), "marked point")
        verdict = solution.readout(x, y, context.rest)
        note = f"Probe: {verdict}. The challenger, told that it is {claimed}, gets {errors} wrong."
    lines = level_lines(context.view, challenger.function.grid(*context.grid, context.rest))
    wrong = context.frame.to_user(challenger.wrong_points)
    shapes = (
        Curves(role="challenger", legend="Challenger", lines=lines),
        Marks(role="challenger-error", legend="Challenger's error", points=wrong),
        worst_points_of(challenger, context, "Worst for the challenger"),
    )
    return Layer(shapes, (note,)) + members_at_probe(solution, context, query)


def worst_points_of(challenger: Challenger, context: DrawingContext, legend: str) -> Marks:
    """Where the boxes press on a challenger or a rival, which is seldom where they press on the base SVM."""
    points = challenger.worst.points
    nearness = context.slice.nearness(points)
    return Marks(
        role="challenger-worst", legend=legend, points=context.frame.to_user(points), nearness=nearness
    )


def _answer_map(solution: VersionSpaceSolution, context: DrawingContext) -> AnswerMap:
    return solution.spaces.answer_map(
        *context.grid, context.monitor, rest=context.rest, starts=context.starts
    )


def _boundary(solution: VersionSpaceSolution, context: DrawingContext) -> Iterator[Shape]:
    """Each pair's boundary, where one of the two is the plain SVM's choice against all others."""
    context = context.limited(SMOOTH_CELLS)
    values = {
        pair: space.function.grid(*context.grid, context.rest)
        for pair, space in solution.spaces.pairs.items()
    }
    lines = []
    if len(values) == 1:
        lines = level_lines(context.view, values[0, 1])
    else:
        least = np.full((len(solution.training.groups), *values[0, 1].shape), np.inf)
        for (negative, positive), field in values.items():
            least[positive] = np.minimum(least[positive], field)
            least[negative] = np.minimum(least[negative], -field)
        lines = [line for field in least for line in level_lines(context.view, field)]
    legend = "Worst-case SVM" if solution.spaces.samples.is_box.any() else "Plain SVM"
    yield Curves(role="base-boundary", legend=legend, lines=lines)


def _marks(solution: VersionSpaceSolution, context: DrawingContext) -> Iterator[Shape]:
    spaces, problem, arrays = solution.spaces, solution.problem, solution.problem.arrays
    nearness, is_box = context.slice.nearness(problem.lo, problem.hi), arrays.is_box & spaces.samples.is_box
    is_box[spaces.set_aside] = False
    if is_box.any():
        worst, least = spaces.worst, spaces.least_points
        yield from weighted_points(context, worst.points, worst.owners, worst.alpha, least, is_box)
    else:
        support = spaces.support_points
        yield Marks(
            role="support",
            legend="Support vector",
            points=context.frame.to_user(support),
            scales=crowd_scales(len(problem.sample_lo), len(support)),
            nearness=context.slice.nearness(support),
        )
    yield boxes_among(arrays, spaces.cut_boxes, "wrong-box", "Not wholly on its side", 0, nearness)


def _misfits(solution: VersionSpaceSolution, context: DrawingContext) -> Iterator[Shape]:
    spaces, problem, arrays = solution.spaces, solution.problem, solution.problem.arrays
    if not len(spaces.misfits):
        return
    nearness = context.slice.nearness(problem.lo, problem.hi)
    yield marks_among(arrays, np.setdiff1d(spaces.misfits, spaces.set_aside), "misfit", "Misfit", 0, nearness)
    yield marks_among(arrays, spaces.set_aside, "set-aside", "Set aside", 0, nearness)


def _reliability(solution: VersionSpaceSolution, context: DrawingContext) -> Layer:
    context, training = (
        context.limited(_DRAFT_RELIABILITY_CELLS if context.draft else _RELIABILITY_CELLS),
        solution.training,
    )
    found = reliability_map(
        training.X,
        training.classes,
        training.kernel,
        *context.grid,
        radius=training.radius,
        class_weights=training.class_weights,
        misfits=context.scene.model.value("misfits"),
        C=context.scene.model.value("C"),
        monitor=context.monitor,
        rest=context.rest,
    )
    if found is None:
        return Layer(notes=("No reliability map: no C up to 10,000 is consistent.",))
    steps = len(found.ladder)
    outlines = [whole(context.view.extent), *(rings_above(context.view, field) for field in found.fields)]
    shapes = tuple(
        Region(role="reliability", shade=step / steps, rings=rings) for step, rings in enumerate(outlines)
    )
    stride = max(1, round(steps / 4))
    ticks = [
        (step / steps, f"{float(f'{found.ladder[step]:.2g}'):g}")
        for step in range(0, steps - stride // 2, stride)
    ]
    return Layer(shapes, colour_bar=ColourBar("C at which the answer stops", (*ticks, (1.0, "never"))))


def _contradictions(solution: VersionSpaceSolution, context: DrawingContext) -> Layer:
    marked = contradicted(solution.spaces, *context.grid, context.monitor, rest=context.rest)
    answered = int((_answer_map(solution, context).answers >= 0).sum())
    share = min(1.0, marked.sum() / max(1, answered))
    note = f"Another point's challenger contradicts {percent(share)} of the answers in view."
    rings = rings_above(
        context.view, gaussian_filter(marked.astype(float), 0.6), 0.4
    )  # rounds the cells' corners
    return Layer((Region(role="contradicted", legend="Contradicted", rings=rings),), (note,))
