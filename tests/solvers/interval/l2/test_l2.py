import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    RBF,
    E,
    T,
    boxes_of,
    point_choices,
    scene,
)
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2 import ascent
from vsvm_gui.solvers.interval.l2 import problem as l2
from vsvm_gui.solvers.interval.limits import search_size
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.libsvm import fit_svm

PAIR = np.array([1, -1])
BAR_AND_POINT = boxes_of([(0, 2), 1], [1, 0])


@pytest.mark.parametrize(
    ("boxes", "kernel", "corners", "whole"),
    [
        (BAR_AND_POINT, Kernel("triangular", sigma2=4), 2, 4),
        (BAR_AND_POINT, Kernel("epanechnikov", sigma2=4), 2, 4),
        (BAR_AND_POINT, LINEAR, 1, 2),
        (boxes_of([(0, 2), (0, 2)], [(1, 3), (1, 3)]), Kernel("triangular", sigma2=4), 2, 20),
        (boxes_of([(0, 1), 0], [3, 0]), T, 1, 1),
        (boxes_of([(0, 4), 0], [(5, 9), 0]), Kernel("triangular", sigma2=2), 2, 2),
    ],
)
def test_corners_against_whole_boxes(boxes, kernel, corners, whole):
    published = solve_interval(boxes, PAIR, "l2", kernel, 10, search="published")
    assert (published.objective, published.status) == (approx(corners), "best corner")
    for quick in (False, True):
        ascent = solve_interval(boxes, PAIR, "l2", kernel, 10, quick=quick)
        assert (ascent.objective, ascent.status) == (approx(whole), "best found")
        assert ascent.is_constant == (whole == 20)


@pytest.mark.parametrize(
    ("kernel", "points", "beta", "expected"),
    [
        (Kernel("triangular", sigma2=2), [[0, 0], [1, 0], [0, 1], [1, 1], [2, 1]], [-2, 2, 2, -3, 1], -1),
        (Kernel("epanechnikov", sigma2=4), [[0], [1], [2], [3]], [1, -2, 2, -1], -2),
    ],
)
def test_the_compact_kernels_are_indefinite(kernel, points, beta, expected):
    points, beta = np.array(points, float), np.array(beta, float)
    assert Expansion(kernel, points, beta, 0).norm_squared() == approx(expected)
    assert solve_interval(Boxes(points, points), np.sign(beta), "l2", kernel, 100).is_indefinite
    assert not solve_interval(Boxes(points, points), np.sign(beta), "l2", RBF, 100).is_indefinite


@pytest.mark.parametrize("kernel", [RBF, LINEAR])
@pytest.mark.parametrize("small", [128, 0])
def test_enumeration_equals_one_libsvm_fit_per_corner_choice(kernel, small, monkeypatch):
    monkeypatch.setattr(l2, "SMALL", small)
    boxes, y = scene(0, 3)
    fits = [fit_svm(kernel, X, y, 10) for X in point_choices(boxes, 2)]
    best = max(fit.alpha.sum() - fit.function.norm_squared() / 2 for fit in fits)
    assert search_size(boxes, y, "l2", "published", 10) == len(fits) == 64
    assert solve_interval(boxes, y, "l2", kernel, 10, search="published").objective == approx(best, rel=1e-5)


@pytest.mark.parametrize(("kernel", "least_wins"), [(T, 5), (E, 7), (RBF, 7), (LINEAR, 0)])
def test_the_ascent_alone_rivals_the_corners(kernel, least_wins, monkeypatch):
    monkeypatch.setattr(ascent, "CHEAP_ENUMERATION", 0)  # or it would start from the best corners
    shares = []
    for seed in range(10):
        boxes, y = scene(seed, 5, width=0.25)
        corners = solve_interval(boxes, y, "l2", kernel, 1, search="published").objective
        shares.append(solve_interval(boxes, y, "l2", kernel, 1).objective / corners)
    assert min(shares) > (1 - 1e-6 if kernel is LINEAR else 0.9)
    assert sum(share > 1.0001 for share in shares) >= least_wins


@pytest.mark.parametrize("n", [12, 90])
def test_max_min_is_below_min_max_and_equals_it_for_the_linear_kernel(n):
    boxes, y = scene(0, n)
    for kernel, least_share in ((RBF, 0.8), (LINEAR, 0.999)):
        upper = solve_interval(boxes, y, "minimax", kernel, 1).objective
        result = solve_interval(boxes, y, "l2", kernel, 1)
        assert least_share * upper <= result.objective <= upper * (1 + 1e-9)
        assert (np.diff([step.lower for step in result.rounds]) >= -1e-9).all()
