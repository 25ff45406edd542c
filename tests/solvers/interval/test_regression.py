import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVR

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    boxes_of,
    lattice_minima,
    lattice_qp,
    scene,
)
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.regression import solve_regression


def wave(seed, n, m=1):
    boxes, _ = scene(seed, n, m, width=0.08)
    middles, spreads = np.sin(3 * boxes.centres[:, 0]), np.random.default_rng(seed).uniform(0, 0.2, n)
    return boxes, middles - spreads, middles + spreads


def test_a_line_through_two_squares():
    result = solve_regression(boxes_of([(0, 1)], [(2, 3)]), np.array([0, 2]), np.array([1, 3]), LINEAR, 10, 1)
    assert result.objective == approx(0.5, rel=1e-3)
    assert result.function(np.array([[0.0], [3.0]])) == approx([0, 3], abs=1e-2)


def test_one_box_taller_than_the_tube():
    result = solve_regression(boxes_of([(0, 1)]), np.array([0]), np.array([2]), RBF, 10, 0.5)
    assert (result.objective, result.is_constant, result.slacks[0]) == (approx(5), True, approx(0.5))
    assert result.function(np.array([[0.3]])) == approx([1])


def test_a_tube_that_holds_everything():
    result = solve_regression(*wave(0, 9), RBF, 10, 5)
    assert (result.objective, result.is_constant, result.status) == (0, True, "optimal")


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
def test_points_give_scikit_learns_svr(kernel):
    boxes, y, _ = wave(0, 30, 2)
    svr = SVR(kernel=kernel.name, gamma=kernel.gamma, coef0=1, C=10, epsilon=0.1, tol=1e-8).fit(boxes.lo, y)
    result = solve_regression(Boxes(boxes.lo, boxes.lo), y, y, kernel, 10, 0.1)
    assert result.function(boxes.hi) == approx(svr.predict(boxes.hi), abs=1e-3)


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
@pytest.mark.parametrize(("m", "ticks", "epsilon"), [(1, 15, 0.1), (1, 15, 0), (2, 4, 0.3)])
def test_the_certificate_brackets_a_lattice_qp(kernel, m, ticks, epsilon):
    boxes, lo, hi = wave(m, 10, m)
    result = solve_regression(boxes, lo, hi, kernel, 10, epsilon)
    signs, targets = np.tile([1.0, -1.0], (10, 1)), np.column_stack([hi, -lo]) - epsilon
    relaxed = lattice_qp(kernel, boxes, signs, targets, 10, ticks)
    assert result.status == "optimal"
    assert relaxed * (1 - 1e-6) <= result.objective <= relaxed * 1.005

    errors = [targets[:, d] - lattice_minima(result.function, boxes, signs[:, d]) for d in (0, 1)]
    assert result.slacks == approx(np.maximum(0, np.max(errors, axis=0)), abs=1e-3)
    furthest = np.abs(result.least_responses - result.function(result.least_points))
    assert result.slacks == approx(np.maximum(0, furthest - epsilon), abs=1e-9)
    for step in (result, *result.rounds):
        owners = step.worst_boxes
        assert (step.worst_responses == np.where(step.worst_weights > 0, hi[owners], lo[owners])).all()
        assert ((boxes.lo[owners] <= step.worst_points) & (step.worst_points <= boxes.hi[owners])).all()


def test_a_reversed_response_is_refused():
    with pytest.raises(InputError, match="lower bound 2 is above the upper bound 1"):
        solve_regression(boxes_of([(0, 1)]), np.array([2]), np.array([1]), RBF, 10, 0.1)
