"""Possible worlds, the adversary and the fan of a version space, by real gestures."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.scenes import four_boxes, one_misfit, two_points
from tests.ui.driver import LEFT
from vsvm_gui.scene.settings import METHODS, Minimax, Tolerant, VersionSpace, Worlds


def notes(lab):
    lab.settle()
    return lab.lab.result.notes.text()


def objective(lab):
    return float(notes(lab).split("objective ")[1].split(",")[0])


def test_the_methods_stand_under_what_they_take_a_box_to_mean(lab):
    combo, heading, found = lab.lab.settings.choices["method"], "", {}
    for row in range(combo.count()):
        if (name := combo.itemData(row)) is None:
            heading = combo.itemText(row)
        else:
            found[name] = heading
    assert set(found) == set(METHODS)
    assert found["minimax"] == found["tolerant"] == "All of a box belongs to its class"
    assert found["worlds"] == found["l2"] == "One point in a box belongs to its class"
    assert abs(combo.findData("tolerant") - combo.findData("version-space")) == 1
    lab.open(four_boxes(Minimax()))
    QTest.keyClick(combo, Qt.Key.Key_Down)  # past a heading
    assert lab.scene.model.method == "worlds"
    assert {"fan", "volume", "boundary", "answered"} <= lab.roles()


def test_the_probe_counts_the_worlds_for_a_point_and_for_a_box(lab):
    lab.open(four_boxes(Worlds()))
    lab.keys("Q")
    lab.click((0.0, 0.2))
    assert "worlds" in notes(lab)
    assert len(lab.shape("world-point").points) == 4
    lab.drag((-0.6, 0.5), (0.6, 0.7), Qt.KeyboardModifier.ShiftModifier)
    assert "No answer" in notes(lab)
    assert len(lab.shape("world-point").points) == 5


def test_dragging_a_true_point_is_one_edit_that_moves_no_box_and_solves_no_world_again(lab):
    lab.open(four_boxes(Worlds()))
    lab.menu("Be the Adversary")
    before, samples, outcome = objective(lab), lab.scene.samples, lab.live.outcome
    line = np.vstack(lab.shape("own-line").lines)
    lab.drag((0.4, 0.3), (-0.5, 0.2))
    assert lab.shape("true-point").points[0] == pytest.approx([0.2, 0.2], abs=0.01)
    assert objective(lab) > before
    assert not np.array_equal(line, np.vstack(lab.shape("own-line").lines))
    assert lab.scene.samples == samples
    assert lab.live.outcome is outcome
    lab.document.undo()
    assert objective(lab) == before


def test_the_buttons_place_every_point_and_are_undone(lab):
    lab.open(four_boxes(Minimax()))
    lab.menu("Be the Adversary")
    found = {"start": objective(lab)}
    for name, button in lab.lab.adversary.buttons.items():
        QTest.mouseClick(button, LEFT)
        found[name] = objective(lab)
    assert (
        found["Best"]
        < min(found["start"], found["Shake"])
        <= max(found["start"], found["Shake"])
        < found["Worst"]
    )
    lab.document.undo()
    assert objective(lab) == found["Worst"]
    lab.choose("method", "tolerant")
    assert "true-point" not in lab.roles()
    assert lab.lab.adversary.isHidden()


@pytest.mark.parametrize("model", [VersionSpace(), Tolerant()])
def test_one_switch_shows_a_version_spaces_members_and_the_probe_counts_them(lab, model):
    lab.open(two_points(model))
    assert "fan" not in lab.roles()
    lab.menu("Fan of Members")
    assert lab.shape("fan").legend == "40 members of the version space"
    lab.keys("Q")
    lab.click((0.02, 0.1))
    assert "Of the 40 members drawn" in notes(lab)
    lab.click((0.5, 0.0))
    assert "All 40 members drawn call it +1." in notes(lab)


def test_a_member_that_crosses_an_answer_is_marked_and_an_empty_space_has_none(lab):
    lab.open(two_points(VersionSpace(kernel="linear", C=8)))
    lab.menu("Fan of Members")
    assert "crossing" in lab.roles()
    assert "assumption fails" in notes(lab)
    lab.open(one_misfit())
    lab.menu("Fan of Members")
    assert "fan" not in lab.roles()
