"""Scene to Solution: the choice of solver."""

from importlib import import_module

import numpy as np

from vsvm_gui.limits import MAX_BOXES, MAX_COLUMNS, check_limit
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.methods.pairs import solve_by_pairs, takes_pairs
from vsvm_gui.solution.model import Solution, without_model
from vsvm_gui.solution.one_class import with_one_class_warning
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, unmonitored


def solve(
    scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
) -> Solution:
    """`draft` trades polish for speed. Without `run_search`, a long search is only announced."""
    return solve_problem(Problem.of(scene), monitor, draft=draft, run_search=run_search)


def solve_problem(
    problem: Problem, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
) -> Solution:
    scene = problem.scene
    if not scene.samples:
        advice = "Click to add a point, or drag out a box with the Box tool."
        return without_model(problem, "no samples", "No samples", f"There are no samples yet. {advice}")
    if not len(problem.training):
        notice = "Every sample is a test sample. Make some of them training samples."
        return without_model(problem, "no samples", "No training samples", notice)
    present = np.unique(problem.arrays.groups)
    if len(present) < 2 and not scene.is_regression:
        which = "training sample" if problem.samples.is_test.any() else "sample"
        notice = f"Every {which} is of class {scene.groups[present[0]].name}. Add a point of the other class."
        return without_model(problem, "one class", "One class only", notice)
    check_limit(int(problem.is_box.sum()), MAX_BOXES, "boxes")
    check_limit(problem.lo.shape[1], MAX_COLUMNS, "features, counting each category as one,")
    family = import_module(f"vsvm_gui.solution.methods.{scene.model.family}")

    def solve_one(problem: Problem, draft: bool, monitor: Monitor) -> Solution:
        if scene.model.is_long_search and not run_search:
            return family.announce_search(problem, monitor)
        return family.solve(problem, draft, monitor)

    # Far coordinates overflow harmlessly in the kernels; the solvers check their own results.
    with np.errstate(over="ignore", invalid="ignore"):
        if takes_pairs(problem):
            return with_one_class_warning(solve_by_pairs(problem, solve_one, draft, monitor))
        return with_one_class_warning(solve_one(problem, draft, monitor))
