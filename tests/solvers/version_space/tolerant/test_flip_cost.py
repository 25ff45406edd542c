import clarabel
import numpy as np
import pytest
from scipy import sparse

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, LINEAR, TWO_POINTS, drawn, moons
from vsvm_gui.errors import Cancelled
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.engine import workspace
from vsvm_gui.solvers.version_space.tolerant.literal import literal_flip_cost, literal_vote, objective
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder

every_kernel = pytest.mark.parametrize("kernel", KERNELS)


def fitted(X, y, kernel, C, tolerance=1.0):
    return fit_tolerant_spaces(X, (np.asarray(y) > 0).astype(int), kernel, C, tolerance)


def noisy(n=60):
    X, classes = moons(n, noise=0.35)
    return X, 2.0 * classes - 1


def least_objective(X, y, kernel, C, q, sign):
    """min J(f) with sign · f(q) ≤ 0, as the primal QP in w, b and ξ, by an interior-point method."""
    points, n = np.vstack([X, q]), len(X)
    values, vectors = np.linalg.eigh(kernel(points, points))
    kept = values > 1e-13 * values.max()
    features = np.column_stack([vectors[:, kept] * np.sqrt(values[kept]), np.ones(n + 1)])
    width = features.shape[1]
    A = np.block(
        [
            [-y[:, None] * features[:n], -np.eye(n)],
            [np.zeros((n, width)), -np.eye(n)],
            [sign * features[n:], np.zeros((1, n))],
        ]
    )
    P, costs = np.diag(np.r_[np.ones(width - 1), np.zeros(n + 1)]), np.r_[np.zeros(width), np.full(n, C)]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    b, cones = np.r_[-np.ones(n), np.zeros(n), float(sign == 0)], [clarabel.NonnegativeConeT(len(A))]
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(P), costs, sparse.csc_matrix(A), b, cones, settings
    ).solve()
    assert "Solved" in str(solution.status)
    return solution.obj_val


@pytest.mark.parametrize("cost", [literal_flip_cost, lambda X, y, k, C, Q: fitted(X, y, k, C).flip_cost(Q)])
@pytest.mark.parametrize(
    ("C", "expected"),
    [
        (1, [8 / 9, 5 / 8, 7 / 18, 13 / 72, 3 / 4, 33 / 32, 1 / 200]),
        (1000, [1332.889, 999.625, 3 / 2, 9 / 32, 2, 1499.531, 1 / 200]),
    ],
)
def test_two_points(cost, C, expected):
    Q = np.array([[2, 0], [1, 0], [0.5, 0], [0.2, 0], [2, 1], [-3, 0], [0.3, 3]])
    np.testing.assert_allclose(cost(*TWO_POINTS, LINEAR, C, Q), expected, rtol=1e-6, atol=1e-6 * C)


@every_kernel
@pytest.mark.parametrize("layout", LAYOUTS)
def test_costs_equal_those_of_the_primal_qp(kernel, layout):
    for seed, C in enumerate([0.01, 1, 30, 1e3]):
        X, y, Q = drawn(layout, seed)
        y[1:-1:4] *= -1 if np.all(np.isin([-1, 1], np.delete(y, np.s_[1:-1:4]))) else 1
        base = fitted(X, y, kernel, C).pairs[0, 1].base
        finder, best = RivalFinder(base, unmonitored), least_objective(X, y, kernel, C, Q[0], 0)
        found = finder.rivals(Q)
        assert finder.fallbacks == 0
        assert base.objective == pytest.approx(best, rel=1e-5)
        for q, sign, cost in list(zip(Q, found.signs, found.values, strict=True))[::2]:
            assert best + cost == pytest.approx(least_objective(X, y, kernel, C, q, sign), rel=1e-5)


@every_kernel
def test_the_fast_vote_is_the_literal_one(kernel):
    Q = np.random.default_rng(0).uniform(-1, 1, (30, 2))
    votes = fitted(*noisy(40), kernel, 3).pairs[0, 1].vote(Q)
    np.testing.assert_array_equal(votes, literal_vote(*noisy(40), kernel, 3, 1.0, Q))
    assert set(votes) == {-1, 0, 1}


@every_kernel
@pytest.mark.parametrize("C", [0.05, 10, 1e4])
def test_among_many_samples_the_rival_costs_what_is_said(kernel, C):
    (X, y), Q = noisy(300), np.linspace([-0.9, -0.3], [0.9, 0.4], 60)
    spaces = fitted(X, y, kernel, C)
    space, costs = spaces.pairs[0, 1], spaces.flip_cost(Q)
    for q, cost in zip(Q[::12], costs[::12], strict=True):
        rival = space.challenge(q)
        assert rival.function(q[None]) == pytest.approx(0, abs=1e-5)
        assert objective(rival.function, space.base.points, C) == pytest.approx(
            space.base.objective + cost, rel=1e-6
        )
        assert rival.is_consistent == (cost <= C)


