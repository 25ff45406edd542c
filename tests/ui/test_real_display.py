"""The installed command on a real X server, driven from outside."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.scenes import two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.ui.state import state_folder

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs X tools"
)


@pytest.fixture
def environment():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


def test_draw_save_and_quit_while_the_solvers_compile(qapp, environment, tmp_path):
    def xdotool(words):
        done = subprocess.run(
            ["xdotool", *words.split()], env=environment, capture_output=True, text=True, timeout=200
        )
        return done.stdout.split()

    path = tmp_path / "lecture.vsvm"
    save_scene(two_points(), path)
    first_launch = environment | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    with subprocess.Popen([sys.executable, "-m", "vsvm_gui", path], env=first_launch) as lab:
        try:
            window = xdotool("search --sync --onlyvisible --name ^lecture")[0]
            xdotool(f"windowfocus --sync {window} mousemove --window {window} 500 200 click 1 sleep 0.5")
            xdotool("key b mousemove_relative 80 40 mousedown 1 mousemove_relative 60 50 mouseup 1")
            xdotool("key ctrl+d key ctrl+d key Delete key ctrl+s")
            wait_until(lambda: len(load_scene(path).samples) == 5, 120)
            wait_until(lambda: list(tmp_path.glob("cache/*/*.nbc")), 200)
            xdotool("key ctrl+q")
            assert lab.wait(200) == 0
        finally:
            lab.kill()
    assert [sample.is_box for sample in load_scene(path).samples] == [False, False, False, True, True]
    assert (state_folder() / "vsvm.log").read_text() == ""
