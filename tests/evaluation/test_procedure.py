"""A held-out figure is one of the whole procedure."""

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from tests.evaluation.scenes import noisy_moons, scene_of
from tests.evaluation.tables import assessed, noise, proposal, table_text
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.evaluation.choosing import Chooser, completed
from vsvm_gui.evaluation.choosing.aiming import calibrate_scene
from vsvm_gui.evaluation.choosing.axes import best_pairs
from vsvm_gui.evaluation.comparison import compare
from vsvm_gui.evaluation.results import adopting
from vsvm_gui.scene.automatic import Ranked, Rates
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.automatic import SIDES, has_lost_candidates, remembered, setup_of, split_anew
from vsvm_gui.scene.edits.features import retrained_on, with_axes
from vsvm_gui.scene.edits.roles import with_role
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.importing.options import ImportOptions, without_features
from vsvm_gui.scene.settings import Svm, Tolerant
from vsvm_gui.scene.sharing import shared

PAIR = ImportOptions(features=())


def accuracy(scene):
    return assessed(scene).held_out.figures["accuracy"]


@pytest.fixture(scope="module")
def noise_scenes():
    return [proposal(table_text(*noise(seed)), PAIR).scene for seed in range(4)]


def test_random_labels_give_chance_though_the_chosen_axes_flatter(noise_scenes):
    reopened = [parse_scene(scene_to_json(scene).encode()) for scene in noise_scenes]
    assert reopened == noise_scenes
    assert np.mean([accuracy(replace(scene, automatic=())) for scene in noise_scenes]) > 0.64
    assert np.mean([accuracy(scene) for scene in reopened]) == approx(0.5, abs=0.08)


def test_so_does_the_comparison(noise_scenes):
    found = [compare(scene, ["svm"], tuned=True).results[0].figures["accuracy"] for scene in noise_scenes[:3]]
    assert np.mean(found) == approx(0.5, abs=0.09)


def test_so_does_a_pair_taken_from_the_ranking(noise_scenes):
    def picked(scene):
        pair = best_pairs(scene)[1]
        scene = replace(scene, automatic=(), model=Svm())
        scene = with_axes(scene, scene.features[pair.y].name, scene.features[pair.x].name)
        return remembered(scene, Ranked, SIDES, rank=1)

    assert np.mean([accuracy(picked(scene)) for scene in noise_scenes]) == approx(0.5, abs=0.08)


def test_a_table_wider_than_200_columns_is_kept_whole_and_says_that_it_knows_nothing():
    scene = proposal(table_text(*noise(1, 40, 260))).scene
    assert len(scene.features) == 260
    assert "not clearly better than a constant" in assessed(scene).headline


def test_a_scene_stripped_to_its_chosen_axes_claims_no_held_out_figure(noise_scenes):
    found = assessed(shared(noise_scenes[0]))
    assert (found.held_out, "had a say in the axes" in found.basis) == (None, True)


def test_a_split_chooses_again_and_no_test_row_has_a_say():
    X, labels = noise(0, 60, 12)
    first = completed(split_anew(proposal(table_text(X, labels)).scene, 0.3, 1)).scene
    tests = np.array([sample.role == "test" for sample in first.samples])
    X[tests] = np.random.RandomState(5).normal(size=X[tests].shape) + 3 * (labels[tests, None] == "a")
    second = completed(split_anew(proposal(table_text(X, labels)).scene, 0.3, 1)).scene
    at_import = proposal(table_text(X, labels), ImportOptions(test_share=0.3), Choices(seed=1)).scene
    assert setup_of(first) == setup_of(second)
    assert first.all_features == second.all_features == at_import.all_features
    assert assessed(second).basis == "Held out: 18 test samples."


def test_samples_made_tests_by_hand_are_held_out_from_the_choices_too(noise_scenes):
    found = [assessed(with_role(scene, range(30), "test")) for scene in noise_scenes]
    assert "chosen again without the test samples" in found[0].basis
    assert np.mean([each.held_out.figures["accuracy"] for each in found]) == approx(0.5, abs=0.11)
    assert (
        not calibrate_scene(with_role(noise_scenes[0], range(30), "test")).aim(Rates(general=0.1)).is_proved
    )


