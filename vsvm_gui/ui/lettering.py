"""Text with formulas, for Qt. The first call loads matplotlib."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from vsvm_gui.scene.figure import Font
from vsvm_gui.solvers.arrays import Floats


def rings_path(rings: list[Floats]) -> QPainterPath:
    """Turned over, since Qt's y runs downwards."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for ring in rings:
        path.addPolygon(QPolygonF([QPointF(x, -y) for x, y in ring.tolist()]))
    return path


def text_image(
    text: str, pixel_size: float, colour: QColor | str, ratio: float = 1.0, font: Font = "sans"
) -> QImage:
    """$…$ is a formula, and a bad one raises InputError. Safe on any thread."""
    from vsvm_gui.export.text.outline import text_outline

    outline = text_outline(text, True, font)
    width, height = (math.ceil((side * pixel_size + 2) * ratio) for side in outline.size)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(1, 1 + outline.ascent * pixel_size)
        painter.scale(pixel_size, pixel_size)
        painter.fillPath(rings_path(outline.rings), QColor(colour))
    return image
