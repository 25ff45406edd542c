"""What is shown while the fast solvers are still being compiled. Nothing here compiles."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods import interval as interval_picture
from vsvm_gui.picture.methods import regression as regression_picture
from vsvm_gui.picture.methods import version_space as version_space_picture
from vsvm_gui.picture.methods import worlds as worlds_picture
from vsvm_gui.picture.model import Curves, View
from vsvm_gui.picture.outlines import level_lines
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.methods import interval, regression, version_space, worlds
from vsvm_gui.solution.methods.tolerant import class_tolerances
from vsvm_gui.solution.model import Report
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.interval.literal.solve import draft_interval, draft_regression
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.draft import draft_version_spaces
from vsvm_gui.solvers.worlds.draws import Draws
from vsvm_gui.solvers.worlds.literal import literal_fan
from vsvm_gui.solvers.worlds.model import Worlds

# The literal vote takes a libsvm fit for each point.
_VOTED_CELLS, _VOTING_SECONDS = 6_000, 3.0
_UNDESCRIBED = Report("loading", "")


def plain_svm_layer(problem: Problem, view: View) -> Layer:
    if not problem.scene.has_plane:
        return Layer()
    model, frame = problem.scene.model, problem.frame
    y = np.where(problem.arrays.groups == 0, 1, -1)
    try:
        svm = fit_svm(
            kernel_of(model),
            (problem.lo + problem.hi) / 2,
            y,
            getattr(model, "C", 1.0),
            1e-3,
            100_000,
            weights=problem.weights,
        )
    except SolverError:  # as with one class
        return Layer()
    field = svm.function.grid(frame.to_unit(view.xs, 0), frame.to_unit(view.ys, 1), problem.rest(None))
    return Layer((Curves(role="base-boundary", legend="Plain SVM", lines=level_lines(view, field)),))


def draft_layer(scene: Scene, problem: Problem, view: View, monitor: Monitor) -> Layer | None:
    """The scene's own method, by its literal form. None where that has no quick answer."""
    draw = _DRAFTS.get(scene.model.family)
    if (
        draw is None
        or scene.is_by_score
        or not (scene.is_regression or len(np.unique(problem.arrays.groups)) > 1)
    ):
        return None
    bare = replace(scene, overlays=Overlays())
    try:
        with np.errstate(over="ignore", invalid="ignore"):
            return draw(problem, DrawingContext.of(bare, problem, view, monitor, draft=True))
    except (InputError, SolverError):  # the fast solver will give the reason, if there is one
        return None


def _version_space(problem: Problem, context: DrawingContext) -> Layer:
    training, model = version_space.VersionSpaceTraining.of(problem), problem.scene.model
    spaces = draft_version_spaces(
        training.X,
        training.classes,
        training.kernel,
        model.value("C"),
        radius=training.radius,
        class_weights=training.class_weights,
        misfits=model.value("misfits"),
        tolerances=class_tolerances(problem, training) if model.has("tolerance") else None,
        guard_far=getattr(model, "guard_far", False),
        seconds=_VOTING_SECONDS,
    )
    solution = version_space.VersionSpaceSolution(problem, _UNDESCRIBED, training=training, spaces=spaces)
    context = context.limited(_VOTED_CELLS)
    if model.has("tolerance"):  # it marks no misfits
        return version_space_picture.draw_volume(solution, context, Layer())
    return version_space_picture.draw(solution, context)


def _interval(problem: Problem, context: DrawingContext) -> Layer | None:
    if len(problem.scene.groups) > 2 or problem.class_weights is not None:
        return None
    training, model = interval.IntervalTraining.of(problem), problem.scene.model
    result = draft_interval(
        training.boxes, training.y, model.method, kernel_of(model), training.C, context.monitor
    )
    solution = interval.IntervalSolution(problem, _UNDESCRIBED, training=training, result=result)
    return interval_picture.draw(solution, context)


def _worlds(problem: Problem, context: DrawingContext) -> Layer | None:
    if len(problem.scene.groups) > 2 or problem.class_weights is not None:
        return None
    (training, groups), model = worlds.worlds_problem(problem), problem.scene.model
    boxes, count = training.boxes, worlds.draft_count(problem)
    draws = Draws.of(boxes, model.random_state)
    fractions = draws.fractions(draws.training_keys(boxes, training.classes), range(count))
    fan = literal_fan(
        training.kernel, boxes.lo, boxes.hi, 2.0 * training.classes - 1, model.value("C"), fractions
    )
    drawn = Worlds({(0, 1): fan}, draws, count)
    solution = worlds.WorldsSolution(problem, _UNDESCRIBED, training=training, groups=groups, worlds=drawn)
    return worlds_picture.draw(solution, context)


def _regression(problem: Problem, context: DrawingContext) -> Layer:
    result = draft_regression(*regression.arguments_of(problem), context.monitor)
    return regression_picture.draw(
        regression.RegressionSolution(problem, _UNDESCRIBED, result=result), context
    )


_DRAFTS: dict[str, Callable[[Problem, DrawingContext], Layer | None]] = {
    "version_space": _version_space,
    "tolerant": _version_space,
    "interval": _interval,
    "worlds": _worlds,
    "regression": _regression,
}
