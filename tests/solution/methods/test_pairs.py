"""Interval SVMs on more than two classes."""

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.svm import SVC

from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene import edits
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.solve import solve


def three(method, width=0.1, **changes):
    scene = generate(Origin(generator="three-classes", size=18, noise=0.1, box_width=width))
    return edits.with_model(scene, method=method, multiclass="pairs", **changes)


def test_the_forced_choice_is_that_of_libsvm():
    solution = solve(three("midpoint", 0))
    problem, Q = solution.problem, np.random.default_rng(0).uniform(-1, 1, (300, 2))
    oracle = SVC(C=2, gamma=2, tol=1e-8).fit(problem.lo, problem.arrays.groups)
    assert (solution.answers(Q, Q).choice == oracle.predict(Q)).mean() > 0.99


@pytest.mark.parametrize("method", ["minimax", "l2", "linf", "endpoints", "hausdorff"])
def test_each_class_has_its_region_and_its_samples_votes(method):
    scene = three(method)
    solutions = SolutionCache().solutions(scene)
    assert sum(np.array(solutions.main.columns()["vote"]) == [sample.label for sample in scene.samples]) >= 17
    assert set(solutions.main.report.figures["worst_boxes"]) <= set(range(18))
    assert [pair["classes"] for pair in solutions.main.report.figures["pairs"]] == [
        ["A", "B"],
        ["A", "C"],
        ["B", "C"],
    ]
    regions = [s for s in compose(scene, solutions, View(scene.home, 90, 90)).shapes if s.role == "side"]
    for region, centre in zip(regions, [(0, 0.48), (-0.5, -0.38), (0.5, -0.38)], strict=True):
        assert any(Path(ring).contains_point(centre) for ring in region.rings)


def test_a_constant_pair_rules_nothing_out():
    scene = three("minimax")
    twins = [edits.changed(sample, label="C") for sample in scene.samples if sample.label == "B"]
    scene = edits.added(edits.removed(scene, range(2, 18, 3)), twins)
    solutions = SolutionCache().solutions(scene)
    assert solutions.main.report.headline == "Constant for 1 of 3 pairs"
    assert solutions.main.readout(-0.5, -0.38) == "Undecided: B or C"
    shapes = compose(scene, solutions, View(scene.home, 60, 60)).shapes
    assert [shape.group for shape in shapes if shape.role == "side" and shape.rings] == [0]
    assert "Undecided" in [shape.legend for shape in shapes]


def test_a_long_search_waits_for_all_pairs():
    assert solve(three("l2", search="published", kernel="triangular"), run_search=False).report.status in (
        "waiting",
        "refused",
    )
