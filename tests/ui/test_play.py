import pytest
from PySide6.QtTest import QTest

from tests.scenes import four_boxes, two_points
from tests.ui.driver import LEFT, wait_until
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.settings import L2, Minimax, VersionSpace
from vsvm_gui.ui.exporting.dialog import ExportDialog


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr("vsvm_gui.ui.panels.play_panel.step_ms", lambda count: 5)


def test_play_shows_every_step_and_ends_at_the_result(lab, quickly):
    lab.open(scene := four_boxes(Minimax()))
    play, seen = lab.lab.play, {}
    lab.live.shown.connect(
        lambda: seen.update(
            {lab.live.outcome and lab.live.outcome.solutions.step_number: play.sentence.text()}
        )
    )
    lab.keys("Space")
    assert play.button.text() == "Pause"
    wait_until(lambda: not play.is_playing)
    assert (lab.report.status, lab.scene) == ("optimal", scene)
    assert list(seen) == [*range(1, play.slider.maximum()), 0]
    assert "The adversary searches every box" in seen[2]


def test_pause_holds_the_step_and_the_keys_move_it(lab):
    lab.open(four_boxes(Minimax()))
    play = lab.lab.play
    QTest.mouseClick(play.button, LEFT)
    QTest.mouseClick(play.button, LEFT)
    assert (play.is_playing, lab.scene.overlays.step) == (False, 1)
    assert "move" not in lab.roles()
    lab.keys(".")
    assert "move" in lab.roles()
    assert play.title.text().endswith("the adversary moves")
    assert play.chart.isVisible()
    assert not (lab.document.can_undo or lab.document.is_modified)
    lab.keys(",", ",")
    assert lab.report.status == "optimal"
    assert lab.lab.result.headline.isVisible()


def test_the_vote_is_played_at_the_probe_and_follows_it(lab):
    lab.open(two_points(VersionSpace(kernel="linear", C=1000)))
    play = lab.lab.play
    assert not play.isVisible()
    lab.keys("Q")
    lab.click((0.2, 0.1))
    QTest.mouseClick(play.forward, LEFT)
    assert not lab.roles() & {"challenger", "volume"}
    assert not lab.lab.result.notes.isVisible()
    lab.keys(".", ".", ".", ".")
    assert "challenger" in lab.roles()
    assert "no answer" in play.sentence.text()
    lab.click((0.8, 0.0))
    lab.click((0.5, 0.0))
    lab.settle()
    assert "the answer is +1" in play.sentence.text()


def test_a_saved_round_opens_at_its_step(lab):
    lab.open(four_boxes(Minimax(), overlays=Overlays(round=2)))
    assert lab.lab.play.slider.value() == 4
    lab.keys(".")
    assert (lab.scene.overlays.step, lab.scene.overlays.round) == (5, None)


def test_a_small_enumeration_needs_no_start_and_has_a_step_for_each_choice(lab):
    lab.open(four_boxes(L2(kernel="triangular", search="published")))
    assert (lab.report.status, lab.lab.notice.isVisible()) == ("best corner", False)
    lab.keys(",")
    assert lab.report.headline == "Corners 256 of 256"


def test_the_export_button_offers_the_steps_as_an_animation(lab):
    lab.open(four_boxes(Minimax()))
    QTest.mouseClick(lab.lab.play.export, LEFT)
    dialog = lab.dialog(ExportDialog)
    assert (dialog.form.format, dialog.form.scene().figure.sweep) == ("gif", None)
    dialog.reject()
