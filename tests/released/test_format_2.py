"""What the release of format 2 saved opens whole and means the same. `record.py` made the files."""

import json
from pathlib import Path

import pytest

from tests.released.meaning import answers, lesson_scenes, marks, outline, solved
from tests.released.test_saved_files import assert_holds
from vsvm_gui.scene.file import load_scene, parse_scene, scene_to_json
from vsvm_gui.scene.goals import Goal
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.scene.settings import Tolerant, VersionSpace

FOLDER = Path(__file__).with_name("format-2")
SCENES, LESSONS, MARKS = (
    json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("scenes", "lessons", "marks")
)


def with_pin_compared(scene):
    """A pinned C is now a model compared."""
    overlays = scene.get("overlays", {})
    if (C := overlays.pop("pinned_C", None)) and scene["model"]["method"] == "version-space":
        overlays["compare"] = scene["model"] | {"C": C}
    for panel in scene.get("panels", ()):
        with_pin_compared(panel)
    return scene


def without_formulas(fields):
    """Text with formulas needs no flag now."""
    return {name: value for name, value in fields.items() if (name, value) != ("formulas", True)}


def assert_within(found, released):
    """Later releases may add fields."""
    if isinstance(released, dict):
        for name, value in released.items():
            assert_within(found[name], value)
    else:
        assert found == (pytest.approx(released, rel=5e-3) if isinstance(released, float) else released)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.vsvm")), ids=lambda path: path.stem)
def test_a_scene_opens_whole_and_survives_another_save(path):
    scene, fields = (
        load_scene(path),
        json.loads(path.read_text(encoding="utf-8"), object_hook=without_formulas),
    )
    assert (fields.pop("format"), fields.pop("version")) == ("vsvm-scene", 2)
    if goals := fields.get("homework", {}).pop("goals", None):
        assert scene.homework.goals == tuple(Goal(*goal) for goal in goals)
    annotations = fields.pop("annotations", ())
    assert [type(each).__name__.lower() for each in scene.annotations] == [a.pop("kind") for a in annotations]
    assert_holds(scene, with_pin_compared(fields) | {"annotations": list(annotations)})
    assert parse_scene(scene_to_json(scene).encode()) == scene


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_gives_the_same_result_and_the_same_answers(name):
    path, released = FOLDER / f"{name}.vsvm", SCENES[name]
    assert_within(solved(path), released["solved"])
    found = answers(path, FOLDER / released["new_rows"])
    if name == "regression":
        assert list(map(float, found)) == pytest.approx(list(map(float, released["answers"])), rel=5e-3)
    else:
        assert found == released["answers"]


@pytest.mark.parametrize("name", ["panels.png", "idle-pin.svg", "two-axes.png"])
def test_an_image_gives_the_scene_that_it_gave(name):
    assert load_scene(FOLDER / name) == load_scene(FOLDER / f"in-{Path(name).stem}.vsvm")


def test_a_pin_goes_before_a_comparison_only_in_a_version_space():
    assert load_scene(FOLDER / "panels.png").panels[0].overlays.compare == VersionSpace(C=300, gamma=3)
    assert isinstance(load_scene(FOLDER / "idle-pin.svg").overlays.compare, Tolerant)


def test_homework_gets_the_same_marks():
    paths = (FOLDER / f"{name}.vsvm" for name in ("exercise", "handed-in", "handed-in-unlocked"))
    for found, released in zip(marks(*paths), MARKS["all"], strict=True):
        del released["notes"]
        assert_within(found, released)


@pytest.mark.parametrize("name", LESSONS)
def test_every_scene_of_a_lesson_is_as_it_was(name):
    scenes = lesson_scenes(load_lesson(FOLDER / "lessons" / name))
    for scene, released in zip(scenes, LESSONS[name], strict=True):
        assert_within(outline(scene), with_pin_compared(released))
