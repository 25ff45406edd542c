import numpy as np
import pytest

from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.scene.edits import changed, with_class, with_class_names
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.generators import GENERATORS, generate, true_concept
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes, Axis, Origin, Scene

CLASSIFIED = [key for key, generator in GENERATORS.items() if generator.shape.class_count > 1]
GRID = np.linspace(-1.5, 1.5, 40), np.linspace(-1.1, 1.2, 30)


def made(key, **settings):
    return generate(changed(GENERATORS[key].origin, **settings))


def true_labels(scene):
    fields = (true_concept(scene, point[:1], point[1:]) for point in SampleArrays.of(scene).centres)
    return [max(field, key=lambda name: field[name].item()) for field in fields]


def labels(scene):
    return np.array([sample.label for sample in scene.samples])


@pytest.mark.parametrize("key", GENERATORS)
@pytest.mark.parametrize("size", [2, 7, 200])
def test_a_scene_has_the_size_asked_and_survives_its_file(key, size):
    scene = made(key, size=size, box_width=0.1, label_noise=0.1)
    assert len(scene.samples) == size
    assert parse_scene(scene_to_json(scene).encode()) == scene


@pytest.mark.parametrize("key", GENERATORS)
def test_the_seed_decides_the_points(key):
    assert made(key, seed=5) == made(key, seed=5)
    assert made(key, seed=5).samples != made(key, seed=6).samples


@pytest.mark.parametrize("key", GENERATORS)
def test_box_width_keeps_the_centres(key):
    points, boxes = (SampleArrays.of(made(key, size=200, box_width=width)) for width in (0, 0.3))
    assert not points.is_box.any() and boxes.is_box.all()
    np.testing.assert_allclose(boxes.centres, points.centres, atol=1e-12)
    assert (boxes.hi - boxes.lo).mean() == pytest.approx(0.3, rel=0.05)


@pytest.mark.parametrize("key", CLASSIFIED)
def test_more_label_noise_only_adds_wrong_labels(key):
    clean, some, more = (made(key, size=60, label_noise=share) for share in (0, 0.1, 0.25))
    assert [(s.x, s.y) for s in more.samples] == [(s.x, s.y) for s in clean.samples]
    wrong_at_first, wrong_later = labels(some) != labels(clean), labels(more) != labels(clean)
    assert (wrong_at_first.sum(), wrong_later.sum()) == (6, 15)
    assert wrong_later[wrong_at_first].all()


def test_label_noise_in_regression_moves_only_some_responses():
    clean, noisy = (SampleArrays.of(made("curve", size=40, label_noise=share)).centres for share in (0, 0.2))
    assert (np.abs(noisy - clean) > 1e-9).sum(axis=0).tolist() == [0, 8]


def test_noise_is_the_standard_deviation_of_the_displacement():
    exact, noisy = (SampleArrays.of(made("moons", size=2000, noise=noise)).centres for noise in (0, 0.2))
    assert (noisy - exact).std() == pytest.approx(0.2, rel=0.05)


@pytest.mark.parametrize("key", CLASSIFIED)
def test_without_noise_every_label_is_the_true_one(key):
    scene = made(key, size=120, noise=0)
    assert true_labels(scene) == labels(scene).tolist()
    assert np.abs(SampleArrays.of(scene).centres).max() < 1


@pytest.mark.parametrize("key", CLASSIFIED)
def test_the_concept_gives_each_point_one_class(key):
    scene = made(key)
    concept = true_concept(scene, *GRID)
    assert tuple(concept) == scene.classes
    assert np.array_equal(sum(field > 0 for field in concept.values()), np.ones((30, 40)))


def test_the_concept_survives_renaming_new_classes_and_new_axes():
    scene = made("moons")
    edited = with_class(with_class_names(scene, ["ill", "-1"]), "other")
    edited = changed(edited, axes=Axes(Axis("a", (-5.0, 9.0)), Axis("b", (0.0, 2.0))))
    before, after = true_concept(scene, *GRID), true_concept(edited, *GRID)
    assert list(after) == ["ill", "-1"]
    assert np.array_equal(after["ill"], before["+1"])


@pytest.mark.parametrize("scene", [Scene(), Scene(origin=Origin(generator="novel")), made("curve")])
def test_some_scenes_have_no_concept(scene):
    assert true_concept(scene, *GRID) == {}


def test_refusals_name_their_cause():
    with pytest.raises(InputError, match=r"moons.*not 'novel'"):
        generate(Origin(generator="novel"))
    with pytest.raises(LimitError, match="2,001 boxes"):
        made("boxes", size=2001)
