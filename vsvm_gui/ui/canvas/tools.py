"""The tools. Each decides which gesture a press begins."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt

from vsvm_gui.ui.canvas import annotating, gestures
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
    is_extra: bool = False  # it joins the toolbar only once it has been used


def begin_gesture(tool: Tool, board: Board, pointer: Pointer) -> Gesture:
    document, hits = board.document, board.hits
    if document.scene.is_by_score:
        return _begin_by_score(tool, board, pointer)
    if (tool.grabs or tool in (TEXT, ARROW)) and (grabbed := _grab_annotation(tool, board, pointer)):
        return grabbed
    if tool.grabs:
        if part := hits.line_part_at(pointer.pixel):
            return DragLine(board, pointer, part)
        if (owner := hits.true_point_at(pointer.pixel, document.scene)) is not None:
            return gestures.MoveTruePoint(board, pointer, owner)
        if handle := hits.handle_at(pointer.pixel, document.selection):
            return gestures.Resize(board, pointer, handle)
        index = hits.sample_at(pointer.pixel) if tool is SELECT else hits.mark_at(pointer.pixel)
        if index is not None and pointer.shift and tool is SELECT:
            document.select(document.selection ^ {index}, document.selected_annotations)
            return Gesture(board, pointer)
        if index is not None and not pointer.shift:
            if index not in document.selection:
                document.select([index])
            return gestures.MoveSelection(board, pointer)
    return tool.begin(board, pointer)


def cursor_by_score(tool: Tool) -> Qt.CursorShape:
    return Qt.CursorShape.ForbiddenCursor if tool.draws or tool is ARROW else tool.cursor


def _begin_by_score(tool: Tool, board: Board, pointer: Pointer) -> Gesture:
    """The model says where samples lie there, so none can be drawn or moved."""
    document, index = board.document, board.hits.sample_at(pointer.pixel)
    is_on_mark, is_on_note = (
        board.hits.mark_at(pointer.pixel) is not None,
        board.annotations.at(pointer.pixel),
    )
    if tool in (SELECT, TEXT) and is_on_note and not is_on_mark:
        document.select((), [is_on_note])
        return gestures.MoveSelection(board, replace(pointer, copy=False))
    if tool.draws or tool is ARROW or (tool is TEXT and not is_on_mark):
        way_out = " Choose Slice in the side panel to draw." * document.scene.has_plane
        document.refused.emit(f"Here the model's score places the samples, so nothing can be drawn.{way_out}")
        return Gesture(board, pointer)
    if tool is SELECT and index is not None:
        document.select(document.selection ^ {index} if pointer.shift else [index])
        return Gesture(board, pointer)
    instead: dict[Tool, Begin] = {PROBE: gestures.ProbeRow, ERASE: gestures.EraseOne}
    return instead.get(tool, tool.begin)(board, pointer)


def _grab_annotation(tool: Tool, board: Board, pointer: Pointer) -> Gesture | None:
    """A sample's mark goes first, since an arrow so often ends on one."""
    document, layer = board.document, board.annotations
    if end := layer.end_at(pointer.pixel):
        return annotating.MoveArrowEnd(board, pointer, *end)
    key = layer.at(pointer.pixel)
    if key is None or tool is ARROW or board.hits.mark_at(pointer.pixel) is not None:
        return None
    if pointer.shift and tool is SELECT:
        document.select(document.selection, document.selected_annotations ^ {key})
        return Gesture(board, pointer)
    if key not in document.selected_annotations:
        document.select((), [key])
    return gestures.MoveSelection(board, pointer)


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
TEXT = Tool(
    "Text",
    "X",
    "Click to write there, or click a sample to label it. A double click changes the words.",
    annotating.AddText,
    Qt.CursorShape.IBeamCursor,
    is_extra=True,
)
ARROW = Tool("Arrow", "W", "Drag from the arrow's tail to its head.", annotating.AddArrow, is_extra=True)
PEN = Tool(
    "Pen",
    "I",
    "Scribble while you talk. Esc wipes the ink, which is never saved.",
    annotating.Scribble,
    is_extra=True,
)

TOOLS = (POINT, BOX, BRUSH, SELECT, ERASE, PROBE, PAN, TEXT, ARROW, PEN)
