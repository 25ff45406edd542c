import numpy as np
import pytest
from sklearn.datasets import make_classification, make_moons
from sklearn.svm import SVC, SVR

from tests.evaluation.scenes import scene_of
from tests.evaluation.tables import assessed, proposal, table_text
from vsvm_gui import IntervalSVC, IntervalSVR, TolerantSVC, VersionSpaceSVC, scene_estimator
from vsvm_gui.evaluation.comparison import compare
from vsvm_gui.evaluation.table import rows
from vsvm_gui.scene.settings import METHODS, Svm
from vsvm_gui.solution.solve import solve

X, y = make_moons((60, 12), noise=0.3, random_state=0)
WEIGHTS = np.random.default_rng(0).choice([0, 0.3, 1, 4], len(y))
SHARED = {"C": 2, "gamma": 1.5}


@pytest.mark.parametrize("class_weight", [None, {0: 1, 1: 3}])
@pytest.mark.parametrize(
    "model",
    [
        VersionSpaceSVC(),
        TolerantSVC(),
        *map(IntervalSVC, ("minimax", "worlds", "l2", "midpoint", "endpoints", "hausdorff")),
    ],
    ids=repr,
)
def test_on_points_the_weighted_function_is_svcs(model, class_weight):
    model.set_params(**SHARED, class_weight=class_weight).fit(X, y, sample_weight=WEIGHTS)
    kept = WEIGHTS > 0
    svc = SVC(**SHARED, class_weight=class_weight, tol=1e-7).fit(X[kept], y[kept], WEIGHTS[kept])
    assert model.decision_function(X) == pytest.approx(svc.decision_function(X), abs=0.01)


def test_and_the_weighted_curve_is_svrs():
    kept = WEIGHTS > 0
    model = IntervalSVR(**SHARED).fit(X[:, :1], X[:, 1], sample_weight=WEIGHTS)
    svr = SVR(**SHARED, tol=1e-7).fit(X[kept, :1], X[kept, 1], WEIGHTS[kept])
    assert model.predict(X[:, :1]) == pytest.approx(svr.predict(X[:, :1]), abs=0.01)
    assert kept[model.worst_boxes_].all()


def test_misfits_are_numbered_among_all_rows():
    model = VersionSpaceSVC(**SHARED).fit(X, y, sample_weight=WEIGHTS)
    assert model.misfits_.tolist() == np.flatnonzero((model.predict(X) != y) & (WEIGHTS > 0)).tolist() != []


@pytest.mark.parametrize("weights", [[1, 2], -WEIGHTS, 0 * WEIGHTS, np.nan * WEIGHTS])
def test_bad_weights_are_named(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        TolerantSVC().fit(X, y, sample_weight=weights)


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"regression", "linf"}))
def test_a_scenes_balanced_classes_are_svcs(method):
    points, classes = make_classification(
        90,
        2,
        n_redundant=0,
        n_classes=3,
        n_clusters_per_class=1,
        weights=[0.7, 0.2],
        class_sep=0.5,
        random_state=1,
    )
    model = METHODS[method](C=1, gamma=1, class_weight="balanced").changed(multiclass="pairs")
    scene = scene_of(points, np.array(list("abc"))[classes], model)
    solution = solve(scene)
    unit = solution.problem.lo
    balanced, plain = (
        SVC(gamma=1, class_weight=w).fit(unit, classes).predict(unit) for w in ("balanced", None)
    )
    assert np.mean(solution.choices(unit, unit) == balanced) > 0.97 > 0.9 > np.mean(plain == balanced)
    assert np.mean(scene_estimator(scene).predict(points) == np.array(list("abc"))[balanced]) > 0.97


def test_a_rare_class_is_weighed_by_the_proposal_and_by_tuning_and_keeps_its_row():
    points, classes = make_moons((190, 20), noise=0.6, random_state=0)
    labels = np.array(["well", "ill"])[classes]
    scene = proposal(table_text(points, labels)).scene
    found, ill = assessed(scene), scene.classes.index("ill")
    assert (scene.model.class_weight, found.beats_constant) == ("balanced", True)
    assert found.held_out.by_group[ill].figures["accuracy"] > 0.5
    tuned = compare(scene_of(points, labels, Svm(kernel="linear")), ["svm"], tuned=True)
    assert tuned.results[0].model.class_weight == "balanced"
    assert "ill (20)" in [row.title for row in rows(tuned)]
