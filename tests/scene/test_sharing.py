import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields, replace

from tests.scenes import orchard, two_points
from vsvm_gui.scene import sharing
from vsvm_gui.scene.annotations import Text
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.edits.features import with_axes, with_training
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.lessons import Lesson, Outcome, Step
from vsvm_gui.scene.lessons.writing import as_shared
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.presets import PRESETS, opening_scene
from vsvm_gui.scene.sharing import FIELDS, carried_by_image, shared, unseen_in_image
from vsvm_gui.solution.problem import Problem


@pytest.mark.parametrize("kind", [Scene, Sample, Overlays, Homework])
def test_every_field_has_been_ruled_on(kind):
    ruling = FIELDS[kind]
    ruled = f"{ruling.shown} {ruling.needed} {ruling.private}".split()
    assert sorted(ruled) == sorted(kind.__struct_fields__), "say in scene/sharing.py who may have it"
    assert all(each.default is not NODEFAULT for each in fields(kind) if each.name in ruling.private.split())


def test_a_field_without_a_ruling_stays_at_home(monkeypatch):
    monkeypatch.setitem(FIELDS, Overlays, sharing.Ruling(shown="hidden"))
    scene = with_overlays(two_points(), probe=(0.1, 0.2), hidden=("volume",))
    assert shared(scene).overlays == Overlays(hidden=("volume",))


@pytest.mark.parametrize("train_on", ["axes", ("mass", "soil"), "all"])
def test_a_shared_scene_trains_on_the_same_numbers(train_on):
    scene = with_training(with_axes(orchard(), "height", "age"), train_on)
    whole, part = Problem.of(scene), Problem.of(shared(scene))
    assert (whole.lo.tolist(), whole.hi.tolist()) == (part.lo.tolist(), part.hi.tolist())
    assert len(shared(scene).all_features) == len(scene.trained_places)
    assert shared(shared(scene)) == shared(scene)


def test_a_step_keeps_the_columns_that_its_solution_uses():
    scene = with_axes(orchard(), "noise", "mass")
    step = Step("S", "Choose better axes.", "", scene, outcomes=(Outcome(with_axes(scene, "ph", "mass")),))
    (kept,) = as_shared(Lesson("T", "", (step,))).steps
    assert [feature.name for feature in kept.scene.features] == ["noise", "mass", "ph"]


def test_a_drawn_example_comes_back_whole():
    for scene in (opening_scene(), *(preset.scene() for preset in PRESETS)):
        carried = carried_by_image(scene)
        assert carried and (carried.samples, carried.model) == (scene.samples, scene.model)


@pytest.mark.parametrize(
    ("changes", "unseen"),
    [
        ({"view": Extent((0, 1), (-1, 1))}, "samples out of view"),
        ({"samples": (Sample((0.5, 7.0), 0.0, "+1"),)}, "samples out of view"),
        ({"overlays": Overlays(hidden=("samples",))}, "hidden samples"),
        ({"overlays": Overlays(new_rows=((3.0, 0.0),))}, "the rows of an applied table"),
        ({"annotations": (Text("Aside", (4.0, 0.0)),)}, "annotations out of view"),
        ({"homework": Homework(name="N")}, "an exercise"),
    ],
)
def test_an_image_that_shows_less_carries_its_scene_only_on_request(changes, unseen):
    scene = replace(with_model(two_points(), method="svm"), **changes)
    for each in (scene, replace(two_points(), panels=(two_points(), scene))):
        assert (unseen_in_image(each), carried_by_image(each)) == ([unseen], None)
        assert carried_by_image(replace(each, figure=replace(each.figure, embed_scene=True)))
