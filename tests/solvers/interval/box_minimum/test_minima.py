from itertools import product

import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    E,
    T,
    lattice_minima,
    scene,
)
from vsvm_gui.solvers.interval.box_function import BOX_KERNELS, BoxFunction
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.box_minimum.terms import fill_hessian, terms_of
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion, Kernel

KERNELS = [RBF, Kernel("rbf", gamma=80), LINEAR, POLY, Kernel("poly", degree=2, coef0=-1), T, E, *BOX_KERNELS]


def random_function(kernel, terms, m):
    random = np.random.default_rng(terms)
    points, c = random.uniform(-1, 1, (terms, m)), random.normal(size=terms)
    if kernel in BOX_KERNELS:
        return BoxFunction(BOX_KERNELS[kernel](gamma=2.5), points, random.uniform(0, 0.2, (terms, m)), c, 0.3)
    return Expansion(kernel, points, c, 0.3)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("m", "terms", "ticks"), [(1, 10, 2001), (2, 12, 81), (2, 150, 41), (3, 12, 17)])
def test_no_lattice_point_is_lower(kernel, m, terms, ticks):
    f, (boxes, signs) = random_function(kernel, terms, m), scene(m, 8, m, width=0.3)
    minima = box_minima(f, boxes, signs)
    assert minima.values == approx(signs * f(minima.points), abs=1e-9)
    assert ((boxes.lo <= minima.points) & (minima.points <= boxes.hi)).all()
    assert (minima.values <= lattice_minima(f, boxes, signs, ticks) + 2e-6).all()
    assert minima.lower_bounds == approx(minima.values, abs=1e-4 if m < 3 else 0.02)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("cells", [2, 6, 20])
def test_lower_bounds_hold_when_the_search_is_cut_short(kernel, cells):
    f, (boxes, signs) = random_function(kernel, 150, 2), scene(cells, 10, width=0.3)
    lower_bounds = box_minima(f, boxes, signs, max_cells=cells).lower_bounds
    assert (lower_bounds <= lattice_minima(f, boxes, signs, 21) + 1e-9).all()


@pytest.mark.parametrize("sign", [-1.0, 1.0])
@pytest.mark.parametrize("half", [(1, 1, 0), (0, 1, 0), (1, 0, 1)])
def test_the_derivatives_of_a_cell_are_the_difference_quotients(sign, half):
    f, x, h = random_function(RBF, 12, 3), np.array([0.2, -0.1, 0.3]), 1e-3
    g, slope, hessian, axes = terms_of(f, 1.0), np.empty(3), np.empty((3, 3)), np.flatnonzero(half)

    def derivative(*along):
        sides = np.array(list(product((-1, 1), repeat=len(along))))
        return sign * sides.prod(axis=1) @ f(x + h * sides @ np.eye(3)[list(along)]) / (2 * h) ** len(along)

    g.scratch[0] = f.coefficients * np.exp(-RBF.gamma * np.square(f.points - x).sum(axis=1))
    slope[:] = [derivative(axis) for axis in range(3)]
    third = fill_hessian.py_func(g, sign, x, sign * g.scratch[0].sum(), slope, np.array(half), hessian)
    pairs = list(product(axes, repeat=2))
    assert [hessian[pair] for pair in pairs] == approx([derivative(*pair) for pair in pairs], abs=1e-3)
    assert third == approx(np.linalg.norm([derivative(*each) for each in product(axes, repeat=3)]), rel=1e-3)


def plateau(seed):
    """Nearly 1 all over [−0.6, 0.6]², as f is where many boxes press on it."""
    points = np.random.default_rng(seed).uniform(-0.7, 0.7, (80, 2))
    K = RBF(points, points)
    return Expansion(RBF, points, np.linalg.solve(K + 1e-4 * np.eye(80), np.ones(80)), 0.0)


@pytest.mark.parametrize("seed", range(4))
def test_a_plateau_is_proved_in_few_cells_and_never_overstated(seed):
    f, signs = plateau(seed), np.array([1.0, -1.0])
    boxes = Boxes(np.full((2, 2), -0.4), np.full((2, 2), 0.4))
    least = lattice_minima(f, boxes, signs, 161)
    for cells in (10, 40, 160, 400):
        lower_bounds = box_minima(f, boxes, signs, max_cells=cells, tolerance=1e-3).lower_bounds
        assert (lower_bounds <= least).all()
    assert lower_bounds == approx(least, abs=1.1e-3)


def test_hausdorff_kernel_and_grid_follow_the_definition():
    f, xs, ys = random_function("hausdorff", 5, 2), np.array([0.0, 0.2, 0.5]), np.array([-0.4, 0.1])
    centre, radius = np.array([[0.2, 0.1]]), np.array([[0.3, 0.05]])
    low, high = abs(f.points - f.radii - centre + radius), abs(f.points + f.radii - centre - radius)
    expected = f.coefficients @ np.exp(-2.5 * (np.maximum(low, high) ** 2).sum(axis=1)) + 0.3
    assert f(centre, radius) == approx([expected])
    assert f.grid(xs, ys)[1, 1] == approx(f(centre)[0])
