import numpy as np
import pytest

from tests.evaluation.tables import noise, proposal, table_text
from tests.tables import noisy_table
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.proposal import proposed_import
from vsvm_gui.solution.solve import solve


def first_picture(text, options=None, **given):
    return proposal(text, options, **given).scene


def classes_answered(scene):
    solution = solve(scene)
    centres = (solution.problem.lo + solution.problem.hi) / 2
    return set(solution.answers(centres, centres).answer.tolist()) - {-1}


@pytest.mark.parametrize(("spread", "method"), [(0.1, "version-space"), (0.6, "tolerant")])
def test_the_papers_vote_unless_there_is_noise(spread, method):
    scene = first_picture(noisy_table(spread=spread))
    assert (scene.model.method, classes_answered(scene)) == (method, {0, 1})


def test_a_given_method_stays_even_if_it_answers_nothing():
    scene = first_picture(noisy_table(), method="version-space")
    assert (scene.on_axes, solve(scene).report.status) == (("u", "v"), "empty")


def test_boxes_shrink_only_if_they_must():
    small, large = (first_picture(noisy_table(30, 0.1, radius=radius)).model for radius in (0.05, 1.5))
    assert [(each.method, each.box_scale) for each in (small, large)] == [("minimax", 1), ("worlds", 1)]
    scene = first_picture(noisy_table(30, 0.1, radius=1.5), method="minimax")
    whole, shrunk = (solve(each).report.figures for each in (with_model(scene, box_scale=1), scene))
    assert shrunk["worst_case_hinge"] < 0.8 < whole["worst_case_hinge"]
    assert (scene.model.method, classes_answered(scene)) == ("minimax", {0, 1})
    assert 0 < scene.model.box_scale < 1


@pytest.mark.parametrize(("shape", "kernel"), [(lambda t: 2 * t, "linear"), (np.sin, "rbf")])
def test_without_classes_a_curve_on_the_best_predictor(shape, kernel):
    rows = [f"{row * 37 % 41},{row / 5},{shape(row / 5):.3f}" for row in range(40)]
    scene = first_picture("\n".join(["noise,time,height", *rows]))
    assert (scene.is_regression, scene.on_axes, scene.model.kernel) == (True, ("time", "height"), kernel)


def test_all_features_at_once():
    scene = first_picture(noisy_table(), ImportOptions(features="all"))
    assert (scene.is_sliced, classes_answered(scene)) == (True, {0, 1})


def test_a_table_past_the_limit_is_sampled():
    imported = proposed_import(parse_text(noisy_table(5001)), Choices(), ImportOptions())
    assert len(imported.scene.samples) == 1000
    assert "the limit is 5,000" in imported.reasons[-1]


def test_all_features_train_only_where_they_do_clearly_better():
    X, _ = noise(0, 200, 8)
    assert first_picture(table_text(X, X.sum(axis=1) > 0)).train_on == "all"
    scene = first_picture(table_text(X, X[:, 2] * X[:, 5] > 0))
    assert (scene.train_on, scene.on_axes) == ("axes", ("m2", "m5"))


def test_named_axes_alone_train():
    X, _ = noise(0, 100, 8)
    scene = proposal(table_text(X, X.sum(axis=1) > 0), choices=Choices(x="m3")).scene
    assert (scene.train_on, scene.on_axes[0]) == ("axes", "m3")


def test_where_nothing_beats_a_constant_it_says_so_and_stays_smooth():
    chosen = proposal(table_text(*noise(1, 200, 2)))
    assert any("No model does clearly better" in reason for reason in chosen.reasons)
    assert chosen.scene.model.gamma <= 3


def test_subjects_with_rows_of_both_classes_do_not_blind_the_choice_of_axes():
    X, classes = np.random.RandomState(0).normal(size=(80, 4)), np.repeat([0, 1], 40)
    X[:, 3] = X[:, 2] + 0.1 * X[:, 3] + classes
    scene = proposal(table_text(X, np.array(["before", "after"])[classes], np.arange(80) % 40)).scene
    assert scene.samples[0].subject is not None
    assert set(scene.on_axes) == {"m2", "m3"}


def test_few_rows_keep_the_smooth_settings_unless_others_are_clearly_better():
    assert {first_picture(table_text(*noise(seed, 24, 2))).model.C for seed in range(4)} == {10}
    steps = np.arange(28)
    stripes = table_text(np.column_stack([steps // 7 + steps % 7 / 30, steps * 3 % 7]), steps // 7 % 2)
    scene = first_picture(stripes, method="svm")
    assert solve(scene).report.figures["training_errors"] == 0
