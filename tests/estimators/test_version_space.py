import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from tests.estimators.samples import bounds_of
from tests.solvers.version_space.problems import moons
from vsvm_gui import BoxScaler, VersionSpaceSVC
from vsvm_gui.solvers.kernels import grid_points


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_parameters_mean_what_they_do_in_svc(kernel):
    X, y = load_iris(return_X_y=True)
    ours, theirs = VersionSpaceSVC(kernel), SVC(kernel=kernel, C=10, coef0=1, tol=1e-8)
    np.testing.assert_array_equal(ours.fit(X, y).predict(X), theirs.fit(X, y).predict(X))
    X, y = X[50:], y[50:]
    np.testing.assert_allclose(
        ours.fit(X, y).decision_function(X), theirs.fit(X, y).decision_function(X), atol=0.02
    )


def test_votes_sets_and_grids_agree_and_survive_pickling():
    X, classes = moons(40)
    labels = np.array(["+1", "-1"])[classes]
    model = pickle.loads(pickle.dumps(VersionSpaceSVC(C=12, gamma=5).fit(X, labels)))
    assert not model.is_empty_
    np.testing.assert_array_equal(model.vote(X), np.where(labels == model.classes_[1], 1, -1))
    xs, ys = np.linspace(-1, 1, 30), np.linspace(-1, 1, 20)
    votes, sets = model.vote(grid_points(xs, ys)), model.predict_set(grid_points(xs, ys))
    np.testing.assert_array_equal(sets, np.column_stack([votes <= 0, votes >= 0]))
    np.testing.assert_array_equal(model.vote_grid(xs, list(ys)), votes.reshape(20, 30))
    np.testing.assert_array_equal(model.predict_set_grid(xs, ys), sets.reshape(20, 30, 2))


def test_bounds_pass_through_a_pipeline_and_a_search():
    X, classes = moons(60)
    pipeline = make_pipeline(BoxScaler(), VersionSpaceSVC(gamma=3, input="bounds"))
    search = GridSearchCV(pipeline, {"versionspacesvc__C": [1e-3, 30]}, cv=3)
    search.fit(bounds_of(X, 0.01), classes)
    assert search.best_params_ == {"versionspacesvc__C": 30}
    assert len(search.best_estimator_[-1].spaces_.pairs[0, 1].base.X) >= 4 * 60  # the corners of each box


def test_misuse_names_its_cause():
    X, y = load_iris(return_X_y=True)
    model = VersionSpaceSVC().fit(X, y)
    with pytest.raises(ValueError, match="Use predict_set"):
        model.vote(X)
    with pytest.raises(ValueError, match="needs two features"):
        model.predict_set_grid([0], [0])
    with pytest.raises(ValueError, match="radius must"):
        VersionSpaceSVC().fit(X, y, radius=-1)
    with pytest.raises(ValueError, match="xs must"):
        VersionSpaceSVC().fit(X[:, :2], y).predict_set_grid([np.nan], [0])


def test_after_warming_up_nothing_compiles_and_no_qt_is_loaded():
    script = """
import sys, numpy as np
from numba.core.dispatcher import Dispatcher
from vsvm_gui import VersionSpaceSVC
from vsvm_gui.solvers.version_space.warm_up import warm_up
warm_up()
def refuse(self, *arguments, **options):
    raise AssertionError(self)
Dispatcher._compile_for_args = refuse
X, axis = np.asfortranarray(np.eye(3, 2, dtype=np.float32)), np.arange(200)
for kernel in ("linear", "poly", "rbf"):
    model = VersionSpaceSVC(kernel, C=5).fit(X, [0, 1, 1], radius=0.1)
    model.vote(X), model.vote(X[:1]), model.vote_grid(axis, axis), model.vote_grid(axis, axis[:1])
    VersionSpaceSVC(kernel).fit(X[:, :1], [0, 1, 1]).vote(X[:, :1])
assert "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
