import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import minmax_scale

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, LINEAR, drawn, moons, space_of
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.engine import workspace
from vsvm_gui.solvers.version_space.least_c import least_c_where
from vsvm_gui.solvers.version_space.leave_one_out import (
    least_c_for_all_folds,
    leave_one_out,
    leave_one_out_flip_costs,
    literal_leave_one_out,
)
from vsvm_gui.solvers.version_space.tolerant.literal import literal_flip_cost


def assert_same(found, expected, tolerance):
    np.testing.assert_allclose(found.decisions, expected.decisions, atol=tolerance)
    np.testing.assert_array_equal(found.is_consistent, expected.is_consistent)
    np.testing.assert_array_equal(found.votes, expected.votes)


@pytest.mark.parametrize(
    ("kernel", "C"), [(Kernel("rbf", 5), 0.7), (Kernel("rbf", 5), 12), (KERNELS[2], 200)]
)
@pytest.mark.parametrize("capacity", [3, 13, 41])
def test_equals_the_literal_form_also_where_it_falls_back(monkeypatch, kernel, C, capacity):
    monkeypatch.setattr(workspace, "MOST_VALUES", 40 * capacity)
    X, classes = moons(40)
    problem = X, 2 * classes - 1, kernel, C
    assert_same(leave_one_out(*problem), literal_leave_one_out(*problem), 1e-2)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kernel", KERNELS)
def test_unlearning_equals_training_without(layout, kernel):
    for seed in range(16):
        X, y, _ = drawn(layout, seed, sizes=(4, 6, 12))
        y[0] *= -1 if seed > 11 and np.sum(y == y[0]) > 1 else 1
        C = 10.0 ** (seed % 7 - 2)
        found = leave_one_out(X, y, kernel, C)
        for i in np.flatnonzero([np.sum(y == label) > 1 for label in y]):
            space = space_of(np.delete(X, i, axis=0), np.delete(y, i), kernel, C)
            assert found.decisions[i] == pytest.approx(space.function(X[[i]])[0], abs=1e-5)
            assert (found.votes[i], found.is_consistent[i]) == (space.vote(X[[i]])[0], not space.is_empty)


@pytest.mark.parametrize("degree", [2, 5])
def test_a_consistent_svm_makes_no_error_on_thirty_features_with_duplicates(degree):
    X, classes = load_breast_cancer(return_X_y=True)
    rows = np.arange(200) % 150
    X, y = minmax_scale(X)[rows], 2 * classes[rows] - 1
    found = leave_one_out(X, y, Kernel("poly", 1, degree), 1e4)
    assert found.is_consistent.all()
    assert np.all(found.votes * y >= 0)
    np.testing.assert_array_equal(found.votes[:50], y[:50])  # a twin stays in the fold


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(3))
def test_the_search_among_suspects_finds_what_a_search_among_all_folds_does(kernel, seed):
    X, classes = moons(30, 0.15, seed)
    problem = X, 2.0 * classes - 1, kernel
    plain = least_c_where(lambda C: leave_one_out(*problem, C).is_consistent.all())
    assert least_c_for_all_folds(*problem, unmonitored) == plain


@pytest.mark.parametrize("capacity", [3, 21])
def test_flip_costs_equal_the_literal_ones_without_the_row(monkeypatch, capacity):
    monkeypatch.setattr(workspace, "MOST_VALUES", 20 * capacity)
    X, classes = moons(20, 0.4)
    y, kernel = 2.0 * classes - 1, KERNELS[3]
    decisions, costs = leave_one_out_flip_costs(X, y, kernel, 3, np.arange(20))
    literal = [
        literal_flip_cost(np.delete(X, i, 0), np.delete(y, i), kernel, 3, X[[i]])[0] for i in range(20)
    ]
    np.testing.assert_allclose(decisions, literal_leave_one_out(X, y, kernel, 3).decisions, atol=1e-4)
    np.testing.assert_allclose(costs, np.sign(decisions) * literal, atol=1e-3)


def test_the_only_misfit_is_answered_wrongly():
    X, y = np.arange(7.0)[:, None], np.array([1, -1, 1, 1, -1, -1, -1])
    found = leave_one_out(X, y, LINEAR, 1e3)
    assert found.is_consistent.tolist() == [i == 1 for i in range(7)]
    assert found.votes.tolist() == [0, 1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("form", [leave_one_out, literal_leave_one_out])
def test_a_fold_with_one_class_has_no_svm(form):
    found = form(np.arange(3.0)[:, None], np.array([1, -1, -1]), LINEAR, 10)
    assert found.is_consistent.tolist() == [False, True, True]
    assert found.votes[0] == 0


def test_labels_must_be_signs():
    with pytest.raises(InputError, match="Labels"):
        leave_one_out(np.eye(2), np.array([0, 1]), LINEAR, 1)
