import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtWidgets import QApplication

from tests.export.figure_scenes import POINTS
from vsvm_gui.scene import edits
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import Svm

NAMES = tuple(f"A class with a long name, number {number}" for number in range(10))
CROWD = Scene(
    classes=NAMES,
    samples=tuple(Sample(number / 6 - 0.8, number % 2 - 0.5, name) for number, name in enumerate(NAMES)),
    model=Svm(),
)
SHADED = edits.with_overlays(
    edits.with_model(preset("xor").scene(), method="svm"), shading=True, probe=(0, 0)
)


def test_a_region_in_the_colour_of_a_named_class_has_no_entry(lab):
    def names():
        return [entry.legend for entry in lab.lab.legend.entries]

    lab.open(POINTS)
    assert "answered" in lab.roles()
    assert not [name for name in names() if name.startswith("Answers")]
    lab.open(edits.with_overlays(POINTS, hidden=("samples",)))
    assert {"Answers +1", "Answers -1"} <= set(names())


@pytest.mark.parametrize(("scene", "is_whole"), [(SHADED, True), (CROWD, False)], ids=["shaded", "crowd"])
def test_the_legend_stays_within_the_smallest_window(lab, scene, is_whole):
    legend, window = lab.lab.legend, lab.window
    lab.open(scene)
    window.resize(640, 420)
    lab.settle()
    QApplication.processEvents()
    assert window.centralWidget().geometry().contains(QRect(legend.mapTo(window, QPoint()), legend.size()))
    assert legend.y() >= lab.canvas.geometry().bottom()
    arranged = legend.arrangement()
    room = QRectF(0, 0, legend.width() / arranged.zoom, legend.height() / arranged.zoom)
    assert all(room.contains(cell) and not cell.intersects(arranged.bar) for _, _, cell in arranged.cells)
    words = [text for _, text, _ in arranged.cells]
    if is_whole:
        assert words == [entry.legend for entry in legend.entries]
    else:
        assert words[-1] == f"and {len(legend.entries) - len(words) + 1} more"
        assert NAMES[-1] in legend.toolTip()
