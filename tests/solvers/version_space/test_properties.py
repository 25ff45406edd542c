import numpy as np
import pytest

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, LINEAR, TWO_POINTS, drawn, moons, space_of
from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.literal import literal_vote

every_kernel = pytest.mark.parametrize("kernel", KERNELS)


@every_kernel
@pytest.mark.parametrize("layout", LAYOUTS)
def test_order_does_not_matter_and_swapping_the_classes_negates(kernel, layout):
    for seed in range(40):
        X, y, Q = drawn(layout, seed, sizes=(2, 4, 10, 30, 150))
        C, order = 10.0 ** (seed % 8 - 3), np.random.default_rng(seed).permutation(len(X))
        votes = space_of(X, y, kernel, C).vote(Q)
        np.testing.assert_array_equal(space_of(X[order], y[order], kernel, C).vote(Q[::-1])[::-1], votes)
        np.testing.assert_array_equal(space_of(X, -y, kernel, C).vote(Q), -votes)


@every_kernel
@pytest.mark.parametrize("layout", LAYOUTS)
def test_samples_vote_their_own_label_until_one_is_doubled_with_the_other(kernel, layout):
    for seed in range(20):
        X, y, Q = drawn(layout, seed)
        C = 10.0 ** (seed % 7 - 2)
        space = space_of(X, y, kernel, C)
        np.testing.assert_array_equal(space.vote(X), 0 if space.is_empty else y)
        clash = space_of(np.vstack([X, X[0]]), np.append(y, -y[0]), kernel, C)
        assert clash.is_empty
        assert not clash.vote(Q).any()


@every_kernel
def test_one_against_a_hundred(kernel):
    rng = np.random.default_rng(0)
    X, y = np.vstack([[0.8, 0.8], rng.uniform(-1, 0.3, (100, 2))]), np.append(1.0, -np.ones(100))
    Q = np.vstack([X[:2], rng.uniform(-1, 1, (30, 2))])
    votes = space_of(X, y, kernel, 5).vote(Q)
    np.testing.assert_array_equal(votes, literal_vote(X, y, kernel, 5, Q))
    assert set(votes) == {-1, 0, 1}


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 2.5)])
def test_moving_everything_far_away_changes_no_vote(kernel):
    for seed in range(10):
        X, y, Q = drawn("scattered", seed)
        np.testing.assert_array_equal(
            space_of(X + 1e6, y, kernel, 30).vote(Q + 1e6), space_of(X, y, kernel, 30).vote(Q)
        )


@every_kernel
@pytest.mark.parametrize("distance", [1e2, 1e3, 1e4])
def test_a_far_sample_is_learned(kernel, distance):
    X, y = np.vstack([TWO_POINTS[0], [0, distance]]), np.array([1.0, -1, -1])
    assert space_of(X, y, kernel, 10).vote(np.vstack([X, [0.01, 0]])).tolist() == [1, -1, -1, 0]


@pytest.mark.parametrize("C", [1e-6, 1e-2, 1e4, 1e7])
@pytest.mark.parametrize(
    "kernel",
    [
        *(Kernel("rbf", gamma) for gamma in (0, 1e-4, 0.05, 100, 1e6)),
        *(
            Kernel("poly", gamma, degree, coef0)
            for gamma, degree, coef0 in [(1, 0, 1), (0.05, 7, 0), (2, 7, 0)]
        ),
    ],
)
def test_extreme_parameters_never_contradict_the_base_svm(kernel, C):
    X, classes = moons(30)
    y, Q = 2.0 * classes - 1, np.random.default_rng(0).uniform(-1, 1, (50, 2))
    space = space_of(X, y, kernel, C)
    assert np.all(space.vote(Q) * space.function(Q) >= 0)
    np.testing.assert_array_equal(space.vote(X), 0 if space.is_empty else y)


def test_values_beyond_float64_are_an_error_and_never_an_answer():
    X, y = np.array([[1.0, 0], [1, 0], [-1, 0]]), np.array([1.0, -1, -1])
    with pytest.raises(SolverError, match="too large"):
        space_of(X * 1e200, y, LINEAR, 1)
    with pytest.raises(SolverError, match="too large"):
        space_of(X, y, Kernel("poly", 1e4, 7), 1e4)
    with pytest.raises(SolverError, match="too large"):
        space_of(*TWO_POINTS, Kernel("poly"), 1).vote([[1e100, 0]])


@pytest.mark.parametrize("distance", [1e2, 1e4, 1e6, 1e9])
@every_kernel
def test_rounding_never_makes_far_duplicates_consistent(kernel, distance):
    X = np.vstack([TWO_POINTS[0], [0, distance], [0, distance]])
    problem = X, np.array([1, -1, 1, -1]), kernel, 10
    if 10 * kernel(X, X).max() < 1e13:
        assert space_of(*problem).is_empty
    else:  # float64 can no longer tell the margins from 0
        with pytest.raises(SolverError, match="too large"):
            space_of(*problem)
