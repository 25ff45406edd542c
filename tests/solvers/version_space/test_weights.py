import numpy as np
import pytest
from sklearn.svm import SVC

from tests.solvers.version_space.problems import moons
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space import literal
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.tolerant.literal import literal_flip_cost
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces

RBF = Kernel("rbf", 4)
Q = np.random.default_rng(0).uniform(-1, 1, (40, 2))


@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_the_base_svm_is_that_of_libsvm(C):
    (X, classes), weights = moons(200, noise=0.3), np.random.default_rng(0).uniform(0.1, 5, 200)
    spaces = fit_version_spaces(X, classes, RBF, C, weights=weights, class_weights=np.array([0.5, 7]))
    svc = SVC(C=C, gamma=4, class_weight={0: 0.5, 1: 7}, tol=1e-8).fit(X, classes, weights)
    np.testing.assert_allclose(spaces.pairs[0, 1].function(Q), svc.decision_function(Q), atol=2e-3)
    assert spaces.misfits.tolist() == np.flatnonzero(svc.predict(X) != classes).tolist()


@pytest.mark.parametrize("size", [0, 0.03])
def test_a_whole_weight_is_so_many_copies(size):
    (X, classes), copies = moons(30, noise=0.05), np.arange(30) % 3 + 1
    radius, rows = np.full(X.shape, size), np.arange(30).repeat(copies)
    for fit in (fit_version_spaces, fit_tolerant_spaces):
        expected = fit(X[rows], classes[rows], RBF, 10, radius=radius[rows]).answer(Q)
        np.testing.assert_array_equal(
            fit(X, classes, RBF, 10, radius=radius, weights=copies).answer(Q), expected
        )
        assert set(expected) == {-1, 0, 1}


def test_both_votes_are_the_literal_ones():
    (X, classes), weights = moons(30, noise=0.05), np.random.default_rng(0).uniform(0.3, 3, 30)
    y, space = 2.0 * classes - 1, fit_version_spaces(X, classes, RBF, 20, weights=weights).pairs[0, 1]
    np.testing.assert_array_equal(space.vote(Q), literal.literal_vote(X, y, RBF, 20, Q, weights=weights))
    assert set(space.vote(Q)) == {-1, 0, 1}
    costs = fit_tolerant_spaces(X, classes, RBF, 2, weights=weights).flip_cost(Q)
    np.testing.assert_allclose(costs, literal_flip_cost(X, y, RBF, 2, Q, weights=weights), atol=1e-3)


def test_a_challengers_query_weighs_as_its_class_does():
    X, classes = moons(30, noise=0.05)
    weighted = fit_version_spaces(X, classes, RBF, 1, class_weights=np.array([20.0, 20]))
    np.testing.assert_array_equal(weighted.answer(Q), fit_version_spaces(X, classes, RBF, 20).answer(Q))
