import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QMessageBox,
    QScrollBar,
)

from tests.scenes import four_boxes, two_points
from tests.ui.driver import wait_until
from vsvm_gui.export.figure import export_figure
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.settings import Minimax
from vsvm_gui.ui.dialogs.help import TextWindow
from vsvm_gui.ui.importing.dialog import ImportDialog
from vsvm_gui.ui.saving.recovery import Recovery
from vsvm_gui.ui.state import recent_files
from vsvm_gui.ui.window import MainWindow

Button = QMessageBox.StandardButton


def will_answer(button):
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().button(button).click())


@pytest.fixture
def chosen_path(monkeypatch, tmp_path):
    path = tmp_path / "scene.vsvm"
    monkeypatch.setattr("vsvm_gui.ui.saving.scene_files.ask_save_path", lambda *arguments: path)
    monkeypatch.setattr("vsvm_gui.ui.saving.scene_files.ask_open_path", lambda *arguments: path)
    monkeypatch.setattr("vsvm_gui.ui.exporting.exports.ask_save_path", lambda *arguments: path)
    return path


def test_a_saved_scene_reopens_with_its_view_and_numbers(lab, chosen_path):
    lab.click((0.3, 0.6))
    lab.keys("Ctrl+=", "Ctrl+S")
    report, extent = lab.report, lab.canvas.projection.extent
    assert lab.window.windowTitle() == "scene – VSVM Lab"
    lab.keys("Ctrl+N")
    assert lab.scene.samples == ()
    lab.menu("scene.vsvm")
    wait_until(lambda: lab.scene.samples)
    assert lab.report == report
    assert lab.canvas.projection.extent.x == pytest.approx(extent.x)
    assert recent_files() == [chosen_path]


@pytest.mark.parametrize(
    ("button", "samples", "saved"), [(Button.Cancel, 3, 0), (Button.Discard, 0, 0), (Button.Save, 0, 1)]
)
def test_unsaved_changes_are_asked_about(lab, chosen_path, button, samples, saved):
    lab.click((0.3, 0.6))
    will_answer(button)
    lab.menu("New")
    assert (len(lab.scene.samples), chosen_path.exists()) == (samples, saved)


def test_a_broken_file_names_the_field_and_leaves_the_scene(lab, chosen_path):
    chosen_path.write_text('{"format": "vsvm-scene", "version": 1, "samples": [{"x": "a", "y": 0}]}')
    lab.keys("Ctrl+O")
    assert "samples[0].x" in lab.dialog(QMessageBox).text()
    assert lab.scene == two_points()


def test_a_failed_save_says_why_and_keeps_the_changes_unsaved(lab, chosen_path):
    chosen_path.mkdir()
    lab.click((0.3, 0.6))
    lab.keys("Ctrl+S")
    assert "Cannot write" in lab.dialog(QMessageBox).text()
    assert lab.document.is_modified


def test_a_dropped_figure_restores_its_scene_but_is_never_saved_over(lab, tmp_path):
    export_figure(four_boxes(Minimax()), tmp_path / "figure.svg")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "figure.svg")])
    lab.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    wait_until(lambda: lab.scene == four_boxes(Minimax()))
    assert lab.document.path is None


def test_pasted_cells_become_a_scene(lab):
    QApplication.clipboard().setText("length\twidth\tkind\n1\t2\ta\n3\t4\tb\n5\t7\ta\n")
    lab.keys("Ctrl+V")
    dialog = lab.dialog(ImportDialog)
    lab.settle()
    dialog.accept()
    assert (lab.scene.axes.x.name, lab.scene.classes) == ("length", ("a", "b"))
    assert lab.document.is_modified


def test_samples_are_exported_with_their_results(lab, chosen_path):
    lab.open(four_boxes(Minimax()))
    lab.menu("Export Samples")
    wait_until(chosen_path.exists)
    assert "vote,margin,worst_x,worst_y,weight" in chosen_path.read_text(encoding="utf-8-sig")


