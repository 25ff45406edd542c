from pkgutil import resolve_name

import pytest

from tests.export.figure_scenes import BOXES, POINTS, figured, words_in
from tests.ui.driver import wait_until
from vsvm_gui.scene import edits
from vsvm_gui.scene.comparisons import HOLD
from vsvm_gui.ui.exporting import dialog as export_dialog
from vsvm_gui.ui.exporting.dialog import ExportDialog
from vsvm_gui.ui.side_views.frame import SIDE_VIEWS


def test_panels_are_gathered_across_scenes_and_edited_in_the_lab(lab):
    first = lab.scene
    lab.menu("Add as Panel")
    lab.open(POINTS)
    lab.menu("Add as Panel")
    assert [panel.samples for panel in lab.scene.panels] == [first.samples, POINTS.samples]
    lab.menu("Export Figure")
    lab.dialog(ExportDialog).form.panels.buttons["Edit in Lab"].click()
    assert (lab.scene.samples, len(lab.scene.panels)) == (first.samples, 2)
    lab.keys("Ctrl+Z")
    assert lab.scene.samples == POINTS.samples


def test_a_side_view_is_exported_by_its_button(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(export_dialog, "ask_save_path", lambda *_: tmp_path / "table.svg")
    lab.open(figured(POINTS))
    lab.window.side_view.show_view("table")
    lab.document.select([1, 2])
    lab.settle()
    lab.window.side_view.export_button.click()
    lab.dialog(ExportDialog).export_button.click()
    wait_until((tmp_path / "table.svg").exists)
    assert {"2 of 6 samples.", "0.65", "vote"} <= set(words_in((tmp_path / "table.svg").read_bytes()))


@pytest.mark.parametrize("name", SIDE_VIEWS)
def test_every_side_view_offers_a_chart(name):
    assert callable(resolve_name(f"vsvm_gui.ui.{SIDE_VIEWS[name].widget}").chart)


@pytest.mark.parametrize("method", ["minimax", "regression"])
def test_held_settings_stay_as_a_dashed_line_while_the_sliders_move(lab, method):
    lab.open(edits.with_model(BOXES, method=method))
    lab.choose("compare", HOLD)
    lab.type_value("C", "2")
    lab.type_value("gamma", "1")
    assert lab.shape("second-boundary").legend == "C = 10, γ = 2.5"
    assert lab.lab.settings.choices["compare"].currentText() == "Held: C = 10, γ = 2.5"
