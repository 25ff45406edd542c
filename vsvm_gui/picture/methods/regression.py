"""An interval regression as shapes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods.interval import weighted_points
from vsvm_gui.picture.model import Curves, Region, Shape
from vsvm_gui.solution.methods.regression import RegressionSolution, share_words
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.coverage import Band


def draw(solution: RegressionSolution, context: DrawingContext) -> Layer:
    xs, epsilon = replace(context.view, columns=400).xs, solution.problem.scene.model.value("epsilon")
    below, curve, above = (
        np.column_stack([xs, solution.curve(xs, context.rest, offset)]) for offset in (-epsilon, 0.0, epsilon)
    )
    shown = solution.round or solution.result
    points = solution.worst_points
    least_points = None if solution.round else solution.least_points
    weights, is_box = np.abs(shown.worst_weights), solution.problem.arrays.is_box
    return Layer(
        (
            *_band(solution, context, xs),
            Region(role="tube", group=1, legend="ε-tube", rings=[np.vstack([below, above[::-1], below[:1]])]),
            Curves(role="margin", group=1, lines=[above, below]),
            Curves(role="boundary", legend="f(x)", lines=[curve]),
            *weighted_points(context, points, shown.worst_boxes, weights, least_points, is_box),
        )
    )


def _band(solution: RegressionSolution, context: DrawingContext, xs: Floats) -> Iterator[Shape]:
    if solution.round or not solution.remembers("band"):  # a draft has none
        return
    if (band := solution.band(context.monitor)).share:
        below, above = (
            np.column_stack([xs, solution.curve(xs, context.rest, side * band.half_width)])
            for side in (-1, 1)
        )
        yield Region(role="band", legend=band_title(band), rings=[np.vstack([below, above[::-1], below[:1]])])


def band_title(band: Band) -> str:
    return f"Band for {share_words(band.share)} of responses" if band.share else "ε-tube"


def draw_as_second(solution: RegressionSolution, context: DrawingContext, title: str) -> Iterator[Shape]:
    xs = replace(context.view, columns=400).xs
    curve = np.column_stack([xs, solution.curve(xs, context.rest, 0.0)])
    yield Curves(role="second-boundary", legend=title, lines=[curve])
