from PySide6.QtTest import QTest

from tests.evaluation.scenes import noisy_moons, scene_of
from tests.ui.driver import LEFT, wait_until
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin
from vsvm_gui.scene.settings import Midpoint, Minimax


def figures(lab):
    wait_until(lambda: lab.lab.figures.assessment is not None, 120)
    return lab.lab.figures.rows


def test_the_figures_follow_the_settings_and_are_withdrawn_meanwhile(lab):
    panel = lab.lab.figures
    lab.open(scene_of(*noisy_moons(40), Midpoint(C=1000, gamma=100)))
    header, training, held_out = figures(lab)
    assert (header, training) == (["", "Right", "Wrong"], ["Training", "100%", "0%"])
    assert held_out[2] != "0%"
    assert panel.basis.text() == "Held out: 5-fold cross-validation of 40 points."
    lab.type_value("gamma", "0.05")
    assert panel.assessment is None
    assert figures(lab)[1][2] != "0%"
    QTest.mouseClick(panel.by_class, LEFT)
    assert [row[0].strip() for row in panel.rows[1:]] == ["Training", "a", "b", "Held out", "a", "b"]
    lab.open(scene_of([[0, 0], [1, 1]], "aa"))
    assert panel.rows == []


def test_wrong_and_unanswered_test_samples_are_marked(lab):
    X = [[-2, 0], [2, 0], [-1.5, 0], [-0.2, 0], [1.5, 0]]
    lab.open(scene_of(X, "abaaa", Minimax(kernel="linear"), 0.5, tests={2, 3, 4}))
    assert lab.shape("test-wrong").points.tolist() == [[1.5, 0]]
    assert lab.shape("test-unanswered").points.round(6).tolist() == [[-0.2, 0]]
    assert figures(lab)[2] == ["Held out", "34%", "33%", "33%"]
    assert lab.lab.figures.basis.text().endswith("Made to answer them all, it gets 67% right.")
    assert lab.lab.result.headline.text().startswith("Held out: ")
    assert lab.lab.result.details.text().startswith("Keeps both boxes")


def test_a_generated_scene_draws_a_fresh_test_set_in_one_undo_step(lab):
    assert not lab.action("Draw a Fresh Test Set").isEnabled()
    scene = generate(Origin(generator="blobs", size=10))
    lab.open(scene)
    lab.menu("Draw a Fresh Test Set")
    figures(lab)
    assert lab.lab.figures.basis.text().startswith("Held out: 100 test samples.")
    lab.keys("Ctrl+Z")
    assert lab.scene == scene
