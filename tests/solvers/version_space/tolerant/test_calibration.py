from functools import partial

import numpy as np
import pytest

from tests.solvers.version_space.problems import moons
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    Calibration,
    calibrate,
    cross_calibrate,
    rounded_up,
    with_answers,
)
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces

X, CLASSES = moons(200, noise=0.35)
RBF = Kernel("rbf", 4)


@pytest.mark.parametrize(
    ("count", "rate", "rank"), [(19, 0.05, 19), (38, 0.05, 38), (39, 0.05, 38), (9, 0.3, 7)]
)
def test_the_tolerance_is_the_conformal_quantile(count, rate, rank):
    costs = np.column_stack([np.arange(count, 0.0, -1), np.zeros(count)])
    assert Calibration(costs, np.zeros(count, int), True).tolerances_for([rate] * 2).tolist() == [
        rank,
        np.inf,
    ]


def test_rounding_never_lowers_a_tolerance():
    assert [rounded_up(value) for value in (0, 0.1, 0.12301, 999.2)] == [0, 0.1, 0.124, 1000]


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.5])
def test_the_answers_that_it_reports_are_the_models(rate):
    spaces = fit_tolerant_spaces(X[:100], CLASSES[:100], RBF, 3, guard_far=True)
    found = with_answers(partial(calibrate, spaces, X[100:], CLASSES[100:]))
    tolerance = found.tolerances_for([rate, 0.1])
    np.testing.assert_array_equal(found.answers(tolerance), spaces.with_tolerance(tolerance).answer(X[100:]))


def test_validation_sees_no_row_that_it_scores():
    labels = np.random.default_rng(0).permutation(CLASSES)
    spaces = fit_tolerant_spaces(X, labels, Kernel("rbf", 300), 100)
    assert len(spaces.misfits) < 10
    assert 0.35 < np.mean(cross_calibrate(spaces).scores > 0) < 0.65
