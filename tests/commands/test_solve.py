import json
import os
import subprocess
import sys

import pytest

from tests.scenes import four_boxes, one_misfit, overlapping_boxes, scene_of
from vsvm_gui.cli import main
from vsvm_gui.errors import SolverError
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.settings import L2, Minimax


@pytest.fixture
def run(tmp_path, capfd):
    def solve(scene, *flags):
        save_scene(scene, tmp_path / "scene")
        return main(["solve", str(tmp_path / "scene"), *flags]), *capfd.readouterr()

    return solve


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (four_boxes(Minimax()), "Optimal within 0.1%"),
        (four_boxes(L2(kernel="triangular", search="published")), "Best choice of corners"),
        (scene_of([(0.0, 0.0)], []), "Add a point of the other class"),
        (one_misfit(), "Raise C to"),
        (overlapping_boxes(Minimax()), "Shrink the boxes"),
    ],
)
def test_every_kind_of_result_is_explained_with_status_0(run, scene, words):
    status, out, _ = run(scene)
    assert status == 0
    assert words in out


def test_json_holds_the_figures(run):
    result = json.loads(run(overlapping_boxes(Minimax()), "--json")[1])
    assert (result["status"], result["objective"]) == ("constant", pytest.approx(20, rel=2e-3))


def test_too_long_an_enumeration_is_bad_input(run):
    boxes = [((0.0, 0.1 + i / 100), (0.0, 0.1)) for i in range(6)]
    status, out, err = run(scene_of(boxes, boxes, L2(search="published")))
    assert (status, out) == (2, "")
    assert "16,777,216" in err


def test_a_failed_solver_exits_1(run, monkeypatch):
    def fail(*arguments, **options):
        raise SolverError("No convergence.")

    monkeypatch.setattr("vsvm_gui.solution.methods.interval.solve_interval", fail)
    assert run(four_boxes(Minimax())) == (1, "", "vsvm: No convergence.\n")


@pytest.mark.parametrize("words", [["solve", "absent.vsvm"], ["absent.vsvm"]])
def test_a_missing_file_is_named(words, capsys):
    assert main(words) == 2
    assert "absent.vsvm" in capsys.readouterr().err


@pytest.mark.parametrize(("command", "flag"), [("solve", "--csv"), ("render", "-o")])
def test_no_command_writes_over_its_input(tmp_path, command, flag):
    path = tmp_path / "scene.svg"
    save_scene(one_misfit(), path)
    assert main([command, str(path), flag, str(path)]) == 2
    assert load_scene(path) == one_misfit()


def test_the_estimators_load_no_qt():
    code = "import sys; from vsvm_gui import *; assert not [m for m in sys.modules if m.startswith('PySide')]"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_says_so():
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run([sys.executable, "-m", "vsvm_gui"], env=bare, capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs a display" in done.stderr
