"""The kernel trick made visible: samples lifted into a third dimension, where a plane parts them."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.functions import by_class
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor

_GRID = 81
# Large enough to part what a plane can part, and small enough to be quick when none can.
_PLANE_C = 1000.0


@dataclass(frozen=True, eq=False)
class Lifting:
    """In the solvers' units. The plane is normal·p + offset = 0."""

    xs: Floats
    ys: Floats
    surface: Floats  # (len(ys), len(xs))
    heights: tuple[float, float]  # the range worth showing
    points: Floats  # the training samples, (n, 3)
    groups: Integers
    names: tuple[str, ...]  # of the groups
    normal: Floats
    offset: float
    side_groups: tuple[int, int]  # whose side is that of the normal, and whose the other
    axis_names: tuple[str, str, str]
    caption: str


def lifted_to_squares(solution: Solution, through: int | None, monitor: Monitor) -> Lifting:
    """To (x₁, x₂, x₁² + x₂²), with a linear SVM's plane between the first class and the rest."""
    _need_a_plane(solution.problem)
    from vsvm_gui.solvers.svm.solve import solve_svm

    problem = solution.problem
    groups, present = problem.arrays.groups, np.unique(problem.arrays.groups).tolist()
    if len(present) < 2 or problem.scene.is_regression:
        raise InputError("The lifting needs samples of two classes.")
    flat = (problem.lo + problem.hi)[:, :2] / 2
    xs, ys = _floor(problem, flat)
    points, surface = np.column_stack([flat, (flat**2).sum(axis=1)]), xs**2 + ys[:, None] ** 2
    y = np.where(groups == present[0], 1.0, -1.0)
    centre, spread = points.mean(axis=0), np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
    f = solve_svm(Kernel("linear"), (points - centre) / spread, y, _PLANE_C, monitor=monitor).function
    normal = f.w / spread
    offset = f.bias - float(normal @ centre)
    errors = int((y * (points @ normal + offset) <= 0).sum())
    names = tuple(group.name for group in problem.scene.groups)
    parted = "the classes" if len(present) == 2 else f"{names[present[0]]} from the rest"
    caption = (
        f"Even here the plane leaves {counted(errors, 'sample')} on the wrong side."
        " Other kernels lift further."
        if errors
        else f"Up here a flat plane parts {parted}."
    )
    low, top = float(surface.min()), float(points[:, 2].max())
    heights = low, (low + 1.15 * (top - low) if top > low else float(surface.max()))
    sides, axis_names = (present[0], present[1]), ("x₁", "x₂", "x₁² + x₂²")
    return Lifting(
        xs, ys, surface, heights, points, groups, names, normal, offset, sides, axis_names, caption
    )


def lifted_to_f(solution: Solution, through: int | None, monitor: Monitor) -> Lifting:
    """Onto the surface of f, with the plane f = 0. In a slice each sample keeps its own f."""
    _need_a_plane(solution.problem)
    problem, functions = solution.problem, solution.functions
    if not functions:
        why = "This method has no f to show." if solution.has_model else f"{solution.report.headline}."
        raise InputError(why)
    centres, rest = (problem.lo + problem.hi) / 2, problem.rest(through)
    xs, ys = _floor(problem, centres[:, :2])
    fields = by_class(functions, lambda f: f.grid(xs, ys, rest))
    first, second, *others = fields
    surface, values = fields[first], by_class(functions, lambda f: f(centres))[first]
    reach = min(float(np.abs(surface).max()), 1.5 * float(np.abs(values).max()))
    reach = 1.02 * max(reach, float(np.abs(values).max())) or 1.0
    names, axes = tuple(group.name for group in problem.scene.groups), problem.scene.axes
    caption = (
        f"Each sample stands at the height of its f. Above the plane f = 0 the answer is {names[first]}."
    )
    if others:
        caption += " With more classes, f is the least over its pairs."
    return Lifting(
        xs,
        ys,
        surface,
        (-reach, reach),
        np.column_stack([centres[:, :2], values]),
        problem.arrays.groups,
        names,
        np.array([0.0, 0.0, 1.0]),
        0.0,
        (first, second),
        (axes.x.name, axes.y.name, "f"),
        caption,
    )


def _need_a_plane(problem: Problem) -> None:
    if not problem.scene.has_plane:
        raise InputError("This view needs two features that are numbers, for its floor.")


def _floor(problem: Problem, flat: Floats) -> tuple[Floats, Floats]:
    """The axes' ranges, widened to hold every sample."""
    home = problem.scene.home
    corners = np.vstack([problem.frame.to_unit(np.array([home.x, home.y]).T), flat])
    xs, ys = np.linspace(corners.min(axis=0), corners.max(axis=0), _GRID).T
    return xs, ys
