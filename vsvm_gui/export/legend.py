"""The legend: even columns under the plots, where it can cover nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vsvm_gui.export.lettering import text_height, text_width, wrapped
from vsvm_gui.picture.model import Picture, Shape
from vsvm_gui.picture.theme import arranged

# In font sizes.
SWATCH_WIDTH = 1.8
SWATCH_HEIGHT = 0.9
INDENT = SWATCH_WIDTH + 0.5
_COLUMN_GAP = 1.3
_ROW_GAP = 0.2


@dataclass(frozen=True)
class Entry:
    shape: Shape
    text: str
    left: float  # points from the legend's upper left corner
    top: float


@dataclass(frozen=True)
class Legend:
    entries: tuple[Entry, ...] = ()
    width: float = 0.0
    height: float = 0.0


def legend_shapes(pictures: Sequence[Picture]) -> tuple[Shape, ...]:
    """One shape for each entry of any of the pictures, with the classes in their order."""
    shapes = sorted(
        (shape for picture in pictures for shape in picture.legend), key=lambda shape: shape.group
    )
    return replace(pictures[0], shapes=arranged(shapes)).legend


def plan_legend(shapes: Sequence[Shape], size: float, room: float) -> Legend:
    """In as few rows as fit `room` points of width."""
    if not shapes:
        return Legend()
    texts = [wrapped(shape.legend, size, room - INDENT * size) for shape in shapes]
    for rows in range(1, len(texts) + 1):
        columns = [texts[start : start + rows] for start in range(0, len(texts), rows)]
        widths = [max(text_width(text, size) for text in column) + INDENT * size for column in columns]
        width = sum(widths) + _COLUMN_GAP * size * (len(columns) - 1)
        if width <= room:
            break
    heights = [max(text_height(text or " ", size) for text in texts[row::rows]) for row in range(rows)]
    entries = []
    for index, (shape, text) in enumerate(zip(shapes, texts, strict=True)):
        column, row = divmod(index, rows)
        left = sum(widths[:column]) + _COLUMN_GAP * size * column
        entries.append(Entry(shape, text, left, sum(heights[:row]) + _ROW_GAP * size * row))
    return Legend(tuple(entries), width, sum(heights) + _ROW_GAP * size * (rows - 1))
