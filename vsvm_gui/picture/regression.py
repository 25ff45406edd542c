"""An interval regression as shapes."""

import numpy as np

from vsvm_gui.picture.interval import weighted_points
from vsvm_gui.picture.layer import Layer, Sheet
from vsvm_gui.picture.model import Curves, Region
from vsvm_gui.solution.regression import RegressionSolution


def draw(solution: RegressionSolution, sheet: Sheet) -> Layer:
    xs = np.linspace(*sheet.view.extent.x, 400)
    curve = np.column_stack([xs, solution.curve(xs)])
    above, below = curve + np.array([0, solution.tube]), curve - np.array([0, solution.tube])
    shown = solution.round or solution.result
    points = solution.worst_points
    least_points = None if solution.round else solution.least_points
    weights, is_box = np.abs(shown.worst_weights), solution.problem.arrays.is_box
    return Layer(
        (
            Region(role="tube", group=1, legend="ε-tube", rings=[np.vstack([below, above[::-1], below[:1]])]),
            Curves(role="margin", group=1, lines=[above, below]),
            Curves(role="boundary", legend="f(x)", lines=[curve]),
            *weighted_points(points, shown.worst_boxes, weights, least_points, is_box, "Worst-case point"),
        )
    )
