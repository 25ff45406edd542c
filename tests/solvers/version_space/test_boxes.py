"""Both votes with the worst-case SVM, against an interior-point solver on a lattice in each box."""

import clarabel
import numpy as np
import pytest
from scipy import sparse

from tests.solvers.version_space.problems import KERNELS, LINEAR, moons
from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space import literal
from vsvm_gui.solvers.version_space.engine import workspace
from vsvm_gui.solvers.version_space.least_c import least_consistent_c
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.tolerant.literal import literal_flip_cost
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder
from vsvm_gui.solvers.version_space.training import train_on
from vsvm_gui.solvers.version_space.voter import Voter

RBF = Kernel("rbf", 2.5)
EXAMPLE = np.array([[1, 1], [1, 2], [1, -1], [3, 1], [1, 0.75]]), [17 / 2, 105 / 8, 105 / 8, 3, 39 / 8]


def drawing(seed, points=10, boxes=4, size=0.2):
    X, classes = moons(points + boxes, noise=0.05, seed=seed)
    radius = np.random.default_rng(seed).uniform(0.3 * size, size, X.shape)
    radius[boxes:] = 0
    return X, classes, radius


def on_a_lattice(X, classes, radius, ticks):
    offsets = grid_points(*[np.linspace(-1, 1, ticks)] * 2)
    parts = [x + r * offsets if r.any() else x[None] for x, r in zip(X, radius, strict=True)]
    owners = np.arange(len(X)).repeat([len(part) for part in parts])
    return Points.of(np.vstack(parts), 2.0 * classes[owners] - 1, owners=owners)


def least_objective(points, kernel, C, q, sign):
    """min J(f) with sign · f(q) ≤ 0, as the primal QP in w, b and one ξ for each box."""
    both, n = np.vstack([points.X, q]), len(points.weights)
    values, vectors = np.linalg.eigh(kernel(both, both))
    kept = values > 1e-10 * values.max()
    features = np.column_stack([vectors[:, kept] * np.sqrt(values[kept]), np.ones(len(both))])
    width = features.shape[1]
    A = np.block(
        [
            [-points.y[:, None] * features[:-1], -np.eye(n)[points.owners]],
            [np.zeros((n, width)), -np.eye(n)],
            [sign * features[-1:], np.zeros((1, n))],
        ]
    )
    P, costs = np.diag(np.r_[np.ones(width - 1), np.zeros(n + 1)]), np.r_[np.zeros(width), C * points.weights]
    b, settings = np.r_[-np.ones(len(points.y)), np.zeros(n), float(sign == 0)], clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.NonnegativeConeT(len(A))]
    found = clarabel.DefaultSolver(
        sparse.csc_matrix(P), costs, sparse.csc_matrix(A), b, cones, settings
    ).solve()
    assert "Solved" in str(found.status)
    return found.obj_val


def test_the_worked_example():
    X, radius = np.array([[1.0, 1], [1, 0]]), np.array([[1.0, 0], [0, 0]])
    spaces = fit_tolerant_spaces(X, np.array([1, 0]), LINEAR, 10, radius=radius)
    assert spaces.pairs[0, 1].base.objective == pytest.approx(2)
    np.testing.assert_allclose(spaces.flip_cost(EXAMPLE[0]), EXAMPLE[1])
    ends, y, owners = np.array([[0.0, 1], [2, 1], [1, 0]]), np.array([1.0, 1, -1]), np.array([0, 0, 1])
    np.testing.assert_allclose(
        literal_flip_cost(ends, y, LINEAR, 10, EXAMPLE[0], owners=owners), EXAMPLE[1], 1e-6
    )


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("C", [0.01, 1, 10, 1000])
def test_shared_budgets_close_the_duality_gap(kernel, C):
    def check(points, beta, bias, targets):
        alpha, g = beta * points.y, kernel(points.X, points.X) @ beta
        assert alpha.min() > -1e-9 * C
        assert np.all(np.bincount(points.owners, alpha) <= C * points.weights * (1 + 1e-9))
        assert abs(beta.sum()) <= 1e-9 * alpha.sum()
        primal = g @ beta / 2 + C * points.loss(points.y * (g + bias) + 1 - targets)
        assert primal == pytest.approx(alpha @ targets - g @ beta / 2, rel=1e-5)

    for seed, (n, size) in enumerate([(2, 0.5), (3, 0.1), (5, 1e-9), (10, 1e-6), (10, 0.5), (40, 0.1)]):
        rng = np.random.default_rng(seed)
        owners, y = np.arange(n).repeat(rng.integers(1, 7, n)), np.resize([1.0, -1.0], n)
        X = rng.uniform(-1, 1, (n, 2))[owners] + size * rng.uniform(-1, 1, (len(owners), 2))
        X = np.round(3 * X) / 3 if seed == 4 else X
        points = Points(X, y[owners], owners, rng.choice([1, 0.3, 2.5], n), (0.5, 2))
        base, ones = train_on(points, kernel, C, unmonitored), np.ones(len(owners))
        check(points, base.alpha * points.y, base.function.bias, ones)
        Q = np.vstack([X[:1], rng.uniform(-1, 1, 2) + 0.04 * np.arange(5)[:, None]])
        voter, finder = Voter(base, unmonitored), RivalFinder(base, unmonitored)
        found = voter.challengers(Q, with_coefficients=True), finder.rivals(Q, with_coefficients=True)
        assert voter.fallbacks == finder.fallbacks == 0
        for each, weight, target in zip(found, (None, 1000), (1, 0), strict=True):
            for q, sign, row in zip(Q, each.signs, each.coefficients, strict=True):
                check(
                    points.with_query(q, -1 if sign > 0 else 1, weight),
                    row[:-1],
                    row[-1],
                    np.append(ones, target),
                )


