"""Possible worlds as shapes: a fan of their boundaries, hatched where they disagree."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.picture.answered import answered_layer
from vsvm_gui.picture.fan import MEMBERS, fan_lines
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.model import Curves, Marks, Shape
from vsvm_gui.picture.outlines import SMOOTH_CELLS, level_lines
from vsvm_gui.picture.samples import crowd_scales
from vsvm_gui.scene.edits.adversary import has_adversary
from vsvm_gui.solution.methods.worlds import WorldsSolution
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.pairwise import only_class
from vsvm_gui.solvers.worlds.flip import Witness, search_flip

_FEWEST_CELLS, _DRAFT_CELLS = 20_000, 7_000
# The probe's search trains as many SVMs as hold this many samples, within these limits.
_SEARCHED_SAMPLES, _FEWEST_FITS, _MOST_FITS, _DRAFT_FITS = 20_000, 6, 60, 4


def draw(solution: WorldsSolution, context: DrawingContext) -> Layer:
    context, count = _affordable(solution, context), len(solution.worlds.points)
    answered, chosen = solution.worlds.class_fields(*context.grid, context.rest, context.monitor)
    lines = _lines(context, chosen)
    if count == 1:
        unanswered = "No class wins all its pairs" * (len(answered) > 2)
        shapes = [Curves(role="boundary", legend="Boundary", lines=lines)]
    else:
        unanswered = "The worlds disagree"
        legend = f"{MEMBERS} of the {count:,} worlds" if count > MEMBERS else "The worlds' boundaries"
        mean = Curves(role="boundary", legend="Mean of the worlds", lines=lines)
        shapes = [mean, fan_lines(context, solution.fans, legend)]
    return answered_layer(context, solution.groups, answered, unanswered, has_fan=count > 1) + Layer(
        tuple(shapes)
    )


def draw_as_second(solution: WorldsSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    context = _affordable(solution, context)
    answered = solution.worlds.class_fields(*context.grid, context.rest, context.monitor)[0]
    lines = [line for field in answered for line in level_lines(context.view, field)]
    yield Curves(role="pinned", legend=f"Edge of the answers: {title}", lines=lines)


def probe(solution: WorldsSolution, context: DrawingContext, query: Floats) -> Layer:
    return probe_box(solution, context, query, query)


def probe_box(solution: WorldsSolution, context: DrawingContext, lo: Floats, hi: Floats) -> Layer:
    """The worlds on each side, and one that gives the other class, if there is one or a search finds it."""
    query, training = Boxes(lo, hi), solution.training
    tally = solution.worlds.tally(query)
    verdict, choice = f"Probe: {solution.verdict(tally)}.", int(tally.choice[0])
    # An adversary is to find that world alone.
    if has_adversary(context.scene) or not (training.boxes.is_wide.any() or query.is_wide.any()):
        return Layer(notes=(verdict,))
    fits = min(max(_SEARCHED_SAMPLES // len(training.boxes), _FEWEST_FITS), _MOST_FITS)
    world = search_flip(training, solution.worlds, query, choice, _DRAFT_FITS if solution.is_draft else fits)
    rival = solution.class_name(sum(world.pair) - choice)
    verb = (
        f"calls it {rival}"
        if len(solution.groups) == 2
        else f"prefers {rival} to {solution.class_name(choice)}"
    )
    if world.lead > 0:
        finding = f"A search found no world that {verb}, which does not prove that there is none."
        legend = "Closest world found"
    elif only_class(tally.possible)[0] >= 0:
        finding, legend = f"But a search found a world that {verb}: see the diamonds.", "World that flips it"
    else:
        finding, legend = f"The diamonds are a world that {verb}.", "World that flips it"
    return Layer(tuple(_witness(solution, context, world, query, legend)), (f"{verdict} {finding}",))


def _affordable(solution: WorldsSolution, context: DrawingContext) -> DrawingContext:
    """Every world and pair of classes costs a grid."""
    grids = len(solution.worlds.points) * len(solution.worlds.fans)
    return context.limited(
        _DRAFT_CELLS if context.draft else min(SMOOTH_CELLS, max(_FEWEST_CELLS, 20_000_000 // grids))
    )


def _lines(context: DrawingContext, fields: Floats) -> list[Floats]:
    """Two classes share their one line."""
    return [line for field in fields[len(fields) == 2 :] for line in level_lines(context.view, field)]


def _witness(
    solution: WorldsSolution, context: DrawingContext, world: Witness, query: Boxes, legend: str
) -> Iterator[Shape]:
    lines = level_lines(context.view, world.function.grid(*context.grid, context.rest))
    yield Curves(role="challenger", legend=legend, lines=lines)
    training = solution.training
    points = world.points[training.boxes.is_wide & np.isin(training.classes, world.pair)]
    points = np.vstack([points, world.query]) if query.is_wide.any() else points
    yield Marks(
        role="world-point",
        legend="Its true points",
        points=context.frame.to_user(points),
        scales=crowd_scales(len(training.boxes), len(points)),
        nearness=context.slice.nearness(points),
    )
