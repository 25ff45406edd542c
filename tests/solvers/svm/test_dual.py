import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    primal_qp,
    scene,
)
from vsvm_gui.solvers.svm import dual
from vsvm_gui.solvers.svm.dual import DualProblem, solve_dual
from vsvm_gui.solvers.svm.solve import solve_svm


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
@pytest.mark.parametrize(("C", "working_set"), [(0.01, 500), (10, 500), (1e4, 500), (0.01, 40), (10, 40)])
def test_shared_budgets_of_mixed_signs_agree_with_a_qp_library(kernel, C, working_set, monkeypatch):
    monkeypatch.setattr(dual, "WHOLE", working_set)
    monkeypatch.setattr(dual, "BATCH", 8)
    random = np.random.default_rng(1)
    owners = np.repeat(np.arange(25), random.integers(1, 5, 25))
    points = random.uniform(-1, 1, (len(owners), 2))
    signs, targets = random.choice([-1.0, 1.0], len(owners)), random.uniform(0, 1, len(owners))
    starts = np.searchsorted(owners, np.arange(26))
    found = solve_dual(
        DualProblem(kernel, points, signs, targets, starts, np.full(25, C)), np.zeros(len(owners)), 1e-7
    )
    assert found.value == approx(primal_qp(kernel, points, signs, targets, owners, C), rel=1e-4)
    assert found.alpha.min() >= 0
    assert np.bincount(owners, found.alpha).max() <= C * (1 + 1e-12)
    assert found.alpha @ signs == approx(0, abs=1e-9 * C)


@pytest.mark.parametrize(("n", "C"), [(40, 1e-3), (40, 10), (1200, 1)])
def test_one_point_per_box_is_libsvm(n, C):
    boxes, y = scene(0, n)
    expected = SVC(C=C, gamma=2.5, tol=1e-8).fit(boxes.lo, y).decision_function(boxes.hi)
    assert solve_svm(RBF, boxes.lo, y, C).function(boxes.hi) == approx(expected, abs=1e-4)
