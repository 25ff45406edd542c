import os
import subprocess
import sys
from pathlib import Path

import pytest

from vsvm_gui.scene.settings import METHODS


def self_test(damage=""):
    """In a process of its own, as it makes its own application. There is no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    program = f"{damage}\nfrom vsvm_gui.cli import main\nraise SystemExit(main(['self-test']))"
    return subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)


def test_it_passes_counts_compilations_and_leaves_the_preferences_alone():
    compile_once_more = (
        "import numba, vsvm_gui.solvers.interval.warm_up as module\n"
        "module.warm_up = lambda own=module.warm_up: (numba.njit(lambda: 1)(), own())"
    )
    result = self_test(compile_once_more)
    assert result.returncode == 0, result.stderr
    assert ", ".join(METHODS) in result.stdout
    assert "Not reached" not in result.stdout
    *_, compiled, verdict = result.stdout.splitlines()
    assert int(compiled.split()[1]) >= 1
    assert verdict == "The self-test passed."
    assert not list(Path(os.environ["VSVM_HOME"]).iterdir())


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("import sys; sys.modules['sklearn.svm'] = None", "sklearn.svm"),
        ("import highspy; highspy.Highs.run = None", "The self-test failed at"),
    ],
)
def test_a_broken_installation_fails_it(damage, complaint):
    result = self_test(damage)
    assert result.returncode == 1
    assert complaint in result.stderr
    assert "Traceback" not in result.stderr
    assert "passed" not in result.stdout


def test_a_legacy_code_page_does_not_stop_a_command(tmp_path):
    scene = tmp_path / "scene.vsvm"
    scene.write_text(
        '{"format": "vsvm-scene", "version": 1, "samples": [], "model": {"method": "linf"}}', encoding="utf-8"
    )
    result = subprocess.run(
        [sys.executable, "-m", "vsvm_gui", "solve", scene],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert rb"(L\u221e)" in result.stdout
