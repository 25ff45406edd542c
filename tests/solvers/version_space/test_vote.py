from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, LINEAR, TWO_POINTS, drawn, moons, space_of
from vsvm_gui.errors import Cancelled, InputError, SolverError
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.libsvm import fit_svm
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space import batches, training, voter
from vsvm_gui.solvers.version_space.engine import workspace
from vsvm_gui.solvers.version_space.literal import literal_vote

both_forms = pytest.mark.parametrize(
    "vote", [literal_vote, lambda X, y, k, C, Q: space_of(X, y, k, C).vote(Q)]
)


@both_forms
@pytest.mark.parametrize(("C", "expected"), [(1, [1, 1, 1, 0, 1, -1, 0]), (1000, [1, 1, 0, 0, 0, -1, 0])])
def test_two_points(vote, C, expected):
    Q = np.array([[2, 0], [1, 0], [0.5, 0], [0.2, 0], [2, 1], [-3, 0], [0.3, 3]])
    assert vote(*TWO_POINTS, LINEAR, C, Q).tolist() == expected


@both_forms
def test_xor(vote):
    X, y = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1.0, 1, -1, -1])
    Q = np.vstack([X, [2, 2], [0.5, 0.5]])
    assert not vote(X, y, LINEAR, 1000, Q).any()
    assert vote(X, y, Kernel("poly", 1, 2, 1), 1000, Q).tolist() == [1, 1, -1, -1, 0, 0]


@both_forms
def test_the_boundary_itself_votes_zero(vote):
    assert vote(*TWO_POINTS, LINEAR, 0.01, np.array([[0.0, 0.0], [0.1, 0.0]])).tolist() == [0, 1]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kernel", KERNELS)
def test_no_vote_differs_from_libsvm_away_from_ties(layout, kernel):
    fit, seen = partial(fit_svm, kernel, tolerance=1e-8, max_iterations=100_000), []
    for seed, C in enumerate([1e-3, 0.1, 1, 3, 10, 30, 100, 1e3, 1e4]):
        X, y, Q = drawn(layout, seed)
        space = space_of(X, y, kernel, C)
        fast = voter.Voter(space.base, unmonitored)
        found = fast.challengers(Q)
        assert fast.fallbacks == 0
        base = fit(X, y, C).function
        # libsvm holds the kernel in float32.
        tie = 1e-4 * min(C, 1) + 1e-5 * C
        np.testing.assert_allclose(space.function(X), base(X), atol=tie)
        for q, vote, least in zip(Q, space.vote(Q), found.least_margins, strict=True):
            value = base(q[None])[0]
            X_with, y_with = np.vstack([X, q]), np.append(y, -np.sign(value))
            if min(abs(value), abs(np.min(y * base(X)))) < tie:
                continue
            try:
                margin = np.min(y_with * fit(X_with, y_with, C).function(X_with))
            except SolverError:
                continue
            assert least == pytest.approx(min(margin, 1), abs=tie)
            if abs(margin) > tie:
                assert vote == (np.sign(value) if margin < 0 < np.min(y * base(X)) else 0)
                seen.append(vote)
    assert len(seen) > 60
    assert set(seen) == {-1, 0, 1}


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [0.05, 10, 1e4])
def test_challengers_among_many_samples_close_the_duality_gap(kernel, C):
    X, classes = moons(300)
    y, Q = 2.0 * classes - 1, np.linspace([-0.9, -0.3], [0.9, 0.4], 60)
    found = voter.Voter(space_of(X, y, kernel, C).base, unmonitored).challengers(Q, with_coefficients=True)
    for q, sign, (*beta, bias) in list(zip(Q, found.signs, found.coefficients, strict=True))[::5]:
        points, labels = np.vstack([X, q]), np.append(y, -sign)
        alpha, g = labels * beta, kernel(points, points) @ beta
        assert -1e-9 * C <= alpha.min() <= alpha.max() <= C * (1 + 1e-9)
        assert abs(sum(beta)) < 1e-9 * alpha.sum()
        primal = g @ beta / 2 + C * np.maximum(0, 1 - labels * (g + bias)).sum()
        assert primal == pytest.approx(alpha.sum() - g @ beta / 2, rel=1e-6)


