"""Toolbar icons, drawn in the theme's colours."""

import numpy as np
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from vsvm_gui.picture.model import Shape
from vsvm_gui.picture.theme import Theme
from vsvm_gui.ui.canvas.painter import blank_image, paint_marks

# Large enough to be scaled down, never up, in presenter mode at 200%.
_SIDE = 64

# SVG paths on a 20 × 20 grid.
_TOOL_PATHS = {
    "Point": "M10 4 L16.5 15.5 H3.5 Z",
    "Box": "M3 5 H17 V15 H3 Z",
    "Brush": "M5 5h.1 M11 3.5h.1 M15.5 7h.1 M9 9h.1 M4 11.5h.1 M13.5 12h.1 M8 15.5h.1 M16 16h.1",
    "Select": "M5 3 V15.5 L8.3 12.5 L10.5 17.5 L12.7 16.5 L10.6 11.8 H15 Z",
    "Erase": "M7 16.5 L3 12.5 L11.5 4 L17 9.5 L10 16.5 Z M7 8.5 L12.5 14 M10 16.5 H17",
    "Probe": "M10 2 V7 M10 13 V18 M2 10 H7 M13 10 H18 M15 10 A5 5 0 1 1 5 10 A5 5 0 1 1 15 10",
    "Text": "M4 6.5 V4 H16 V6.5 M10 4 V16.5 M7.5 16.5 H12.5",
    "Arrow": "M3.5 16.5 L16.5 3.5 M9.5 3.5 H16.5 V10.5",
    "Pen": "M2.5 14 C6 3 10 3 9 10 S13 17 17.5 7",
    "Pan": "M10 2 V18 M2 10 H18 M7.5 4.5 L10 2 L12.5 4.5 M7.5 15.5 L10 18 L12.5 15.5 "
    "M4.5 7.5 L2 10 L4.5 12.5 M15.5 7.5 L18 10 L15.5 12.5",
    "Play": "M5.5 3.5 L16 10 L5.5 16.5 Z",
    "Pause": "M5 4 H8 V16 H5 Z M12 4 H15 V16 H12 Z",
    "Back": "M14.5 5 L7.5 10 L14.5 15 Z M5 5 V15",
    "Forward": "M5.5 5 L12.5 10 L5.5 15 Z M15 5 V15",
    "Export": "M10 3 V12.5 M6.5 9 L10 12.5 L13.5 9 M4 13.5 V16.5 H16 V13.5",
}


def tool_icon(name: str, theme: Theme) -> QIcon:
    width = 2.6 if name == "Brush" else 1.4
    drawing = (
        f'<svg viewBox="0 0 20 20"><path d="{_TOOL_PATHS[name]}" fill="none" stroke="{theme.ink}" '
        f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    image = blank_image(_SIDE, _SIDE)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    return QIcon(QPixmap.fromImage(image))


def class_icon(group: int, mark: int, theme: Theme) -> QIcon:
    image = blank_image(_SIDE, _SIDE)
    with QPainter(image) as painter:
        paint_marks(
            painter, np.full((1, 2), _SIDE / 2), theme.look(Shape(role="sample", group=group, mark=mark)), 5.5
        )
    return QIcon(QPixmap.fromImage(image))