@pytest.mark.parametrize(
    ("kernel", "features"), [(RBF, 2), (LINEAR, 2), (Kernel("rbf", 0.3), 8), (LINEAR, 20)]
)
def test_the_base_svm_is_minimax(kernel, features):
    rng = np.random.default_rng(0)
    X, radius = rng.uniform(-1, 1, (30, features)), rng.uniform(0, 0.15, (30, features))
    y, weights = np.sign(X[:, 0] + 0.3 * rng.normal(size=30)), rng.uniform(0.5, 2, 30)
    base = fit_version_spaces(X, (y > 0) * 1, kernel, 10, radius=radius, weights=weights).pairs[0, 1].base
    minimax = solve_interval(Boxes(X - radius, X + radius), y, "minimax", kernel, 10, weights=weights)
    assert base.objective == pytest.approx(minimax.objective, rel=2e-3)
    assert base.gap < 1e-3 * base.objective


@pytest.mark.parametrize(("kernel", "seed"), [(RBF, 0), (Kernel("rbf", 6), 1), (KERNELS[2], 2), (LINEAR, 3)])
def test_no_tolerant_answer_that_a_lattice_lacks_and_nearly_all_that_it_has(kernel, seed):
    X, classes, radius = drawing(seed, boxes=3)
    space = fit_tolerant_spaces(X, classes, kernel, 10, 0.5, radius=radius).pairs[0, 1]
    points, Q = on_a_lattice(X, classes, radius, 7), np.random.default_rng(seed).uniform(-0.9, 0.9, (40, 2))
    best, signs, votes = (
        least_objective(points, kernel, 10, Q[0], 0),
        np.sign(space.function(Q)),
        space.vote(Q),
    )
    costs = np.array(
        [least_objective(points, kernel, 10, q, s) - best for q, s in zip(Q, signs, strict=True)]
    )
    expected = signs * (costs > 5)
    assert np.all((votes == 0) | (votes == expected))
    assert np.count_nonzero(votes) >= 0.95 * np.count_nonzero(expected) > 5


def test_the_papers_vote_is_the_literal_one_on_a_lattice():
    X, classes, radius = drawing(0, size=0.12)
    space, points = (
        fit_version_spaces(X, classes, RBF, 40, radius=radius).pairs[0, 1],
        on_a_lattice(X, classes, radius, 4),
    )
    Q = np.random.default_rng(0).uniform(-0.9, 0.9, (50, 2))
    expected = literal.literal_vote(points.X, points.y, RBF, 40, Q, owners=points.owners)
    assert set(expected) == {-1, 0, 1}
    assert np.mean(space.vote(Q) == expected) >= 0.96


def test_the_papers_vote_answers_all_of_a_box_however_narrow_the_kernel():
    X, radius = np.array([[-0.5, 0], [0.6, 0]]), np.array([[0.4, 0.8], [0, 0]])
    space = fit_version_spaces(X, np.array([1, 0]), Kernel("rbf", 60), 1000, radius=radius).pairs[0, 1]
    inside = X[0] + radius[0] * np.random.default_rng(0).uniform(-1, 1, (50, 2))
    assert np.all(space.vote(inside) == 1)
    for q in inside[:10]:
        challenger = space.challenge(q)
        assert not challenger.is_consistent
        assert len(challenger.wrong_points)


