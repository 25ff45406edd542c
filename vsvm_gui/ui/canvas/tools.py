"""The tools. Each decides which gesture a press begins."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt

from vsvm_gui.ui.canvas import gestures
from vsvm_gui.ui.canvas.gestures import Board, Gesture, Pointer
from vsvm_gui.ui.canvas.line_gestures import DragLine

Begin = Callable[[Board, Pointer], Gesture]


@dataclass(frozen=True)
class Tool:
    name: str
    key: str
    hint: str
    begin: Begin
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    grabs: bool = False  # a press on a mark or handle moves it instead
    draws: bool = False  # it adds samples


def begin_gesture(tool: Tool, board: Board, pointer: Pointer) -> Gesture:
    document, hits = board.document, board.hits
    if tool.grabs:
        if part := hits.line_part_at(pointer.pixel):
            return DragLine(board, pointer, part)
        if handle := hits.handle_at(pointer.pixel, document.selection):
            return gestures.Resize(board, pointer, handle)
        index = hits.sample_at(pointer.pixel) if tool is SELECT else hits.mark_at(pointer.pixel)
        if index is not None and pointer.shift and tool is SELECT:
            document.select(document.selection ^ {index})
            return Gesture(board, pointer)
        if index is not None and not pointer.shift:
            if index not in document.selection:
                document.select([index])
            return gestures.MoveSelection(board, pointer)
    return tool.begin(board, pointer)


POINT = Tool(
    "Point",
    "P",
    "Click to add a point; Shift gives the other class. Drag a point to move it.",
    gestures.AddPoint,
    grabs=True,
    draws=True,
)
BOX = Tool(
    "Box",
    "B",
    "Drag out a box. Drag its centre to move it, or a handle to resize it.",
    gestures.AddBox,
    grabs=True,
    draws=True,
)
BRUSH = Tool("Brush", "R", "Drag to spray points.", gestures.Spray, draws=True)
SELECT = Tool(
    "Select",
    "S",
    "Click or drag round samples, then move them. Ctrl-drag copies; a double click types coordinates.",
    gestures.RubberBand,
    Qt.CursorShape.ArrowCursor,
    grabs=True,
)
ERASE = Tool("Erase", "E", "Click a sample, or sweep over marks, to remove them.", gestures.Erase)
PROBE = Tool(
    "Probe",
    "Q",
    "Click or drag to see why a point is answered or not. Drag its handle, or with Shift, to probe a box.",
    gestures.Probe,
)
PAN = Tool("Pan", "H", "Drag to move the view. The wheel zooms.", gestures.Pan, Qt.CursorShape.OpenHandCursor)

TOOLS = (POINT, BOX, BRUSH, SELECT, ERASE, PROBE, PAN)
