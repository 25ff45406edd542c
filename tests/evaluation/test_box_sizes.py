"""Tables whose classes lie in the sizes of their boxes."""

import numpy as np
import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

from tests.evaluation.tables import assessed, box_table_text, by_size, proposal
from vsvm_gui.evaluation.folds import validation_folds
from vsvm_gui.evaluation.scores import score
from vsvm_gui.evaluation.tuning.guesses import guessed
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.sharing import unseen_columns, unseen_in_image
from vsvm_gui.solution.explaining import explanation
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.monitor import unmonitored


@pytest.mark.parametrize("features", [2, 5])
def test_the_proposal_finds_a_class_that_only_the_widths_tell(features):
    scene = proposal(by_size(features=features)).scene
    assert scene.model.method == "endpoints"
    assert assessed(scene).held_out.figures["accuracy"] > 0.9
    assert assessed(with_model(scene, method="midpoint")).held_out.figures["accuracy"] < 0.7


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_boxes_that_tell_nothing_do_not_open_on_a_constant_worst_case(seed):
    centres = np.random.RandomState(seed).rand(60, 2)
    chosen = proposal(box_table_text(centres, np.full((60, 2), 0.4), np.arange(60) % 5 < 3))
    assert "No model does clearly better" in " ".join(chosen.reasons)
    assert chosen.scene.model.method != "minimax"


def test_it_does_not_go_by_sizes_that_the_user_has_changed():
    assert not proposal(by_size(), box_scale=0.5).scene.model.sees_sizes


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("method", ["endpoints", "hausdorff"])
def test_the_picture_and_the_samples_votes_are_of_the_whole_boxes(method, classes):
    scene = proposal(by_size(classes), method=method).scene
    solution = solve(scene)
    problem = solution.problem
    leanings = solution.leanings(problem.lo, problem.hi)
    assert scene.is_by_score and not with_overlays(scene, slice=True).is_by_score
    assert not replace(scene, imported=False).is_by_score
    assert (leanings.answer == problem.arrays.groups).all()
    assert leanings.strength.min() > 0.1
    assert solution.columns()["vote"] == [sample.label for sample in scene.samples]
    for row, sample in enumerate(scene.samples[:6]):
        assert f"For {sample.label}: m1 = " in explanation(solution, problem.rows[[row]])
    assert solution.report.headline == "Gets all 60 boxes right"
    assert solution.report.caption.endswith("(best found)") == (method == "hausdorff")


def test_boxes_that_are_shown_only_by_score_count_as_unseen():
    scene = proposal(by_size()).scene
    plane = with_model(scene, method="midpoint")
    swept = replace(plane, figure=FigureSettings(sweep=Sweep("method", ("endpoints", "hausdorff"))))
    assert [unseen_in_image(each) for each in (plane, scene, swept)] == [[], *[["other columns"]] * 2]
    assert [unseen_columns([each]) for each in (plane, scene)] == [[], ["m0", "m1"]]


def test_an_older_hausdorff_scene_keeps_its_plane():
    scene = proposal(by_size(features=3), method="hausdorff").scene
    fields = decode(scene_to_json(replace(scene, train_on="axes", automatic=())))
    assert parse_scene(encode(fields)).is_by_score
    assert not parse_scene(encode(fields | {"version": 2})).is_by_score


@pytest.mark.parametrize("classes", [2, 4])
def test_the_tuners_short_way_guesses_as_the_model_does(classes):
    random = np.random.RandomState(1)
    text = box_table_text(random.rand(80, 2), random.rand(80, 2), np.arange(80) ** 2 % 7 % classes)
    scene = proposal(text, method="endpoints", C=30, gamma=5, class_weight="balanced", box_scale=0.8).scene
    for fold in validation_folds(scene, 0, unmonitored):
        (short,) = guessed(fold, scene.model, [fold.held_out], unmonitored)
        full = score(fold.fit(scene.model, unmonitored), fold.held_out, unmonitored)
        assert short.values["accuracy"].tolist() == full.values["accuracy"].tolist()
