import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from tests.evaluation.scenes import noisy_moons, scene_of
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation import held_out
from vsvm_gui.evaluation.scores import figure_text
from vsvm_gui.scene.edits import with_class_names
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.generators.fresh import with_fresh_tests
from vsvm_gui.scene.model import Origin
from vsvm_gui.scene.settings import Midpoint, Minimax, Regression, VersionSpace
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.dealer import dealt_folds


def assess(scene):
    return held_out.assess(scene, solve(scene))


def test_cross_validation_is_svc_with_each_folds_own_scaling():
    X, labels = noisy_moons()
    X[0, 0] = 5000  # once it is held out, the scale is quite another
    is_right = np.zeros(len(X), bool)
    for fold in dealt_folds((labels == "b").astype(int), np.arange(len(labels)), 5, 0):
        low, high = X[~fold].min(axis=0), X[~fold].max(axis=0)
        unit = (X - (low + high) / 2) / (0.58 * (high - low))
        is_right[fold] = (
            SVC(C=10, gamma=30).fit(unit[~fold], labels[~fold]).predict(unit[fold]) == labels[fold]
        )
    found = assess(scene_of(X, labels, Midpoint(C=10, gamma=30)))
    assert found.held_out.figures["accuracy"] == approx(is_right.mean())
    assert found.held_out.by_group[1].figures["wrong"] == approx(1 - is_right[labels == "b"].mean())
    assert found.basis == "Held out: 5-fold cross-validation of 60 points."


def test_test_samples_are_counted_as_whole_boxes_though_training_boxes_shrink():
    # The boundary is x = 0. The test boxes are right, astride it, and wrong.
    X, labels = [[-2, 0], [2, 0], [-1.5, 0], [-0.2, 0], [1.5, 0]], "abaaa"
    found = assess(scene_of(X, labels, Minimax(kernel="linear", C=1000, box_scale=0), 0.5, tests={2, 3, 4}))
    assert found.held_out.figures == approx(
        {
            "answered": 2 / 3,
            "wrong": 1 / 3,
            "accuracy": 2 / 3,
            "wholly_right": 1 / 3,
            "worst_case_hinge": (0.5 + 1.15 + 2) / 3,
        },
        abs=5e-3,
    )
    assert (found.training.figures["wholly_right"], found.basis) == (1, "Held out: 3 test samples.")


def test_an_empty_version_space_answers_nothing_and_still_has_a_forced_choice():
    figures = assess(scene_of(*noisy_moons(), VersionSpace(C=1, gamma=1))).held_out.figures
    assert (figures["answered"], figures["wrong"]) == (0, 0)
    assert figures["accuracy"] > 0.7


def test_a_regression_is_judged_in_the_users_units():
    X = [[0, 0], [10, 100], [5, 50], [5, 90]]
    scene = scene_of(
        X, [None] * 4, Regression(kernel="linear", C=1000, epsilon=0.01, coverage=0), tests={2, 3}
    )
    figures = assess(scene).held_out.figures
    assert figures == approx({"error": 20, "covered": 0.5, "width": 2 * 0.01 * 58}, abs=0.05)


def test_two_points_have_training_figures_only():
    found = assess(scene_of([[0, 0], [1, 1]], "ab"))
    assert (found.held_out, found.basis) == (None, "Too few samples to hold any out.")


def test_a_share_never_rounds_to_none_or_all():
    assert [figure_text("wrong", share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_each_fresh_test_set_is_new_replaces_the_last_and_has_the_scenes_classes():
    scene = with_class_names(generate(Origin(generator="blobs", size=10)), ["cat", "dog"])
    first = with_fresh_tests(scene)
    second = with_fresh_tests(first)
    assert first == with_fresh_tests(scene)
    assert first.samples[:10] == second.samples[:10] == scene.samples
    assert len(second.samples) == 110
    assert set(first.samples[10:]).isdisjoint(second.samples)
    assert assess(second).held_out.figures["accuracy"] > 0.9
    with pytest.raises(InputError, match="Only a generated scene"):
        with_fresh_tests(scene_of(*noisy_moons()))
