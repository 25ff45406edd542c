import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from tests.solvers.version_space.problems import LINEAR, TWO_POINTS, moons
from vsvm_gui.errors import Cancelled, InputError
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.version_space.assumption import contradicted
from vsvm_gui.solvers.version_space.least_c import least_c_where, least_consistent_c
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.reliability import reliability_map

RBF = Kernel("rbf", 5)
IRIS = load_iris()
PETALS = IRIS.data[:, 2:], IRIS.target
AXIS = np.linspace(-1, 1, 24)


def test_misfits_are_what_libsvm_gets_wrong_and_can_be_set_aside():
    X, classes = moons(120, noise=0.3)
    kept = fit_version_spaces(X, classes, RBF, 10)
    assert kept.is_empty
    assert len(kept.set_aside) == 0
    assert (
        kept.misfits.tolist()
        == np.flatnonzero(SVC(C=10, gamma=5).fit(X, classes).predict(X) != classes).tolist()
    )

    rest = fit_version_spaces(X, classes, RBF, 10, misfits="set-aside")
    assert not rest.is_empty
    assert set(kept.misfits) <= set(rest.set_aside) == set(rest.misfits)
    X, classes = np.delete(X, rest.set_aside, axis=0), np.delete(classes, rest.set_aside)
    np.testing.assert_array_equal(rest.answer(X), classes)
    support = SVC(C=10, gamma=5, tol=1e-8).fit(X, classes).support_vectors_
    np.testing.assert_array_equal(rest.support_points, np.unique(support, axis=0))


def test_a_class_that_would_run_out_leaves_the_version_space_empty():
    X = np.array([[-1.0, 0], [0, 0], [1, 0]])
    spaces = fit_version_spaces(X, np.array([0, 1, 0]), LINEAR, 10, misfits="set-aside")
    assert (spaces.is_empty, spaces.misfits.tolist(), spaces.set_aside.tolist()) == (True, [1], [])


def test_an_empty_pair_rules_nothing_out():
    spaces = fit_version_spaces(*PETALS, Kernel("rbf", 1), 10)
    assert [space.is_empty for space in spaces.pairs.values()] == [False, False, True]
    Q = PETALS[0][[0, 149]]
    assert spaces.predict_set(Q)[0].tolist() == [True, False, False]
    assert spaces.predict_set(Q)[1].tolist() == [False, True, True]
    assert spaces.answer(Q).tolist() == [0, -1]


def test_a_box_is_misfit_and_set_aside_whole():
    X, classes = (
        np.array([[-1, 0], [-1, 1], [-1, -1], [1, 0], [1, 1], [0.5, 0]]),
        np.array([0, 0, 0, 1, 1, 1]),
    )
    radius = np.array([*[[0.1, 0.1]] * 5, [2, 0]])
    spaces = fit_version_spaces(X, classes, LINEAR, 10, radius=radius, misfits="set-aside")
    assert spaces.set_aside.tolist() == [5]
    assert spaces.rows((0, 1)).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("kernel", [Kernel("rbf", 3), Kernel("poly", 1.5, 4, 0.7)])
def test_the_misfit_boxes_are_those_that_a_lattice_finds_cut(kernel):
    cuts = 0
    for seed in range(8):
        rng = np.random.default_rng(seed)
        X, radius, classes = rng.uniform(-1, 1, (8, 2)), rng.uniform(0, 0.7, (8, 2)) ** 2, np.arange(8) % 2
        spaces = fit_version_spaces(X, classes, kernel, 10, radius=radius)
        f, offsets = spaces.pairs[0, 1].function, grid_points(*[np.linspace(-1, 1, 41)] * 2)
        is_cut = [
            np.any((2 * c - 1) * f(x + r * offsets) <= 0) for x, r, c in zip(X, radius, classes, strict=True)
        ]
        assert spaces.cut_boxes.tolist() == spaces.misfits.tolist() == np.flatnonzero(is_cut).tolist()
        cuts += len(spaces.cut_boxes)
    assert cuts > 3


