from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.scenes import orchard, two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene.automatic import Tuned
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.goals import Goal
from vsvm_gui.scene.locks import LOCK_TITLES
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import Svm
from vsvm_gui.solution.teaching.marking import mark_files
from vsvm_gui.ui.teaching.homework import hand_out
from vsvm_gui.ui.teaching.homework.dialog import ExerciseDialog
from vsvm_gui.ui.teaching.homework.marks_dialog import MarksDialog


def set_exercise(lab, measure, relation, value):
    lab.menu("Exercise")
    dialog = lab.dialog(ExerciseDialog)
    QTest.mouseClick(dialog.goals.add_button, Qt.MouseButton.LeftButton)
    row = dialog.goals.rows[-1]
    row.measure.setCurrentIndex(row.measure.findData(measure))
    row.relation.setCurrentText(relation)
    row.number.setText(value)
    dialog.open_boxes["C"].setChecked(True)
    dialog.accept()
    lab.settle()
    return dialog


def test_an_exercise_is_set_answered_and_marked(lab, tmp_path):
    set_exercise(lab, "answered", "at least", "45")
    assert lab.scene.homework.goals == (Goal("answered", "at least", 0.45),)
    save_scene(lab.scene, tmp_path / "exercise.vsvm")
    strip = lab.window.task
    assert strip.goals.labels[0].text().endswith("% (aim: 45% or more)")
    lab.type_value("C", "0.1")
    assert not strip.goals.are_met  # until the new scene has been measured
    lab.settle()
    assert strip.goals.labels[0].text().startswith("✓")
    QTest.keyClicks(strip.name, "Pen Name")
    QTest.keyClicks(strip.answer, "A small C.")
    save_scene(lab.scene, tmp_path / "mine.vsvm")
    assert load_scene(tmp_path / "mine.vsvm").homework.answer == "A small C."
    lab.keys("Ctrl+Z")
    assert (strip.answer.toPlainText(), lab.scene.model.C) == ("", 0.1)

    dialog = MarksDialog(lab.window, tmp_path / "exercise.vsvm", tmp_path)
    wait_until(lambda: dialog.marks, 60)
    rows = {dialog.table.item(row, 0).text(): row for row in range(dialog.table.rowCount())}
    assert [dialog.table.item(rows["mine.vsvm"], column).text() for column in (1, 2)] == [
        "Pen Name",
        "all goals met",
    ]
    dialog.save(tmp_path / "marks.csv")
    assert "Pen Name,all goals met,1,met" in (tmp_path / "marks.csv").read_text(encoding="utf-8-sig")


def listed(dialog):
    return [name for name, box in dialog.open_boxes.items() if box.isVisible()]


def test_a_new_exercise_lists_what_applies_and_locks_all_that_is_not_ticked(lab):
    lab.open(two_points(Svm(kernel="linear")))
    lab.menu("Exercise")
    dialog = lab.dialog(ExerciseDialog)
    assert {"samples", "method", "kernel", "C"} <= set(listed(dialog))
    assert not {"gamma", "nu", "search", "multiclass", "box_scale", "layers", "axes"} & set(listed(dialog))
    dialog.goals.add_button.click()
    dialog.accept()
    assert dialog.problem.text().startswith("Tick what students may change")
    dialog.open_boxes["kernel"].click()
    assert {"gamma", "degree"} <= set(listed(dialog))
    dialog.accept()
    assert set(LOCK_TITLES) - set(lab.scene.locked) == {"kernel", "layers", "probe"}
    lab.choose("kernel", "rbf")
    lab.click((0.2, 0.7))
    assert (lab.scene.model.kernel, len(lab.scene.samples)) == ("rbf", 2)
    lab.menu("Exercise")
    lab.dialog(ExerciseDialog).remove_button.click()
    assert (lab.scene.locked, lab.scene.homework) == ((), None) and not lab.window.task.isVisible()


def test_a_hand_out_holds_no_trial_and_no_unused_column_and_is_marked_against_the_whole(
    lab, tmp_path, monkeypatch
):
    lab.open(with_model(orchard(), method="svm"))
    set_exercise(lab, "samples", "at least", "1")
    strip, asked = lab.window.task, []
    QTest.keyClicks(strip.name, "Trial Name")
    QTest.keyClicks(strip.answer, "The model answer.")
    lab.settle()
    save_scene(lab.scene, tmp_path / "own.vsvm")
    monkeypatch.setattr(hand_out, "ask_save_path", lambda *_: tmp_path / "out.vsvm")
    monkeypatch.setattr(QMessageBox, "exec", lambda box: asked.append(box.text()) or hand_out.Button.Yes)
    QTest.mouseClick(strip.hand_out_button, Qt.MouseButton.LeftButton)
    assert "would get your solution" in asked[0] and lab.scene.homework.name == "Trial Name"
    text = (tmp_path / "out.vsvm").read_text()
    assert not any(word in text for word in ("Trial", "model answer", "soil", "clay"))
    lab.open(load_scene(tmp_path / "out.vsvm"))
    assert strip.name.isVisible() and not strip.hand_out_button.isVisible()
    (mark,) = mark_files(load_scene(tmp_path / "own.vsvm"), [tmp_path / "out.vsvm"], tmp_path).marks
    assert (mark.verdict, mark.notes) == ("all goals met", ("No name.",))


def test_a_choice_that_is_still_to_be_made_leaves_a_locked_setting_alone(lab):
    scene = with_model(preset("moons").scene(), method="svm", C=0.0123)
    lab.open(changed(remembered(scene, Tuned, ["C"], pending=True), locked=("C",)))
    wait_until(lambda: not any(choice.pending for choice in lab.scene.automatic))
    assert lab.scene.model == scene.model


def test_a_goal_without_its_number_keeps_the_dialog_open(lab):
    dialog = set_exercise(lab, "support", "at most", "few")
    assert dialog.isVisible() and dialog.problem.text() == "The goal “Support vectors” needs a whole number."
    assert lab.scene.homework is None


def test_a_lessons_goal_is_recognised_and_can_be_shown(lab, play):
    step = """text = "Words."
samples = { a = [[0.5, 0.5], [-0.5, -0.5]], b = [[-0.5, 0.5], [0.5, -0.5]] }
model = { method = "midpoint", kernel = "linear" }
goals = [["training_errors", "at most", 0]]
success = "Well done."
outcome = [{ model.kernel = "poly" }]
"""
    panel = play(step, step)
    assert not panel.success.isVisible()
    lab.choose("kernel", "rbf")
    lab.settle()
    assert panel.success.isVisible()
    lab.keys("Right")
    QTest.mouseClick(panel.solution_button, Qt.MouseButton.LeftButton)
    lab.settle()
    assert lab.scene.model.kernel == "poly" and panel.tally.text().endswith("Goals reached unaided: 1 of 2.")
