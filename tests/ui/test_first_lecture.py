"""The first lecture, by mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.scenes import four_boxes, scene_of, two_points
from vsvm_gui.picture.views.chart import Area, Dots
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.blackboard import four_points
from vsvm_gui.scene.model import Axes, Axis
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import Midpoint, Minimax, Svm, VersionSpace
from vsvm_gui.solution.teaching.own_line import LineFit
from vsvm_gui.ui.dialogs.own_line import OwnLineDialog


def panel_text(lab):
    lab.settle()
    return "\n".join(label.text() for label in lab.lab.result.labels if label.isVisible())


def test_the_blackboard_example_drawn_with_a_shaky_hand(lab):
    lab.open(two_points(Svm(kernel="linear", C=1000)))
    lab.keys("Ctrl+N", "U")
    for key, places in (("1", [(2.2, 2.9), (2.8, 4.3)]), ("2", [(1.1, 0.8), (4.3, 0.2)])):
        lab.keys(key)
        for place in places:
            lab.click(place)
    lab.drag((4, 0), (3.2, -0.3))
    lab.keys("Left", "Esc")
    assert [(sample.x, sample.y) for sample in lab.scene.samples] == [(2, 3), (3, 4), (1, 1), (2, 0)]
    for line in (
        "w = (0.4, 0.8), b = −2.2",
        "Margin width 2.236",
        "α = 0.4 at (2, 3)",
        "Gets all 4 training",
    ):
        assert line in panel_text(lab)
    across, down = lab.canvas.projection.step
    assert across == pytest.approx(-down)


def test_rings_and_slack_tell_the_kinds_of_support_vector_apart(lab):
    positives, negatives = [(0.5, 0.5), (0.5, -0.5), (-0.7, 0.0)], [(-0.5, 0.5), (-0.5, -0.5), (-0.5, 0.1)]
    lab.open(scene_of(positives, negatives, Svm(kernel="linear")))
    assert lab.shape("training-error").points.tolist() == [[-0.7, 0.0]]
    slack = [shape for shape in lab.canvas.surface.shapes if shape.role == "slack" and shape.group == 0]
    assert slack[0].lines[0] == pytest.approx(np.array([[-0.7, 0], [0.5, 0]]), abs=1e-3)
    assert lab.shape("support").scales.min() < lab.shape("bounded-support").scales.min()


def test_a_student_drags_a_line_to_the_best_one_and_reveals_the_svm(lab):
    lab.open(four_points())
    own = lab.lab.own_line
    lab.keys("Y")
    assert "boundary" not in lab.roles()
    assert panel_text(lab) == "The SVM is hidden"
    line = lab.scene.overlays.line
    lab.drag(line.start, (1.1, 3.1))
    lab.drag(line.end, (5.1, 0.9))
    lab.drag((4, 1.5), (4, 1.0))
    lab.drag((0, 3), (-0.5, 3))
    assert own.headline.text() == "Your line: no errors"
    lab.drag(lab.canvas.hits.grips[2], (2.02, 3.02))
    assert "Margin width 2.236, with 0 points inside" in own.details.text()
    assert "SVM" not in own.details.text()
    QTest.mouseClick(own.reveal, Qt.LeftButton)
    assert {"boundary", "own-line"} <= lab.roles()
    assert "as low as the SVM's" in own.details.text()
    assert lab.scene.samples == four_points().samples


def test_a_line_worked_out_on_paper_is_typed_and_keeps_its_margin_in_other_units(lab):
    lab.open(edits.changed(four_points(), axes=Axes(Axis("a", (0, 4)), Axis("b", (-2, 8)))))
    lab.keys("Y")
    lab.lab.own_line.typing.click()
    dialog = lab.dialog(OwnLineDialog)
    for texts in (("0", "0", "1"), ("0.4", "0.8", "-2.2")):
        assert dialog.isVisible()
        for field, text in zip(dialog.fields, texts, strict=True):
            field.setText(text)
        dialog.accept()
    assert "Objective ½‖w‖² + CΣξ = 0.4" in lab.lab.own_line.details.text()
    lab.keys("U")
    fit = LineFit.of(lab.scene)
    assert fit.y * (fit.points @ fit.w + fit.b) == pytest.approx([1, 2.2, 1, 1.4])


@pytest.mark.parametrize("model", [Svm(), VersionSpace(), Minimax()])
def test_every_f_can_be_shaded(lab, model):
    lab.open(four_boxes(model))
    lab.keys("D")
    assert {"shading", "contour"} <= lab.roles()
    for band in (
        shape for shape in lab.canvas.surface.shapes if shape.role == "shading" and shape.opacity > 0.5
    ):
        assert np.sign(band.rings[0][:, 0].mean()) == 1 - 2 * band.group


def test_a_selected_support_vector_shows_its_bump_and_exports_with_it(lab):
    lab.open(two_points(Svm(gamma=4)))
    lab.click((0.5, 0.0))
    assert f"raises f by {1 / (1 - np.exp(-4)):.3g}" in panel_text(lab)
    widest = np.hypot(*(lab.shape("bump").rings[0] - (0.5, 0)).T)
    assert widest == pytest.approx((np.log(5) / 4) ** 0.5, abs=0.01)
    assert (lab.canvas.framed_scene().overlays.bump, lab.document.is_modified) == (0, False)


def test_the_lifted_rings_are_parted_by_a_plane_and_turn_with_the_mouse(lab):
    lab.open(edits.with_model(preset("circles").scene(), method="svm"))
    for key, name in (("Ctrl+L", "lifting"), ("Ctrl+F", "surface")):
        lab.keys(key)
        lab.settle()
        view = lab.window.side_view.views[name]
        lifting, chart = view.solid.lifting, view.chart()
        assert ((lifting.points @ lifting.normal + lifting.offset > 0) == (lifting.groups == 0)).all()
        assert sum(len(part.points) for part in chart.parts if isinstance(part, Dots)) == len(
            lab.scene.samples
        )
        assert [part for part in chart.parts if isinstance(part, Area) and part.legend == "Plane"]
        before = view.drawing.grab().toImage()
        QTest.mousePress(view.drawing, Qt.LeftButton, pos=QPoint(100, 100))
        QTest.mouseMove(view.drawing, QPoint(160, 130))
        QTest.mouseRelease(view.drawing, Qt.LeftButton)
        assert view.drawing.grab().toImage() != before
    lab.menu("Clear All")
    lab.settle()
    assert (view.solid, view.caption.text()) == (None, "No samples.")


def test_another_example_keeps_the_ordinary_svm_unless_it_is_about_intervals(lab):
    lab.open(two_points(Svm(kernel="poly", degree=2)))
    lab.example("XOR")
    assert (lab.scene.model.method, lab.scene.model.kernel, lab.scene.model.degree) == ("svm", "poly", 2)
    lab.example("Small intervals")
    assert lab.scene.model.method == "minimax"


def test_an_exercise_gives_away_neither_the_margin_nor_the_concept(lab):
    scene = edits.changed(preset("blobs").scene(), model=Midpoint(kernel="linear"))
    lab.open(scene)
    assert "Margin width" in panel_text(lab)
    lab.menu("Boundary")
    assert "Margin width" not in panel_text(lab)
    lab.open(edits.changed(lab.scene, locked=("layers",)))
    lab.keys("T")
    lab.menu("Boundary")
    assert not {"concept", "boundary"} & lab.roles()
