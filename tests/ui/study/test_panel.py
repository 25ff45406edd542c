import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vsvm_gui.export.study.csv import study_csv
from vsvm_gui.picture.theme import DARK
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.study.result import VSSVMS
from vsvm_gui.ui.jobs import any_job_is_busy
from vsvm_gui.ui.study import page
from vsvm_gui.ui.study.paper import panel as study_panel
from vsvm_gui.ui.study.paper.panel import StudyPanel

POINTS = np.random.default_rng(0).uniform(-1, 1, (16, 2)).tolist()
SCENE = Scene(samples=tuple(Sample(x, y, "+1" if x > 0 else "-1") for x, y in POINTS))


@pytest.fixture
def panel(qtbot):
    panel = StudyPanel()
    qtbot.addWidget(panel)
    panel.resize(1270, 600)
    panel.show()
    panel.show_scene(SCENE)
    return panel


@pytest.fixture
def press(qtbot):
    def press(button):
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=300_000)

    return press


def test_start_shows_both_protocols_until_the_samples_change(panel, press):
    press(panel.start_button)
    for view, outcome in zip(panel.views, panel.study.outcomes, strict=True):
        negatives = outcome.curves[VSSVMS["rbf"]].negatives
        assert view.plots[1].chart.parts[-1].points[0, 0] == negatives.rejection[0]
        assert view.table.item(1, 4).text() == f"{negatives.least_rejection:.1%}"
    panel.show_scene(replace(SCENE, model=SCENE.model.changed(C=3.0)))
    panel.show_theme(DARK)
    assert panel.status.text() == "Done."
    panel.show_scene(replace(SCENE, samples=SCENE.samples[1:]))
    assert "an earlier scene" in panel.status.text()
    assert not panel.csv_button.isEnabled()
    panel.show_scene(SCENE)
    assert panel.csv_button.isEnabled()
    panel.form.seed.stepUp()
    assert "earlier choices" in panel.status.text()


def test_an_edit_during_the_run_marks_its_result(panel, qtbot):
    qtbot.keyClick(panel.start_button, Qt.Key.Key_Return)
    panel.show_scene(replace(SCENE, samples=SCENE.samples[1:]))
    qtbot.waitUntil(lambda: panel.study is not None, timeout=300_000)
    assert "an earlier scene" in panel.status.text()


def test_cancel_shows_no_result(panel, qtbot, press):
    qtbot.mouseClick(panel.start_button, Qt.MouseButton.LeftButton)
    assert panel.progress.isVisible()
    press(panel.cancel_button)
    assert (panel.study, panel.status.text()) == (None, "Cancelled.")
    assert panel.start_button.isEnabled()


def test_a_table_is_studied_with_the_chosen_label_and_exported(panel, qtbot, press, tmp_path, monkeypatch):
    rows = (f"{x},{y},{'<b>up</b>' if y > 0 else 'down'},{'ab'[x > 0]}" for x, y in POINTS)
    (tmp_path / "t.csv").write_text("\n".join(["x,y,side,class", *rows]))
    monkeypatch.setattr(study_panel, "ask_open_path", lambda *_: tmp_path / "t.csv")
    monkeypatch.setattr(page, "ask_save_path", lambda parent, title, name, filters: tmp_path / name)
    press(panel.form.open_button)
    assert panel.form.label.currentText() == "class"
    qtbot.keyClick(panel.form.label, Qt.Key.Key_Up)
    qtbot.keyClick(panel.form.positive, Qt.Key.Key_Down)
    press(panel.start_button)
    assert 'Positive: "<b>up</b>"' in panel.notes.toPlainText()
    panel.show_scene(Scene())
    press(panel.csv_button)
    press(panel.figure_button)
    assert (tmp_path / "study.csv").read_bytes() == study_csv(panel.study)
    assert (tmp_path / "study.pdf").read_bytes().startswith(b"%PDF")
    monkeypatch.setattr(study_panel, "ask_open_path", lambda *_: tmp_path / "absent.csv")
    press(panel.form.open_button)
    assert "Cannot read" in panel.status.text()
    assert panel.csv_button.isEnabled()


def test_a_scene_that_cannot_be_studied_says_why(panel, press):
    panel.show_scene(Scene())
    press(panel.start_button)
    assert "no samples" in panel.status.text()


def test_it_fits_a_small_screen_and_every_control_has_a_name(panel):
    assert panel.minimumSizeHint().boundedTo(panel.size()) == panel.minimumSizeHint()
    assert (panel.width(), panel.height()) == (1270, 600)
    controls = [
        widget
        for parent in (panel, panel.form, *panel.views)
        for widget in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert len(controls) == 13
    assert all(widget.accessibleName() for widget in controls)


def test_importing_it_loads_no_solver():
    code = "import sys, vsvm_gui.ui.study.paper.panel; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"sklearn", "scipy", "numba", "matplotlib"} & set(loaded.split())