def test_the_table_and_the_canvas_share_their_selection(lab):
    lab.keys("Ctrl+T")
    lab.settle()
    table = lab.window.side_view.views["table"]
    lab.click((-0.5, 0.0))
    assert [index.row() for index in table.view.selectionModel().selectedRows()] == [1]
    QTest.mouseClick(
        table.view.viewport(),
        Qt.LeftButton,
        pos=table.view.visualRect(table.view.model().index(0, 0)).center(),
    )
    assert lab.document.selection == {0}


def test_typing_in_the_table_edits_the_cell_and_fires_no_shortcut(lab):
    lab.keys("Ctrl+T")
    view = lab.window.side_view.views["table"].view
    view.setFocus()
    view.setCurrentIndex(view.model().index(0, 0))
    for character in "[0.2, 0.5]\r":
        QTest.keyClick(QApplication.focusWidget(), character)
    wait_until(lambda: lab.scene.samples[0].x == (0.2, 0.5), 10)
    assert lab.scene.model == two_points().model


def test_the_theme_and_size_are_remembered(lab):
    lab.keys("Ctrl+Shift+D")
    lab.window.resize(700, 500)
    lab.window.close()
    again = MainWindow(two_points())
    assert (again.appearance.theme.name, again.height()) == ("dark", 500)
    again.close()


def test_help_works_offline_and_lists_the_shortcuts(lab):
    for key, text in (("F1", "challenger"), ("Ctrl+/", "Presenter Mode")):
        lab.keys(key)
        window = lab.dialog(TextWindow)
        assert text in window.browser.toPlainText()
        window.close()


def test_every_control_has_an_accessible_name_and_no_key_is_used_twice(lab):
    lab.keys("Ctrl+T", "Ctrl+2")
    for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit):
        for control in lab.window.findChildren(kind):
            internal = isinstance(control, QScrollBar) or control.objectName().startswith(("qt_", "Scroll"))
            if not internal and not control.isHidden() and control.focusPolicy() != Qt.FocusPolicy.NoFocus:
                assert control.accessibleName() or (kind is QAbstractButton and control.text()), control
    keys = [
        key.toString() for owner in (lab.window, lab.canvas) for a in owner.actions() for key in a.shortcuts()
    ]
    assert len(keys) == len(set(keys))


def test_an_unexpected_error_is_told_and_the_scene_kept(lab, tmp_path, caplog):
    lab.click((0.3, 0.6))
    Recovery(lab.window, lab.window.autosave, tmp_path / "log").report(KeyError, KeyError("lost"), None)
    assert "KeyError: 'lost'" in lab.dialog(QMessageBox).text()
    assert "Unexpected error" in caplog.text
    assert load_scene(lab.window.autosave.path(".vsvm")) == lab.scene


_EDIT_AND_WAIT = """
from vsvm_gui.scene import edits
from vsvm_gui.ui.application import Application
application = Application()
application.window.document.edit(lambda scene: edits.changed(scene, task="unsaved"))
application.exec()
"""


def test_a_killed_copy_is_recovered_and_a_running_one_left_alone(lab):
    autosave = lab.window.autosave
    with subprocess.Popen([sys.executable, "-c", _EDIT_AND_WAIT]) as other:
        try:
            wait_until(lambda: list(autosave.folder.glob("*.vsvm")), 120)
            assert autosave.orphan() is None
        finally:
            other.kill()
    Recovery(lab.window, lab.window.autosave, None).offer_unsaved_work()
    lab.dialog(QMessageBox).defaultButton().click()
    assert (lab.scene.task, lab.document.is_modified) == ("unsaved", True)
    assert list(autosave.folder.glob("*.vsvm")) == [autosave.path(".vsvm")]


def test_the_window_shows_before_any_solver_is_loaded():
    code = (
        "import sys; from vsvm_gui.ui.application import Application; a = Application(); a.window.show();"
        "a.processEvents(); print(*{'sklearn', 'scipy', 'numba', 'matplotlib'} & set(sys.modules));"
        "a.window.close()"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
