import numpy as np
import pytest
from contourpy import contour_generator
from sklearn.datasets import load_iris, make_circles

from tests.solvers.version_space.problems import KERNELS, moons
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.version_space.grid import trace_votes
from vsvm_gui.solvers.version_space.model import fit_version_spaces

RBF = Kernel("rbf", 5)


def pointwise(spaces, xs, ys):
    return spaces.answer(grid_points(xs, ys)).reshape(len(ys), len(xs))


@pytest.mark.parametrize(("kernel", "C"), [(RBF, 12), (RBF, 1e4), (KERNELS[2], 1000), (KERNELS[0], 10)])
def test_the_map_equals_the_vote_at_a_fraction_of_the_queries(kernel, C):
    spaces = fit_version_spaces(*moons(40), kernel, C, misfits="set-aside")
    xs, ys = np.linspace(-1, 1, 331), np.linspace(-1, 1, 260)
    found = spaces.answer_map(xs, ys)
    assert np.mean(found.answers == pointwise(spaces, xs, ys)) >= 0.9995
    assert set(found.answers.ravel()) == {-1, 0, 1}
    assert found.evaluated < 0.15 * found.answers.size
    assert (found.fallbacks, found.answers.dtype, found.fields.dtype) == (0, np.int8, np.float32)
    np.testing.assert_array_equal(found.fields > 0, found.answers == np.arange(2)[:, None, None])
    np.testing.assert_array_equal(spaces.answer_map(xs, ys).fields, found.fields)


@pytest.mark.parametrize("shape", [(0, 3), (1, 1), (1, 300), (300, 1), (2, 2), (3, 171), (41, 40)])
def test_any_shape_and_order(shape):
    spaces = fit_version_spaces(*moons(40), RBF, 12)
    xs, ys = np.linspace(0.1, -0.9, shape[1]), np.linspace(0, 1, shape[0]) ** 2
    np.testing.assert_array_equal(spaces.answer_map(xs, ys).answers, pointwise(spaces, xs, ys))


def test_no_island_round_a_sample_is_lost():
    rng, axis = np.random.default_rng(0), np.linspace(-1, 1, 400)
    columns, rows = rng.integers(400, size=(2, 30))
    classes = np.arange(30) % 2
    spaces = fit_version_spaces(np.column_stack([axis[columns], axis[rows]]), classes, Kernel("rbf", 60), 1e4)
    answers = spaces.answer_map(axis, axis).answers
    assert np.mean(answers >= 0) < 0.01
    np.testing.assert_array_equal(answers[rows, columns], classes)


def test_a_hole_with_no_sample_is_found_by_its_falling_margin():
    def evaluate(Q):
        least = np.maximum(-1, 0.3 - 15 * np.hypot(*(Q - 0.02).T))
        return (least <= 0).astype(np.int8), least

    axis = np.linspace(-1, 1, 513)
    votes = trace_votes(evaluate, axis, axis, np.empty((0, 2)), np.empty(0)).votes
    assert not votes.all()
    np.testing.assert_array_equal(votes.ravel(), evaluate(grid_points(axis, axis))[0])


def test_outlines_are_finer_than_the_grid():
    spaces = fit_version_spaces(*moons(40), RBF, 12)
    coarse, fine = np.linspace(-1, 1, 130), np.linspace(-1, 1, 1000)
    outline, truth = (
        np.vstack(contour_generator(axis, axis, spaces.answer_map(axis, axis).fields[1]).lines(0))
        for axis in (coarse, fine)
    )
    errors = np.linalg.norm(outline[:, None] - truth, axis=2).min(axis=1) / (coarse[1] - coarse[0])
    assert np.percentile(errors, 90) < 0.1


def test_three_classes():
    iris = load_iris()
    spaces = fit_version_spaces(iris.data[:, 2:], iris.target, Kernel("rbf", 1), 3, misfits="set-aside")
    xs, ys = np.linspace(0, 8, 150), np.linspace(0, 3, 110)
    found = spaces.answer_map(xs, ys)
    assert set(found.answers.ravel()) == {-1, 0, 1, 2}
    assert np.mean(found.answers == pointwise(spaces, xs, ys)) >= 0.9995
    np.testing.assert_array_equal(found.fields > 0, found.answers == np.arange(3)[:, None, None])


def test_an_empty_version_space_answers_nowhere():
    found = fit_version_spaces(*moons(40), KERNELS[0], 10).answer_map(np.arange(50.0), np.arange(9.0))
    assert found.evaluated == 0
    assert np.all(found.answers == -1)
    assert np.all(found.fields < 0)


@pytest.mark.parametrize("rest", [[3.2, 1.3], [3.0, 0.9]])
def test_a_slice_of_four_features_equals_the_vote(rest):
    iris = load_iris()
    spaces = fit_version_spaces(
        iris.data[:, [2, 0, 1, 3]], iris.target, Kernel("rbf", 0.5), 3, misfits="set-aside"
    )
    xs, ys = np.linspace(0, 8, 170), np.linspace(4, 8, 161)
    found = spaces.answer_map(xs, ys, rest=rest)
    assert len(set(found.answers.ravel())) >= 2
    assert np.mean(found.answers.ravel() == spaces.answer(grid_points(xs, ys, rest))) >= 0.9995
    assert found.evaluated < 3 * 0.2 * found.answers.size
    with pytest.raises(ValueError, match="1 more are fixed; the model has 4"):
        spaces.answer_map(xs, ys, rest=rest[:1])


@pytest.mark.parametrize(("degree", "gamma", "C"), [(6, 4, 400), (4, 10, 5000)])
def test_the_wedges_of_a_homogeneous_polynomial_are_found(degree, gamma, C):
    X, classes = make_circles(30, noise=0.05, factor=0.35, random_state=1)
    spaces, axis = (
        fit_version_spaces(0.75 * X, classes, Kernel("poly", gamma, degree, 0), C),
        np.linspace(-2, 2, 240),
    )
    truth = pointwise(spaces, axis, axis)
    assert np.count_nonzero(spaces.answer_map(axis, axis).answers != truth) < 0.001 * np.sum(truth >= 0)
