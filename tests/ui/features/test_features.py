"""Axes, slices and test samples, by real gestures."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.scenes import orchard
from tests.ui.driver import LEFT, wait_until
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.edits.features import with_axes, with_log, with_training
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.ui.features.pair_chooser import PairChooser
from vsvm_gui.ui.features.panel import TrainingDialog
from vsvm_gui.ui.features.split_dialog import SplitDialog


def pick(combo, text):
    row = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
    combo.setCurrentIndex(row)
    combo.activated.emit(row)


def test_the_rows_for_features_show_only_when_there_is_a_choice(lab):
    assert lab.lab.features.isHidden()
    lab.open(orchard())
    lab.canvas.zoom(3)
    pick(lab.lab.features.axes["y"], "mass")
    assert lab.scene.on_axes == ("noise", "mass")
    low, high = lab.canvas.projection.extent.y
    assert all(low < sample.y < high for sample in lab.scene.samples)
    lab.keys("Ctrl+Z")
    assert lab.scene == orchard()
    assert lab.lab.features.axes["y"].currentText() == "age"


def test_a_click_on_an_axis_name_offers_the_features(lab):
    lab.open(orchard())
    lab.click(lab.canvas.getAxis("bottom").label.sceneBoundingRect().center())
    menu = lab.dialog(QMenu)
    action = next(action for action in menu.actions() if action.text() == "height")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert lab.scene.on_axes == ("height", "age")


def test_the_chooser_puts_the_best_pair_first(lab):
    lab.open(orchard())
    QTest.mouseClick(lab.lab.features.best, LEFT)
    chooser = lab.dialog(PairChooser)
    wait_until(lambda: chooser.pairs.count() == 10, 60)
    QTest.keyClick(chooser.pairs, Qt.Key.Key_Return)
    assert lab.scene.on_axes == ("height", "mass")


def test_a_click_slices_through_the_sample_without_solving_again_and_is_saved(lab):
    lab.open(with_model(with_axes(orchard(), "height", "mass"), misfits="set-aside"))
    pick(lab.lab.features.train_on, "Choose")
    dialog = lab.dialog(TrainingDialog)
    dialog.features.item(1).setCheckState(Qt.CheckState.Checked)
    dialog.accept()
    QTest.mouseClick(lab.lab.features.slice, LEFT)
    lab.settle()
    assert lab.canvas.surface.note == "Slice at the medians of age"
    before, solution = lab.shape("base-boundary").lines, lab.live.final_solution
    index = int(np.argmax([sample.y for sample in lab.scene.samples]))
    lab.click((lab.scene.samples[index].x, lab.scene.samples[index].y))
    assert lab.canvas.surface.note.startswith(f"Slice through sample {index + 1},")
    assert not np.array_equal(lab.shape("base-boundary").lines[0], before[0])
    assert lab.live.final_solution is solution
    lab.open(parse_scene(scene_to_json(lab.canvas.framed_scene()).encode()))
    assert lab.document.selection == {index}
    assert not lab.document.is_modified


def test_a_point_drawn_in_a_slice_lies_in_it(lab):
    scene = with_training(with_axes(orchard(), "height", "mass"), ("age",))
    lab.open(with_overlays(scene, slice=True))
    assert lab.canvas.tool.name == "Select"
    lab.keys("P")
    lab.document.select([4])
    lab.click((scene.axes.x.range[0] + 0.1, scene.axes.y.range[1] - 5))
    assert lab.scene.samples[-1].values[1] == scene.samples[4].values[1]


def test_a_drag_on_a_logarithmic_axis_ends_under_the_mouse(lab):
    lab.open(with_log(with_axes(orchard(), "height", "mass"), "y", True))
    sample = max(lab.scene.samples, key=lambda sample: sample.y)
    lab.drag((sample.x, sample.y), (sample.x, sample.y / 3))
    (index,) = lab.document.selection
    assert lab.scene.samples[index].y == pytest.approx(sample.y / 3, rel=0.01)
    assert lab.scene.samples[index].values == sample.values


def test_test_samples_are_drawn_converted_and_split_off(lab):
    figures, count = lab.report.figures, len(lab.scene.samples)
    lab.menu("Draw Test Samples")
    lab.click((0.9, -0.9))
    assert lab.scene.samples[-1].role == "test"
    assert len(lab.shape("test-sample").points) == 1
    assert lab.report.figures == figures
    lab.document.select([count])
    lab.keys("Shift+T")
    assert "test-sample" not in lab.roles()
    lab.menu("Split Off Test Samples")
    lab.dialog(SplitDialog).accept()
    assert sum(sample.role == "test" for sample in lab.scene.samples) == round((count + 1) / 4)
