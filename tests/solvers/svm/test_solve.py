import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.svm import SVC

from tests.solvers.interval.oracles import LINEAR, POLY, RBF, T, primal_qp, scene
from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.solvers import reporter
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.svm import dual
from vsvm_gui.solvers.svm.bounds import proved_gap
from vsvm_gui.solvers.svm.solve import solve_svm


def noisy(n):
    boxes, y = scene(0, n)
    return boxes.lo, np.where(np.random.default_rng(0).random(n) < 0.2, -y, y)


def objective(svm, X, y, C):
    f = svm.function
    beta = f.coefficients
    return beta @ f.kernel(f.points, f.points) @ beta / 2 + C * np.maximum(0, 1 - y * f(X)).sum()


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
@pytest.mark.parametrize(("n", "C"), [(40, 1e-3), (40, 10), (1200, 0.1)])
def test_it_is_libsvms_with_weights_too(kernel, n, C):
    (X, y), weights = noisy(n), np.random.default_rng(1).uniform(0.5, 2, n)
    svc = SVC(kernel=kernel.name, C=C, gamma=kernel.gamma, coef0=1, tol=1e-8).fit(X, y, sample_weight=weights)
    svm = solve_svm(kernel, X, y, C, weights=weights)
    assert svm.function(X) == approx(svc.decision_function(X), abs=2e-4)
    assert svm.slack == approx(np.maximum(0, 1 - y * svc.decision_function(X)), abs=2e-4)
    assert svm.status == "optimal"


@pytest.mark.parametrize("block", [300, 4000])
def test_many_free_multipliers_reach_the_optimum_whether_or_not_a_block_holds_them(monkeypatch, block):
    monkeypatch.setattr(dual, "MAX_BLOCK", block)
    X, labels = make_classification(1100, 20, n_informative=10, n_redundant=0, flip_y=0.4, random_state=0)
    y, gamma = 2.0 * labels - 1, 1 / (20 * X.var())
    svm = solve_svm(Kernel("rbf", gamma), X, y, 1e4)
    assert np.count_nonzero((svm.alpha > 0) & (svm.alpha < 1e4)) > 600
    assert svm.function(X) == approx(
        SVC(C=1e4, gamma=gamma, tol=1e-6).fit(X, y).decision_function(X), rel=1e-3, abs=1e-3
    )
    beta = svm.alpha * y
    lower = svm.alpha.sum() - beta @ svm.function.kernel(X, X) @ beta / 2
    assert svm.function.coefficients == approx(beta[beta != 0]) and abs(beta.sum()) < 1e-8
    assert lower <= objective(svm, X, y, 1e4) <= 1.001 * lower


@pytest.mark.parametrize("kernel", [RBF, LINEAR])
def test_noisy_labels_and_a_large_c_reach_the_optimum(kernel):
    X, y = noisy(1500)
    svm = solve_svm(kernel, X, y, 1e4)
    beta = svm.alpha * y
    assert svm.alpha.min() >= 0 and svm.alpha.max() <= 1e4 * (1 + 1e-10) and abs(beta.sum()) < 1e-5
    assert objective(svm, X, y, 1e4) == approx(svm.alpha.sum() - beta @ kernel(X, X) @ beta / 2, rel=1e-6)


def test_features_of_very_different_sizes():
    X, labels = load_breast_cancer(return_X_y=True)
    X, y = X[:150], 2.0 * labels[:150] - 1
    svm = solve_svm(LINEAR, X, y, 10)
    assert svm.status == "optimal"
    assert objective(svm, X, y, 10) == approx(svm.dual_value, rel=1e-4)


def test_a_sample_that_only_touches_the_margin_is_no_support_vector():
    X = np.array([[0.3, 0.0], [-0.3, 0.0], [0.3, 0.7], [-0.3, -0.1], [0.9, 0.2]])
    for order in (np.random.default_rng(seed).permutation(5) for seed in range(20)):
        alpha = solve_svm(LINEAR, X[order], np.sign(X[order, 0]), 1000).alpha
        assert not ((alpha > 0) & (alpha < 1e-9)).any()


def test_a_small_problem_agrees_with_a_qp_library():
    X, y = noisy(60)
    expected = primal_qp(RBF, X, y, np.ones(60), np.arange(60), 1e4)
    assert solve_svm(RBF, X, y, 1e4).objective == approx(expected, rel=1e-5)


def test_an_indefinite_kernel_claims_no_optimum():
    svm = solve_svm(T, *noisy(40), 1)
    assert (svm.gap, svm.status) == (None, "best found")


def test_a_long_solve_shows_its_progress_and_claims_nothing_for_it(monkeypatch):
    monkeypatch.setattr(reporter, "SECONDS_BETWEEN_PARTIALS", 0)
    seen = []
    svm = solve_svm(RBF, *noisy(1500), 1, monitor=seen.append)
    partials = [progress.partial for progress in seen if progress.partial]
    assert {partial.status for partial in partials} == {"best found"}
    assert partials[0].dual_value < svm.dual_value


def test_bounds_that_cross_prove_nothing():
    assert (proved_gap(9, 10), proved_gap(10 + 1e-9, 10), proved_gap(11, 10)) == (approx(0.1), 0, None)


def test_a_problem_that_drowns_in_rounding_is_an_error_and_no_answer():
    X, y = noisy(30)
    with pytest.raises(SolverError, match="Scale the features"):
        solve_svm(POLY, X + 1e6, y, 10)


@pytest.mark.parametrize(("weights", "message"), [([1, 0, 1, 1], "above 0"), ([1, 1], "one weight for each")])
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(InputError, match=message):
        solve_svm(RBF, scene(0, 4)[0].lo, np.array([1, -1, 1, -1]), 1, weights=weights)
