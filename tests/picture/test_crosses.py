import numpy as np
import pytest
from msgspec.structs import replace

from tests.export.figure_scenes import BOXES, figured, words_in
from vsvm_gui.export.figure import render_figure
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene.crowds import crowd_view, with_crowd_in_view
from vsvm_gui.scene.edits import added, with_overlays
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Midpoint
from vsvm_gui.solution.bundle import SolutionCache


def crowd(radius):
    centres = np.random.default_rng(0).uniform(-0.6, 0.6, (60, 2)).tolist()
    boxes = (
        Sample((x - radius, x + radius), (y - radius, y + radius), "+1" if x > y else "-1")
        for x, y in centres
    )
    return Scene(samples=tuple(boxes), model=Midpoint())


def shapes_of(scene):
    picture = compose(scene, SolutionCache().solutions(scene), View(scene.home, 40, 40))
    return {(shape.role, shape.group): shape for shape in picture.shapes}


@pytest.mark.parametrize(
    ("radius", "style", "role"),
    [(0.03, "auto", "box"), (0.3, "auto", "cross"), (0.3, "outlines", "box"), (0.03, "crosses", "cross")],
)
def test_a_thicket_is_drawn_as_crosses_unless_told_otherwise(radius, style, role):
    roles = {role for role, _ in shapes_of(with_overlays(crowd(radius), boxes=style))}
    assert roles & {"box", "cross", "wrong-box", "wrong-cross"} <= {role, f"wrong-{role}"}
    assert role in roles


def test_a_cross_spans_its_box_and_a_wrong_one_is_ringed():
    scene = added(replace(BOXES, model=Midpoint()), [Sample((-0.7, 0.9), (0.5, 0.7), "+1")])
    shapes = shapes_of(with_overlays(scene, boxes="crosses"))
    bars = np.hstack([shapes["cross", 0].lo, shapes["cross", 0].hi])
    assert bars[[3, 7]] == pytest.approx(np.array([(-0.7, 0.6, 0.9, 0.6), (0.1, 0.5, 0.1, 0.7)]))
    assert shapes["wrong-cross", 0].points == pytest.approx(np.array([(0.1, 0.6)]))
    order = list(shapes_of(scene))
    assert order.index(("wrong-box", 0)) < order.index(("box", 0))


def test_an_outlier_does_not_squeeze_a_crowd_and_the_figure_says_that_it_is_left_out():
    assert crowd_view(crowd(0.3)) is None
    scene = replace(
        added(crowd(0.3), [Sample((8, 9), (0, 1), "+1")]), axes=Axes(Axis("x", (-1, 10)), Axis("y"))
    )
    scene = with_crowd_in_view(scene)
    assert scene.view.x == pytest.approx((-1, 1), abs=0.15)
    assert "1 outlier out of view" in words_in(render_figure(figured(scene), "svg"))
