"""The limits on scenes, searches and images, each under a cap on memory and CPU time."""

import json
import sys

import pytest

from tests.capped import run_capped
from vsvm_gui.scene import edits
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")

POINT, BOX = {"x": 0, "y": 0, "label": "+1"}, {"x": [0, 1], "y": [0, 1], "label": "-1"}


@pytest.mark.parametrize(
    ("fields", "flags", "limit"),
    [
        (lambda: {"samples": [POINT] * 2_500_000}, [], "5,000"),
        (lambda: {"samples": [BOX] * 2001}, [], "2,000"),
        (lambda: {"classes": list("abcdefghijk")}, [], "the limit is 10"),
        (lambda: {"task": "x" * 100_000_000}, [], "100 MB"),
        (
            lambda: {"samples": [POINT, *[BOX] * 2000], "model": {"method": "l2", "search": "published"}},
            [],
            "100,000",
        ),
        (lambda: {"samples": [POINT, BOX]}, ["--width-mm", 2000, "--dpi", 4800], "16,000"),
    ],
    ids=["samples", "boxes", "classes", "bytes", "programs", "pixels"],
)
def test_past_a_limit_comes_a_refusal_that_states_it(tmp_path, fields, flags, limit):
    (path := tmp_path / "scene").write_text(json.dumps({"format": "vsvm-scene", "version": 1, **fields()}))
    result = run_capped("render", path, "-o", tmp_path / "figure.png", *flags, seconds=30)
    path.unlink()
    assert result.returncode == 2, result.stderr
    assert limit in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("size", "box_width", "method"), [(5000, 0, "version-space"), (2000, 0.1, "minimax")]
)
def test_the_largest_scenes_are_solved_within_a_gigabyte(tmp_path, size, box_width, method):
    scene = generate(Origin(generator="moons", size=size, noise=0.05, box_width=box_width))
    save_scene(
        edits.with_model(scene, method=method, gamma=10, C=100, misfits="set-aside"), tmp_path / "scene"
    )
    # The time allows for a first compilation.
    result = run_capped("solve", tmp_path / "scene", "--json", megabytes=1000, seconds=150)
    assert json.loads(result.stdout)["status"] in ("consistent", "optimal"), result.stderr
