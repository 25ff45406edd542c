import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.scenes import four_boxes, two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Minimax
from vsvm_gui.ui.dialogs.forms import AxesDialog, SampleDialog
from vsvm_gui.ui.teaching.homework.dialog import ExerciseDialog

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_an_empty_scene_leads_the_user_to_a_model(lab):
    lab.open(Scene())
    assert "no samples" in lab.lab.notice.label.text()
    lab.click((0.5, 0.0))
    assert lab.report.status == "one class"
    assert "Add a point of the other class" in lab.lab.notice.label.text()
    lab.keys("2")
    lab.click((-0.5, 0.0))
    assert lab.scene.samples == two_points().samples
    assert {"answered", "volume", "base-boundary", "support"} <= lab.roles()
    assert not lab.lab.notice.isVisible()
    assert lab.lab.result.headline.text().startswith("Answers")


def test_shift_draws_the_other_class_and_a_new_class_can_be_drawn(lab):
    lab.click((0.0, 0.5), SHIFT)
    lab.menu("New Class")
    lab.click((0.0, -0.6))
    assert [sample.label for sample in lab.scene.samples[2:]] == ["-1", "class 3"]
    assert len(lab.report.figures["answered_by_class"]) == 3


def test_quick_moves_make_few_edits_and_the_last_is_never_lost(lab):
    edits = []
    lab.document.changed.connect(lambda: edits.append(lab.scene.samples[0].y))
    lab.mouse("press", (0.5, 0.0))
    for step in range(1, 21):
        lab.mouse("move", (0.5, step / 40))
    assert len(edits) == 1
    wait_until(lambda: edits[-1] == pytest.approx(0.5, abs=0.01))
    lab.mouse("move", (0.5, 0.2))
    lab.mouse("move", (0.5, 0.7))
    assert lab.canvas.cancel_gesture()
    wait_until(lambda: lab.live.is_settled)
    assert lab.scene.samples[0].y == 0


def test_a_drag_is_one_undo_step_and_pictures_arrive_during_it(lab):
    start = lab.scene
    lab.mouse("press", (0.5, 0.0))
    for y in (0.2, 0.4, 0.6):
        lab.mouse("move", (0.5, y))
        wait_until(lambda: lab.live.is_current)
        assert lab.live.outcome.request.scene.samples[0].y == pytest.approx(y)
    lab.mouse("release", (0.5, 0.6))
    moved = lab.scene
    lab.keys("Ctrl+Z")
    assert lab.scene == start
    assert not lab.document.can_undo
    lab.keys("Ctrl+Y")
    assert lab.scene == moved


def test_escape_abandons_a_drag(lab):
    lab.mouse("press", (0.5, 0.0))
    lab.mouse("move", (0.1, 0.4))
    lab.keys("Esc")
    lab.mouse("move", (0.2, 0.5))
    lab.mouse("release", (0.2, 0.5))
    assert lab.scene == two_points()
    assert not lab.document.can_undo


def test_deleting_in_mid_drag_ends_the_drag(lab):
    lab.mouse("press", (-0.5, 0.0))
    lab.mouse("move", (-0.4, 0.4))
    lab.keys("Del")
    lab.mouse("move", (0.2, 0.5))
    lab.mouse("release", (0.2, 0.5))
    assert lab.scene.samples == (Sample(0.5, 0.0, "+1"),)


def test_a_box_is_drawn_resized_moved_and_relabelled(lab):
    lab.keys("B")
    lab.drag((0.4, 0.8), (0.0, 0.4))
    assert lab.scene.samples[2] == Sample((0.0, 0.4), (0.4, 0.8), "+1")
    lab.drag((0.4, 0.6), (-0.2, 0.7))  # the right handle, past the left side
    assert lab.scene.samples[2] == Sample((-0.2, 0.0), (0.4, 0.8), "+1")
    lab.drag((-0.1, 0.6), (-0.1, 0.5))
    lab.keys("L")
    box = lab.scene.samples[2]
    assert (box.y, box.label) == (pytest.approx((0.3, 0.7)), "-1")


def test_box_selection_moves_copies_and_deletes(lab):
    lab.open(four_boxes(Minimax()))
    lab.keys("S")
    lab.drag((0.95, 0.9), (0.1, -0.9))
    assert lab.document.selection == {0, 1}
    lab.drag((0.5, 0.2), (0.6, 0.2), CONTROL)
    assert lab.document.selection == {4, 5}
    assert lab.scene.samples[:4] == four_boxes(Minimax()).samples
    assert lab.scene.samples[5].x == pytest.approx((0.4, 0.9))
    lab.keys("Ctrl+X")
    assert len(lab.scene.samples) == 4
    lab.keys("Ctrl+V")
    assert lab.scene.samples[5].x == pytest.approx((0.4, 0.9))
    lab.keys("Ctrl+A", "Del")
    assert lab.scene.samples == ()


