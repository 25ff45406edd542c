from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolBar

from vsvm_gui.picture.theme import ROLES
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.lessons import bundled_lessons
from vsvm_gui.scene.lessons.shown import MARKS
from vsvm_gui.ui.teaching.focus import MARK_ROLES

LEFT = Qt.MouseButton.LeftButton
PAIR = """text = "Words."
samples = { a = [[0.5, 0.0], [0.9, 0.5]], b = [[-0.5, 0.0]] }
model = { method = "midpoint", kernel = "rbf", C = 10, gamma = 3 }
"""
MORE = 'text = "More."\n'


def visible_controls(lab):
    controls = lab.window.column.controls
    return {name for name, widget in (controls.choices | controls.sliders).items() if widget.isVisible()}


def test_the_arrows_walk_through_the_steps_and_stop_at_the_ends(lab, play):
    panel = play(PAIR, MORE + "model.C = 2", MORE + "model.C = 3")
    lab.keys("Left", "Right", "Right", "Right")
    assert (lab.scene.model.C, panel.position.text(), panel.next_button.isEnabled()) == (
        3,
        "Step 3 of 3",
        False,
    )
    QTest.mouseClick(panel.previous_button, LEFT)
    assert lab.scene.model.C == 2
    lab.keys("Ctrl+N")
    assert panel.lesson is None and not lab.window.column.isVisible() and lab.lab.settings.isVisible()


def test_a_choice_hides_the_result_until_it_is_made(lab, play):
    question = 'question = { ask = "?", choices = ["x", "y", "z"], answer = 2, hint = "Why?", '
    question += "hide_result = true }\n"
    panel = play(PAIR + question + 'action = "Go on."\nreveal.model.C = 5')
    lab.mouse("hover", (0.3, 0.3))
    assert "boundary" not in lab.roles() and "sample" in lab.roles()
    assert (
        not lab.lab.result.isVisible()
        and not panel.action.isVisible()
        and "f =" not in lab.window.readout.text()
    )
    QTest.mouseClick(panel.question.choices[0], LEFT)
    assert (panel.question.verdict.text(), panel.question.help.source) == (
        "✗ Not A. Try once more.",
        "Hint: Why?",
    )
    assert panel.is_asking and "boundary" not in lab.roles() and not panel.question.choices[0].isEnabled()
    QTest.mouseClick(panel.question.choices[2], LEFT)
    assert (
        panel.question.verdict.text() == "✗ Not C. The answer is B:" and panel.question.answer.source == "y"
    )
    assert "boundary" in lab.roles() and lab.scene.model.C == 5
    assert lab.lab.result.isVisible() and panel.action.isVisible()
    assert panel.tally.text() == "End of the lesson. Right at the first try: 0 of 1."


def test_a_number_may_be_a_fraction_and_nonsense_is_asked_for_again(lab, play):
    panel = play(PAIR + 'question = { ask = "How much?", answer = 0.67, within = 0.01 }')
    for text in ("lots", "1/0", ""):
        panel.question.field.setText(text)
        QTest.mouseClick(panel.question.check_button, LEFT)
        assert panel.is_asking and "Type a number" in panel.question.hint.text()
    QTest.keyClicks(panel.question.field, "sqrt(5)")
    QTest.keyClick(panel.question.field, Qt.Key.Key_Return)
    assert panel.is_asking and panel.question.help.source == "Hint: The answer is smaller."
    QTest.keyClicks(panel.question.field, "2/3")
    QTest.keyClick(panel.question.field, Qt.Key.Key_Return)
    assert panel.question.verdict.text() == "✓ Right. The answer is 0.67."


def test_a_click_answers_and_draws_nothing(lab, play):
    question = 'question = { ask = "Where?", places = [[0.5, 0], [-0.5, 0]] }\n'
    panel = play(PAIR + question, MORE + question)
    lab.click((-0.45, 0.05))
    lab.mouse("double", (-0.2, 0.6))
    lab.mouse("release", (-0.2, 0.6))
    assert panel.question.verdict.text().startswith("✓") and len(lab.scene.samples) == 3
    lab.keys("Right")
    lab.click((0.2, 0.0))
    assert panel.is_asking and panel.question.help.source == "Hint: Look further to the right."
    lab.click((0.1, 0.3))
    assert panel.question.verdict.text().startswith("✗") and len(lab.scene.samples) == 3
    lab.click((0.2, 0.6))
    assert len(lab.scene.samples) == 4


