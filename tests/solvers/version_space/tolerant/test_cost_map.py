import numpy as np
import pytest

from tests.solvers.version_space.problems import KERNELS, moons
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.hermite import Surfaces
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder

AXIS = np.linspace(-1, 1, 129)


def share_equal(spaces, xs=AXIS, ys=AXIS, **given):
    found = spaces.answer_map(xs, ys, **given)
    return np.mean(found.answers.ravel() == spaces.answer(grid_points(xs, ys))), found


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("size", [0, 0.05])
def test_the_slopes_are_those_of_the_flip_cost(kernel, size):
    (X, classes), Q = moons(30, noise=0.3), np.random.default_rng(0).uniform(-1, 1, (20, 2))
    base = fit_tolerant_spaces(X, classes, kernel, 10, radius=np.full(X.shape, size)).pairs[0, 1].base
    find = RivalFinder(base, unmonitored).rivals
    expected = [(find(Q + step).values - find(Q - step).values) / 2e-6 for step in 1e-6 * np.eye(2)]
    np.testing.assert_allclose(find(Q).slopes.T, expected, rtol=1e-3, atol=1e-3)


def test_a_cubic_is_interpolated_exactly_and_a_quadratic_is_not_rough():
    def surface(xs, ys, cubic):
        x, y, made = xs, ys[:, None], Surfaces.zeros(1, xs, ys)
        made.values[:], made.x_slopes[:] = cubic * x**3 + x * y - y**2, 3 * cubic * x**2 + y
        made.y_slopes[:] = x - 2 * y
        made.estimate_twists()
        return made

    coarse, fine = (
        (np.array([0, 1, 3, 3.5]), np.array([0.0, 2, 3])),
        (np.linspace(0, 3.5, 9), np.linspace(0, 3, 7)),
    )
    np.testing.assert_allclose(surface(*coarse, 1).on(*fine).parts, surface(*fine, 1).parts, atol=1e-4)
    assert surface(*coarse, 0).roughness().max() < 1e-5 < surface(*coarse, 1).roughness().min()


@pytest.mark.parametrize("class_count", [2, 4])
def test_a_map_of_noisy_labels_takes_few_rivals(class_count):
    rng = np.random.default_rng(0)
    X = rng.uniform(-0.9, 0.9, (120, 2))
    classes = ((X[:, 0] > 0) + 2 * (X[:, 1] > 0) + (rng.random(120) < 0.3)) % class_count
    spaces = fit_tolerant_spaces(X, classes, Kernel("rbf", 8), 10, 0.3)
    share, found = share_equal(spaces)
    assert share >= 0.998
    assert len(set(found.answers.ravel())) == class_count + 1
    assert found.evaluated < 0.25 * len(spaces.pairs) * found.answers.size


@pytest.mark.parametrize("reach", [1, 12])
def test_no_samples_island_is_lost(reach):
    X, classes = moons(16)
    spaces, axis = (
        fit_tolerant_spaces(X, classes, Kernel("rbf", 400 / reach**2), 3, 0.5),
        reach * np.linspace(-1, 1, 400),
    )
    columns, rows = np.abs(axis - X.T[:, :, None]).argmin(axis=2)
    expected = spaces.answer(np.column_stack([axis[columns], axis[rows]]))
    assert np.mean(expected >= 0) > 0.6
    np.testing.assert_array_equal(spaces.answer_map(axis, axis).answers[rows, columns], expected)


def test_the_far_guard_shows_in_a_map():
    X, classes = np.array([[0.0, 0.0], [0.3, 0.0], [-0.3, 0.1]]), np.array([0, 1, 1])
    spaces = fit_tolerant_spaces(X, classes, Kernel("rbf", 6), 8, 0.001, guard_far=True)
    share, found = share_equal(spaces)
    assert share >= 0.998
    assert np.mean(found.answers != spaces.with_far_guard(False).answer_map(AXIS, AXIS).answers) > 0.2


@pytest.mark.parametrize(
    "xs", [AXIS[:1], AXIS[::50], AXIS[::-4], np.geomspace(0.01, 2, 90) - 1, 1e4 * AXIS[::2]]
)
@pytest.mark.parametrize("kernel", [KERNELS[3], Kernel("poly", 2, 3, 0)], ids=str)
def test_odd_grids(xs, kernel):
    X, classes = moons(30, noise=0.2)
    xs = xs if kernel.name == "rbf" else xs.clip(-5, 5)
    spaces = fit_tolerant_spaces(X, classes + (X[:, 0] > 0.5), kernel, 10, 0.3, guard_far=True)
    assert share_equal(spaces, xs, AXIS[::2])[0] >= 0.997


def test_a_drag_takes_far_fewer_rivals_for_nearly_the_same_picture():
    spaces = fit_tolerant_spaces(*moons(40, noise=0.2), Kernel("rbf", 4), 10)
    share, found = share_equal(spaces, starts=Starts())
    assert share >= 0.99
    assert found.evaluated < 0.4 * spaces.answer_map(AXIS, AXIS).evaluated
