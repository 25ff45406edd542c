"""A tolerant version space as shapes: those of the paper's, with its own probe and map."""

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.members import members_at_probe
from vsvm_gui.picture.methods.version_space import draw_as_second as draw_as_second
from vsvm_gui.picture.methods.version_space import draw_volume, worst_points_of
from vsvm_gui.picture.model import ColourBar, Curves, Marks, Region
from vsvm_gui.picture.outlines import level_lines, rings_above, whole
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solution.telling_pair import telling_pair
from vsvm_gui.solvers.kernels import grid_points

# The flip cost is shaded in up to seven of these steps, in units of the tolerance.
_LADDER = (1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
_STEPS = 7
# Every cell is a solve, whose work grows with the samples. √Δ is smooth, so few cells will do.
_CELLS_TIMES_SAMPLES = 2_000_000
_FEWEST_CELLS, _MOST_CELLS = 2_500, 25_000
_DRAFT_SHARE = 12


def draw(solution: TolerantSolution, context: DrawingContext) -> Layer:
    shading = _flip_costs(solution, context) if context.scene.overlays.reliability_map else Layer()
    return draw_volume(solution, context, shading)


def probe(solution: TolerantSolution, context: DrawingContext, query: np.ndarray) -> Layer:
    """One point's cheapest rival, beside the base SVM."""
    spaces = solution.spaces.with_far_guard(False)
    pair = telling_pair(solution, query)
    rival = spaces.pairs[pair].challenge(query[0])
    x, y = context.frame.to_user(query[0])
    verdict = solution.readout(x, y, context.rest)
    claimed = solution.class_name(pair[int(rival.label > 0)])
    verb = "within" if rival.is_consistent else "more than"
    note = (
        f"Probe: {verdict}. The cheapest rival that would call it {claimed} costs "
        f"{rival.cost / spaces.C:.3g}, {verb} {solution.tolerance_against(pair, rival)}."
    )
    if not rival.is_consistent and (left := solution.spaces.predict_set(query).sum()) != 1:
        note += " But the point is far from every sample." if left else " But each class loses to another."
    if len(rival.wrong_points):
        note += f" It gives up {counted(len(rival.wrong_points), 'marked point')}."
    lines = level_lines(context.view, rival.function.grid(*context.grid, context.rest))
    shapes = (
        Curves(role="challenger", legend="Cheapest rival", lines=lines),
        Marks(
            role="challenger-error",
            legend="Rival's new error",
            points=context.frame.to_user(rival.wrong_points),
        ),
        worst_points_of(rival, context, "Worst for the rival"),
    )
    return Layer(shapes, (note,)) + members_at_probe(solution, context, query)


def _flip_costs(solution: TolerantSolution, context: DrawingContext) -> Layer:
    spaces = solution.spaces.with_far_guard(False)
    cells = int(np.clip(_CELLS_TIMES_SAMPLES // len(solution.training.X), _FEWEST_CELLS, _MOST_CELLS))
    context = context.limited(cells // _DRAFT_SHARE if context.draft else cells)
    (xs, ys), limit = context.grid, 2 * _LADDER[-1] * spaces.C
    costs = spaces.class_costs(grid_points(xs, ys, context.rest), context.monitor, limit=limit)
    roots = np.sqrt(np.minimum(costs, limit) / spaces.C).T.reshape(-1, len(ys), len(xs))
    # One field for each class: √Δ where it is the choice, and passing smoothly below 0 where it is not.
    fields = [np.delete(roots, c, axis=0).min(axis=0) - roots[c] for c in range(len(roots))]
    reached = max(_STEPS, int(np.searchsorted(_LADDER, np.max(fields) ** 2)))
    ladder = _LADDER[reached - _STEPS : reached]
    outlines = [whole(context.view.extent)]
    outlines += [
        [ring for f in fields for ring in rings_above(context.view, f, step**0.5)] for step in ladder
    ]
    shapes = tuple(
        Region(role="reliability", shade=i / _STEPS, rings=rings) for i, rings in enumerate(outlines)
    )
    ticks = ((0.0, "0"), *((i / _STEPS, f"{ladder[i - 1]:g}") for i in range(1, _STEPS + 1, 2)))
    return Layer(shapes, colour_bar=ColourBar("Flip cost, as a tolerance", ticks))
