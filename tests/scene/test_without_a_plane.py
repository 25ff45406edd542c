import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from tests.scenes import many_features
from vsvm_gui.data.features import Feature
from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.features import all_rows, axis_of, stand_in_axes, with_log, with_rows
from vsvm_gui.scene.edits.roles import split
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.settings import Regression, Svm
from vsvm_gui.solution.solve import solve

SOIL, LEAF = (
    Feature("soil", categories=("clay", "sand", "loam")),
    Feature("leaf", categories=("broad", "thin")),
)
HEIGHT = Feature("height", range=(0.0, 10.0))


def scene_of(features, model, response=None):
    random = np.random.default_rng(0)
    columns = [
        random.choice(f.categories, 40).tolist() if f.categories else random.uniform(0, 10, 40).tolist()
        for f in features
    ]
    on_axes, named = stand_in_axes(features, response), {f.name: f for f in features}
    axes = Axes(*(axis_of(named[name]) for name in on_axes))
    empty = Scene(features=features, on_axes=on_axes, axes=axes, train_on="all", model=model)
    labels = random.choice(empty.classes, 40).tolist()
    rows = (
        Sample(0.0, 0.0, label, values=cells)
        for label, cells in zip(labels, zip(*columns, strict=True), strict=True)
    )
    return with_rows(empty, rows)


def by_hand(scene, features):
    cells = {f.name: np.array([s.values[i] for s in scene.samples]) for i, f in enumerate(scene.features)}
    parts = [
        cells[f.name][:, None] == f.categories if f.categories else cells[f.name][:, None] / 5 - 1
        for f in features
    ]
    return np.hstack(parts).astype(float)


@pytest.mark.parametrize("features", [(SOIL, LEAF), (SOIL, HEIGHT, LEAF), (HEIGHT,), (SOIL,)])
def test_fewer_than_two_numbers_train_as_an_svc_does(features):
    scene = scene_of(features, Svm(gamma=0.5, C=1.0))
    assert not scene.has_plane
    assert parse_scene(scene_to_json(scene).encode()) == scene
    assert [row.values for row in all_rows(split(scene, 0.25, 0))] == [s.values for s in scene.samples]
    solution, X = solve(scene), by_hand(scene, features)
    expected = SVC(gamma=0.5, tol=1e-8).fit(X, [s.label == "+1" for s in scene.samples]).decision_function(X)
    assert solution.functions[0, 1](solution.problem.lo) == pytest.approx(expected, abs=0.01)


def test_a_regression_on_categories_alone_is_an_svr():
    scene = scene_of((SOIL, HEIGHT, LEAF), Regression(gamma=0.5, C=1.0), "height")
    solution, X = solve(scene), by_hand(scene, (SOIL, LEAF))
    expected = SVR(gamma=0.5, tol=1e-8).fit(X, by_hand(scene, (HEIGHT,))[:, 0]).predict(X)
    fitted = solution.estimates(solution.problem.lo, solution.problem.hi).fitted
    assert fitted == pytest.approx(5 * expected + 5, abs=0.1)


def test_an_older_file_keeps_its_slice():
    text = scene_to_json(many_features(Svm()))
    assert parse_scene(text.encode()).is_by_score
    assert not parse_scene(text.replace('"version": 3', '"version": 2').encode()).is_by_score


def test_what_needs_numbers_is_refused():
    scene = scene_of((SOIL, LEAF), Svm())
    with pytest.raises(InputError, match="needs numbers to predict"):
        with_model(scene, method="regression")
    with pytest.raises(InputError, match="needs numbers"):
        with_log(scene, "x", True)
    with pytest.raises(ValueError, match="an axis needs numbers"):
        Scene(features=(SOIL, LEAF, HEIGHT), on_axes=("soil", "leaf"))
