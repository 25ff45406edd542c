import pytest

from tests.scenes import four_boxes, one_misfit, scene_of, two_points
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.settings import Midpoint, Minimax, Svm
from vsvm_gui.solution.counting import named_shares, percent
from vsvm_gui.solution.solve import solve


@pytest.mark.parametrize(
    ("scene", "headline"),
    [
        (four_boxes(Minimax()), "Keeps all 4 boxes wholly on their side"),
        (two_points(Midpoint()), "Keeps both points on their side"),
        (with_model(one_misfit(), method="svm", kernel="linear"), "Gets 7 of 8 training samples right"),
    ],
)
def test_the_headline_says_what_the_model_gets_right(scene, headline):
    assert solve(scene).report.headline == headline


def test_only_boxes_have_a_worst_case_hinge():
    boxes, points = (solve(scene(Minimax())).report.details for scene in (four_boxes, two_points))
    assert boxes[0].startswith("Optimal within")
    assert ("hinge" in " ".join(boxes), "hinge" in " ".join(points)) == (True, False)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_samples_on_the_boundary_count_alike_whatever_the_rounding(is_swapped):
    """By hand, f = x / 3 − 1."""
    sides = [[(3, 1), (3, -1), (6, 1), (6, -1)], [(1, 0), (0, 1), (0, -1), (-1, 0)]]
    scene = changed(
        scene_of(*sides[:: -1 if is_swapped else 1], Svm(kernel="linear", C=0.05)), own_units=True
    )
    solution = solve(scene)
    report, problem = solution.report, solution.problem
    assert (report.figures["training_errors"], report.details[0][:33]) == (
        2,
        "2 samples exactly on the boundary",
    )
    assert (solution.answers(problem.lo, problem.hi).answer < 0).tolist() == (problem.lo[:, 0] == 3).tolist()
    assert solution.columns()["vote"].count(None) == 2
    assert solution.readout(3, 1) == solution.readout(3, -1) == "f = 0: on the boundary"


def test_the_classes_shares_add_up_to_the_headlines():
    assert (percent(0.532), named_shares({"a": 0.277, "b": 0.255})) == ("53%", "a: 28%, b: 25%")
    assert named_shares({"a": 0.004, "b": 0.003, "c": 0.0}) == "a: under 1%, b: under 1%, c: 0%"