@pytest.mark.parametrize("layout", ["scattered", "duplicates", "five features"])
def test_at_huge_c_the_linear_vote_is_a_test_of_separability(layout):
    def separable(X, y):
        rows = -y[:, None] * np.column_stack([X, np.ones(len(X))])
        return linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(X)), bounds=(None, None)).status == 0

    for seed in range(5):
        X, y, Q = drawn(layout, seed)
        can_be = [[separable(np.vstack([X, q]), np.append(y, label)) for label in (1, -1)] for q in Q]
        assert space_of(X, y, LINEAR, 1e8).vote(Q).tolist() == [plus - minus for plus, minus in can_be]


def test_the_challenger_of_the_worked_example():
    challenger = space_of(*TWO_POINTS, LINEAR, 2).challenge(np.array([1.0, 1.0]))
    assert (challenger.label, challenger.is_consistent, challenger.wrong_points.shape) == (-1, True, (0, 2))
    np.testing.assert_allclose(challenger.function(np.array([[0, 0], [1, 0], [0, 1]])), [-0.2, 0.6, -1.8])


def test_a_challenger_names_what_it_gets_wrong():
    X, classes = moons(40)
    y = 2.0 * classes - 1
    space, Q = space_of(X, y, Kernel("rbf", 5), 12), np.random.default_rng(0).uniform(-1, 1, (40, 2))
    for q, vote in zip(Q, space.vote(Q), strict=True):
        challenger, points = space.challenge(q), np.vstack([X, q])
        wrong = np.append(y, challenger.label) * challenger.function(points) <= 0
        assert challenger.is_consistent == (vote == 0) == (not wrong.any())
        np.testing.assert_array_equal(challenger.wrong_points, points[wrong])


@pytest.mark.parametrize("capacity", [3, 13])
def test_a_margin_set_too_large_to_hold_falls_back_and_is_counted(monkeypatch, capacity):
    X, classes = moons(40)
    problem, axis = (X, 2.0 * classes - 1, Kernel("rbf", 5), 12), np.linspace(-1, 1, 9)
    expected, none = space_of(*problem).vote_map(axis, axis)
    monkeypatch.setattr(workspace, "MOST_VALUES", 40 * capacity)
    space = space_of(*problem)
    found, fallbacks = space.vote_map(axis, axis)
    np.testing.assert_array_equal(found.votes, expected.votes)
    assert none == 0 < fallbacks
    assert (fallbacks == 81) == (space.base.basis is None) == (capacity == 3)

    monkeypatch.setattr(training, "fit_svm", partial(fit_svm, max_iterations=1))
    with pytest.raises(SolverError, match="did not converge"):
        space.vote_map(axis, axis)


def test_a_full_column_cache_changes_nothing():
    X, classes = moons(3000, noise=0.4)
    y, kernel = 2.0 * classes - 1, Kernel("rbf", 2.5)
    f = space_of(X, y, kernel, 1).function
    assert len(f.points) * len(X) > workspace.CACHED_VALUES
    np.testing.assert_allclose(f(X[:200]), fit_svm(kernel, X, y, 1).function(X[:200]), atol=1e-4)


def test_threads_give_the_same_votes_and_cancel(monkeypatch):
    X, classes = moons(200)
    space = space_of(X, 2.0 * classes - 1, Kernel("rbf", 5), 100)
    Q, calls = np.random.default_rng(0).uniform(-1, 1, (4000, 2)), []
    monkeypatch.setattr(batches, "CORES", 1)
    alone = space.vote(Q)
    monkeypatch.setattr(batches, "CORES", 4)
    np.testing.assert_array_equal(space.vote(Q), alone)

    def cancel_once(progress):
        calls.append(progress)
        if progress is calls[0]:
            raise Cancelled

    with pytest.raises(Cancelled):
        space.vote(np.tile(Q, (50, 1)), cancel_once)
    assert calls[-1].done < calls[-1].total / 2


@pytest.mark.parametrize("Q", [[[0, 0, 0]], [0, 0], [[np.nan, 0]]])
def test_bad_queries_are_refused(Q):
    with pytest.raises(InputError, match="Queries must"):
        space_of(*TWO_POINTS, LINEAR, 1).vote(Q)