@pytest.mark.parametrize("kernel", KERNELS[1:], ids=str)
@pytest.mark.parametrize("features", [2, 4, 30])
def test_tiny_boxes_vote_as_their_centres_do(kernel, features):
    rng = np.random.default_rng(features)
    X, Q = rng.uniform(-1, 1, (2, 60, features)) * np.sqrt(2 / features)
    classes, tiny = np.arange(60) % 2, np.full(X.shape, 1e-6)
    X, Q = (0.6 * rows + (classes[:, None] - 0.5) / np.sqrt(features) for rows in (X, Q))
    for fit, given in (
        (fit_tolerant_spaces, {"tolerance": 0.05}),
        (fit_version_spaces, {"misfits": "set-aside"}),
    ):
        expected = fit(X, classes, kernel, 3, **given).answer(Q)
        spaces = fit(X, classes, kernel, 3, radius=tiny, **given)
        np.testing.assert_array_equal(spaces.answer(Q), expected)
        np.testing.assert_array_equal(spaces.answer(Q, radius=tiny), expected)
        assert len(set(expected)) > 1 or (fit, features) == (fit_version_spaces, 30)


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 0.02)])
def test_boxes_of_forty_features_cost_a_few_points_each(kernel):
    rng = np.random.default_rng(0)
    classes = np.arange(80) % 2
    X, radius = rng.normal(0, 0.4, (80, 40)) + 0.5 * classes[:, None], rng.uniform(0, 0.05, (80, 40))
    spaces = fit_tolerant_spaces(X[:50], classes[:50], kernel, 1, 0.1, radius=radius[:50])
    assert len(spaces.pairs[0, 1].base.X) < 10 * 50
    answers = spaces.answer(X[50:], radius=radius[50:])
    assert np.mean(answers == classes[50:]) > 0.5
    assert not np.any(answers == 1 - classes[50:])


def test_a_new_box_that_the_boundary_enters_between_its_corners_gets_no_answer():
    X, classes = np.array([[0.0, 0.5], [-1, 0], [1, 0], [0, -0.5]]), np.array([0, 1, 1, 1])
    spaces = fit_tolerant_spaces(X, classes, Kernel("rbf", 4), 10, 0.01)
    centre, radius = np.array([[0.0, -0.1]]), np.array([[1, 0.45]])
    assert np.all(spaces.answer(centre + radius * [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]]) == 1)
    assert spaces.answer(centre, radius=radius) == -1
    assert spaces.answer(centre - [0, 0.3], radius=radius * [1, 0.1]) == 1


def test_a_rivals_worst_points_are_the_least_of_their_boxes():
    X, classes, radius = drawing(0, boxes=6)
    space = fit_tolerant_spaces(X, classes, RBF, 10, radius=radius).pairs[0, 1]
    fine = on_a_lattice(X, classes, radius, 41)
    for q in X[:6]:
        rival = space.challenge(q)
        worst, least = rival.worst, fine.least(fine.y * rival.function(fine.X))
        assert np.all(np.abs(worst.points - X[worst.owners]) <= radius[worst.owners] + 1e-12)
        margins = (2 * classes[worst.owners] - 1) * rival.function(worst.points)
        for box in np.unique(worst.owners):
            assert margins[worst.owners == box].min() == pytest.approx(least[box], abs=0.01)
        assert len(worst.owners)


def test_opposite_boxes_that_overlap_empty_only_the_papers_version_space():
    X, classes, radius = drawing(1, points=30)
    X[:2], classes[:2] = [[0, 0.6], [0.1, 0.65]], [0, 1]
    assert fit_version_spaces(X, classes, RBF, 1000, radius=radius).is_empty
    assert least_consistent_c(X, classes, RBF, radius=radius) is None
    assert set(fit_tolerant_spaces(X, classes, RBF, 10, radius=radius).answer(X)) == {-1, 0, 1}


def test_queries_that_the_engine_gives_up_go_to_the_literal_form(monkeypatch):
    X, classes, radius = drawing(0, size=0.12)
    spaces = [
        fit(X, classes, RBF, 40, radius=radius).pairs[0, 1]
        for fit in (fit_version_spaces, fit_tolerant_spaces)
    ]
    axis = np.linspace(-0.8, 0.8, 5)
    expected = [space.vote_map(axis, axis)[0].votes for space in spaces]
    monkeypatch.setattr(workspace, "MOST_VALUES", len(X) * len(spaces[0].base.basis.members))
    for space, votes in zip(spaces, expected, strict=True):
        found, fallbacks = space.vote_map(axis, axis)
        assert fallbacks > 0
        np.testing.assert_array_equal(found.votes, votes)


def test_a_kernel_far_narrower_than_the_boxes_is_refused_with_its_cause():
    X, radius = 3.0 * np.arange(6).repeat(5).reshape(6, 5), np.ones((6, 5))
    with pytest.raises(SolverError, match="too narrow for boxes"):
        fit_tolerant_spaces(X, np.arange(6) % 2, Kernel("rbf", gamma=4), 100, radius=radius)
