import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.box_minimum.test_minima import KERNELS, random_function
from tests.solvers.interval.oracles import RBF, lattice_minima, scene
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.kernels import Expansion, Kernel


@pytest.mark.parametrize("kernel", KERNELS)
def test_in_the_plane_the_range_is_tight(kernel):
    f, boxes = random_function(kernel, 40, 2), scene(0, 6, width=0.2)[0]
    seen = np.column_stack([sign * lattice_minima(f, boxes, np.full(6, sign)) for sign in (1, -1)])
    ranges = value_range(f, boxes)
    assert (ranges[:, 0] <= seen[:, 0] + 1e-9).all() and (ranges[:, 1] >= seen[:, 1] - 1e-9).all()
    assert ranges == approx(seen, abs=0.03)


@pytest.mark.parametrize("kernel", [*KERNELS[:1], *KERNELS[2:]])
@pytest.mark.parametrize("m", [5, 12])
def test_with_many_features_no_value_escapes(kernel, m):
    f, boxes = random_function(kernel, 30, m), scene(1, 3, m, width=0.3)[0]
    shares = np.random.default_rng(0).choice([0, 0, 0.3, 0.6, 1, 1], (2000, m))
    for lo, hi, (least, most) in zip(boxes.lo, boxes.hi, value_range(f, boxes), strict=True):
        values = f(lo + shares * (hi - lo))
        assert least - 1e-9 <= values.min() and values.max() <= most + 1e-9


def test_a_point_has_its_value_and_a_box_the_same_range_in_any_company():
    f, boxes = random_function(RBF, 40, 4), scene(0, 5, 4)[0]
    assert approx(np.array([f(boxes.lo)] * 2)) == value_range(f, Boxes(boxes.lo, boxes.lo)).T
    assert (value_range(f, boxes[:1]) == value_range(f, boxes)[:1]).all()


@pytest.mark.parametrize("sides", [60, 200])
def test_a_box_of_many_sides_has_a_true_range_that_is_the_same_among_other_boxes(sides):
    rng = np.random.default_rng(0)
    f = Expansion(Kernel("rbf", gamma=0.2), rng.normal(size=(8, sides)) / 4, rng.normal(size=8), 0.0)
    radii = np.array([np.full(sides, 0.1), 0.1 * (np.arange(sides) < 3)])
    ranges = value_range(f, boxes := Boxes(-radii, radii))
    for place, (least, most) in enumerate(ranges):
        assert value_range(f, boxes[np.array([place])]).tolist() == [[least, most]]
        values = f(rng.choice([-1.0, 1.0], (500, sides)) * radii[place])
        assert least - 1e-9 <= values.min() < values.max() <= most + 1e-9
