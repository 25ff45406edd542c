"""One step of a play as shapes."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.picture.arrows import arrow_lines
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods import family_of
from vsvm_gui.picture.model import Curves, Marks, Region, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines, rings_above
from vsvm_gui.picture.samples import crowd_scales
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.play.steps import SearchStep, Step, VoteStep
from vsvm_gui.solvers.arrays import Floats


def step_layer(step: Step, solution: Solution, context: DrawingContext) -> Layer:
    if isinstance(step, VoteStep):
        return Layer(tuple(_vote(step, context.limited(SMOOTH_CELLS))))
    family = family_of(solution)
    assert family
    assert isinstance(step, SearchStep)
    fit = (shape for shape in family.draw(solution, context).shapes if shape.role != "worst")
    return Layer((*fit, *_adversary(step, context, len(solution.problem.lo))))


def _marks(
    context: DrawingContext, role: str, legend: str, at: Floats, scales: Floats | None = None
) -> Marks:
    points, nearness = context.frame.to_user(at), context.slice.nearness(at)
    return Marks(role=role, legend=legend, points=points, scales=scales, nearness=nearness)


def _adversary(step: SearchStep, context: DrawingContext, samples: int) -> Iterator[Shape]:
    weights = np.ones(len(step.points)) if step.weights is None else step.weights
    heaviest = weights.max(initial=1e-300)
    weighty = weights > 1e-9 * heaviest
    sizes = 1.0 if step.weights is None else (0.55 + 0.7 * np.sqrt(weights[weighty] / heaviest)).round(1)
    scales = sizes * crowd_scales(samples, int(weighty.sum()))
    yield _marks(context, "worst", "Adversary's point", step.points[weighty], scales)
    yield _marks(context, "least", "Point without weight", step.points[~weighty])
    if step.came_from is not None:
        yield Curves(role="move", legend="Move", lines=arrow_lines(context, step.came_from, step.points, 0.5))


def _vote(step: VoteStep, context: DrawingContext) -> Iterator[Shape]:
    view, groups, query = context.view, context.scene.groups, context.frame.to_user(step.query[None])
    field = step.base.grid(*context.grid, context.rest)
    for side, sign in zip(step.sides, (1, -1), strict=True):
        yield Region(role="side", group=side, rings=rings_above(view, sign * field))
    yield Curves(role="boundary", legend=step.base_name, lines=level_lines(view, field))
    if step.challenger:
        lines = level_lines(view, step.challenger.function.grid(*context.grid, context.rest))
        yield Curves(role="challenger", legend=step.challenger_name, lines=lines)
        yield _marks(context, "challenger-worst", "Its worst points", step.challenger.worst.points)
    if step.wrong_points is not None:
        role, legend = ("challenger-error", "Its error") if step.challenger else ("misfit", "Misfit")
        yield _marks(context, role, legend, step.wrong_points)
    group = step.added_as if step.answer is None else step.answer
    if group is None:
        yield Marks(role="probe", legend="Probe", points=query)
    elif group < 0:
        yield Marks(
            role="new-row-unanswered", legend="Probe: no answer", points=query, scales=np.full(1, 1.5)
        )
    else:
        legend = f"Probe, {'added as' if step.answer is None else 'answered'} {groups[group].name}"
        yield Marks(role="new-row", group=group, legend=legend, points=query, scales=np.full(1, 1.4))
