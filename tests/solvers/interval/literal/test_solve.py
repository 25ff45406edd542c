import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import LINEAR, POLY, RBF, E, T, boxes_of, scene
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.literal.solve import draft_interval, draft_regression
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.interval.solve import solve_interval

PAIR = np.array([1.0, -1.0])


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
@pytest.mark.parametrize(("m", "C"), [(2, 0.1), (2, 10), (2, 1000), (3, 10)])
def test_minimax_agrees_with_its_literal_form(kernel, m, C):
    boxes, y = scene(m, 24, m, width=0.1)
    fast, literal = (
        solve_interval(boxes, y, "minimax", kernel, C),
        draft_interval(boxes, y, "minimax", kernel, C),
    )
    assert 0.99 * fast.objective <= literal.objective <= fast.objective * (1 + 1e-6)
    assert literal.least_margins == approx(fast.least_margins, abs=0.15, rel=0.1)


@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY])
def test_regression_agrees_with_its_literal_form(kernel):
    boxes = scene(0, 20, 1, width=0.08)[0]
    given = (boxes, np.sin(3 * boxes.lo[:, 0]) - 0.1, np.sin(3 * boxes.lo[:, 0]), kernel, 10, 0.15)
    fast, literal = solve_regression(*given), draft_regression(*given)
    assert literal.objective == approx(fast.objective, rel=3e-3)
    assert literal.slacks == approx(fast.slacks, abs=0.03)


@pytest.mark.parametrize(
    ("method", "kernel"), [("midpoint", RBF), ("midpoint", POLY), ("endpoints", RBF), ("hausdorff", RBF)]
)
def test_a_baseline_agrees_with_its_literal_form(method, kernel):
    boxes, y = scene(1, 24, width=0.05)
    fast, literal = solve_interval(boxes, y, method, kernel, 3), draft_interval(boxes, y, method, kernel, 3)
    assert literal.function(boxes.lo) == approx(fast.function(boxes.lo), abs=1e-3)


@pytest.mark.parametrize("kernel", [T, E, RBF, LINEAR])
@pytest.mark.parametrize(("method", "C"), [("l2", 1), ("linf", 0.07)])
def test_an_ascent_equals_its_literal_form_on_points_and_climbs_as_high_on_boxes(method, C, kernel):
    boxes, y = scene(2, 16, width=0.08)
    points = Boxes(boxes.centres, boxes.centres)
    on_points = draft_interval(points, y, method, kernel, C).objective
    assert solve_interval(points, y, method, kernel, C).objective == approx(on_points, rel=1e-3)
    literal = draft_interval(boxes, y, method, kernel, C).objective
    assert literal > on_points
    assert solve_interval(boxes, y, method, kernel, C).objective >= literal - 0.1 * (literal - on_points)


def test_the_worked_examples():
    line = draft_interval(boxes_of([(0, 2), 1], [1, 0]), PAIR, "minimax", LINEAR, 10)
    assert (line.objective, line.is_constant) == (approx(2), False)
    flat = draft_interval(boxes_of([(0, 2), (0, 2)], [(1, 3), (1, 3)]), PAIR, "minimax", LINEAR, 10)
    assert (flat.objective, flat.is_constant) == (approx(20), True)


def test_the_literal_forms_need_no_numba():
    check = "import sys, vsvm_gui.solvers.interval.literal.solve; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
