import json
import random

import pytest

from tests.scenes import two_points
from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import added, changed, removed, with_model, with_overlays
from vsvm_gui.scene.edits.blackboard import with_own_units
from vsvm_gui.scene.edits.locks import breaks, check_locks, locks_in_words
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.goals import Goal, Homework
from vsvm_gui.scene.locks import LOCK_TITLES, SERVES
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS

THREE = with_model(preset("three-classes").scene(), method="svm")


def leaving_open(scene, *names):
    return changed(scene, locked=tuple(name for name in LOCK_TITLES if name not in names))


def is_allowed(before, after):
    try:
        check_locks(before, after)
    except InputError:
        return False
    return True


def other_values(scene, name):
    for value in (True, False, 2, 0.25, "rest", "pairs", "set-aside", "published", "linear", "triangular",
                  "balanced", scene.classes[1], (0.5, 1.0, 2.0)):  # fmt: skip
        try:
            after = with_model(scene, **{name: value})
        except InputError:
            continue
        if after.model.value(name) != scene.model.value(name):
            yield after


@pytest.mark.parametrize("method", [name for name in METHODS if name != "regression"])
def test_every_setting_of_every_method_is_held_unless_it_is_left_open(method):
    scene = with_model(THREE, method=method)
    if scene.model.searches:
        scene = with_model(scene, kernel="triangular")
    for name in scene.model.__struct_fields__:
        after = next(other_values(scene, name), None)
        assert after or name == "kernel", f"give other_values one for `{name}`"
        if after:
            assert not is_allowed(leaving_open(scene), after), name
            assert is_allowed(leaving_open(scene, SERVES.get(name, name)), after), name


def test_open_samples_leave_the_scale_and_the_probe_locked():
    scene = leaving_open(with_overlays(two_points(), probe=(0.1, 0.2)), "samples")
    assert is_allowed(scene, removed(added(scene, [Sample(0.0, 0.5, "+1")]), {0}))
    assert not is_allowed(scene, with_own_units(scene, True))
    assert not is_allowed(scene, with_overlays(scene, probe=(0.5, 0.0)))
    assert locks_in_words(scene) == "You may change: Samples"


@pytest.mark.parametrize("start", ["svm", "linf", "tolerant", "l2"])
def test_whatever_the_window_allows_step_by_step_the_marker_allows_too(start):
    exercise = leaving_open(with_model(two_points(), method=start), "method", "kernel")
    rng, scene, reached = random.Random(0), exercise, set()
    for _ in range(150):
        changes = rng.choice(
            [{"method": rng.choice(list(METHODS))}, {"kernel": rng.choice(scene.model.kernels)}]
        )
        if is_allowed(scene, after := with_model(scene, **changes)):
            scene = after
            reached.add(scene.model.method)
            assert not [name for name in exercise.locked if breaks(name, exercise, scene)]
    assert len(reached) > 4


def test_an_older_exercise_that_locks_the_method_locks_its_way_with_classes():
    exercise = changed(THREE, locked=("method",), homework=Homework(goals=(Goal("support", "at most", 9),)))
    old = parse_scene(json.dumps(json.loads(scene_to_json(exercise)) | {"version": 2}).encode())
    assert not is_allowed(old, with_model(old, multiclass="rest"))
    assert is_allowed(old, with_model(old, C=3))
