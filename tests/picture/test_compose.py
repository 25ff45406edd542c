import numpy as np
import pytest
from matplotlib.path import Path
from msgspec.structs import replace

from tests.scenes import four_boxes, scene_of
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import Shape, View
from vsvm_gui.picture.outlines import level_lines
from vsvm_gui.picture.theme import DARK, GREYSCALE, LIGHT, ROLES
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import Midpoint, Minimax
from vsvm_gui.solution.bundle import SolutionCache


def drawn(scene):
    solutions = SolutionCache().solutions(scene)
    return solutions.main, compose(scene, solutions, View(scene.home, 300, 300))


def covered(picture, role, points, group=None):
    rings = [r for s in picture.shapes if s.role == role and group in (None, s.group) for r in s.rings]
    return sum((Path(ring).contains_points(points) for ring in rings), np.zeros(len(points))) % 2 == 1


def places(solution, count=2000):
    return solution.problem.frame.to_user(np.random.default_rng(0).uniform(-0.99, 0.99, (count, 2)))


@pytest.mark.parametrize("key", ["moons", "iris-species"])
def test_the_regions_are_the_votes_and_the_volume_is_the_rest(key):
    solution, picture = drawn(preset(key).scene())
    points = places(solution)
    answers = solution.spaces.answer(solution.problem.frame.to_unit(points))
    assert np.mean(covered(picture, "volume", points) == (answers < 0)) > 0.995
    for index, group in enumerate(solution.training.groups):
        assert np.mean(covered(picture, "answered", points, group) == (answers == index)) > 0.995


def test_worst_points_lie_in_boxes_and_on_or_inside_the_margin():
    solution, picture = drawn(four_boxes(Minimax()))
    (dots,) = (shape.points for shape in picture.shapes if shape.role == "worst")
    arrays = solution.problem.arrays
    inside = ((arrays.lo[:, None] - 1e-9 <= dots) & (dots <= arrays.hi[:, None] + 1e-9)).all(axis=2)
    assert inside.any(axis=0).all()
    assert np.abs(solution.result.function(dots)).max() < 1.01


def test_no_information_is_where_f_is_its_bias():
    solution, picture = drawn(
        scene_of([(0.5, 0.0)], [(-0.5, 0.2)], Midpoint(kernel="triangular", sigma2=0.6))
    )
    points, function = places(solution), solution.result.function
    assert np.mean(covered(picture, "no-information", points) == (function(points) == function.bias)) > 0.995


def test_wrong_answers_are_marked_inside_answered_regions_only():
    # A cluster of negatives far up on the positive side.
    scene = edits.added(preset("moons").scene(), [Sample(-0.9 + 0.05 * i, 0.9, "-1") for i in range(4)])
    solution, picture = drawn(replace(scene, overlays=Overlays(concept=True)))
    points = places(solution, 6000)
    mistaken = covered(picture, "mistaken", points)
    assert mistaken.sum() > 10
    assert covered(picture, "mistaken", [(-0.85, 0.9)]).all()
    assert covered(picture, "answered", points[mistaken]).mean() > 0.97


def test_a_thinned_outline_stays_within_a_fraction_of_a_cell():
    view = View(Scene().home, 500, 500)
    (circle,) = level_lines(view, np.hypot(view.xs, view.ys[:, None]), 0.8)
    assert len(circle) < 400
    assert np.abs(np.hypot(*(circle[1:] + circle[:-1]).T / 2) - 0.8).max() < 0.25 * 2 / 500


@pytest.mark.parametrize("theme", [LIGHT, DARK, GREYSCALE])
def test_every_role_has_a_look_and_the_states_differ(theme):
    looks = {role: theme.look(Shape(role=role, group=9)) for role in ROLES}
    assert len({looks[role] for role in ("answered", "volume", "empty", "no-information")}) == 4
