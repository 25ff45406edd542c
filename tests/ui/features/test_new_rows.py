"""New samples in the window: a probe that is a box, and a table that the model answers."""

import csv

import pytest
from PySide6.QtCore import QPointF, Qt

from tests.commands.test_predict_with_a_scene import RODS
from tests.ui.driver import wait_until
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.presets import preset
from vsvm_gui.ui.features.apply_dialog import ApplyDialog


def notes(lab):
    lab.settle()
    return lab.lab.result.notes.text()


def test_the_probe_is_dragged_out_into_a_box(lab):
    lab.open(RODS)
    lab.keys("Q")
    lab.drag((6, 2), (8, 4), Qt.KeyboardModifier.ShiftModifier)
    assert lab.scene.overlays.probe_size == pytest.approx((1, 1), abs=0.03)
    assert "Answers long for the box. Throughout, f lies between " in notes(lab)
    lab.click((5.5, 7))
    assert "Undecided" in notes(lab)
    lab.keys("Esc")
    lab.click((1, 1))
    assert lab.scene.overlays.probe_size == (0, 0)
    handle = lab.canvas.position(1, 1) + QPointF(18, -18)
    lab.mouse("press", handle)
    lab.mouse("move", (3, 2))
    lab.mouse("release", (3, 2))
    assert lab.scene.overlays.probe == pytest.approx((2, 1.5), abs=0.03)
    assert "Answers short for the box" in notes(lab)


def test_a_table_is_answered_shown_saved_and_exported(lab, tmp_path, monkeypatch):
    (tmp_path / "new.csv").write_text('width,length\n2,"[6, 7]"\n3,"[4, 7]"\n4,1\n')
    monkeypatch.setattr("vsvm_gui.ui.exporting.exports.ask_open_path", lambda *_: tmp_path / "new.csv")
    monkeypatch.setattr("vsvm_gui.ui.features.apply_dialog.ask_save_path", lambda *_: tmp_path / "out.csv")
    lab.open(RODS)
    lab.menu("Apply to a Table")
    dialog = lab.dialog(ApplyDialog)
    wait_until(dialog.export_button.isEnabled, 60)
    assert "Answered 2 of 3 rows" in dialog.report.toPlainText()
    assert [dialog.rows.model().headerData(row, Qt.Orientation.Vertical) for row in range(3)] == [2, 3, 4]
    dialog.export_button.click()
    wait_until((tmp_path / "out.csv").exists, 60)
    dialog.reject()
    rows = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert [row["answer"] for row in rows] == ["long", "", "short"]
    assert lab.shape("new-row-unanswered").points.tolist() == [[5.5, 3]]
    assert parse_scene(scene_to_json(lab.scene).encode()) == lab.scene
    lab.menu("Remove the New Rows")
    assert "new-row" not in lab.roles()


def test_another_method_keeps_three_classes_apart_unless_asked(lab):
    lab.open(preset("three-classes").scene())
    lab.choose("method", "minimax")
    assert len(lab.report.figures["pairs"]) == 3
    lab.choose("multiclass", "rest")
    assert [group.name for group in lab.scene.groups] == ["A", "not A"]