def test_the_brush_sprays_and_a_quick_sweep_erases(lab):
    lab.keys("E")
    lab.drag((-0.9, 0.0), (0.9, 0.0), steps=1)
    assert lab.scene.samples == ()
    lab.keys("R")
    lab.drag((-0.8, 0.5), (0.8, 0.5))
    assert len(lab.scene.samples) > 15
    assert all(abs(sample.y - 0.5) < 0.3 for sample in lab.scene.samples)
    lab.keys("Ctrl+Z")
    assert lab.scene.samples == ()


def test_the_keyboard_alone_adds_selects_moves_and_edits(lab):
    lab.keys("A")
    dialog = lab.dialog(SampleDialog)
    dialog.x_field.setText("[3, 2]")
    dialog.y_field.setText("0,25")
    dialog.accept()
    assert "lower bound" in dialog.problem.text()
    dialog.x_field.setText("0.5 ± 0.25")
    dialog.accept()
    assert lab.scene.samples[2] == Sample((0.25, 0.75), 0.25, "+1")
    lab.keys("N", "Up")
    assert lab.scene.samples[0].y > 0
    lab.keys("F2")
    dialog = lab.dialog(SampleDialog)
    dialog.y_field.setText("-0.125")
    dialog.accept()
    assert lab.scene.samples[0] == Sample(0.5, -0.125, "+1")


def test_zoom_and_pan_change_neither_the_scene_nor_the_solution(lab):
    solution, home = lab.live.outcome.solutions.main, lab.canvas.projection.extent
    lab.keys("Ctrl+=", "H")
    lab.mouse("press", QPointF(300, 200))
    lab.mouse("move", QPointF(350, 260))
    lab.mouse("release", QPointF(350, 260))
    lab.settle()
    assert lab.live.outcome.request.view.extent == lab.canvas.projection.extent != home
    assert lab.live.outcome.solutions.main is solution
    assert not lab.document.is_modified
    lab.keys("Ctrl+0")
    assert lab.canvas.projection.extent == home


def test_fit_to_data_finds_far_samples(lab):
    lab.open(Scene(samples=(Sample(1e6, 5e5, "+1"), Sample(2e6, 7e5, "-1"))))
    lab.keys("F")
    assert all(lab.canvas.rect().contains(lab.canvas.position(s.x, s.y).toPoint()) for s in lab.scene.samples)


def test_a_slider_drag_is_one_step_and_a_bad_value_is_refused(lab):
    control = lab.lab.settings.sliders["C"]
    middle = control.slider.rect().center()
    QTest.mousePress(control.slider, Qt.MouseButton.LeftButton, pos=middle)
    for by in (10, 20, 30):
        QTest.mouseMove(control.slider, middle + QPointF(by, 0).toPoint())
    QTest.mouseRelease(control.slider, Qt.MouseButton.LeftButton)
    assert lab.scene.model.C > 30
    lab.keys("Ctrl+Z")
    assert lab.scene.model.C == 10
    for text in ("-3", "many", "[1, 2]"):
        lab.type_value("C", text)
        assert (lab.scene.model.C, control.field.text()) == (10, "10")
    lab.type_value("C", "2,5")
    assert lab.scene.model.C == 2.5


def test_a_typed_value_hands_the_keys_back_to_the_canvas(lab):
    lab.keys("P")
    lab.lab.settings.sliders["C"].field.setFocus()
    lab.type_value("C", "30")
    assert lab.canvas.hasFocus()


def test_a_long_task_leaves_the_canvas_its_room(lab):
    lab.open(two_points(task="Explain.\n" * 60))
    assert lab.window.height() == 720
    assert lab.canvas.height() > 400


def test_axes_and_classes_can_be_renamed_and_stay_plain_text(lab):
    lab.menu("Axes and Classes")
    dialog = lab.dialog(AxesDialog)
    dialog.axis_fields[0][0].setText("<b>x</b>")
    dialog.axis_fields[0][1].setText("[-2, 2]")
    dialog.class_fields[0].setText("R&D")
    dialog.accept()
    assert lab.scene.axes == Axes(Axis("<b>x</b>", (-2.0, 2.0)), Axis("x2"))
    assert lab.scene.samples[0].label == "R&D"
    assert lab.canvas.getAxis("bottom").label.toPlainText().strip() == "<b>x</b>"


def test_an_exercise_shows_its_task_and_holds_its_locks(lab):
    lab.menu("Exercise")
    dialog = lab.dialog(ExerciseDialog)
    dialog.task.setPlainText("Find the <least> C.")
    dialog.open_boxes["C"].click()
    dialog.accept()
    locked = lab.scene
    lab.click((0.0, 0.5))
    lab.drag((0.5, 0.0), (0.2, 0.2))
    assert lab.scene == locked
    assert "locked: Samples" in lab.window.statusBar().currentMessage()
    assert lab.window.task.isVisible()
    assert lab.window.task.label.document.toPlainText() == "Find the <least> C.\nYou may change: C"
    assert not lab.lab.settings.sliders["gamma"].isEnabled()
    lab.keys("]")
    assert lab.scene.model.C > 10
