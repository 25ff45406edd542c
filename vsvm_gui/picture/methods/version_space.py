"""A version space SVM as shapes."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import gaussian_filter

from vsvm_gui.picture.concept import mistakes
from vsvm_gui.picture.fan import HATCH_UNDER_A_FAN
from vsvm_gui.picture.layer import Layer, Sheet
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


def draw(solution: VersionSpaceSolution, sheet: Sheet) -> Layer:
    overlays = sheet.scene.overlays
    layer = draw_volume(
        solution, sheet, _reliability(solution, sheet) if overlays.reliability_map else Layer()
    )
    layer += Layer(tuple(_misfits(solution, sheet)))
    has_answers = not all(space.is_empty for space in solution.spaces.pairs.values())
    if overlays.check_assumption and has_answers and sheet.draft:
        layer += Layer(notes=("Still checking the assumption…",))
    elif overlays.check_assumption and has_answers:
        layer += _contradictions(solution, sheet.limited(_ASSUMPTION_CELLS))
    return layer


def draw_volume(solution: VersionSpaceSolution, sheet: Sheet, shading: Layer) -> Layer:
    """What both kinds of version space show. `shading` with a colour bar takes the place of the fills."""
    has_boundary = not solution.spaces.is_constant
    layer = Layer((*_boundary(solution, sheet), *_marks(solution, sheet)) if has_boundary else ()) + shading
    if all(space.is_empty for space in solution.spaces.pairs.values()):
        empty = Region(role="empty", legend="Empty version space", rings=whole(sheet.view.extent))
        return layer if layer.colour_bar else layer + Layer((empty,))
    fields = _answer_map(solution, sheet).fields
    layer += Layer(tuple(_regions(solution, sheet, fields, filled=layer.colour_bar is None)))
    if sheet.view.extent != (home := sheet.scene.home) and not sheet.scene.is_sliced:
        layer += Layer((Curves(role="counted", legend="Counted area", lines=whole(home)),))
    layer += mistakes(sheet, dict(zip(solution.training.groups.tolist(), fields, strict=True)))
    return layer + members_layer(solution, sheet)


def draw_as_second(solution: VersionSpaceSolution, sheet: Sheet, title: str) -> Iterator[Shape]:
    if not all(space.is_empty for space in solution.spaces.pairs.values()):
        fields = _answer_map(solution, sheet).fields
        lines = [line for field in fields for line in level_lines(sheet.view, field)]
        yield Curves(role="pinned", legend=f"Edge of the volume: {title}", lines=lines)


def probe(solution: VersionSpaceSolution, sheet: Sheet, query: np.ndarray) -> Layer:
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
        x, y = sheet.frame.to_user(query[0])
        errors = counted(len(challenger.wrong_points), "marked point")
        verdict = solution.readout(x, y, sheet.rest)
        note = f"Probe: {verdict}. The challenger, told that it is {claimed}, gets {errors} wrong."
    lines = level_lines(sheet.view, challenger.function.grid(*sheet.grid, sheet.rest))
    wrong = sheet.frame.to_user(challenger.wrong_points)
    shapes = (
        Curves(role="challenger", legend="Challenger", lines=lines),
        Marks(role="challenger-error", legend="Challenger's error", points=wrong),
        worst_points_of(challenger, sheet, "Worst for the challenger"),
    )
    return Layer(shapes, (note,)) + members_at_probe(solution, sheet, query)


def worst_points_of(challenger: Challenger, sheet: Sheet, legend: str) -> Marks:
    """Where the boxes press on a challenger or a rival, which is seldom where they press on the base SVM."""
    points = challenger.worst.points
    nearness = sheet.slice.nearness(points)
    return Marks(
        role="challenger-worst", legend=legend, points=sheet.frame.to_user(points), nearness=nearness
    )


def _answer_map(solution: VersionSpaceSolution, sheet: Sheet) -> AnswerMap:
    return solution.spaces.answer_map(*sheet.grid, sheet.monitor, rest=sheet.rest, starts=sheet.starts)


def _regions(
    solution: VersionSpaceSolution, sheet: Sheet, fields: np.ndarray, filled: bool
) -> Iterator[Shape]:
    # The volume is the rest of the view: its outline is every answered one, run the other way round.
    volume = whole(sheet.view.extent)
    for index in reversed(range(len(fields))):
        group = int(solution.training.groups[index])
        rings = rings_above(sheet.view, fields[index])
        volume += [ring[::-1] for ring in rings]
        yield Curves(role="answered-edge", group=group, lines=level_lines(sheet.view, fields[index]))
        if filled:
            legend = f"Answers {solution.class_name(index)}" if len(fields) <= 3 else "Answered, by class"
            yield Region(role="answered", group=group, legend=legend, rings=rings)
    if filled:
        opacity = HATCH_UNDER_A_FAN if sheet.scene.overlays.fan else 1.0
        yield Region(role="volume", legend="Volume: no answer", opacity=opacity, rings=volume)


def _boundary(solution: VersionSpaceSolution, sheet: Sheet) -> Iterator[Shape]:
    """Each pair's boundary, where one of the two is the plain SVM's choice against all others."""
    sheet = sheet.limited(SMOOTH_CELLS)
    values = {
        pair: space.function.grid(*sheet.grid, sheet.rest) for pair, space in solution.spaces.pairs.items()
    }
    lines = []
    if len(values) == 1:
        lines = level_lines(sheet.view, values[0, 1])
    else:
        least = np.full((len(solution.training.groups), *values[0, 1].shape), np.inf)
        for (negative, positive), field in values.items():
            least[positive] = np.minimum(least[positive], field)
            least[negative] = np.minimum(least[negative], -field)
        lines = [line for field in least for line in level_lines(sheet.view, field)]
    legend = "Worst-case SVM" if solution.spaces.samples.is_box.any() else "Plain SVM"
    yield Curves(role="base-boundary", legend=legend, lines=lines)


def _marks(solution: VersionSpaceSolution, sheet: Sheet) -> Iterator[Shape]:
    spaces, problem, arrays = solution.spaces, solution.problem, solution.problem.arrays
    nearness, is_box = sheet.slice.nearness(problem.lo, problem.hi), arrays.is_box & spaces.samples.is_box
    is_box[spaces.set_aside] = False
    if is_box.any():
        worst, least = spaces.worst, spaces.least_points
        yield from weighted_points(sheet, worst.points, worst.owners, worst.alpha, least, is_box)
    else:
        support = spaces.support_points
        yield Marks(
            role="support",
            legend="Support vector",
            points=sheet.frame.to_user(support),
            scales=crowd_scales(len(problem.sample_lo), len(support)),
            nearness=sheet.slice.nearness(support),
        )
    yield boxes_among(arrays, spaces.cut_boxes, "wrong-box", "Not wholly on its side", 0, nearness)


def _misfits(solution: VersionSpaceSolution, sheet: Sheet) -> Iterator[Shape]:
    spaces, problem, arrays = solution.spaces, solution.problem, solution.problem.arrays
    if not len(spaces.misfits):
        return
    nearness = sheet.slice.nearness(problem.lo, problem.hi)
    yield marks_among(arrays, np.setdiff1d(spaces.misfits, spaces.set_aside), "misfit", "Misfit", 0, nearness)
    yield marks_among(arrays, spaces.set_aside, "set-aside", "Set aside", 0, nearness)


def _reliability(solution: VersionSpaceSolution, sheet: Sheet) -> Layer:
    sheet, training = (
        sheet.limited(_DRAFT_RELIABILITY_CELLS if sheet.draft else _RELIABILITY_CELLS),
        solution.training,
    )
    found = reliability_map(
        training.X,
        training.classes,
        training.kernel,
        *sheet.grid,
        radius=training.radius,
        class_weights=training.class_weights,
        misfits=sheet.scene.model.value("misfits"),
        C=sheet.scene.model.value("C"),
        monitor=sheet.monitor,
        rest=sheet.rest,
    )
    if found is None:
        return Layer(notes=("No reliability map: no C up to 10,000 is consistent.",))
    steps = len(found.ladder)
    outlines = [whole(sheet.view.extent), *(rings_above(sheet.view, field) for field in found.fields)]
    shapes = tuple(
        Region(role="reliability", shade=step / steps, rings=rings) for step, rings in enumerate(outlines)
    )
    stride = max(1, round(steps / 4))
    ticks = [
        (step / steps, f"{float(f'{found.ladder[step]:.2g}'):g}")
        for step in range(0, steps - stride // 2, stride)
    ]
    return Layer(shapes, colour_bar=ColourBar("C at which the answer stops", (*ticks, (1.0, "never"))))


def _contradictions(solution: VersionSpaceSolution, sheet: Sheet) -> Layer:
    marked = contradicted(solution.spaces, *sheet.grid, sheet.monitor, rest=sheet.rest)
    answered = int((_answer_map(solution, sheet).answers >= 0).sum())
    share = min(1.0, marked.sum() / max(1, answered))
    note = f"Another point's challenger contradicts {percent(share)} of the answers in view."
    rings = rings_above(
        sheet.view, gaussian_filter(marked.astype(float), 0.6), 0.4
    )  # rounds the cells' corners
    return Layer((Region(role="contradicted", legend="Contradicted", rings=rings),), (note,))
