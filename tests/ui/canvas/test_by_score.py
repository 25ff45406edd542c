"""The view by score, by real gestures."""

import pytest
from PySide6.QtTest import QTest

from tests.evaluation.tables import by_size, proposal
from tests.scenes import many_features
from tests.ui.driver import LEFT, wait_until
from vsvm_gui.scene.settings import Tolerant
from vsvm_gui.ui.features.apply_dialog import ApplyDialog

SCENE = many_features(Tolerant(gamma=0.5, C=1.0, tolerance=0.5))


@pytest.fixture
def outermost(lab):
    """The sample farthest to the right, and its place."""
    lab.open(SCENE)
    places = lab.live.outcome.layer.plane.samples.centres
    index = int(places[:, 0].argmax())
    return index, tuple(places[index])


def test_the_slice_is_one_click_away_and_undo_comes_back(lab, outermost):
    assert {"heading", "volume", "answered"} <= lab.roles()
    QTest.mouseClick(lab.lab.features.slice, LEFT)
    assert "heading" not in lab.roles()
    assert lab.canvas.surface.note.startswith("Slice at the medians")
    low, high = lab.canvas.projection.extent.y
    assert all(low < sample.y < high for sample in lab.scene.samples)
    lab.keys("Ctrl+Z")
    assert "heading" in lab.roles()
    assert lab.canvas.projection.extent == lab.live.outcome.layer.plane.extent


def test_hover_and_a_click_tell_of_a_sample(lab, outermost):
    index, place = outermost
    lab.mouse("hover", place)
    assert lab.window.readout.text().startswith(f"Sample {index + 1} (P): Flip cost ")
    lab.click(place)
    assert lab.shape("selection").points.tolist() == [list(place)]
    assert f"Sample {index + 1}: Answers P. For P: " in lab.lab.result.notes.text()


def test_two_intervals_whose_sizes_count_have_the_same_view(lab):
    lab.open(proposal(by_size()).scene)
    panel, places = lab.lab.features, lab.live.outcome.layer.plane.samples.centres
    assert panel.slice.isVisible() and not (panel.axes["x"].isVisible() or panel.train_on.isVisible())
    lab.click(tuple(places[(index := int(places[:, 0].argmax()))]))
    assert "heading" in lab.roles()
    assert f"Sample {index + 1}: Answers " in lab.lab.result.notes.text()
    QTest.mouseClick(panel.slice, LEFT)
    assert "heading" not in lab.roles()


def test_no_gesture_draws_or_moves_a_sample(lab, outermost):
    _, place = outermost
    refusals = []
    lab.document.refused.connect(refusals.append)
    for tool in "PBRWSQ":
        lab.keys(tool)
        lab.drag(place, (0.0, 0.5))
        lab.click(place)
        lab.keys("Left", "Up")
        lab.canvas.look_at(None)
    assert lab.scene == SCENE
    assert "Choose Slice in the side panel to draw" in refusals[0]
    lab.canvas.zoom(2)
    assert lab.canvas.framed_scene().view == SCENE.view


def test_erasing_takes_the_sample_under_the_pointer_and_no_more(lab, outermost):
    index, place = outermost
    lab.keys("E")
    lab.drag(place, (0.0, place[1]))
    assert lab.scene.samples == SCENE.samples[:index] + SCENE.samples[index + 1 :]


def test_a_click_on_an_answer_probes_its_row(lab, outermost, tmp_path, monkeypatch):
    (tmp_path / "new.csv").write_text("a,b,c,d,kind\n,,,,\n,,0,,u\n2.5,-0.5,0,5,v\n")
    monkeypatch.setattr("vsvm_gui.ui.exporting.exports.ask_open_path", lambda *_: tmp_path / "new.csv")
    lab.menu("Apply to a Table")
    dialog = lab.dialog(ApplyDialog)
    wait_until(dialog.export_button.isEnabled, 60)

    def click(row):
        cell = dialog.rows.model().index(dialog.rows.model().rowCount() + row, 0)
        QTest.mouseClick(dialog.rows.viewport(), LEFT, pos=dialog.rows.visualRect(cell).center())
        lab.settle()
        return dialog.why.text()

    assert click(-2).startswith("No answer (depends on a missing value). The best guess is ")
    assert click(-1).startswith("Answers P. For P: ")
    assert dialog.why.text() in lab.lab.result.notes.text()
    assert lab.shape("probe").points.tolist() == lab.shape("new-row").points.tolist()
    dialog.reject()
    QTest.mouseClick(lab.lab.features.slice, LEFT)
    assert lab.shape("probe").points[0] == pytest.approx((0, 5))
    assert lab.canvas.surface.note.startswith("Slice through the probed row")
