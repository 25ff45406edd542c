"""Drawing shapes with Qt."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from threading import current_thread, main_thread

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from vsvm_gui.picture.model import Curves, Headings, Marks, Picture, Rectangles, Region, Shape, Words
from vsvm_gui.picture.theme import HATCH_SPACING, HATCH_WIDTH, MARKERS, Look, Theme
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.appearance import qt_colour
from vsvm_gui.ui.canvas.projection import Projection

PIXELS_PER_POINT = 1.45
# Qt's rasteriser overflows on far coordinates, and dashes every pixel of a line that it cannot show.
_REACH = 8_000
_MARGIN = 40
# From so many marks on, one call stamps them all.
_CROWD = 100
# A line runs along the edge of these, so their large fills can do without antialiasing.
_OUTLINED = ("answered", "volume", "side")


def blank_image(width: float, height: float, ratio: float = 1.0) -> QImage:
    size = (max(1, math.ceil(side * ratio)) for side in (width, height))
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)  # type: ignore[call-overload]
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def picture_image(picture: Picture, theme: Theme, width: int, height: int) -> QImage:
    """A thumbnail. Safe on any thread."""
    image = blank_image(width, height)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        scale = min(1.0, (min(width, height) / 600) ** 0.7)
        paint_shapes(
            painter, picture.shapes, Projection(picture.extent, width, height, picture.axes.log), theme, scale
        )
    return image


def paint_shapes(
    painter: QPainter, shapes: Iterable[Shape], projection: Projection, theme: Theme, scale: float
) -> None:
    unit = PIXELS_PER_POINT * scale
    for shape in shapes:
        look = theme.look(shape)
        match shape:
            case Region():
                paint_area(painter, _path(shape.rings, projection), look, unit, shape.role not in _OUTLINED)
            case Curves():
                _paint_curves(painter, _path(shape.lines, projection), look, unit)
            case Rectangles():
                _paint_rectangles(painter, shape, projection, look, unit)
            case Headings():
                _paint_headings(painter, shape, projection, theme, scale)
            case Words():
                _paint_words(painter, shape, projection, look, unit)
            case Marks():
                pixels = projection.to_pixels(shape.points)
                scales = np.ones(len(pixels)) if shape.scales is None else shape.scales
                seen = ((pixels > -_MARGIN) & (pixels < _far_corner(projection))).all(axis=1)
                for factor in sorted(set(scales[seen].tolist())):
                    paint_marks(painter, pixels[seen & (scales == factor)], look, unit * factor)


def pen(look: Look, unit: float) -> QPen:
    if look.stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    result = QPen(qt_colour(look.stroke), look.width * unit)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    if look.dash:
        result.setDashPattern(list(look.dash))
    return result


def paint_area(painter: QPainter, path: QPainterPath, look: Look, unit: float, smooth: bool = True) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    for brush in _brushes(painter, look, unit):
        painter.fillPath(path, brush)
    if look.stroke:
        painter.strokePath(path, pen(look, unit))


def paint_marks(painter: QPainter, pixels: Floats, look: Look, unit: float) -> None:
    """One small image stamped at each place: far quicker than a path each."""
    ratio = painter.device().devicePixelRatioF()
    sprite = _sprite(look, round(unit, 3), ratio)
    corners = np.round(pixels * ratio - sprite.width() / 2) / ratio
    if len(corners) < _CROWD or current_thread() is not main_thread():  # only that one may use a pixmap
        for x, y in corners.tolist():
            painter.drawImage(QPointF(x, y), sprite)
        return
    side, fragments = sprite.width(), PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(corners))
    # The centre; the source rectangle; the two scales, the rotation and the opacity.
    fragments.ndarray()[:, :2] = corners + side / ratio / 2
    fragments.ndarray()[:, 2:] = (0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
    painter.drawPixmapFragments(*fragments.drawargs(), QPixmap.fromImage(sprite))  # type: ignore[call-arg]


def _far_corner(projection: Projection) -> Floats:
    return np.array([projection.width, projection.height]) + _MARGIN


def _path(lines: list[Floats], projection: Projection) -> QPainterPath:
    return _pixel_path(projection.to_pixels(np.concatenate(lines)), [len(line) for line in lines])


def _pixel_path(pixels: Floats, lengths: list[int]) -> QPainterPath:
    joined = np.ones(len(pixels), dtype=np.int32)
    joined[[end - 1 for end in accumulate(lengths)]] = 0
    x, y = np.fmin(np.fmax(pixels, -_REACH), _REACH).T
    return arrayToQPath(x, y, joined, finiteCheck=False)


def _paint_curves(painter: QPainter, path: QPainterPath, look: Look, unit: float) -> None:
    stroke, ratio = pen(look, unit), painter.device().devicePixelRatioF()
    # Qt draws a line of one pixel some thirty times faster than one just wider.
    if 1 < (pixels := stroke.widthF() * ratio) < 1.4:
        stroke.setWidthF(1 / ratio)
        stroke.setDashPattern([length * pixels for length in look.dash])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(path, stroke)


def _paint_headings(
    painter: QPainter, shape: Headings, projection: Projection, theme: Theme, scale: float
) -> None:
    """They stay at the plot's sides however it is zoomed, and shrink to fit."""
    font, middle = painter.font(), Qt.AlignmentFlag.AlignVCenter
    for low, high, (name, remark) in zip(shape.lo, shape.hi, shape.texts, strict=True):
        bottom, top = projection.to_pixels([low, high])[:, 1].clip(-_REACH, _REACH).tolist()
        room = QRectF(6 * scale, top, projection.width - 12 * scale, bottom - top)
        font.setPixelSize(max(1, round(min(14 * scale, 0.75 * room.height(), room.width() / 36))))
        for text, is_name in ((remark, False), (name, True)):
            font.setBold(is_name)
            painter.setFont(font)
            painter.setPen(QColor(theme.ink))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
            side = Qt.AlignmentFlag.AlignLeft if is_name else Qt.AlignmentFlag.AlignRight
            painter.drawText(room, middle | side | Qt.TextFlag.TextSingleLine, shown)
            room.setWidth(room.width() - painter.fontMetrics().horizontalAdvance(shown) - font.pixelSize())


