"""Nothing is lost or hidden: other writers, autosave, other keyboards, and what the canvas owns up to."""

import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.scenes import four_boxes, two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene import edits
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import Minimax
from vsvm_gui.ui.dialogs.help import TextWindow

Button, Held = QMessageBox.StandardButton, Qt.KeyboardModifier


def will_answer(button):
    """The question lands in the list."""
    asked = []

    def answer():
        if box := QApplication.activeModalWidget():
            asked.append(box.text())
            box.button(button).click()

    QTimer.singleShot(0, answer)
    return asked


@pytest.fixture
def path(lab, tmp_path):
    path = tmp_path / "shared.vsvm"
    save_scene(two_points(), path)
    lab.window.files.open(path)
    wait_until(lambda: lab.document.path == path)
    return path


def test_save_asks_before_it_overwrites_another_writer(lab, path, monkeypatch):
    mine, theirs = path.with_name("mine.vsvm"), edits.changed(two_points(), task="theirs")
    monkeypatch.setattr("vsvm_gui.ui.saving.scene_files.ask_save_path", lambda *arguments: mine)
    lab.click((0.3, 0.6))
    save_scene(theirs, path)
    asked = will_answer(Button.Cancel)
    lab.menu("Save")
    assert "shared.vsvm has changed on disk" in asked[0]
    assert (load_scene(path), lab.document.is_modified) == (theirs, True)
    will_answer(Button.Save)
    lab.menu("Save")
    assert (load_scene(path), load_scene(mine)) == (theirs, lab.scene)
    save_scene(theirs, mine)
    will_answer(Button.Yes)
    lab.menu("Save")
    assert load_scene(mine) == lab.scene
    mine.touch()
    lab.click((0.1, 0.8))
    asked = will_answer(Button.Cancel)
    lab.menu("Save")
    lab.settle()
    assert (asked, len(load_scene(mine).samples)) == ([], 4)


def test_closing_asks_when_the_file_is_gone(lab, path):
    path.unlink()
    asked = will_answer(Button.Cancel)
    assert not lab.window.close()
    assert "no longer on disk" in asked[0]
    will_answer(Button.Save)
    lab.menu("New")
    assert load_scene(path) == two_points()


def test_autosave_says_when_it_stops_and_when_it_works_again(lab):
    autosave, warning = lab.window.autosave, lab.window.autosave_warning
    autosave.folder.write_text("in the way")
    autosave.check()
    box = lab.dialog(QMessageBox)
    assert str(autosave.folder) in box.text()
    box.accept()
    lab.click((0.3, 0.6))
    assert not autosave.save_now()
    assert warning.isVisible()
    autosave.folder.unlink()
    lab.click((0.1, 0.8))
    wait_until(warning.isHidden, 20)
    assert load_scene(autosave.path(".vsvm")) == lab.scene


@pytest.mark.parametrize("lock", ["", "1\nvsvm\nanother-name\n"])
def test_an_autosave_is_offered_whatever_its_dead_lock_says(lab, lock):
    left = lab.window.autosave.folder / "left.vsvm"
    left.parent.mkdir()
    save_scene(two_points(), left)
    left.with_suffix(".lock").write_text(lock)
    orphan = lab.window.autosave.orphan()
    assert [path for _, path, _ in orphan.found] == [left]
    assert lab.window.autosave.orphan() is None
    orphan.lock.unlock()


def test_a_long_class_name_does_not_widen_the_panel(lab):
    lab.open(edits.with_class_names(two_points(), ["W" * 45, "b"]))
    assert "W…W" in lab.lab.result.details.text()
    assert lab.lab.panel.widget().width() <= lab.lab.panel.viewport().width()


def test_brackets_typed_with_altgr_are_shortcuts_except_in_a_field(lab):
    def type_sign(sign, held):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(sign), held, sign)
        QApplication.sendEvent(lab.window.windowHandle(), event)

    lab.open(four_boxes(Minimax()))
    lab.keys("P")
    lab.lab.settings.choices["method"].setFocus()
    type_sign("]", Held.GroupSwitchModifier)
    type_sign("{", Held.ControlModifier | Held.AltModifier)
    model = lab.scene.model
    assert model.C > 10
    assert model.box_scale < 1
    lab.lab.settings.sliders["C"].field.setFocus()
    type_sign("]", Held.GroupSwitchModifier)
    assert lab.scene.model == model


def test_a_click_on_a_new_scene_draws_whatever_the_tool_was(lab):
    lab.keys("Q", "Ctrl+N")
    lab.click((0.3, 0.6))
    assert (len(lab.scene.samples), lab.scene.overlays.probe) == (1, None)


def test_help_names_the_command_key_on_a_mac(lab, monkeypatch):
    monkeypatch.setattr("vsvm_gui.ui.keyboard.sys", type("Mac", (), {"platform": "darwin"}))
    lab.menu("Guide")
    text = lab.dialog(TextWindow).browser.toPlainText()
    assert "Cmd+D" in text
    assert "Ctrl" not in text


def test_a_program_that_copied_samples_ends_cleanly():
    code = (
        "from PySide6.QtWidgets import QApplication; from vsvm_gui.ui.clipboard import copy_samples;"
        "application = QApplication([]); copy_samples([], 'x')"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_side_view_pushes_no_sample_out_of_view(lab):
    lab.click((1.4, 0.2))
    lab.keys("Ctrl+K")
    lab.settle()
    assert lab.canvas.width() < 700
    assert lab.canvas.projection.extent.x[1] > 1.4


def test_three_classes_keep_their_own_marks_under_a_two_class_method(lab):
    lab.open(edits.added(edits.with_class(two_points(Minimax()), "c"), [Sample(-0.5, 0.5, "c")]))
    entries, theme = lab.lab.legend.entries[:3], lab.window.appearance.theme
    assert [entry.legend for entry in entries] == ["+1", "-1", "c"]
    assert len({theme.look(entry).marker for entry in entries}) == 3
    second, third = (lab.action(name).icon().pixmap(32).toImage() for name in ("-1", "c"))
    assert second != third


def test_the_counted_area_is_marked_and_an_unfinished_picture_says_so(lab, monkeypatch):
    assert lab.shape("counted").lines[0].max(axis=0).tolist() == [1, 1]
    may_finish = threading.Event()

    def slowly(spaces, xs, ys, *more, **named):
        may_finish.wait(60)
        return np.zeros((len(ys), len(xs)), bool)

    monkeypatch.setattr("vsvm_gui.picture.methods.version_space.contradicted", slowly)
    lab.keys("K")
    wait_until(lambda: lab.canvas.surface.is_working and "Still checking" in lab.lab.result.notes.text(), 30)
    may_finish.set()
    lab.settle()
    assert not lab.canvas.surface.is_working
    assert "contradicts 0%" in lab.lab.result.notes.text()


def test_the_solid_models_errors_do_not_stand_under_the_dashed_one(lab):
    scene = edits.with_model(preset("moons").scene(), method="svm", C=10, gamma=4)
    lab.open(edits.with_overlays(scene, concept=True, compare=scene.model.changed(C=1, gamma=9)))
    result = lab.lab.result
    assert "rong" in result.notes.text()
    assert result.notes.y() < result.second.y()
    assert all(words in lab.shape("second-boundary").legend for words in ("C = 1", "γ = 9"))
