import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.scenes import orchard, two_points
from tests.ui.driver import wait_until
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.features import with_training
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.goals import Goal
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.ui.saving.recovery import Recovery
from vsvm_gui.ui.teaching.authoring import editor as editor_module
from vsvm_gui.ui.teaching.authoring.step_form import StepForm

Button = QMessageBox.StandardButton


def press(button):
    assert button.isEnabled()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def add_step(editor, title):
    press(editor.buttons["Add Step"])
    QTest.keyClicks(editor.form.title, title)
    QTest.keyClicks(editor.form.text, "Some **words**.")
    return editor.form


@pytest.fixture
def editor(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(editor_module, "ask_save_path", lambda *_: tmp_path / "own.vsvmlesson")
    lab.menu("Write a Lesson")
    yield lab.window.lessons.editor
    lab.window.lessons.editor.is_open = False


@pytest.fixture
def questions(monkeypatch):
    """What was asked. `answers` are given in turn."""

    class Questions(list):
        answers = ()

    def answer(box):
        asked.append(box.text())
        return asked.answers[len(asked) - 1]

    asked = Questions()
    monkeypatch.setattr(QMessageBox, "exec", answer)
    return asked


def click_step(editor, row):
    place = editor.steps.visualItemRect(editor.steps.item(row)).center()
    QTest.mouseClick(editor.steps.viewport(), Qt.MouseButton.LeftButton, pos=place)


def leave_unfinished(form):
    form.text.setPlainText("A formula $\\nosuch$, " + "and more " * 600)
    form.question.kind.setCurrentIndex(form.question.kind.findData("choice"))
    form.question.choices.setPlainText("one\ntwo")
    form.question.right.setCurrentIndex(1)
    press(form.goals.add_button)
    row = form.goals.rows[0]
    row.measure.setCurrentIndex(row.measure.findData("support"))
    row.number.setText("few")


def test_a_lesson_is_written_reordered_previewed_saved_and_opened(lab, editor, tmp_path):
    question = add_step(editor, "Two points").question
    question.kind.setCurrentIndex(question.kind.findData("click"))
    QTest.keyClicks(question.ask, "Where?")
    question.mark_button.click()
    for place in [(0.3, 0.3), (-0.4, 0.5), (0.31, 0.3)]:
        lab.click(place)
    question.mark_button.click()
    form = add_step(editor, "Three points")
    lab.click((0.7, 0.6))
    press(form.goals.add_button)
    row = form.goals.rows[0]
    row.measure.setCurrentIndex(row.measure.findData("samples"))
    row.number.setText("2")
    press(editor.buttons["Up"])

    press(editor.buttons["Preview"])
    panel = lab.window.lessons.panel
    assert panel.heading.source == "Three points" and not editor.isVisible()
    lab.keys("Right")
    lab.click((-0.4, 0.5))
    assert panel.question.verdict.text().startswith("✓")
    press(panel.close_button)
    press(editor.buttons["Save"])
    press(editor.close_button)

    first, second = load_lesson(tmp_path / "own.vsvmlesson").steps
    assert (len(first.scene.samples), first.goals) == (3, (Goal("samples", "at most", 2),))
    assert len(second.scene.samples) == 2 and second.question.places == (
        pytest.approx((-0.4, 0.5), abs=0.01),
    )
    lab.window.files.open(tmp_path / "own.vsvmlesson")
    assert lab.scene == first.scene and panel.isVisible() and not editor.isVisible()


def test_a_step_keeps_its_edits_and_its_own_undo(lab, editor, questions):
    add_step(editor, "First")
    lab.choose("kernel", "poly")
    add_step(editor, "Second")
    lab.click((0.7, 0.6))
    lab.keys("Ctrl+=")
    click_step(editor, 0)
    assert (lab.scene.model.kernel, len(lab.scene.samples), lab.scene.view) == ("poly", 2, None)
    lab.keys("Ctrl+Z")
    first, second = editor.lesson().steps
    assert first.scene == two_points()
    assert (second.scene.model.kernel, len(second.scene.samples)) == ("poly", 3) and second.scene.view
    assert not questions


def test_a_solution_is_edited_apart_from_its_step(lab, editor):
    form = add_step(editor, "First")
    press(form.solution.show_button)
    lab.type_value("C", "3")
    press(form.scene.show_button)
    (step,) = editor.lesson().steps
    assert (step.scene, lab.scene, step.outcomes[0].scene.model.C) == (two_points(), two_points(), 3)


@pytest.mark.parametrize("leave", [lambda e: click_step(e, 0), lambda e: press(e.buttons["Preview"])])
def test_a_scene_opened_beside_the_editor_is_not_replaced_unasked(lab, editor, questions, tmp_path, leave):
    add_step(editor, "First")
    save_scene(two_points(), path := tmp_path / "other.vsvm")
    lab.window.files.open(path)
    lab.settle()
    lab.click((0.7, 0.6))
    questions.answers = Button.Cancel, Button.Discard
    leave(editor)
    assert len(lab.scene.samples) == 3 and lab.document.is_modified
    leave(editor)
    assert questions == ["Save the changes to “other”?"] * 2
    assert lab.scene == editor.lesson().steps[0].scene == two_points()


def test_another_scene_is_swapped_into_a_step_and_undo_brings_its_own_back(lab, editor):
    add_step(editor, "First")
    lab.menu("New")
    press(editor.swap_button)
    assert not editor.lesson().steps[0].scene.samples
    lab.keys("Ctrl+Z")
    assert editor.lesson().steps[0].scene == two_points()


def test_an_unfinished_lesson_is_saved_and_opens_in_the_editor_as_it_was(lab, editor, tmp_path):
    editor.title.setText("Mine")
    add_step(editor, "Fine")
    leave_unfinished(add_step(editor, "Unfinished"))
    typed = editor.draft()
    lab.keys("Ctrl+S")
    assert editor.message.text() == "Saved own.vsvmlesson as a draft. Step 2: The question has no text."
    press(editor.close_button)
    lab.window.files.open(tmp_path / "own.vsvmlesson")
    assert editor.isVisible() and editor.steps.currentRow() == 1 and not editor.unsaved()
    assert editor.draft() == typed and editor.form.goals.rows[0].number.text() == "few"


def test_columns_that_train_unseen_are_saved_only_with_consent(lab, editor, questions, tmp_path):
    lab.open(with_training(with_model(orchard(), method="svm"), ("soil",)))
    add_step(editor, "By score")
    questions.answers = Button.Cancel, Button.Yes
    assert not editor.save() and not list(tmp_path.glob("*.vsvmlesson"))
    assert editor.save() and editor.save()
    assert len(questions) == 2 and "noise, age, soil." in questions[0]
    assert "mass" not in (tmp_path / "own.vsvmlesson").read_text()


def test_a_lesson_without_a_step_is_saved(lab, editor, tmp_path):
    editor.title.setText("Only a title")
    press(editor.buttons["Save"])
    assert load_lesson(tmp_path / "own.vsvmlesson").title == "Only a title"


def test_a_draft_and_a_scene_are_autosaved_privately_and_recovered(lab, editor, questions):
    autosave = lab.window.autosave
    leave_unfinished(add_step(editor, ""))
    lab.menu("New")
    lab.click((0.7, 0.6))
    typed, drawn = editor.draft(), lab.scene
    paths = [autosave.path(".vsvmlesson"), autosave.path(".vsvm")]
    wait_until(lambda: all(path.exists() for path in paths), 20)
    assert os.name != "posix" or not any(path.stat().st_mode & 0o077 for path in (*paths, autosave.folder))
    for path in paths:
        path.rename(path.with_stem("killed"))
    editor.begin(None)
    lab.open(two_points())

    Recovery(lab.window, autosave, None).offer_unsaved_work()
    box = lab.dialog(QMessageBox)
    assert "an unsaved lesson of 1 step and an unsaved scene of 1 sample" in box.text()
    box.defaultButton().click()
    assert (editor.unsaved(), lab.scene, lab.document.is_modified) == (typed, drawn, True)
    assert not list(autosave.folder.glob("killed*")) and not questions


def test_a_lesson_is_left_without_a_question_but_later_work_is_asked_about(lab, play, questions):
    panel = play('text = "Words."\npreset = "xor"')
    lab.type_value("C", "3")
    panel.stop()
    assert lab.window.files.may_discard() and not questions
    lab.keys("P")
    lab.click((0.7, 0.6))
    questions.answers = [Button.Cancel]
    assert not lab.window.files.may_discard()


def test_the_window_does_not_close_over_an_unsaved_lesson(lab, editor, monkeypatch):
    add_step(editor, "Draft")
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Cancel)
    assert not lab.window.close() and editor.isVisible()


