import pickle

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from tests.solvers.interval.oracles import (
    scene,
)
from vsvm_gui import IntervalSVC, IntervalSVR
from vsvm_gui.solvers.interval.methods import METHODS

BOXES, SIGNS = scene(0, 24, 3, width=0.05)
X, R, LABELS = BOXES.centres, BOXES.radii, np.where(SIGNS > 0, "yes", "no")


@pytest.mark.parametrize("estimator", [*map(IntervalSVC, METHODS), IntervalSVR()], ids=repr)
def test_scikit_learns_contract(estimator):
    outcomes = check_estimator(estimator, on_skip=None)
    assert sum(outcome["status"] == "passed" for outcome in outcomes) > 40


@pytest.mark.parametrize("method", METHODS)
def test_boxes_with_any_labels_survive_pickling(method):
    model = IntervalSVC(method=method, C=0.1 if method == "linf" else 10).fit(X, LABELS, radius=R)
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.decision_function(X) == model.decision_function(X)).all()
    assert copy.score(X, LABELS) > 0.8
    assert model.least_margins(X, LABELS, R) == approx(model.result_.least_margins, abs=1e-3)
    assert len(model.worst_points_) == len(model.worst_boxes_) == len(model.worst_weights_)


@pytest.mark.parametrize("method", ["minimax", "l2", "midpoint", "hausdorff"])
def test_points_give_svc(method):
    expected = SVC(C=10, tol=1e-8).fit(X, LABELS).decision_function(X + R)
    assert IntervalSVC(method=method).fit(X, LABELS).decision_function(X + R) == approx(expected, abs=1e-3)


def test_a_grid_search_over_a_pipeline_passes_the_radii_on():
    pipeline = make_pipeline(StandardScaler(), IntervalSVC())
    search = GridSearchCV(pipeline, {"intervalsvc__C": [1, 10]}, cv=2).fit(X, LABELS, intervalsvc__radius=R)
    alone = IntervalSVC(C=search.best_params_["intervalsvc__C"]).fit(
        StandardScaler().fit_transform(X), LABELS, R
    )
    assert search.best_estimator_[-1].objective_ == approx(alone.objective_)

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
        ({"C": 0}, None, "C must be"),
        ({}, -1, "radius must be finite and at least 0"),
        ({}, R[:3], "radius must be one number or have shape"),
    ],
)
def test_bad_input_names_its_cause(parameters, radius, message):
    with pytest.raises(ValueError, match=message):
        IntervalSVC(**parameters).fit(X, LABELS, radius=radius)
