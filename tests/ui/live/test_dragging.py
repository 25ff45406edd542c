import numpy as np

from tests.scenes import two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene import edits
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin


def test_menus_and_panels_hear_of_a_moved_sample_on_release(lab):
    lab.open(two_points())
    heard = []
    lab.document.controls_changed.connect(lambda: heard.append(lab.scene.samples[0].y))
    lab.drag((0.5, 0.0), (0.5, 0.4))
    assert heard == [lab.scene.samples[0].y] != [0]
    assert lab.action("Undo").isEnabled()
    assert "*" in lab.window.windowTitle()


def test_they_hear_of_a_new_box_in_mid_drag(lab):
    lab.open(two_points())
    lab.keys("B")
    lab.mouse("press", (0.0, 0.2))
    lab.mouse("move", (0.2, 0.5))
    assert not lab.lab.settings.sliders["box_scale"].isHidden()
    lab.mouse("release", (0.2, 0.5))


def test_each_frame_of_a_drag_in_a_crowd_starts_from_the_last(lab, is_remembered):
    lab.open(edits.with_model(generate(Origin(generator="moons", size=300, noise=0.05)), gamma=5, C=100))
    assert not is_remembered
    x, y = lab.scene.samples[0].x, lab.scene.samples[0].y
    lab.mouse("press", (x, y))
    for step in range(1, 7):
        lab.mouse("move", (x + 0.03 + 0.005 * step, y))
        wait_until(lambda: lab.live.is_current)
    lab.mouse("release", (x + 0.06, y))
    assert np.mean(is_remembered) > 0.6
    assert lab.report.status == "consistent"


def test_the_title_is_right_after_a_save_in_a_drag_that_returns(lab, tmp_path):
    lab.open(two_points())
    lab.mouse("press", (0.5, 0.0))
    lab.mouse("move", (0.5, 0.4))
    lab.document.mark_saved(tmp_path / "saved.vsvm")
    lab.mouse("release", (0.5, 0.0))
    assert lab.scene == two_points()
    assert "saved*" in lab.window.windowTitle()
