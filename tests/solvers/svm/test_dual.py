import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    primal_qp,
)
from vsvm_gui.solvers.svm import dual
from vsvm_gui.solvers.svm.block import new_block
from vsvm_gui.solvers.svm.dual import DualProblem, solve_dual
from vsvm_gui.solvers.svm.smo import smo

ROUTES = {
    "active set": {},
    "in passes": {"WHOLE": 20, "BATCH": 8},
    "smo": {"FEW_FREE": 0},
    "smo in small blocks": {"WHOLE": 20, "BATCH": 8, "FEW_FREE": 0, "MAX_BLOCK": 50},
}


def mixed_problem(kernel, C):
    random = np.random.default_rng(1)
    owners = np.repeat(np.arange(25), random.integers(1, 5, 25))
    points = random.uniform(-1, 1, (len(owners), 2)).round(1)  # with ties, and points in line
    signs, targets = random.choice([-1.0, 1.0], len(owners)), random.uniform(0, 1, len(owners))
    starts, budgets = np.searchsorted(owners, np.arange(26)), C * random.uniform(0.5, 2, 25)
    return DualProblem(kernel, points, signs, targets, starts, budgets), owners


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
@pytest.mark.parametrize("C", [0.01, 10, 1e4])
@pytest.mark.parametrize("route", ROUTES)
def test_shared_budgets_of_mixed_signs_agree_with_a_qp_library(kernel, C, route, monkeypatch):
    for name, value in ROUTES[route].items():
        monkeypatch.setattr(dual, name, value)
    problem, owners = mixed_problem(kernel, C)
    found = solve_dual(problem, np.zeros(len(owners)), 1e-7)
    expected = primal_qp(kernel, problem.points, problem.signs, problem.targets, owners, problem.budgets)
    assert found.value == approx(expected, rel=1e-4)
    assert found.alpha.min() >= 0
    assert (np.bincount(owners, found.alpha) <= problem.budgets * (1 + 1e-10)).all()
    assert found.alpha @ problem.signs == approx(0, abs=1e-9 * C)


def test_smo_alone_reaches_the_optimum():
    problem, owners = mixed_problem(RBF, 1)
    K, alpha = RBF(problem.points, problem.points), np.zeros(len(owners))
    block = new_block(K, problem.starts, problem.budgets, problem.signs, alpha, problem.targets)
    assert smo(block, 1e-8, 100_000)[0] <= 1e-8
    beta = block.alpha[: len(owners)] * problem.signs
    expected = primal_qp(RBF, problem.points, problem.signs, problem.targets, owners, problem.budgets)
    assert np.abs(beta) @ problem.targets - beta @ K @ beta / 2 == approx(expected, rel=1e-6)