def test_a_remote_reveals_before_it_goes_on_and_the_answer_is_remembered(lab, play):
    panel = play(PAIR + 'question = { ask = "?", answer = 1 }\nreveal.model.C = 5', MORE)
    lab.keys("PgDown")
    assert (panel.index, panel.question.verdict.text()) == (0, "The answer is 1.")
    lab.keys("PgDown", "PgUp")
    assert (panel.index, panel.is_asking, lab.scene.model.C) == (0, False, 5)


def test_a_table_that_the_user_opened_stays_and_a_steps_own_view_goes(lab, play):
    play(PAIR + 'side_view = "kernel"', MORE, MORE)
    assert lab.window.side_view.name == "kernel"
    lab.keys("Right")
    assert lab.window.side_view.name == ""
    lab.keys("Ctrl+T", "Right", "Left")
    assert lab.window.side_view.name == "table"


def test_a_step_shows_the_controls_that_it_speaks_of_and_the_keys_move_the_first(lab, play):
    play(PAIR + 'action = "Lower γ to 1."', MORE + 'action = "Choose another kernel, and lower C to 3."')
    lab.keys("F5", "[", "[")
    assert visible_controls(lab) == {"gamma"} and (lab.scene.model.gamma, lab.scene.model.C) == (1, 10)
    lab.keys("Right", "[", "[")
    assert visible_controls(lab) == {"kernel", "C"} and lab.scene.model.C == 3
    lab.keys("F9")
    assert lab.lab.settings.isVisible() and not visible_controls(lab)


def test_presenter_mode_enlarges_and_its_sliders_stop_at_round_values(lab):
    size = QApplication.font().pointSizeF()
    lab.keys("F5")
    assert lab.window.isFullScreen() and lab.lab.result.isVisible() and not lab.lab.settings.isVisible()
    assert QApplication.font().pointSizeF() > 1.1 * size and {"method", "C"} <= visible_controls(lab)
    slider, seen = lab.window.column.controls.sliders["C"].slider, set()
    slider.setSliderDown(True)
    for position in range(135, 200, 3):
        slider.setValue(position)
        seen.add(lab.scene.model.C)
    slider.setSliderDown(False)
    QTest.keyClick(slider, Qt.Key.Key_Up)
    assert seen == {1, 2, 3, 5, 10} and lab.scene.model.C == 20
    lab.keys("Esc")
    assert lab.lab.settings.isVisible() and not lab.window.column.isVisible()
    assert QApplication.font().pointSizeF() == size


def test_a_goal_is_never_left_without_controls(lab, play):
    play(PAIR + 'goals = [["support", "at most", 2]]')
    assert visible_controls(lab) == {"method", "kernel", "C", "gamma"}


def test_the_card_covers_no_sample_of_a_lesson(lab, play):
    play('text = "Words."\nsamples = { a = [[0, 0.95], [0, -0.9]], b = [[0, 0]] }\nmodel.kernel = "linear"')
    lab.settle()
    card = lab.lab.notice
    assert card.isVisible() and lab.canvas.position(0, 0.95).y() > card.geometry().bottom()


def test_a_wide_canvas_shows_no_negative_lengths(lab, play):
    play('text = "Words."\npreset = "iris-species"')
    (left, right), home = lab.canvas.projection.extent.x, lab.scene.home.x
    assert left == 0 and right - left > 1.3 * (home[1] - home[0])


def test_figures_that_are_being_worked_out_stay_hidden(lab, play):
    play(PAIR + "hide_figures = true", MORE)
    assert "boundary" in lab.roles() and not lab.lab.result.isVisible()
    lab.keys("Right")
    assert lab.lab.result.isVisible()


SOFT = """text = "Words."
samples = { a = [[0.5, 0.0], [0.9, 0.5], [-0.6, 0.1]], b = [[-0.5, 0.0], [-0.8, 0.3], [-0.9, -0.5]] }
model = { method = "svm", kernel = "linear", C = 1 }
"""


def lines(panel):
    return [label.text() for label in panel.goals.labels if label.isVisible()]


def buttons(lab):
    actions = lab.window.findChild(QToolBar).actions()
    return [action.text() for action in actions if action.isVisible() and action.text()]


def test_a_step_shows_only_what_it_names_until_f9_shows_all(lab, play):
    shown = 'figures = ["training_errors"]\nmarks = ["boundary", "support"]\ntools = ["erase", "probe"]\n'
    panel = play(SOFT + shown, MORE)
    lab.mouse("hover", (0.3, 0.3))
    assert lab.roles() - {"ground"} == {"sample", "boundary", "support"}
    assert [entry.legend for entry in lab.lab.legend.entries] == ["a", "b", "Boundary", "Support vector"]
    assert lines(panel) == ["Training errors: 1"] and "f =" not in lab.window.readout.text()
    assert not any(part.isVisible() for part in (lab.lab.result, lab.lab.figures, lab.lab.play))
    assert (buttons(lab), lab.canvas.tool.name) == (["Erase", "Probe"], "Erase")
    lab.keys("F9")
    assert {"bounded-support", "slack", "margin"} <= lab.roles() and lab.lab.result.isVisible()
    assert "Brush" in buttons(lab)
    lab.keys("F9", "Right")
    assert "slack" in lab.roles() and lab.canvas.tool.name == "Point" and not lines(panel)


