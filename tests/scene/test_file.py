import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.scenes import four_boxes, two_points
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.file import is_scene_file, load_scene, parse_scene, save_scene, scene_to_json
from vsvm_gui.scene.model import Origin, Sample, Scene
from vsvm_gui.scene.settings import L2, Linf, Midpoint, VersionSpace

MINIMAL = {
    "format": "vsvm-scene",
    "version": 1,
    "axes": {"x": {"name": "x1", "range": [-1, 1]}, "y": {"name": "x2", "range": [-1, 1]}},
    "classes": ["+1", "-1"],
    "samples": [{"x": 0.4, "y": 0.2, "label": "+1"}, {"x": [-0.6, -0.3], "y": [0.0, 0.2], "label": "-1"}],
    "model": {"method": "version-space", "kernel": "rbf", "gamma": 2.5, "C": 10},
}
FULL = four_boxes(
    Linf(kernel="triangular", nu=0.3, search="milp", positive="-1", box_scale=0.5),
    view=Extent((-2.0, 2.0), (0.0, 1.0)),
    overlays=Overlays(hidden=("margins",), probe=(0.1, 0.2), compare=Midpoint(), round=2),
    figure=FigureSettings(title="Größe $a$", greyscale=True, sweep=Sweep("nu", (0.1, 0.2))),
    origin=Origin(generator="moons", seed=3),
    task='Line one\n"two"',
    locked=("samples", "nu"),
)


def parsed(**changes):
    return parse_scene(json.dumps(MINIMAL | changes).encode())


def test_the_minimal_scene_opens():
    samples = (Sample(0.4, 0.2, "+1"), Sample((-0.6, -0.3), (0.0, 0.2), "-1"))
    assert parsed() == Scene(samples=samples, model=VersionSpace(gamma=2.5))


def test_defaults_depend_on_method_and_kernel():
    assert parsed(model={"method": "l2"}).model == L2(C=1)
    assert parsed(model={"method": "linf"}).model.nu == 0.5
    assert parsed(model={"method": "version-space"}).model.value("gamma") == 2.5
    assert parsed(model={"method": "version-space", "kernel": "poly"}).model.value("gamma") == 1


def test_regression_needs_no_classes_or_labels():
    file = {
        "format": "vsvm-scene",
        "version": 1,
        "samples": [{"x": 0, "y": [1, 2]}],
        "model": {"method": "regression"},
    }
    assert parse_scene(json.dumps(file).encode()).samples == (Sample(0, (1, 2)),)


def test_everything_survives_saving_whatever_the_name(tmp_path):
    save_scene(FULL, tmp_path / "notes.txt")
    assert is_scene_file(tmp_path / "notes.txt")
    assert load_scene(tmp_path / "notes.txt") == FULL


def test_a_file_of_format_version_1_opens_whole():
    scene = load_scene(Path(__file__).parents[1] / "released" / "saved" / "every-field.vsvm")
    assert scene.figure == replace(FULL.figure, title=r"Größe \$a\$")  # its dollars were no formula
    assert replace(scene, figure=FULL.figure) == FULL


