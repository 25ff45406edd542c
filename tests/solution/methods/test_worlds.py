import re

import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import four_boxes, orchard, scene_of, two_points
from vsvm_gui import scene_estimator
from vsvm_gui.picture.compose import compose, overlay_notes
from vsvm_gui.picture.model import View
from vsvm_gui.picture.stand_in import draft_layer
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.settings import Worlds
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.monitor import unmonitored


def two_intervals(**fields):
    """The boundary lies halfway between the true points: from x = −0.2 to 0.2."""
    return scene_of([((0.4, 0.8), 0.0)], [((-0.8, -0.4), 0.0)], Worlds(kernel="linear", C=100), **fields)


def shapes(scene):
    return compose(scene, SolutionCache().solutions(scene), View(scene.home, 120, 90)).shapes


def only(found, role):
    (shape,) = (shape for shape in found if shape.role == role)
    return shape


def note(scene):
    return overlay_notes(scene, SolutionCache().solutions(scene), unmonitored)[0]


def test_the_fan_fills_the_hatched_strip_in_which_the_worlds_disagree():
    scene = two_intervals()
    fan = next(shape for shape in shapes(scene) if shape.legend == "40 of the 99 worlds")
    places = np.array([line[:, 0].mean() for line in fan.lines])
    assert len(places) == 40
    assert all(np.ptp(line[:, 1]) == pytest.approx(2) for line in fan.lines)
    own = solve(scene).worlds.points[:40, :, 0].mean(axis=1)
    assert np.sort(places) == pytest.approx(np.sort(own), abs=1e-4)
    assert 0.8 <= solve(scene).report.figures["answered"] < 0.88


@pytest.mark.parametrize(
    ("x", "words"),
    [
        (0.0, "No answer: .1 in [56]. worlds, .1 in [34].\\. The diamonds are a world"),
        (0.199, r"Answers \+1 in all 99 worlds. But a search found a world that calls it -1"),
        (0.21, "found no world that calls it -1, which does not prove"),
    ],
)
def test_the_probe_counts_the_worlds_and_searches_for_one_that_flips_it(x, words):
    assert re.search(words, note(two_intervals(overlays=Overlays(probe=(x, 0.0)))))


def test_the_flipping_world_is_drawn_with_its_points():
    found = shapes(two_intervals(overlays=Overlays(probe=(0.199, 0.0))))
    dots = next(shape for shape in found if shape.legend == "Its true points")
    assert dots.points == pytest.approx(np.array([[0.8, 0], [-0.4, 0]]))
    assert only(found, "challenger").lines[0][:, 0] == pytest.approx(0.2, abs=1e-4)


def test_points_alone_make_one_world_with_nothing_hatched():
    scene = two_points(Worlds())
    assert "one world" in solve(scene).report.headline
    assert "volume" not in {shape.role for shape in shapes(scene)}


def test_three_classes_each_have_their_region():
    scene = edits.with_class(four_boxes(Worlds(n_worlds=9)), "third")
    scene = edits.added(scene, [Sample((-0.2, 0.2), (0.7, 0.9), "third")])
    assert {shape.group for shape in shapes(scene) if shape.role == "answered"} == {0, 1, 2}
    assert solve(scene).columns()["vote"] == [sample.label for sample in scene.samples]


def test_a_large_draft_says_how_few_worlds_it_has_and_is_finished_with_all():
    rng = np.random.default_rng(0)
    boxes = [((x, x + 0.1), (y, y + 0.1)) for x, y in rng.uniform(0, 0.8, (200, 2)).tolist()]
    draft = solve(scene_of(boxes, [(-0.5, 0.0)], Worlds(n_worlds=50)), draft=True)
    assert draft.report.figures["n_worlds"] == 39
    assert draft.finished(unmonitored).report.figures["n_worlds"] == 50


def test_the_scenes_estimator_draws_the_same_worlds_on_many_features():
    scene = replace(orchard(), train_on="all", model=Worlds(n_worlds=9, gamma=0.3))
    solution, fitted = solve(scene), scene_estimator(scene)[-1]
    assert fitted.objective_ == pytest.approx(solution.report.figures["objective"], rel=1e-5)
    assert np.ptp(solution.report.figures["objective_range"]) > 0.01


def test_the_literal_draft_draws_the_same_picture():
    scene = four_boxes(Worlds(n_worlds=9))
    draft = draft_layer(scene, Problem.of(scene), View(scene.home, 120, 90), unmonitored).shapes
    rough, final = (np.vstack(only(found, "boundary").lines) for found in (draft, shapes(scene)))
    assert np.linalg.norm(rough[:, None] - final, axis=2).min(axis=1).max() < 0.1