def test_the_students_line_has_no_margin_until_that_is_taught(lab):
    lab.window.lessons.start(bundled_lessons()[0])
    assert "own-line" in lab.roles() and not {"own-band", "own-slack"} & lab.roles()
    assert len(lab.shape("grip").points) == 2
    lab.keys("Right")
    assert "own-band" in lab.roles() and len(lab.shape("grip").points) == 4


def test_a_step_that_speaks_of_the_tolerance_shows_each_class_its_own(lab, play):
    model = 'model = { method = "tolerant", class_tolerances = [0.1, 2] }\n'
    play(PAIR.partition("model")[0] + model + 'controls = ["tolerance"]')
    sliders = lab.window.column.controls.class_tolerances.sliders
    assert [slider.field.text() for slider in sliders if slider.isVisible()] == ["0.1", "2"]
    assert not visible_controls(lab)


def test_every_mark_has_its_roles():
    assert list(MARK_ROLES) == list(MARKS)
    assert {role for roles in MARK_ROLES.values() for role in roles} <= set(ROLES)


def test_a_question_keeps_what_it_speaks_of_in_sight(lab, play):
    question = 'question = { ask = "?", answer = 1, hide_result = true, shows = ["boundary", "side_view"] }\n'
    play(SOFT + question + 'side_view = "lifting"')
    assert lab.roles() - {"ground"} == {"sample", "boundary"} and lab.window.side_view.name == "lifting"


def test_a_goal_does_not_tell_the_setting_that_is_to_be_found(lab, play):
    panel = play(PAIR + 'goals = [["support", "at most", 2], ["gamma", "at least", 0.4]]')
    assert lines(panel) == ["○ Support vectors: 3 (aim: 2 or less)"]
    for gamma, more in ((0.1, ["○ γ: 0.1 (too low)"]), (0.5, [])):
        lab.document.edit(lambda scene, gamma=gamma: with_model(scene, gamma=gamma))
        lab.settle()
        assert lines(panel) == ["✓ Support vectors: 2", *more]
    assert panel.goals.are_met


def test_a_goal_that_holds_from_the_start_shows_once_it_is_broken(lab, play):
    panel = play(PAIR + 'goals = [["support", "at most", 2], ["samples", "exactly", 3]]')
    assert len(lines(panel)) == 1
    lab.click((0.2, -0.6))
    lab.settle()
    assert lines(panel)[1] == "○ Samples: 4 (aim: 3)"


def test_text_grows_to_fill_a_presenters_column(lab, play):
    def type_size():
        lab.settle()
        return panel.text.font().pointSizeF() / QApplication.font().pointSizeF()

    steps = [
        f'text = "{"Some words. " * count}"\nfigures = ["support"]\npreset = "blackboard"\n'
        for count in (30, 45)
    ]
    panel = play(*steps)
    assert type_size() == 1
    lab.keys("F5")
    short = type_size()
    assert 0.75 < panel.scroller.filled_share <= 1
    lab.keys("Right")
    assert 1 < type_size() < short and 0.75 < panel.scroller.filled_share <= 1
    assert {label.font() for label in panel.goals.labels} == {panel.text.font()}
    lab.keys("Esc")
    assert type_size() == 1


def test_the_last_step_leads_to_the_next_lesson_and_leaving_puts_the_tool_back(lab):
    first, second, *_ = bundled_lessons()
    lab.window.lessons.start(first, index=len(first.steps) - 1)
    panel = lab.window.lessons.panel
    assert panel.next_button.text() == "Next Lesson"
    QTest.mouseClick(panel.next_button, LEFT)
    assert (panel.lesson, panel.index, lab.scene.samples) == (second, 0, second.steps[0].scene.samples)
    lab.keys("E")
    QTest.mouseClick(panel.close_button, LEFT)
    assert lab.canvas.tool.name == "Point" and "Brush" in buttons(lab)


def test_the_class_buttons_stay_in_the_smallest_window(lab):
    lab.window.resize(640, 420)
    lab.settle()
    bar = lab.window.findChild(QToolBar)
    assert all(bar.widgetForAction(action).isVisible() for action in bar.actions() if action.isVisible())