@pytest.mark.parametrize(
    ("X", "classes", "options", "cause"),
    [
        ([[0, 0], [1, 1]], [0, 0], {}, "two classes"),
        ([[0, 0], [1, 1]], [0, 2], {}, "numbered from 0"),
        ([[0, 0], [1, 1]], [0, 1, 1], {}, "2 samples but 3 labels"),
        ([[0, np.inf], [1, 1]], [0, 1], {}, "finite"),
        ([[0, 0], [1, 1]], [0, 1], {"C": 0}, "C must"),
        ([[0, 0], [1, 1]], [0, 1], {"weights": [1, 0]}, "Every weight"),
        ([[0, 0], [1, 1]], [0, 1], {"misfits": "drop"}, "misfits must"),
        ([[0, 0], [1, 1]], [0, 1], {"kernel": Kernel("triangular")}, "kernel must"),
    ],
)
def test_bad_input_names_its_cause(X, classes, options, cause):
    with pytest.raises(InputError, match=cause):
        fit_version_spaces(np.array(X), np.array(classes), **{"kernel": RBF, "C": 1, **options})


def test_a_long_fit_can_be_cancelled_midway():
    calls = []

    def cancel_later(progress):
        calls.append(progress)
        if len(calls) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_version_spaces(*moons(5000, noise=0.3), Kernel("rbf", 100), 1e4, monitor=cancel_later)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kernel", [RBF, Kernel("poly", 2, 3)])
def test_the_least_c_works_and_a_smaller_one_does_not(seed, kernel):
    X, classes = moons(40, seed=seed)
    C = least_consistent_c(X, classes, kernel)
    assert float(f"{C:.3g}") == C
    assert not fit_version_spaces(X, classes, kernel, C).is_empty
    for factor, is_consistent in [(1.01, True), (0.98, False)]:
        svc = SVC(C=C * factor, kernel=kernel.name, gamma=kernel.gamma, coef0=1, tol=1e-8).fit(X, classes)
        assert (svc.score(X, classes) == 1) == is_consistent


def test_the_least_c_with_more_classes_and_boxes():
    X, classes = moons(30)
    classes, radius = classes + (X[:, 0] > 0.4), np.full(X.shape, 0.01)
    C = least_consistent_c(X, classes, RBF, radius=radius)
    is_empty = [fit_version_spaces(X, classes, RBF, c, radius=radius).is_empty for c in (C, 0.98 * C)]
    assert is_empty == [False, True]
    assert least_consistent_c(*PETALS, RBF) is None


@pytest.mark.parametrize(
    ("threshold", "start", "expected"),
    [(165.01, 1, 166), (0.9991, 0.01, 1), (0, 2.341, 2.35), (1e4, 3, 1e4), (10_001, 3, None), (0, 2e4, None)],
)
def test_the_search_rounds_up_to_three_digits(threshold, start, expected):
    assert least_c_where(lambda C: threshold <= C, start) == expected


def test_the_reliability_map_is_the_first_c_that_abstains():
    X, classes = moons(40)
    found = reliability_map(X, classes, RBF, AXIS, AXIS[:20])
    assert found.ladder[0] == least_consistent_c(X, classes, RBF)
    Q = grid_points(AXIS, AXIS[:20])
    abstains = [fit_version_spaces(X, classes, RBF, C).answer(Q) < 0 for C in found.ladder]
    expected = np.argmax([*abstains, np.ones(len(Q))], axis=0).reshape(20, 24)
    np.testing.assert_array_equal(found.fields > 0, expected > np.arange(len(found.ladder))[:, None, None])
    assert len(np.unique(expected)) > 5


def test_the_reliability_map_of_real_data_needs_misfits_set_aside():
    assert reliability_map(*PETALS, RBF, AXIS, AXIS) is None
    found = reliability_map(*PETALS, RBF, 4 + 3 * AXIS, 1 + AXIS, misfits="set-aside", C=3)
    assert (
        found.set_aside.tolist() == fit_version_spaces(*PETALS, RBF, 3, misfits="set-aside").misfits.tolist()
    )
    assert found.fields.max() > 0


def test_the_assumption_fails_on_two_points():
    spaces = fit_version_spaces(TWO_POINTS[0], np.array([1, 0]), LINEAR, 2)
    assert spaces.answer(np.array([[1.0, 1], [2, 1]])).tolist() == [-1, 1]
    assert contradicted(spaces, np.array([1.0, 2]), np.array([1.0])).tolist() == [[False, True]]


def test_contradictions_equal_those_of_one_challenger_after_another():
    spaces, Q = fit_version_spaces(*moons(40), RBF, 12), grid_points(AXIS, AXIS)
    space = spaces.pairs[0, 1]
    votes = space.vote(Q)
    expected = np.any([space.challenge(q).function(Q) * votes < 0 for q in Q[votes == 0]], axis=0)
    assert 0 < expected.sum() < np.count_nonzero(votes)
    np.testing.assert_array_equal(contradicted(spaces, AXIS, AXIS).ravel(), expected)
