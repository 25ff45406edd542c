"""The gestures that make and change annotations."""

from functools import partial

from vsvm_gui.scene import edits
from vsvm_gui.scene.annotations import AnnotationKey, Arrow, Note, Place, Text
from vsvm_gui.scene.edits.annotations import annotated, found_at, put_at, without_annotations
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.canvas.gestures import Board, Gesture, Pointer
from vsvm_gui.ui.canvas.text_dialog import TextDialog

_NOTE_OFFSET = (0.06, 0.06)


class AddArrow(Gesture):
    def drag(self, pointer: Pointer) -> None:
        if self.document.edit(lambda _: annotated(self.base, Arrow(self.start.place, pointer.place))):
            self.document.select((), [("annotation", len(self.base.annotations))])


class MoveArrowEnd(Gesture):
    def __init__(self, board: Board, start: Pointer, key: AnnotationKey, end: int) -> None:
        super().__init__(board, start)
        self._key, self._end = key, ("tail", "head")[end]

    def drag(self, pointer: Pointer) -> None:
        arrow = self.base.annotations[self._key[1]]
        self.document.edit(
            lambda _: put_at(self.base, self._key, edits.changed(arrow, **{self._end: pointer.place}))
        )


class AddText(Gesture):
    """On a sample it writes that sample's note, which a drag puts in its place."""

    def press(self) -> None:
        self._sample, self._end = self.board.hits.mark_at(self.start.pixel), self.start

    def drag(self, pointer: Pointer) -> None:
        self._end = pointer

    def release(self) -> None:
        if self._sample is None:
            _ask(self.board, None, Text("", self._end.place))
            return
        offset = self.board.annotations.as_offset(self._end.pixel - self.start.pixel)
        write_note(self.board, self._sample, offset if self.has_travelled else None)


class Scribble(Gesture):
    def press(self) -> None:
        self._stroke: list[Place] = []
        if self.start.shift:
            self.board.annotations.ink.clear()
        else:
            self.board.annotations.ink.append(self._stroke)
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        self._stroke.append(pointer.place)
        self.board.refresh()


def write_note(board: Board, index: int, offset: Place | None = None) -> None:
    note = board.document.scene.samples[index].note or Note("", _NOTE_OFFSET)
    _ask(
        board,
        ("note", index),
        edits.changed(note, offset=offset or note.offset),
    )


def rewrite(board: Board, key: AnnotationKey) -> None:
    if isinstance(found := found_at(board.document.scene, key), Text | Note):
        _ask(board, key, found)


def _ask(board: Board, key: AnnotationKey | None, draft: Text | Note) -> None:
    def write(text: str) -> None:
        board.document.edit(partial(_written, key, edits.changed(draft, text=text)))

    title = "Label the Sample" if isinstance(draft, Note) else "Text"
    TextDialog(board.window(), title, draft.text, write).open()


def _written(key: AnnotationKey | None, new: Text | Note, scene: Scene) -> Scene:
    """No text at all removes it."""
    if not new.text:
        return without_annotations(scene, [key] if key else [])
    if key:
        return put_at(scene, key, new)
    return annotated(scene, new) if isinstance(new, Text) else scene
