import numpy as np
import pytest

from tests.export.figure_scenes import words_in
from tests.scenes import two_points
from vsvm_gui.export.figure import render_figure
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.edits.blackboard import four_points
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solution.bundle import SolutionCache

BLACKBOARD = with_overlays(four_points(), w=True)  # w = (0.4, 0.8) and b = −2.2


def shapes_of(scene, extent=None):
    picture = compose(scene, SolutionCache().solutions(scene), View(extent or scene.home, 60, 60))
    return {shape.role: shape for shape in picture.shapes}


def test_the_arrow_is_w_and_the_bracket_runs_straight_from_margin_to_margin():
    shapes, w = shapes_of(BLACKBOARD), np.array([0.4, 0.8])
    (tail, tip), ends = shapes["normal"].lines[0], shapes["width"].lines[0]
    assert (tail @ w, *(tip - tail)) == pytest.approx((2.2, *w), abs=1e-4)
    assert ends @ w - 2.2 == pytest.approx([-1, 1], abs=1e-4)
    assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(5**0.5, abs=1e-4)
    assert (shapes["normal"].legend, shapes["width-name"].text) == ("w", "2.24")


def test_a_w_too_long_for_the_view_is_named_as_a_direction():
    shapes = shapes_of(two_points(Svm(kernel="linear", C=100), overlays=Overlays(w=True)))
    tail, tip = shapes["normal"].lines[0]
    assert shapes["normal"].legend == "Direction of w"
    assert 0 == pytest.approx(tail[0]) != tip[0] < 1


def test_neither_gives_away_a_hidden_boundary_nor_shows_without_one_in_view():
    hidden = shapes_of(with_overlays(BLACKBOARD, hidden=("boundary", "margins")))
    aside = shapes_of(BLACKBOARD, Extent((20, 21), (20, 21)))
    assert not {"normal", "normal-name", "width", "width-name"} & {*hidden, *aside}


def test_a_figure_has_their_words():
    assert "2.24" in words_in(render_figure(BLACKBOARD, "svg"))
