from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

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
    question = 'question = { ask = "Which?", choices = ["x", "y", "z"], answer = 2, hide_result = true }\n'
    panel = play(PAIR + question + 'action = "Go on."\nreveal.model.C = 5')
    lab.mouse("hover", (0.3, 0.3))
    assert "boundary" not in lab.roles() and "sample" in lab.roles()
    assert (
        not lab.lab.result.isVisible()
        and not panel.action.isVisible()
        and "f =" not in lab.window.readout.text()
    )
    QTest.mouseClick(panel.question.choices[2], LEFT)
    assert (
        panel.question.verdict.text() == "✗ Not C. The answer is B:" and panel.question.answer.source == "y"
    )
    assert "boundary" in lab.roles() and lab.scene.model.C == 5
    assert lab.lab.result.isVisible() and panel.action.isVisible()
    assert panel.tally.text() == "End of the lesson. Right predictions: 0 of 1."


def test_a_number_may_be_a_fraction_and_nonsense_is_asked_for_again(lab, play):
    panel = play(PAIR + 'question = { ask = "How much?", answer = 0.67, within = 0.01 }')
    for text in ("lots", "1/0", ""):
        panel.question.field.setText(text)
        QTest.mouseClick(panel.question.check_button, LEFT)
        assert panel.is_asking and "Type a number" in panel.question.hint.text()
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
