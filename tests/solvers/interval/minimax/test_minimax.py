import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    boxes_of,
    lattice_minima,
    lattice_qp,
    scene,
)
from vsvm_gui.solvers import reporter
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.solve import largest_separating_scale, solve_interval
from vsvm_gui.solvers.kernels import Kernel

PAIR = np.array([1, -1])


def cost(result, boxes, y, C, ticks):
    f = result.function
    hinges = np.maximum(0, 1 - lattice_minima(f, boxes, y, ticks))
    return f.coefficients @ f.kernel(f.points, f.points) @ f.coefficients / 2 + C * hinges.sum()


def test_the_worst_point_need_not_be_a_corner():
    result = solve_interval(boxes_of([(0, 2), 1], [1, 0]), PAIR, "minimax", LINEAR, 10)
    assert result.objective == approx(2)
    assert result.function(np.array([[0, 0], [5, 0], [0, 1.0]])) == approx([-1, -1, 1])


@pytest.mark.parametrize("kernel", [Kernel("rbf", gamma=1), LINEAR])
def test_two_overlapping_boxes_give_a_constant(kernel):
    boxes = boxes_of([(0, 2), (0, 2)], [(1, 3), (1, 3)])
    result = solve_interval(boxes, PAIR, "minimax", kernel, 10)
    assert (result.objective, result.is_constant, result.status) == (approx(20), True, "optimal")


@pytest.mark.parametrize(("kernel", "ticks"), [(RBF, 7), (LINEAR, 2), (POLY, 7)])
@pytest.mark.parametrize("seed", range(3))
def test_the_certificate_brackets_a_lattice_qp(kernel, ticks, seed):
    boxes, y = scene(seed, 8)
    result = solve_interval(boxes, y, "minimax", kernel, 10)
    relaxed = lattice_qp(kernel, boxes, y[:, None], np.ones((8, 1)), 10, ticks)
    assert result.status == "optimal" and result.gap <= 1e-3
    assert relaxed * (1 - 1e-6) <= result.objective <= relaxed * 1.005
    assert result.objective * (1 - 1e-3) <= cost(result, boxes, y, 10, 81) <= result.objective * (1 + 1e-9)
    assert np.bincount(result.worst_boxes, result.worst_weights).max() <= 10 + 1e-9


def test_linear_is_exact_in_five_dimensions():
    boxes, y = scene(1, 10, 5, width=0.1)
    result = solve_interval(boxes, y, "minimax", LINEAR, 10)
    assert result.status == "optimal"
    assert result.objective == approx(
        lattice_qp(LINEAR, boxes, y[:, None], np.ones((10, 1)), 10, 2), rel=1e-3
    )


def test_a_certificate_in_three_dimensions_is_true():
    boxes, y = scene(2, 10, 3)
    result = solve_interval(boxes, y, "minimax", RBF, 10)
    assert result.status == "optimal"
    assert result.objective * 0.995 <= cost(result, boxes, y, 10, 21) <= result.objective * (1 + 1e-9)


def test_without_a_certificate_none_is_claimed():
    result = solve_interval(*scene(2, 10, 12, width=0.3), "minimax", Kernel("rbf", gamma=0.3), 10, quick=True)
    assert result.status == "best found" and result.gap > 1e-3


def test_a_small_c_is_not_taken_for_a_constant():
    for method in ("minimax", "midpoint", "l2"):
        assert not solve_interval(*scene(0, 20), method, RBF, 1e-4).is_constant


def test_a_search_cut_short_is_not_taken_for_a_constant():
    boxes = boxes_of([(-1, -0.1), (-1, 1)], [(0.1, 1), (-1, 1)])
    result = solve_interval(boxes, PAIR, "minimax", Kernel("rbf", gamma=300), 1000, quick=True)
    assert (result.status, result.is_constant) == ("best found", False)


def test_midpoints_have_the_greater_worst_case_cost():
    boxes, y = scene(3, 30)
    minimax, midpoint = (solve_interval(boxes, y, method, RBF, 10) for method in ("minimax", "midpoint"))
    assert minimax.objective < cost(midpoint, boxes, y, 10, 21)
    assert midpoint.least_margins == approx(lattice_minima(midpoint.function, boxes, y), abs=2e-3)


@pytest.mark.parametrize("method", ["minimax", "l2"])
def test_the_offered_scale_has_a_boundary(method):
    boxes = boxes_of([(0, 2), (0, 2)], [(1, 3), (1, 3)])
    scale = largest_separating_scale(boxes, PAIR, method, Kernel("rbf", gamma=1), 10)
    assert 0.3 <= scale < 0.5  # they touch at ½
    assert not solve_interval(boxes.scaled(scale), PAIR, method, Kernel("rbf", gamma=1), 10).is_constant


def test_no_scale_separates_boxes_with_one_centre():
    assert largest_separating_scale(boxes_of([(0, 2), 1], [1, (0, 2)]), PAIR, "minimax", RBF, 10) is None


def test_boxes_that_can_be_matched_prove_the_constant_in_one_round():
    boxes, y = scene(0, 60, width=0.9)
    result = solve_interval(boxes, y, "minimax", RBF, 10)
    assert (result.is_constant, result.status, result.objective) == (True, "optimal", approx(600))
    assert len(result.rounds) == 1


@pytest.mark.parametrize("width", [0.3, 0.45, 0.6])
def test_heavily_overlapping_boxes_are_solved_and_the_certificate_is_true(width):
    boxes, y = scene(4, 80, width=width)
    result = solve_interval(boxes, y, "minimax", RBF, 10)
    assert result.status == "optimal"
    assert result.objective * 0.997 <= cost(result, boxes, y, 10, 21) <= result.objective * (1 + 1e-9)


def test_many_features_of_which_few_are_intervals():
    boxes, y = scene(1, 40, 30)
    is_interval = np.arange(30) < 4
    boxes = Boxes(boxes.lo, np.where(is_interval, boxes.hi, boxes.lo))
    result = solve_interval(boxes, y, "minimax", Kernel("rbf", gamma=0.2), 10)
    assert result.status == "optimal"
    assert result.objective * 0.997 <= cost(result, boxes, y, 10, 5) <= result.objective * (1 + 1e-9)


def test_a_narrow_kernel_improves_in_view_until_it_is_optimal(monkeypatch):
    monkeypatch.setattr(reporter, "SECONDS_BETWEEN_PARTIALS", 0)
    (boxes, y), seen = scene(0, 4, width=0.2), []
    result = solve_interval(boxes, y, "minimax", Kernel("rbf", gamma=100), 9000, monitor=seen.append)
    first = next(progress.partial for progress in seen if progress.partial)
    assert (first.status, result.status) == ("best found", "optimal")
    assert first.objective > result.objective
