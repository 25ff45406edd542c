import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from vsvm_gui.scene.goals import Goal
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.ui.teaching.authoring import editor as editor_module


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


def test_a_lesson_is_written_reordered_previewed_saved_and_opened(lab, editor, tmp_path):
    question = add_step(editor, "Two points").question
    question.kind.setCurrentIndex(question.kind.findData("click"))
    QTest.keyClicks(question.ask, "Where?")
    question.mark_button.click()
    for place in [(0.3, 0.3), (-0.4, 0.5), (0.31, 0.3)]:
        lab.click(place)
    question.mark_button.click()
    lab.click((0.7, 0.6))
    form = add_step(editor, "Three points")
    press(form.goals.add_button)
    row = form.goals.rows[0]
    row.measure.setCurrentIndex(row.measure.findData("samples"))
    row.number.setText("2")
    press(editor.buttons["Up"])

    press(editor.buttons["Preview"])
    panel = lab.window.lessons.panel
    assert panel.heading.text() == "Three points" and not editor.isVisible()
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


def test_an_unfinished_step_is_named_and_nothing_is_saved(editor, tmp_path):
    add_step(editor, "Fine")
    form = add_step(editor, "Unfinished")
    form.question.kind.setCurrentIndex(form.question.kind.findData("choice"))
    form.question.ask.setPlainText("Which?")
    press(editor.buttons["Save"])
    assert editor.message.text() == "Step 2: Write the choices, and say which is right."
    form.question.choices.setPlainText("a\n$\\nosuch$")
    form.question.right.setCurrentIndex(0)
    press(editor.buttons["Save"])
    assert "nosuch" in editor.message.text() and not list(tmp_path.glob("*.vsvmlesson"))


def test_the_window_does_not_close_over_an_unsaved_lesson(lab, editor, monkeypatch):
    add_step(editor, "Draft")
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Cancel)
    assert not lab.window.close() and editor.isVisible()


def test_a_bundled_lesson_passes_through_the_editor_unchanged(lab):
    lab.menu("1. ")
    lesson = lab.window.lessons.lesson
    lab.menu("Edit This Lesson")
    edited = lab.window.lessons.editor.lesson()
    for step, original in zip(edited.steps, lesson.steps, strict=True):
        assert (step.words, step.scene, step.reveal) == (original.words, original.scene, original.reveal)
        assert (step.goals, step.outcomes) == (original.goals, original.outcomes)