@every_kernel
def test_it_is_never_empty(kernel):
    X, y = noisy()
    spaces = fitted(np.vstack([X, X[:5]]), np.append(y, -y[:5]), kernel, 10, 0.2)
    assert len(spaces.misfits) >= 5
    assert not spaces.is_empty
    assert set(spaces.answer(X)) >= {0, 1}


@every_kernel
def test_the_volumes_are_nested_in_the_tolerance(kernel):
    spaces, Q = fitted(*noisy(), kernel, 10), np.random.default_rng(1).uniform(-1.5, 1.5, (400, 2))
    costs, last = spaces.flip_cost(Q), spaces.predict(Q)
    for tolerance in (0, 0.01, 0.3, 1, 4, 100):
        answers = spaces.with_tolerance(tolerance).answer(Q)
        np.testing.assert_array_equal(answers, np.where(costs > 10 * tolerance, last, -1))
        last = answers
    assert np.all(last == -1)


@every_kernel
def test_no_member_contradicts_an_answer(kernel):
    (X, y), axis = noisy(), np.linspace(-1, 1, 30)
    space, Q = fitted(X, y, kernel, 10).pairs[0, 1], grid_points(axis, axis)
    votes = space.vote(Q)
    members = [space.challenge(q).function for q in Q[votes == 0][::5]]
    assert len(members) > 10
    assert np.count_nonzero(votes) > 50
    for f in members:
        assert objective(f, space.base.points, 10) <= space.base.objective + 10 + 1e-6
        assert np.all((votes * f(Q) > 0)[votes != 0])


@pytest.mark.parametrize(
    ("kernel", "tolerance"), [(Kernel("rbf", 5), 1), (KERNELS[2], 0.05), (LINEAR, 3), (LINEAR, 0)]
)
@pytest.mark.parametrize("rest", [[], [0.2]])
def test_the_map_equals_the_vote(kernel, tolerance, rest):
    X, y = noisy(80)
    X = np.hstack([X, np.random.default_rng(0).uniform(-0.5, 0.5, (80, len(rest)))])
    spaces, xs, ys = fitted(X, y, kernel, 10, tolerance), np.linspace(-1, 1, 171), np.linspace(-1, 1, 160)
    found = spaces.answer_map(xs, ys, rest=rest)
    assert np.mean(found.answers.ravel() == spaces.answer(grid_points(xs, ys, rest))) >= 0.9995
    assert set(found.answers.ravel()) >= {0, 1}
    assert found.evaluated < 0.3 * found.answers.size


def test_class_costs_give_the_sets_of_three_classes_and_of_boxes():
    rng = np.random.default_rng(0)
    classes = np.arange(60) % 3
    X, Q = np.eye(3)[classes, :2] + 0.35 * rng.normal(size=(60, 2)), rng.uniform(-0.5, 1.5, (200, 2))
    radius, labels = rng.uniform(0, 0.05, Q.shape), np.arange(200) % 3
    spaces = fit_tolerant_spaces(X, classes, Kernel("rbf", 1), 3, radius=np.full(X.shape, 0.02))
    costs = spaces.class_costs(Q, radius=radius)
    np.testing.assert_array_equal(spaces.predict_set(Q, radius=radius), costs <= 3)
    assert set(spaces.answer(Q, radius=radius)) == {-1, 0, 1, 2}
    only = spaces.class_costs(Q, radius=radius, only=labels)
    np.testing.assert_allclose(only[np.arange(200), labels], costs[np.arange(200), labels], atol=1e-7)


def test_a_margin_set_too_large_to_hold_falls_back(monkeypatch):
    problem, Q = (*noisy(30), Kernel("rbf", 5), 3), np.linspace([-0.9, -0.3], [0.9, 0.4], 8)
    expected = fitted(*problem).pairs[0, 1].signed_flip_cost(Q)
    monkeypatch.setattr(workspace, "MOST_VALUES", 90)
    space = fitted(*problem).pairs[0, 1]
    assert space.base.basis is None
    np.testing.assert_allclose(space.signed_flip_cost(Q), expected, atol=1e-3)


def test_it_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        fitted(*noisy(), LINEAR, 1).flip_cost(np.zeros((3, 2)), cancel)
