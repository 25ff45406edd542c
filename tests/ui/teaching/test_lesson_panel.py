from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from vsvm_gui.scene.lessons import bundled_lessons
from vsvm_gui.ui.teaching.lesson_panel import LessonPanel

LESSON = bundled_lessons()[0]


@pytest.fixture
def panel(qtbot):
    panel = LessonPanel()
    qtbot.addWidget(panel)
    panel.shown = []
    panel.step_shown.connect(panel.shown.append)
    panel.resize(1000, 130)
    panel.start(LESSON)
    return panel


def visible_labels(panel):
    return [label for label in panel.findChildren(QLabel) if label.isVisible()]


def test_the_buttons_walk_through_the_steps_and_stop_at_the_ends(panel, qtbot):
    assert not panel.previous_button.isEnabled()
    panel.go(-1)
    for _ in LESSON.steps:
        qtbot.mouseClick(panel.next_button, Qt.MouseButton.LeftButton)
    panel.go(1)
    assert panel.shown == list(LESSON.steps) and not panel.next_button.isEnabled()
    qtbot.mouseClick(panel.previous_button, Qt.MouseButton.LeftButton)
    step = LESSON.steps[-2]
    assert panel.shown[-1] == step
    assert {label.text() for label in visible_labels(panel)} == {
        step.title,
        f"Step 4 of 5 · {LESSON.title}",
        step.text,
        f"Try it: {step.action}",
    }


def test_closing_ends_the_lesson_and_another_starts_afresh(panel, qtbot):
    panel.go(1)
    with qtbot.waitSignal(panel.closed):
        qtbot.mouseClick(panel.close_button, Qt.MouseButton.LeftButton)
    panel.go(1)
    assert panel.lesson is None and panel.isHidden() and len(panel.shown) == 2
    other = bundled_lessons()[5]
    panel.start(other)
    assert panel.isVisible() and panel.shown[-1] == other.steps[0]
    assert other.steps[0].text in [label.text() for label in visible_labels(panel)]


def test_the_strip_is_compact_and_keeps_its_height(panel):
    for lesson in bundled_lessons():
        panel.start(lesson)
        heights = set()
        for _ in lesson.steps:
            heights.add(panel.heightForWidth(1000))
            panel.go(1)
        assert len(heights) == 1 and heights.pop() <= 8.5 * panel.fontMetrics().height()


def test_the_text_follows_the_applications_font(panel):
    usual = QApplication.font()
    large = QFont(usual)
    large.setPointSizeF(2 * usual.pointSizeF())
    QApplication.setFont(large)
    try:
        QApplication.processEvents()
        sizes = {label.font().pointSizeF() for label in panel.pages.findChildren(QLabel)}
    finally:
        QApplication.setFont(usual)
    assert sizes == {large.pointSizeF()}


def test_a_teachers_text_stays_text_and_cannot_widen_the_window(panel):
    step = replace(LESSON.steps[0], title="<b>x</b> " * 90, text="<i>y</i>", action="")
    panel.start(replace(LESSON, title="long " * 90, steps=(step,)))
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in visible_labels(panel))
    assert panel.minimumSizeHint().width() < 600
    assert all(button.accessibleName() for button in panel.findChildren(QPushButton))