def test_a_file_saved_by_notepad_opens():
    assert parse_scene(scene_to_json(FULL).replace("\n", "\r\n").encode("utf-8-sig")) == FULL


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "other"}, "`format`"),
        ({"version": 4, "novelty": 1}, "format version 4"),
        ({"version": 4, "samples": {"columns": []}}, "format version 4"),
        ({"samples": [{"x": "a", "y": 0, "label": "+1"}]}, "samples[0].x"),
        ({"samples": [{"x": [2, 1], "y": 0, "label": "+1"}]}, "samples[0]: `x` has its lower bound 2"),
        ({"samples": [{"x": 1e200, "y": 0, "label": "+1"}]}, "samples[0]: `x` must lie between"),
        ({"samples": [{"x": 0, "y": 0, "label": "z"}]}, "`samples[0].label` is 'z'"),
        ({"samples": [{"x": 0, "y": 0}]}, "`samples[0].label` is missing"),
        ({"axes": {"x": {"range": [1, 1]}}}, "axes.x: `range`"),
        ({"classes": ["+1", "-1", "+1"]}, "`classes` names a class twice"),
        ({"model": {"method": "forest"}}, "model.method"),
        ({"model": {"method": "minimax", "C": 0}}, "model.C"),
        ({"model": {"method": "minimax", "gama": 1}}, "unknown field `gama`"),
        (
            {"model": {"method": "minimax", "kernel": "triangular"}},
            "`kernel` of minimax must be one of rbf, linear",
        ),
        ({"model": {"method": "linf", "kernel": "rbf", "search": "milp"}}, "`search`"),
        ({"model": {"method": "minimax", "positive": "z"}}, "`model.positive`"),
        ({"locked": ["everything"]}, "`locked`"),
    ],
)
def test_a_fault_is_refused_by_its_field(changes, cause):
    with pytest.raises(InputError) as refusal:
        parsed(**changes)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("changes", "limit"),
    [
        ({"samples": [{"x": 0, "y": 0, "label": "+1"}] * 5001}, "5,000"),
        ({"samples": [{"x": [0, 1], "y": 0, "label": "+1"}] * 2001}, "2,000"),
        ({"classes": ["+1", "-1", *"abcdefghi"]}, "the limit is 10"),
    ],
)
def test_past_a_limit_the_limit_is_stated(changes, limit):
    with pytest.raises(InputError, match=limit):
        parsed(**changes)


def test_too_large_a_file_is_not_read(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(LimitError, match="100 MB"):
        load_scene(tmp_path / "large")


def opens_or_is_refused(content):
    try:
        scene = parse_scene(content, "File")
    except InputError as error:
        assert len(str(error)) > len("File cannot be opened: ") + 5
    else:
        assert parse_scene(scene_to_json(scene).encode()) == scene


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=False), JSON)
def test_any_value_in_any_field_opens_or_is_refused(rng, value):
    file = part = json.loads(scene_to_json(FULL))
    while True:
        key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if not part[key] or not isinstance(part[key], dict | list) or rng.random() < 0.2:
            break
        part = part[key]
    part[key] = value
    opens_or_is_refused(json.dumps(file).encode())


def test_damaged_bytes_open_or_are_refused():
    rng, content = random.Random(0), scene_to_json(FULL).encode()
    for _ in range(3000):
        start = rng.randrange(len(content))
        noise = rng.choice([rng.randbytes(2), b"", b"e999", b"-", b"\\ud800", b"[", b"null", b"9" * 30])
        opens_or_is_refused(content[:start] + noise + content[start + rng.choice([0, 1, 5, 10**6]) :])
    for odd in (
        b"",
        b'{"a":' * 10**5,
        b"\x89PNG\r\n",
        b"<svg>",
        b"<?xml version='1.0' encoding='x'?>",
        b"%PDF-",
    ):
        opens_or_is_refused(odd)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    save_scene(FULL, tmp_path / "a.vsvm")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_scene(two_points(), tmp_path / "a.vsvm")
    assert [load_scene(path) for path in tmp_path.iterdir()] == [FULL]


_SAVE_FOR_EVER = """
import sys, pathlib
from vsvm_gui.files import write_file
path = pathlib.Path(sys.argv[1])
content = path.read_bytes() + b" " * 3_000_000
print(flush=True)
while True:
    write_file(path, content)
"""


def test_a_kill_during_a_save_never_damages_the_file(tmp_path):
    for attempt in range(8):
        save_scene(FULL, tmp_path / "a.vsvm")
        with subprocess.Popen(
            [sys.executable, "-c", _SAVE_FOR_EVER, tmp_path / "a.vsvm"], stdout=subprocess.PIPE
        ) as saver:
            saver.stdout.readline()
            time.sleep(0.003 * attempt)
            saver.kill()
        assert load_scene(tmp_path / "a.vsvm") == FULL
