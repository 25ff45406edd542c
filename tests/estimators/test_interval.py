import pickle

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from tests.estimators.samples import clusters
from tests.solvers.interval.oracles import (
    scene,
)
from vsvm_gui import IntervalSVC, IntervalSVR
from vsvm_gui.errors import DegenerateFitWarning
from vsvm_gui.solvers.interval.methods import METHODS

BOXES, SIGNS = scene(0, 24, 3, width=0.05)
X, R, LABELS = BOXES.centres, BOXES.radii, np.where(SIGNS > 0, "yes", "no")


@pytest.mark.parametrize("method", METHODS)
def test_boxes_with_any_labels_survive_pickling(method):
    model = IntervalSVC(method=method, C=0.1 if method == "linf" else 10).fit(X, LABELS, radius=R)
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.decision_function(X) == model.decision_function(X)).all()
    assert copy.score(X, LABELS) > 0.8
    assert model.least_margins(X, LABELS, R) == approx(model.result_.least_margins, abs=1e-3)
    assert len(model.worst_points_) == len(model.worst_boxes_) == len(model.worst_weights_)


@pytest.mark.parametrize("method", ["minimax", "l2", "midpoint", "endpoints", "hausdorff"])
def test_points_give_svc(method):
    expected = SVC(C=10, tol=1e-8).fit(X, LABELS).decision_function(X + R)
    assert IntervalSVC(method=method).fit(X, LABELS).decision_function(X + R) == approx(expected, abs=1e-3)


@pytest.mark.parametrize("count", [2, 4])
def test_endpoints_is_svc_on_the_bounds_at_half_the_gamma(count):
    centres, _, classes = clusters(count, spread=0.7)
    radii = np.random.RandomState(0).rand(*centres.shape)
    ours = IntervalSVC("endpoints", gamma=0.8).fit(centres, classes, radii)
    theirs = SVC(C=10, gamma=0.4, tol=1e-8).fit(np.hstack([centres - radii, centres + radii]), classes)
    Q, spans = centres + 0.2, radii[::-1]
    bounds = np.hstack([Q - spans, Q + spans])
    assert (ours.predict(Q, spans) == theirs.predict(bounds)).all()
    if count == 2:
        assert ours.decision_function(Q, spans) == approx(theirs.decision_function(bounds), abs=2e-3)
    assert ours.status_ == "optimal"


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 5}])
@pytest.mark.parametrize("method", ["minimax", "midpoint"])
def test_classes_weights_and_coefficients_are_those_of_svc(method, class_weight, count):
    centres, _, classes = clusters(count, spread=0.7)
    is_kept = (classes > 0) | (np.arange(len(classes)) < 5 * count)
    centres, classes = centres[is_kept], classes[is_kept]
    settings = {"kernel": "linear", "C": 1, "class_weight": class_weight}
    ours = IntervalSVC(method, **settings).fit(centres, classes)
    theirs = SVC(tol=1e-8, **settings).fit(centres, classes)
    assert ours.coef_ == approx(theirs.coef_, abs=0.02)
    assert ours.intercept_ == approx(theirs.intercept_, abs=0.02)
    assert (ours.predict(centres) == theirs.predict(centres)).all()


@pytest.mark.parametrize("method", METHODS)
def test_three_classes_of_boxes_are_ruled_out_pair_by_pair(method):
    centres, radii, classes = clusters(3, size=6, spread=0.1)
    model = IntervalSVC(method, C=0.2 if method == "linf" else 10).fit(centres, classes, radius=radii)
    assert (model.predict_set(centres, radius=radii) == np.eye(3, dtype=bool)[classes]).all()
    assert (
        np.abs(model.worst_points_ - centres[model.worst_boxes_]) <= radii[model.worst_boxes_] + 1e-9
    ).all()
    if method not in ("endpoints", "hausdorff"):
        # Between the second class and the third, and far from the first.
        assert model.predict_set([[-0.5, 0]], radius=[[0.05, 0.3]]).tolist() == [[False, True, True]]
    with pytest.raises(ValueError, match="Use predict_set"):
        model.decision_range(centres)
    assert not hasattr(model, "coef_")


def test_a_constant_warns_and_answers_nothing_on_a_tie():
    with pytest.warns(DegenerateFitWarning, match="constant.*between a and b.*box_scale"):
        model = IntervalSVC(gamma=1).fit([[1, 1], [2, 2]], ["a", "b"], radius=1)
    assert model.vote([[0, 0], [3, 3]]).tolist() == [0, 0]


def test_a_grid_search_passes_the_radii_on():
    search = GridSearchCV(IntervalSVR(), {"C": [1e-3, 10]}, cv=2).fit(X, X[:, 0], radius=R, y_radius=R[:, 0])
    assert search.best_params_ == {"C": 10}


@pytest.mark.parametrize(
    ("parameters", "radius", "message"),
    [
        ({"method": "best"}, None, "method must be one of"),
        ({"kernel": "triangular"}, None, "kernel must be one of"),
        ({"kernel": "poly", "coef0": -1}, None, "semidefinite"),
        ({"method": "l2", "search": "milp"}, None, "search of l2"),
        ({"method": "linf", "search": "milp"}, None, "kernel of linf's milp search"),
        ({"class_weight": {"yes": -1}}, None, "class_weight must be"),
        ({"C": 0}, None, "C must be"),
        ({}, -1, "radius must be finite and at least 0"),
        ({}, R[:3], "radius must be one number or have shape"),
    ],
)
def test_bad_input_names_its_cause(parameters, radius, message):
    with pytest.raises(ValueError, match=message):
        IntervalSVC(**parameters).fit(X, LABELS, radius=radius)


@pytest.mark.parametrize("count", [2, 3])
def test_linf_has_the_labs_nu_unless_told_otherwise(count):
    centres, radii, classes = clusters(count)
    usual = IntervalSVC("linf").fit(centres, classes, radius=radii)
    assert not usual.is_constant_
    assert usual.objective_ == IntervalSVC("linf", nu=0.5).fit(centres, classes, radius=radii).objective_


@pytest.mark.parametrize("estimator", [IntervalSVC(), IntervalSVC(kernel="poly"), IntervalSVR()])
@pytest.mark.parametrize(("scale", "message"), [(1e-60, "too little"), (1e160, "too large")])
def test_data_beyond_the_reach_of_arithmetic_are_refused(estimator, scale, message):
    centres, radii, classes = clusters(2)
    with pytest.raises(ValueError, match=message):
        estimator.fit(centres * scale, classes, radius=radii * scale)


@pytest.mark.parametrize("scale", [1e-38, 1e38])
def test_data_just_within_that_reach_give_the_same_model(scale):
    centres, radii, classes = clusters(2)
    plain = IntervalSVC().fit(centres, classes, radius=radii)
    scaled = IntervalSVC().fit(centres * scale, classes, radius=radii * scale)
    assert scaled.objective_ == pytest.approx(plain.objective_, rel=1e-2)


def test_a_regression_scores_boxes_by_their_centres():
    model = IntervalSVR().fit(X, X[:, 0], radius=R)
    assert model.score(X, X[:, 0], radius=R) == model.score(X, X[:, 0])


def test_linf_gives_up_a_class_that_weighs_next_to_nothing():
    centres, radii, classes = clusters(2)
    with pytest.warns(DegenerateFitWarning, match="constant"):
        model = IntervalSVC("linf", C=10, class_weight={0: 1e-5}).fit(centres, classes, radius=radii)
    assert model.predict(centres).all()
    with pytest.raises(ValueError, match="set Z empty"):
        model.set_params(C=1e-3).fit(centres, classes)
