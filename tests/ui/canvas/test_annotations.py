import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolBar

from tests.export.figure_scenes import POINTS, figured, page_of, pixels
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene import edits
from vsvm_gui.scene.annotations import Arrow, Text
from vsvm_gui.scene.display import LAYERS
from vsvm_gui.scene.edits.features import with_axes
from vsvm_gui.ui.canvas.text_dialog import TextDialog

NEAR = {"abs": 0.01}


def write(lab, text):
    dialog = lab.dialog(TextDialog)
    QTest.keyClicks(dialog.text, text)
    QTest.keyClick(dialog.text, Qt.Key.Key_Return)
    lab.settle()
    return dialog


def test_text_and_arrows_are_made_moved_deleted_and_undone(lab):
    lab.open(POINTS)
    solution = lab.live.final_solution
    lab.keys("X")
    lab.click((-0.5, 0.7))
    write(lab, r"$\alpha$ here")
    lab.keys("W")
    lab.drag((-0.5, 0.5), (0, 0))
    text, arrow = lab.scene.annotations
    assert (text.text, text.at) == (r"$\alpha$ here", pytest.approx((-0.5, 0.7), **NEAR))
    lab.drag((0, 0), (0.1, -0.2))
    assert lab.scene.annotations[1].head == pytest.approx((0.1, -0.2), **NEAR)

    lab.keys("S")
    lab.drag((-0.9, 0.9), (0, 0.12))
    assert (len(lab.document.selected_annotations), lab.document.selection) == (2, frozenset())
    lab.drag((-0.5, 0.7), (-0.3, 0.8))
    assert lab.scene.annotations[1].tail == pytest.approx((-0.3, 0.6), **NEAR)
    lab.drag((-0.3, 0.8), (0.7, 0.8), Qt.KeyboardModifier.ControlModifier)
    assert len(lab.scene.annotations) == 4
    lab.keys("Del")
    assert [each.places[0][0] for each in lab.scene.annotations] == pytest.approx([-0.3, -0.3], **NEAR)
    lab.keys("E")
    lab.click((-0.3, 0.8))
    assert [type(each) for each in lab.scene.annotations] == [Arrow]
    lab.settle()
    assert (lab.live.final_solution, lab.scene.samples) == (solution, POINTS.samples)
    lab.keys(*["Ctrl+Z"] * 5)
    assert lab.scene.annotations == (text, arrow)


def test_a_label_follows_its_sample(lab):
    lab.open(POINTS)
    solution = lab.live.final_solution
    lab.keys("X")
    lab.drag((0.2, 0.65), (-0.2, 0.85))
    write(lab, "This one")
    assert lab.live.final_solution is solution

    def anchors():
        return [shown.anchor for shown in lab.canvas.annotations.shown.values()]

    lab.keys("S")
    lab.drag((-0.2, 0.85), (-0.2, 0.65))
    assert lab.scene.samples[2].note.offset == pytest.approx((-0.2, 0), **NEAR)
    lab.drag((0.2, 0.65), (0.3, 0.7))
    lab.document.edit(lambda scene: with_axes(edits.removed(scene, {0}), "x2", "x1"))
    assert anchors() == [pytest.approx((0.7, 0.3), **NEAR)]
    lab.settle()
    label = (0.3, 0.3)
    lab.click(label)
    lab.mouse("double", label)
    write(lab, "That one")
    assert lab.scene.samples[1].note.text == "That one"
    lab.keys("Del")
    assert (anchors(), len(lab.scene.samples)) == ([], 5)


def test_a_figure_takes_in_what_was_written_beside_the_axes_ranges(lab):
    lab.open(edits.changed(POINTS, annotations=(Text("Beside", (1.2, 0)),)))
    assert lab.canvas.framed_scene().view.x[1] > 1.2


def test_a_bad_formula_gets_a_message_and_keeps_what_was_typed(lab):
    lab.keys("X")
    lab.click((-0.5, 0.7))
    dialog = write(lab, r"$\gama$")
    assert r"Unknown symbol: \gama" in dialog.problem.text()
    assert (dialog.isVisible(), lab.scene.annotations) == (True, ())
    dialog.reject()


def test_the_pen_leaves_no_trace_in_the_scene(lab):
    lab.menu("Presenter Mode")
    assert lab.action("Pen") in lab.window.findChild(QToolBar).actions()
    lab.keys("I")
    lab.drag((-0.5, 0.5), (0.5, 0.5))
    assert (len(lab.canvas.annotations.ink), lab.document.can_undo) == (1, False)
    lab.keys("Esc")
    assert (lab.canvas.annotations.ink, lab.window.presenter.is_on) == ([], True)
    lab.keys("Esc")
    assert lab.canvas.tool.name == "Point"


@pytest.mark.parametrize("shown", [Text(r"Wide $\frac{a}{b^2}$", (0.2, 0.3)), Arrow((0, 0), (0, 0.5))])
def test_the_window_and_the_figure_ink_the_same_shape(lab, shown):
    def inked(is_dark, em):
        rows, columns = np.nonzero(is_dark)
        return np.array([np.ptp(columns), np.ptp(rows)]) / em, np.array([columns.mean(), rows.mean()])

    scene = figured(
        edits.with_overlays(edits.changed(POINTS, annotations=(shown,)), hidden=tuple(LAYERS)), dpi=288
    )
    lab.open(scene)
    image = lab.canvas.grab().toImage().convertToFormat(lab.canvas.grab().toImage().Format.Format_Grayscale8)
    grey = np.reshape(image.constBits(), (image.height(), -1))
    (left, top), (right, bottom) = (
        lab.canvas.position(*corner).toPoint().toTuple() for corner in ((-0.9, 0.9), (0.9, -0.9))
    )
    size, middle = inked(grey[top:bottom, left:right] < 110, lab.canvas.annotations.em)
    page, figure = page_of(scene), pixels(render_figure(scene, "png"), "L")
    (x0, y1), (x1, y0) = (4 * page.axes[0].transData.transform([(-0.9, 0.9), (0.9, -0.9)])).astype(int)
    figure_size, figure_middle = inked(figure[-y1:-y0, x0:x1] < 110, 4 * page.axes[0].bbox.height / 28)
    assert figure_middle / (x1 - x0) == pytest.approx(middle / (right - left), abs=0.015)
    sides = slice(2 if isinstance(shown, Text) else 1)  # an arrow's length is in the user's units
    assert figure_size[sides] == pytest.approx(size[sides], abs=0.2)