def _paint_words(painter: QPainter, shape: Words, projection: Projection, look: Look, unit: float) -> None:
    assert look.fill
    font, (x, y) = painter.font(), projection.to_pixels(shape.point).clip(-_REACH, _REACH).tolist()
    font.setPixelSize(max(1, round(look.size * unit)))
    painter.save()
    painter.setFont(font)
    painter.setPen(qt_colour(look.fill))
    painter.drawText(QRectF(x, y, 0, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, shape.text)
    painter.restore()


def _paint_rectangles(
    painter: QPainter, shape: Rectangles, projection: Projection, look: Look, unit: float
) -> None:
    ratio = painter.device().devicePixelRatioF()
    corners = np.stack([projection.to_pixels(shape.lo), projection.to_pixels(shape.hi)])
    corners = np.round(np.clip(corners, -_MARGIN, _far_corner(projection)) * ratio) / ratio
    rectangles = [QRectF(*row) for row in np.hstack([corners.min(axis=0), np.ptp(corners, axis=0)]).tolist()]
    # Sides that lie on device pixels are sharper, and quicker to draw, without antialiasing.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    for brush in _brushes(painter, look, unit):
        painter.setBrush(brush)
        painter.drawRects(rectangles)
    outline = pen(look, unit)
    outline.setWidthF(max(1, round(outline.widthF() * ratio)) / ratio)
    outline.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if len(rectangles) > 150:
        outline.setWidth(0)  # the hairline has a fast path
    painter.setPen(outline)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRects(rectangles)


def _brushes(painter: QPainter, look: Look, unit: float) -> list[QBrush]:
    brushes = [QBrush(qt_colour(look.fill))] if look.fill else []
    if look.hatch:
        ratio = painter.device().devicePixelRatioF()
        brushes.append(QBrush(_hatch_tile(look, round(unit * ratio, 3))))
        brushes[-1].setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    return brushes


@lru_cache(maxsize=32)
def _hatch_tile(look: Look, unit: float) -> QImage:
    assert look.hatch_colour
    period = max(3, round(HATCH_SPACING * unit * (2**0.5 if look.hatch[0] % 90 else 1)))
    side = period * math.ceil(128 / period)
    tile = blank_image(side, side)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(qt_colour(look.hatch_colour), HATCH_WIDTH * unit))
        for angle in look.hatch:
            dx, dy = 4 * side * math.cos(math.radians(angle)), -4 * side * math.sin(math.radians(angle))
            for offset in np.arange(-side + 0.5, 2 * side + 1, period).tolist():
                x, y = (offset, 0.0) if angle == 90 else (0.0, offset)
                painter.drawLine(QLineF(x - dx, y - dy, x + dx, y + dy))
    return tile


@lru_cache(maxsize=256)
def _sprite(look: Look, unit: float, ratio: float) -> QImage:
    side = (look.size * 1.3 + 2 * look.width) * unit + 2
    sprite = blank_image(side, side, ratio)
    outline = MARKERS[look.marker] * [1, -1] * look.size * unit / 2 + sprite.width() / ratio / 2
    path = _pixel_path(outline, [len(outline)])
    path.closeSubpath()
    with QPainter(sprite) as painter:
        paint_area(painter, path, look, unit)
    return sprite
