"""Dragging the student's own line: an end turns it, its body moves it, and a margin widens it."""

import numpy as np

from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.blackboard import snapped
from vsvm_gui.solution.teaching.own_line import LineFit
from vsvm_gui.ui.canvas.gestures import Board, Gesture, Pointer
from vsvm_gui.ui.canvas.hits import LinePart

# Two ends closer than this many pixels would give the line no steady direction.
_SHORTEST = 12


class DragLine(Gesture):
    def __init__(self, board: Board, start: Pointer, part: LinePart) -> None:
        super().__init__(board, start)
        fit, line = LineFit.of(self.base), self.base.overlays.line
        assert fit and line
        self._part, self._fit, self._line = part, fit, line
        self._ends = board.projection.to_pixels([line.start, line.end])

    def drag(self, pointer: Pointer) -> None:
        if self._part == "margin":
            self._widen(pointer)
        elif self._part == "body":
            self._move(pointer)
        elif np.hypot(*(self.board.projection.to_pixels(pointer.place) - self._far_end)) >= _SHORTEST:
            self._change(**{self._part: pointer.place})

    @property
    def _far_end(self) -> np.ndarray:
        return self._ends[int(self._part == "start")]

    def _move(self, pointer: Pointer) -> None:
        start, end = (self.board.place(pixel) for pixel in self._ends + pointer.pixel - self.start.pixel)
        if step := self.base.snap_step:
            # By half steps, since the best line often runs midway between two rows of the grid.
            shift = [
                snapped(after - before, step / 2)
                for after, before in zip(start, self._line.start, strict=True)
            ]
            start, end = (
                tuple(np.add(point, shift).round(12).tolist()) for point in (self._line.start, self._line.end)
            )
        self._change(start=start, end=end)

    def _widen(self, pointer: Pointer) -> None:
        """The margin runs through the pointer, or through the sample under it."""
        fit, hits = self._fit, self.board.hits
        index = hits.mark_at(pointer.pixel)
        place = self.board.place(pointer.pixel) if index is None else hits.arrays.centres[index]
        width = abs(float(fit.problem.frame.to_unit(place) @ fit.w) + fit.b) * fit.width
        if width > 1e-3 * fit.width:
            self._change(width=width if index is not None else float(f"{width:.3g}"))

    def _change(self, **changes: object) -> None:
        self.document.edit(
            lambda _: edits.with_overlays(self.base, line=edits.changed(self._line, **changes))
        )
