"""The best row of a comparison has won partly by luck, so its method is chosen again in each fold."""

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from tests.evaluation.scenes import noisy_moons, scene_of
from tests.evaluation.tables import assessed, box_table_text, by_size, proposal
from vsvm_gui.evaluation.choosing import Chooser
from vsvm_gui.evaluation.comparison import compare, with_best
from vsvm_gui.evaluation.results import adopting
from vsvm_gui.scene.automatic import Compared, Rates
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.roles import with_role
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.settings import Svm
from vsvm_gui.scene.sharing import shared

RIVALS = ["midpoint", "endpoints", "hausdorff"]


def noise_boxes(seed, classes=2):
    random = np.random.RandomState(seed)
    text = box_table_text(random.rand(30, 2), random.rand(30, 2), np.arange(30) % classes)
    return replace(proposal(text, method="midpoint", kernel="rbf", C=10, gamma=10).scene, automatic=())


def best_adopted(scene, methods, **how):
    found = compare(scene, methods, **how)
    return adopting(scene, found, found.best), found


def test_on_random_labels_the_best_row_flatters_and_the_adopted_scene_does_not():
    rows, claims = [], []
    for seed in range(12):
        scene, found = best_adopted(noise_boxes(seed), RIVALS)
        rows.append(found.best.figures["accuracy"])
        claims.append(assessed(parse_scene(scene_to_json(scene).encode())).held_out.figures["accuracy"])
    assert np.mean(claims) == approx(0.5, abs=0.04)
    assert np.mean(rows) > np.mean(claims) + 0.04


def test_where_folds_chose_another_kind_of_method_the_headline_is_of_the_best_guess():
    scene, _ = best_adopted(scene_of(*noisy_moons(40, 0.25), radius=0.2), ["endpoints", "worlds"])
    (choice,) = scene.automatic
    scene = replace(scene, model=scene.model.changed(method="endpoints"))
    choice = replace(choice, made=replace(choice.made, model=scene.model), methods=("worlds",))
    found = assessed(replace(scene, automatic=(choice,)))
    assert "5 folds chose another method: Possible worlds." in found.basis
    assert found.held_out.figures["wrong"] == approx(1 - found.held_out.figures["accuracy"])
    alone = compare(replace(scene, automatic=(choice,)), ["endpoints"])
    assert alone.results[0].title == "Endpoints or Possible worlds"
    assert alone.remarks[-1] == "5 folds chose another method: Possible worlds."
    assert found.headline == f"Held out: {found.held_out.figures['accuracy']:.0%} right by the best guess"


def test_another_row_is_the_users_own_choice_and_each_row_stays_its_own_method():
    scene, first = best_adopted(noise_boxes(0), RIVALS)
    other = next(result for result in first.results if result is not first.best)
    assert assessed(adopting(scene, first, other)).held_out.figures == other.figures
    assert [each.figures for each in compare(scene, RIVALS).results] == [
        each.figures for each in first.results
    ]


def test_test_samples_that_picked_the_row_have_no_say_in_their_own_figure():
    scene = with_role(noise_boxes(3), range(10), "test")
    flipped = tuple(
        replace(each, label=scene.samples[at ^ 1].label) for at, each in enumerate(scene.samples[:10])
    )
    (one, found), (two, refound) = (
        best_adopted(each, RIVALS) for each in (scene, replace(scene, samples=flipped + scene.samples[10:]))
    )
    assert one.model.method != two.model.method
    for adjusted in (one, with_model(one, C=11)):
        basis = assessed(adjusted).basis
        assert "cross-validation of 20 boxes" in basis and "The test samples chose the method" in basis
    assert with_best(found).model == with_best(refound).model
    assert assessed(with_best(found)).basis == "Held out: 10 test samples."


@pytest.mark.parametrize("how", [{"tuned": True}, {"rates": Rates(general=0.2)}])
def test_what_was_tuned_or_aimed_is_chosen_again_with_the_method(how):
    scene, _ = best_adopted(scene_of(*noisy_moons(60, 0.3), Svm()), ["version-space", "tolerant"], **how)
    (choice,) = scene.automatic
    name = "C" if "tuned" in how else "tolerance"
    assert isinstance(choice, Compared) and name in choice.names
    odd = with_model(scene, **{name: 777})
    odd = replace(odd, automatic=(replace(choice, made=replace(choice.made, model=odd.model)),))
    assert Chooser()(odd).scene.model == Chooser()(scene).scene.model


def test_each_rival_starts_from_the_compared_model_and_not_from_the_winner():
    start = with_model(proposal(by_size()).scene, method="minimax", kernel="linear", box_scale=0.1)
    scene, _ = best_adopted(replace(start, automatic=()), ["minimax", "endpoints"])
    assert (scene.model.method, scene.model.kernel, scene.model.box_scale) == ("endpoints", "rbf", 1)
    assert Chooser()(scene).scene.model == scene.model
    loser = replace(scene, automatic=(replace(scene.automatic[0], methods=("minimax",)),))
    assert Chooser()(loser).scene.model == start.model
    assert shared(scene).automatic[0].start == scene.model


def test_tuning_afterwards_leaves_the_method_to_each_fold_and_aiming_does_not():
    scene, _ = best_adopted(noise_boxes(0), RIVALS)
    plain, tuned = (compare(scene, [scene.model.method], tuned=how).results[0] for how in (False, True))
    assert [each.method for each in tuned.others] == [each.method for each in plain.others] != []
    assert compare(scene, ["tolerant"], rates=Rates(general=0.2)).results[0].others == ()


def test_a_fold_takes_no_method_that_has_another_task():
    scene = with_model(noise_boxes(0, classes=3), multiclass="rest")
    found = compare(scene, ["midpoint", "worlds", "endpoints"])
    scene = adopting(scene, found, found.best)
    assert Chooser()(scene).scene.groups == scene.groups
    assert assessed(scene).held_out is not None
