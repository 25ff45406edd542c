"""Scene to Solution: the choice of solver."""

import numpy as np

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Regression, VersionSpace
from vsvm_gui.solution.interval import announce_search, solve_boxes
from vsvm_gui.solution.model import Problem, Solution, without_model
from vsvm_gui.solution.regression import solve_curve
from vsvm_gui.solution.version_space import solve_version_space
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_SOLVERS = {VersionSpace: solve_version_space, Regression: solve_curve}


def solve(
    scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, patient: bool = True
) -> Solution:
    """`draft` trades polish for speed. Without `patient`, a long search is only announced."""
    problem = Problem.of(scene)
    if not scene.samples:
        advice = "Click to add a point, or drag out a box with the Box tool."
        return without_model(problem, "no samples", "No samples", f"There are no samples yet. {advice}")
    present = np.unique(problem.arrays.groups)
    if len(present) < 2 and not scene.is_regression:
        notice = f"Every sample is of class {scene.groups[present[0]].name}. Add a point of the other class."
        return without_model(problem, "one class", "One class only", notice)
    if scene.model.is_long_search and not patient:
        return announce_search(problem)
    # Far coordinates overflow harmlessly in the kernels; the solvers check their own results.
    with np.errstate(over="ignore", invalid="ignore"):
        return _SOLVERS.get(type(scene.model), solve_boxes)(problem, draft, monitor)
