"""Scenes of more features, on other scales, and with test samples."""

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from tests.scenes import orchard
from vsvm_gui.errors import Cancelled
from vsvm_gui.evaluation.study_data import scene_dataset
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.features import with_axes, with_log, with_training
from vsvm_gui.scene.edits.roles import with_role
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.study.trials import Trial


def sliced(method, train_on=("age", "soil")):
    return edits.with_model(with_training(with_axes(orchard(), "height", "mass"), train_on), method=method)


def test_the_model_of_all_features_is_the_svm_of_the_scaled_table():
    scene = sliced("midpoint")
    features = {feature.name: feature for feature in scene.all_features}
    columns = []
    for name, place in (("height", 2), ("mass", 3), ("age", 1)):
        values = np.array([sample.values[place] for sample in scene.samples], float)
        values[np.isnan(values)] = features[name].fill
        columns.append(np.interp(values, features[name].range, (-1, 1)))
    columns += [[sample.values[5] == soil for sample in scene.samples] for soil in ("clay", "sand")]
    X, y = (
        np.column_stack(columns),
        np.array([1 if s.label == scene.classes[0] else -1 for s in scene.samples]),
    )
    margins = y * SVC(C=10, gamma=2.5, tol=1e-8).fit(X, y).decision_function(X)
    assert solve(scene).columns()["margin"] == pytest.approx(margins, abs=5e-3)


@pytest.mark.parametrize("method", ["version-space", "minimax", "midpoint"])
def test_a_slice_through_a_sample_shows_that_samples_own_vote(method):
    from matplotlib.path import Path

    scene = edits.with_overlays(edits.with_model(sliced(method), C=1000), slice=True)
    solutions = SolutionCache().solutions(scene)
    votes, shown = solutions.main.columns()["vote"], 0
    for index in range(0, 60, 7):
        through, sample = replace(scene, slice_through=index), scene.samples[index]
        picture = compose(through, solutions, View(scene.home, 200, 200))
        inside = [
            scene.groups[shape.group].name
            for shape in picture.shapes
            if shape.role in ("answered", "side")
            and sum(Path(ring).contains_point((sample.x, sample.y)) for ring in shape.rings) % 2
        ]
        assert inside == [votes[index]] * (votes[index] is not None)
        marks = [shape for shape in picture.shapes if shape.role == "sample"]
        assert any([sample.x, sample.y] in shape.points.tolist() for shape in marks if shape.fade == 1)
        assert min(shape.fade for shape in marks) < 0.5
        assert f"sample {index + 1}" in picture.slice_note
        shown += len(inside)
    assert shown >= 8


def test_the_model_does_not_depend_on_which_features_are_shown():
    scene = sliced("minimax", "all")
    first, second = solve(scene).report, solve(with_axes(scene, "ph", "age")).report
    assert first.figures["objective"] == pytest.approx(second.figures["objective"], rel=3e-3)


@pytest.mark.parametrize("method", METHODS)
def test_a_test_sample_changes_nothing_and_results_number_the_samples_as_the_scene_does(method):
    scene = edits.with_model(preset("boxes").scene(), method=method)
    stray = Sample((0.3, 0.4), -0.3, scene.classes[0], "test")
    plain, tested = solve(scene), solve(edits.changed(scene, samples=(stray, *scene.samples)))
    for name, column in plain.columns().items():
        assert tested.columns()[name][1:] == pytest.approx(column)
    for name in {"misfits", "wrong_boxes", "worst_boxes", "outside_boxes"} & set(plain.report.figures):
        assert tested.report.figures[name] == [index + 1 for index in plain.report.figures[name]]


def test_only_test_samples_are_nothing_to_train_on():
    scene = preset("moons").scene()
    assert solve(with_role(scene, range(len(scene.samples)), "test")).report.headline == "No training samples"


def test_a_logarithmic_axis_gives_the_model_of_the_logarithms():
    scene = with_log(edits.with_model(with_axes(orchard(), "mass", "height"), method="midpoint"), "x", True)
    by_hand = Scene(
        axes=Axes(Axis("", tuple(np.log10(scene.axes.x.range))), scene.axes.y),
        classes=scene.classes,
        samples=tuple(Sample(float(np.log10(s.x)), s.y, s.label) for s in scene.samples),
        model=scene.model,
    )
    assert solve(scene).columns()["margin"] == pytest.approx(solve(by_hand).columns()["margin"], abs=1e-3)
    drawn, flat = (
        next(
            s
            for s in compose(each, SolutionCache().solutions(each), View(each.home, 80, 80)).shapes
            if s.role == "boundary"
        )
        for each in (scene, by_hand)
    )
    assert np.log10(drawn.lines[0][:, 0]) == pytest.approx(flat.lines[0][:, 0], abs=1e-3)


def test_the_study_sees_a_scene_in_the_units_of_the_lab():
    scene = sliced("version-space")
    trial = Trial.of(scene_dataset(scene), np.zeros(len(scene.samples), bool))
    assert pytest.approx(Problem.of(scene).lo, abs=0.01) == trial.X


def test_a_regression_takes_further_predictors():
    scene = edits.with_model(with_axes(orchard(), "noise", "mass"), method="regression", gamma=0.5)
    alone, together = (
        solve(each).report.figures["mean_slack"] for each in (scene, with_training(scene, "all"))
    )
    assert together < 0.8 * alone


def test_the_results_of_the_samples_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        solve(preset("moons").scene()).columns(cancel)
