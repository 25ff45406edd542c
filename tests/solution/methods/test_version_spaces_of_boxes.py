"""The picture that has both papers in it."""

import numpy as np
import pytest

from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene import edits
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin, Sample, Scene
from vsvm_gui.scene.presets import opening_scene
from vsvm_gui.scene.settings import METHODS, Tolerant
from vsvm_gui.solution.bundle import SolutionCache


def shown(scene):
    solutions = SolutionCache().solutions(scene)
    shapes = compose(scene, solutions, View(scene.home, 50, 50)).shapes
    drawn = [
        s for s in shapes if any(len(getattr(s, part, ())) for part in ("points", "lines", "rings", "lo"))
    ]
    return solutions.main, {shape.role: shape for shape in drawn}


@pytest.mark.parametrize("method", ["tolerant", "version-space"])
def test_the_opening_scene_has_a_boundary_a_volume_and_worst_points(method):
    scene = edits.with_overlays(edits.with_model(opening_scene(), method=method), probe=(0.2, -0.4))
    solution, roles = shown(scene)
    assert {"base-boundary", "volume", "answered", "worst", "challenger", "challenger-worst"} <= set(roles)
    figures = solution.report.figures
    for (x, y), index in zip(figures["worst_points"], figures["worst_boxes"], strict=True):
        box = scene.samples[index]
        assert np.min(box.x) - 1e-9 <= x <= np.max(box.x) + 1e-9
        assert np.min(box.y) - 1e-9 <= y <= np.max(box.y) + 1e-9


@pytest.mark.parametrize("seed", range(4))
def test_no_stray_point_or_box_turns_the_opening_scene_grey(seed):
    scene, rng = opening_scene(), np.random.default_rng(seed)
    for step in range(6):
        x, y = (tuple(sorted(ends)) if step % 2 else ends[0] for ends in rng.uniform(-1, 1, (2, 2)).tolist())
        scene = edits.added(scene, [Sample(x, y, str(rng.choice(["+1", "-1"])))])
        solution, roles = shown(scene)
        assert {"base-boundary", "volume", "answered", "worst"} <= set(roles)
        assert solution.report.figures["answered"] > 0.15


def test_boxes_that_leave_only_a_constant_get_no_boundary_but_a_way_out():
    boxes = (Sample((-0.5, 0.1), (-0.5, 0.1), "+1"), Sample((-0.1, 0.5), (-0.1, 0.5), "-1"))
    scene = Scene(samples=boxes, model=Tolerant())
    solution, roles = shown(scene)
    assert "base-boundary" not in roles
    assert "overlap" in solution.report.notice
    assert "base-boundary" in shown(edits.with_model(scene, **solution.report.offers[0].changes))[1]


@pytest.mark.parametrize("method", [name for name in METHODS if name != "regression"])
def test_under_every_method_tiny_boxes_are_answered_as_their_centres_are(method):
    points = edits.with_model(generate(Origin(generator="moons", size=16, noise=0.05)), method=method)
    tiny = [Sample((s.x - 1e-7, s.x + 1e-7), (s.y - 1e-7, s.y + 1e-7), s.label) for s in points.samples]
    Q = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    exact, rough = (
        SolutionCache().solutions(scene).main.answers(Q, Q).answer
        for scene in (points, edits.changed(points, samples=tuple(tiny)))
    )
    assert {0, 1} <= set(exact)
    assert np.mean(exact == rough) >= 0.99
