from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.scene.lessons.writing import in_markdown
from vsvm_gui.ui.teaching.rich_text import RichText

RELEASED = Path(__file__).parents[2] / "released" / "saved" / "lesson-own.toml"


@pytest.fixture
def shown(qtbot):
    widget = RichText()
    qtbot.addWidget(widget)

    def show(text, markdown=True):
        widget.show_text(text, markdown)
        return widget

    return show


def test_bold_lists_and_formulas(shown):
    document = shown("A **b**\nc\n\n- $\\alpha_i * x_i$\n- d").document
    assert document.toPlainText() == "A b c\n\ufffc\nd"
    assert document.find("b").charFormat().font().bold() and not document.find("c").charFormat().font().bold()
    assert document.find("d").currentList().count() == 2


def test_a_bad_formula_is_shown_as_typed_with_a_message(shown):
    widget = shown(r"See $\nosuch{x}$, here.")
    assert widget.document.toPlainText() == r"See $\nosuch{x}$, here." and len(widget.problems) == 1


def test_a_displayed_formula_stands_centred_on_its_own_line(shown):
    widget = shown(r"Minimise $$\frac12 \|w\|^2$$ for $y \ge 1$.")
    assert widget.document.toPlainText() == "Minimise\n\ufffc\nfor \ufffc" and not widget.problems
    assert widget.document.findBlockByNumber(1).blockFormat().alignment() == Qt.AlignmentFlag.AlignHCenter


def test_a_task_and_its_question_take_formulas_and_no_markdown(lab):
    homework = Homework(question=r"Why is $\xi \ge 0$?")
    lab.open(changed(lab.scene, task=r"*Pay* $5 and $6 for $\frac12$ cake", homework=homework))
    assert lab.window.task.label.document.toPlainText() == "*Pay* $5 and $6 for \ufffc cake"
    assert lab.window.task.question.document.toPlainText() == "Why is \ufffc"


def test_html_stays_text_and_no_file_is_shown(shown, tmp_path):
    QImage(300, 300, QImage.Format.Format_RGB32).save(str(path := tmp_path / "private.png"))
    widget = shown(f"<b>a</b> ![x]({path.as_uri()})[b](file:///b)")
    assert widget.document.toPlainText() == "<b>a</b> b" and widget.heightForWidth(400) < 50


def test_a_released_lesson_reads_letter_for_letter_also_after_editing(shown):
    lesson = load_lesson(RELEASED)
    for plain, edited in zip(
        lesson.steps[0].passages[1:], in_markdown(lesson).steps[0].passages[1:], strict=True
    ):
        assert shown(plain, lesson.markdown).document.toPlainText() == plain
        assert shown(edited).document.toPlainText() == plain