def test_a_bundled_lesson_passes_through_the_editor_unchanged(lab):
    lab.lesson(1)
    lesson = lab.window.lessons.lesson
    lab.menu("Edit This Lesson")
    edited = lab.window.lessons.editor.lesson()
    for step, original in zip(edited.steps, lesson.steps, strict=True):
        assert (step.words, step.scene, step.reveal) == (original.words, original.scene, original.reveal)
        assert (step.goals, step.outcomes) == (original.goals, original.outcomes)


def test_what_a_step_shows_and_its_hint_are_saved_and_edited_again(editor, tmp_path):
    form = add_step(editor, "Few marks")
    marks = form.shown.lists["marks"]
    marks.limit.click()
    marks.items.findItems("Boundary", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    form.shown.lists["figures"].limit.click()
    form.question.kind.setCurrentText("A number")
    for field, text in (("ask", "How wide?"), ("number", "sqrt(4)"), ("hint", "Measure.")):
        QTest.keyClicks(getattr(form.question, field), text)
    press(editor.buttons["Save"])
    (step,) = load_lesson(tmp_path / "own.vsvmlesson").steps
    assert (step.marks, step.figures, step.tools) == (("boundary",), (), None)
    assert (step.question.answer, step.question.hint) == (2, "Measure.")
    assert StepForm(step).step() == step
