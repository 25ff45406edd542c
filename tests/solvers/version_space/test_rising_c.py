import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, drawn, moons, space_of
from vsvm_gui.solvers.version_space.engine import workspace
from vsvm_gui.solvers.version_space.leave_one_out import leave_one_out
from vsvm_gui.solvers.version_space.rising_c import leave_one_out_as_c_rises, votes_as_c_rises


def assert_as_at_each_c_alone(X, y, kernel, Cs, Q):
    found, spaces = votes_as_c_rises(X, y, kernel, Cs, Q), [space_of(X, y, kernel, C) for C in Cs]
    assert_array_equal(found.votes, [space.vote(Q) for space in spaces])
    assert_allclose(found.decisions, spaces[0].function(Q), atol=1e-5)
    rows = np.arange(1, len(X))
    left_out = leave_one_out_as_c_rises(X, y, kernel, Cs, rows)
    alone = [leave_one_out(X, y, kernel, C) for C in Cs]
    assert_array_equal(left_out.votes, [each.votes[rows] for each in alone])
    assert_allclose(left_out.decisions, alone[0].decisions[rows], atol=1e-5)
    return found.votes


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kernel", KERNELS)
def test_on_degenerate_drawings(layout, kernel):
    for seed in range(4):
        X, y, Q = drawn(layout, seed, sizes=(4, 6, 12))
        y[0] *= -1 if seed == 3 and np.sum(y == y[0]) > 1 else 1
        assert_as_at_each_c_alone(X, y, kernel, [0.13, 0.9, 1.1, 7, 7, 300, 1e4], Q)


@pytest.mark.parametrize("capacity", [11, 31])
def test_from_an_empty_version_space_to_a_large_one_also_where_the_engine_gives_up(monkeypatch, capacity):
    monkeypatch.setattr(workspace, "MOST_VALUES", 30 * capacity)
    (X, classes), (Q, _) = moons(30), moons(25, 0.3, seed=1)
    votes = assert_as_at_each_c_alone(X, 2.0 * classes - 1, KERNELS[3], np.geomspace(0.1, 500, 9).tolist(), Q)
    answered = np.count_nonzero(votes, axis=1)
    assert answered[0] == 0
    assert answered.max() > 2 * answered[-1]