def test_test_samples_that_chose_the_tolerance_are_used_up():
    scene = scene_of(*noisy_moons(100, 0.3), Tolerant(), tests=range(50))
    aim = calibrate_scene(scene).aim(Rates(general=0.1))
    assert aim.is_proved
    basis = assessed(aim.taken(scene)).basis
    assert "cross-validation of 50 points" in basis and "so are not held out" in basis
    assert assessed(with_model(aim.taken(scene), tolerance=7)).basis == "Held out: 50 test samples."


def test_copies_of_a_row_share_a_fold():
    X, labels = noise(2, 60, 2)
    scene = scene_of(np.tile(X, (4, 1)), np.tile(labels, 4), Svm(C=1000, gamma=100))
    found = assessed(scene)
    assert found.training.figures["accuracy"] > 0.95
    assert found.held_out.figures["accuracy"] == approx(0.5, abs=0.15)
    assert "Not counted, as a copy" in assessed(with_role(scene, [0, 1, 61, 121, 181], "test")).basis


def test_an_id_that_repeats_keeps_each_subjects_rows_together():
    X, labels = noise(3, 40, 5)
    ids, jitter = np.repeat(np.arange(40), 5), np.random.RandomState(0).normal(0, 0.05, (200, 5))
    text, given = table_text(X[ids] + jitter, labels[ids], ids), {"method": "svm", "C": 100, "gamma": 5}
    together, apart = (
        proposal(text, ImportOptions(features="all"), Choices(subject=subject), **given).scene
        for subject in (None, "none")
    )
    assert accuracy(apart) > 0.95 > 0.75 > accuracy(together)
    split = split_anew(together, 0.25, 0)
    assert len({(sample.subject, sample.role) for sample in split.samples}) == 40


def test_a_named_subject_is_never_guessed_for_an_axis_or_a_feature():
    """Numbered class by class, it would give the class away."""
    X, who = noise(4, 60, 2)[0], np.arange(60) // 3
    text = table_text(np.column_stack([who, X]), np.where(who < 10, "ill", "well"))
    scene = proposal(text, choices=Choices(subject="m0"), method="svm", C=1, gamma=1).scene
    assert [feature.name for feature in scene.all_features] == ["m1", "m2"]
    assert accuracy(scene) < 0.75


def test_axes_that_are_left_without_their_rivals_are_not_validated(noise_scenes):
    scene = noise_scenes[0]
    rivals = tuple(feature.name for feature in scene.features if feature.name not in scene.on_axes)
    assert "had a say in the axes" in assessed(without_features(scene, rivals)).basis
    assert not has_lost_candidates(without_features(scene, rivals[:1]))


def test_a_proof_draws_each_subjects_row_at_random():
    X, who = noisy_moons(120)[0], np.arange(120) // 2
    scene = proposal(table_text(X, ["before", "after"] * 60, who), method="tolerant", C=1, gamma=1).scene
    scene = completed(split_anew(scene, 0.5, 0)).scene
    counts = calibrate_scene(scene).by_test_samples.counts
    assert counts.sum() == 30
    assert counts.min() > 8


def test_what_the_user_sets_afterwards_holds_in_every_fold():
    scene = proposal(table_text(*noisy_moons(80))).scene
    again = Chooser()(with_model(scene, method="svm", C=0.123)).scene
    assert (again.model.method, again.model.C, again.model.gamma) == ("svm", 0.123, scene.model.gamma)
    assert assessed(with_model(scene, tolerance=1000)).held_out.figures["answered"] == 0


def test_adopted_settings_stay_tuned_in_each_fold():
    scene = scene_of(*noise(0, 30, 2), Svm())
    found = compare(scene, ["svm"], tuned=True)
    assert accuracy(adopting(scene, found, found.best)) == found.best.figures["accuracy"]


def test_gamma_follows_the_number_of_features(noise_scenes):
    scene = noise_scenes[0]
    assert retrained_on(scene, "all").model.gamma == approx(scene.model.gamma / 50, rel=0.4)
