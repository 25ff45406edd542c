"""The ordinary SVM as a scene's method."""

import json

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.scenes import scene_of
from vsvm_gui.cli import main
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import OwnLine
from vsvm_gui.scene.edits.blackboard import four_points
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.teaching.own_line import LineFit


def overlapping(model, classes=2):
    rng = np.random.default_rng(classes)
    labels = np.arange(60) % classes
    X = 0.3 * np.column_stack([np.cos(2.1 * labels), np.sin(2.1 * labels)]) + rng.normal(0, 0.25, (60, 2))
    names = tuple("abc"[:classes])
    samples = tuple(Sample(x, y, names[label]) for (x, y), label in zip(X.tolist(), labels, strict=True))
    return Scene(classes=names, samples=samples, model=model), X, labels


def test_the_blackboard_example_on_the_command_line(tmp_path, capsys):
    (tmp_path / "four.csv").write_text("x,y,class\n2,3,+1\n3,4,+1\n1,1,-1\n2,0,-1\n")
    options = ["--method", "svm", "--own-units"]
    assert main(["import", str(tmp_path / "four.csv"), "-o", str(tmp_path / "four.vsvm"), *options]) == 0
    linear = edits.with_model(load_scene(tmp_path / "four.vsvm"), kernel="linear", C=1000)
    save_scene(linear, tmp_path / "four.vsvm")
    capsys.readouterr()
    assert main(["solve", str(tmp_path / "four.vsvm"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [*result["w"], result["b"], result["margin_width"]] == pytest.approx([0.4, 0.8, -2.2, 5**0.5])
    assert result["alpha"] == pytest.approx([0.4, 0, 0.4, 0])
    assert (result["slack"], result["support_vectors"]) == ([0, 0, 0, 0], 2)
    assert "Boundary: 0.4 x + 0.8 y − 2.2 = 0" in result["details"]


def test_the_equation_is_in_the_users_units_when_the_solver_sees_others():
    details = solve(edits.changed(four_points(), own_units=False)).report.details
    assert "Boundary: 0.4 x₁ + 0.8 x₂ − 2.2 = 0" in details
    assert "w = (1.4, 2.8), b = 0.8" in details


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_alpha_slack_and_errors_agree_with_libsvm(kernel):
    scene, X, labels = overlapping(Svm(kernel=kernel, C=3, gamma=2))
    y, figures = 1 - 2 * labels, solve(scene).report.figures
    oracle = SVC(kernel=kernel, C=3, gamma=2, coef0=1, tol=1e-8).fit(X, y)
    alpha = np.bincount(oracle.support_, np.abs(oracle.dual_coef_[0]), len(X))
    assert figures["alpha"] == pytest.approx(alpha, abs=5e-3)
    assert figures["slack"] == pytest.approx(np.maximum(0, 1 - y * oracle.decision_function(X)), abs=1e-3)
    assert figures["b"] == pytest.approx(oracle.intercept_[0], abs=1e-3)
    assert figures["training_errors"] == (oracle.predict(X) != y).sum() > 0
    assert figures["bounded_support_vectors"] == (alpha > 3 - 1e-6).sum()


def test_three_classes_are_told_apart_pair_by_pair_as_in_libsvm():
    scene, X, labels = overlapping(Svm(C=3, gamma=2), classes=3)
    solution, Q = solve(scene), np.random.default_rng(0).uniform(-1, 1, (300, 2))
    oracle = SVC(C=3, gamma=2, tol=1e-8).fit(X, labels)
    assert (solution.answers(Q, Q).answer == oracle.predict(Q)).all()
    assert solution.report.figures["support_vectors"] == len(oracle.support_)


def test_a_test_sample_has_no_alpha_and_moves_nothing():
    scene = edits.added(four_points(), [Sample(3.0, 3.0, "-1", "test")])
    solution = solve(scene)
    assert solution.report.figures["alpha"] == pytest.approx([0.4, 0, 0.4, 0, 0])
    assert solution.columns()["margin"][4] == pytest.approx(-1.4)


def test_a_box_across_the_boundary_keeps_both_classes():
    answers = solve(four_points()).answers(np.array([[3.0, 3], [1, 1]]), np.array([[4.0, 4], [3, 3]]))
    assert answers.answer.tolist() == [0, -1]
    assert answers.least_margins[0, 0] == pytest.approx(1.4, abs=1e-3)


def test_a_sample_on_the_margin_by_chance_is_a_support_vector_only_if_it_bears_weight():
    for third in np.linspace(-0.9, 0.9, 7).tolist():
        scene = scene_of([(0.3, 0.1), (0.3, third)], [(-0.3, 0.1)], Svm(kernel="linear", C=100))
        assert solve(scene).report.figures["support_vectors"] == 2


def test_the_equation_of_a_far_line_has_the_digits_to_place_it():
    far = scene_of([(1e6 + 3, 1.0)], [(1e6, 1.0)], Svm(kernel="linear"), own_units=True)
    assert "Boundary: 0.666666667 x1 − 666667.667 = 0" in solve(far).report.details


def test_xor_has_no_line_and_no_width():
    xor = scene_of([(0.5, 0.5), (-0.5, -0.5)], [(0.5, -0.5), (-0.5, 0.5)], Svm(kernel="linear"))
    report = solve(xor).report
    assert (report.status, report.figures["margin_width"]) == ("constant", None)


@pytest.mark.parametrize("ends", [((1.5, 2), (3.5, 1)), ((3.5, 1), (1.5, 2))])
def test_the_best_own_line_has_the_svms_objective_whichever_way_it_runs(ends):
    fit = LineFit.of(edits.with_overlays(four_points(), line=OwnLine(*ends, 5**0.5)))
    assert [*fit.w, fit.b, fit.objective] == pytest.approx([0.4, 0.8, -2.2, 0.4])
    assert (fit.errors, fit.inside) == (0, 0)


def test_no_own_line_beats_the_svm():
    scene, X, labels = overlapping(Svm(kernel="linear", C=3))
    best, rng = solve(scene).report.figures["objective"], np.random.default_rng(1)
    for a, b, c, d, width in rng.uniform(0.01, 1, (50, 5)).tolist():
        fit = LineFit.of(
            edits.with_overlays(scene, line=OwnLine((a - 0.5, b - 0.5), (c - 0.5, d - 0.5), width))
        )
        assert fit.objective > best
        assert fit.errors == ((X @ fit.w + fit.b > 0) != (labels == 0)).sum() <= 30


def test_solve_prints_how_the_own_line_does(tmp_path, capsys):
    save_scene(edits.with_overlays(four_points(), line=OwnLine((0, 2), (4, 2), 2)), tmp_path / "mine.vsvm")
    main(["solve", str(tmp_path / "mine.vsvm")])
    assert "That is 25% above the SVM's 0.4." in capsys.readouterr().out
