"""What is drawn with no solver, and so follows the mouse at once: the grid, and the student's own marks."""

from collections.abc import Iterator

import numpy as np

from vsvm_gui.picture.model import Curves, Marks, Region, Shape, View
from vsvm_gui.picture.outlines import level_lines, rings_above
from vsvm_gui.picture.samples import crowd_scales, crowd_weight, marks_among
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits.adversary import has_adversary, true_places
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.teaching.own_line import LineFit

_MOST_GRID_LINES = 120


def guide_shapes(scene: Scene, extent: Extent) -> list[Shape]:
    fit = LineFit.of(scene)
    own_line = _own_line(fit, View(extent, 3, 3, scene.axes.log)) if fit else ()
    return [*_grid(scene, extent), *own_line, *_true_points(scene)]


def _true_points(scene: Scene) -> Iterator[Shape]:
    if has_adversary(scene):
        points = true_places(scene, SampleArrays.of(scene))[1]
        scales = crowd_scales(len(scene.samples), len(points))
        yield Marks(role="true-point", legend="Your true point", points=points, scales=scales)


def _grid(scene: Scene, extent: Extent) -> Iterator[Shape]:
    step = scene.snap_step
    if step is None or max(np.ptp(extent.x), np.ptp(extent.y)) > _MOST_GRID_LINES * step:
        return
    xs, ys = (
        np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step for low, high in (extent.x, extent.y)
    )
    lines = [np.column_stack([(x, x), extent.y]) for x in xs] + [
        np.column_stack([extent.x, (y, y)]) for y in ys
    ]
    yield Curves(role="grid", lines=lines)


def _own_line(fit: LineFit, view: View) -> Iterator[Shape]:
    frame, w, slack = fit.problem.frame, fit.w, fit.slack
    field = w[0] * frame.to_unit(view.xs, 0) + w[1] * frame.to_unit(view.ys, 1)[:, None] + fit.b
    band = rings_above(view, field, -1) + [ring[::-1] for ring in rings_above(view, field, 1)]
    yield Region(role="own-band", legend="Your margin", rings=band)
    yield Curves(role="own-line", legend="Your line", lines=level_lines(view, field))
    ends = fit.points + (fit.y * slack / max(float(w @ w), 1e-300))[:, None] * w
    segments = frame.to_user(np.stack([fit.points, ends], axis=1)[slack > 0])
    yield Curves(role="own-slack", weight=crowd_weight(3 * len(segments)), lines=list(segments))
    for group, side in enumerate((1, -1)):
        yield Curves(role="own-margin", group=group, lines=level_lines(view, field, side))
    yield marks_among(fit.problem.arrays, fit.is_error, "own-error", "Your error")


def grip_marks(scene: Scene) -> Marks:
    """Where the line is taken hold of: its two ends, and then the middle of each margin."""
    fit, line = LineFit.of(scene), scene.overlays.line
    if fit is None or line is None:
        return Marks(role="grip", points=np.empty((0, 2)))
    frame = fit.problem.frame
    ends, aside = frame.to_unit([line.start, line.end]), fit.w * fit.width**2 / 4
    return Marks(
        role="grip", points=frame.to_user([*ends, ends.mean(axis=0) + aside, ends.mean(axis=0) - aside])
    )
