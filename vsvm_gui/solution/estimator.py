"""A scene's model as a scikit-learn pipeline."""

from os import PathLike
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline

import vsvm_gui
from vsvm_gui.errors import InputError
from vsvm_gui.estimators.feature_scaler import FeatureScaler
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats


def scene_estimator(scene: Scene | str | PathLike[str]) -> Pipeline:
    """The scene's model, fitted to its training samples, as a pipeline that takes rows in the user's units.

    Its columns are x and y, or with more features those that train, in the table's order; a regression's
    response is not among them. `pipeline[0].features` lists them; `FeatureScaler` says what a row holds.
    """
    scene = scene if isinstance(scene, Scene) else load_scene(scene)
    problem = Problem.of(scene)
    if not len(problem.training):
        raise InputError("The scene has no training samples.")
    places = sorted(scene.trained_places) if scene.is_sliced else list(scene.trained_places)
    if scene.is_regression:
        places.remove(scene.axis_places[1])
    opens_gaps = not scene.model.sees_sizes  # or an open gap would pass for a large sample
    scaler = FeatureScaler(tuple(scene.all_features[place] for place in places), scene.own_units, opens_gaps)
    rows = scene_rows(scene, places)[problem.training]
    cells = np.array(
        [[end for cell in row for end in _ends(cell)] for row in rows.cells(scaler.features)], object
    )
    bounds = scaler.fit_transform(cells)
    model = _regressor(problem, bounds) if scene.is_regression else _classifier(problem, bounds)
    return Pipeline([("units", scaler), ("model", model)])


def _ends(cell: object) -> tuple[object, ...]:
    return cell if isinstance(cell, tuple) else (cell, cell)


def _with_settings(problem: Problem) -> Any:
    model = problem.scene.model
    estimator = getattr(vsvm_gui, model.estimator)()
    takes = estimator.get_params()
    settings = {name: model.value(name) for name in takes if name in model.__struct_fields__}
    if model.has("class_tolerances") and model.value("class_tolerances"):
        trained = {problem.scene.groups[group].name for group in problem.arrays.groups}
        settings["tolerance"] = {name: problem.scene.class_tolerances[name] for name in trained}
    if "method" in takes:
        settings["method"] = model.estimator_method or model.method
    return estimator.set_params(**settings, input="bounds")


def _classifier(problem: Problem, bounds: Floats) -> Any:
    scene = problem.scene
    labels = np.array([group.name for group in scene.groups])[problem.arrays.groups]
    return _with_settings(problem).fit(bounds, labels)


def _regressor(problem: Problem, bounds: Floats) -> Any:
    """Stretching the response by h gives the same curve if C and ε are stretched by h too."""
    estimator, frame = _with_settings(problem), problem.frame
    stretch, (lo, hi) = (
        float(frame.half[1]),
        (ends[problem.training, 1] for ends in (problem.sample_lo, problem.sample_hi)),
    )
    estimator.set_params(C=estimator.C * stretch, epsilon=estimator.epsilon * stretch)
    if frame.log[1]:
        estimator = TransformedTargetRegressor(
            estimator, func=np.log10, inverse_func=_ten_to_the, check_inverse=False
        )
    parcels = scene_parcels(problem.scene)[problem.training]
    return estimator.fit(
        bounds, frame.to_user((lo + hi) / 2, 1), y_radius=(hi - lo) / 2 * stretch, groups=parcels
    )


def _ten_to_the(powers: Floats) -> Floats:
    return 10**powers
