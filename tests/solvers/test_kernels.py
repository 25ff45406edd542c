import numba
import numpy as np
import pytest

from vsvm_gui.solvers.interval.box_function import BOX_KERNELS, BoxFunction
from vsvm_gui.solvers.kernel_rows import KINDS, kernel_row
from vsvm_gui.solvers.kernels import Expansion, Kernel, grid_points


@pytest.mark.parametrize(
    ("name", "value"),
    [("linear", 3), ("poly", 3.5**3), ("rbf", np.exp(-2.5)), ("triangular", 5 / 8), ("epanechnikov", 3 / 8)],
)
def test_each_kernel_and_its_quick_grid(name, value):
    kernel = Kernel(name, gamma=0.5, degree=3, coef0=2, sigma2=8)
    assert kernel(np.array([[1.0, 0.0]]), np.array([[3.0, 1.0]])) == pytest.approx(value)
    rng = np.random.default_rng(0)
    f = Expansion(kernel, rng.normal(size=(9, 2)), rng.normal(size=9), 0.3)
    xs, ys = np.linspace(-2, 2, 7), np.linspace(-1, 3, 4)
    np.testing.assert_allclose(f.grid(xs, ys).ravel(), f(grid_points(xs, ys)), atol=1e-10)


@pytest.mark.parametrize("name", ["linear", "poly", "rbf", "triangular", "epanechnikov", *BOX_KERNELS])
@pytest.mark.parametrize("features", [2, 5])
def test_a_slice_agrees_with_the_function_at_its_points(name, features):
    rng = np.random.default_rng(1)
    points, coefficients = rng.normal(size=(9, features)), rng.normal(size=9)
    if name in BOX_KERNELS:
        f = BoxFunction(BOX_KERNELS[name](gamma=0.3), points, rng.random(points.shape), coefficients, 0.2)
    else:
        f = Expansion(Kernel(name, gamma=0.3, sigma2=9), points, coefficients, 0.2)
    xs, ys, rest = np.linspace(-1, 1, 4), np.linspace(0, 2, 3), tuple(rng.normal(size=features - 2))
    expected = [[f(np.array([[x, y, *rest]]))[0] for x in xs] for y in ys]
    np.testing.assert_allclose(f.grid(xs, ys, rest), expected)


@numba.njit
def row_of(kind, gamma, coef0, degree, points, x):
    row = np.empty(points.shape[1])
    kernel_row(kind, gamma, coef0, degree, points, x, row)
    return row


@pytest.mark.parametrize(("name", "features"), [*((name, 3) for name in KINDS), ("rbf", 4), ("rbf", 11)])
def test_a_compiled_row_is_the_kernels(name, features):
    points, kernel = np.random.default_rng(0).normal(size=(40, features)), Kernel(name, 0.5, 5, 0.3, sigma2=2)
    row = row_of(KINDS[name], 0.5, 0.3, 5, points.T.copy(), points[0])
    np.testing.assert_allclose(row, kernel(points[:1], points)[0], rtol=1e-13, atol=1e-15)


def test_a_linear_function_keeps_its_slope_far_from_the_origin():
    points, c = np.array([[0.0], [1.0], [3.0]]), np.array([0.1, 0.2, -0.3])
    assert Expansion(Kernel("linear"), points + 1e15, c, 0).w == pytest.approx([-0.7], rel=1e-12)
    assert Expansion(Kernel("linear"), points + 5, np.abs(c), 0).w == pytest.approx([4.1])
