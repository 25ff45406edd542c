"""Gestures: what one press, drag and release does. Each is one undo step."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from PySide6.QtWidgets import QWidget

from vsvm_gui.data.values import Value, between, bounds
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.adversary import with_true_place
from vsvm_gui.scene.edits.annotations import copied_annotations, moved_annotations, without_annotations
from vsvm_gui.scene.edits.blackboard import on_grid
from vsvm_gui.scene.geometry import probe_corners
from vsvm_gui.scene.model import Sample
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas.annotation_layer import AnnotationLayer
from vsvm_gui.ui.canvas.hits import Hits
from vsvm_gui.ui.canvas.projection import Projection
from vsvm_gui.ui.document import Document

# A press that travels less than this many pixels is a click.
_CLICK_SLACK = 3
_BRUSH_SPACING = 14
BRUSH_RADIUS = 28
_CLICKED_BOX = 25


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Floats
    place: tuple[float, float]  # in the user's units, and on the grid if there is one
    shift: bool = False
    copy: bool = False  # Ctrl, Cmd or Alt
    label: str | None = None  # the class to draw


class Board(Protocol):
    """What a gesture may ask of the canvas."""

    document: Document
    annotations: AnnotationLayer

    @property
    def projection(self) -> Projection: ...

    @property
    def hits(self) -> Hits: ...

    def place(self, pixel: Floats) -> tuple[float, float]: ...

    def new_row_at(self, pixel: Floats) -> int | None: ...

    def blank_sample(self, label: str | None) -> Sample: ...

    def pan(self, pixels: Floats) -> None: ...

    def refresh(self) -> None: ...

    def window(self) -> QWidget: ...

    def show_band(self, a: Floats, b: Floats) -> None: ...


class Gesture:
    skips_moves = False  # only the latest place counts, so the canvas passes on one for each picture

    def __init__(self, board: Board, start: Pointer) -> None:
        self.board, self.document, self.start = board, board.document, start
        self.has_travelled = False
        self.press()
        self.base = self.document.scene  # a drag is always measured from here, so errors do not add up

    def move(self, pointer: Pointer) -> None:
        self.has_travelled |= bool(np.abs(pointer.pixel - self.start.pixel).max() >= _CLICK_SLACK)
        if self.has_travelled:
            self.drag(pointer)

    def new_sample(self, x: Value, y: Value) -> Sample:
        return edits.changed(self._blank, x=x, y=y)

    @cached_property
    def _blank(self) -> Sample:
        return self.board.blank_sample(self.start.label)

    def press(self) -> None:
        """What the press itself does, if anything."""

    def drag(self, pointer: Pointer) -> None:
        """What each movement does, if anything."""

    def release(self) -> None:
        """What letting go does, if anything."""


class AddPoint(Gesture):
    skips_moves = True

    def press(self) -> None:
        self._before = self.document.scene
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        self.document.edit(lambda _: edits.added(self._before, [self.new_sample(*pointer.place)]))
        if self._before.is_sliced:  # the slice stays where the point was drawn
            self.document.select([len(self._before.samples)])


class AddBox(Gesture):
    skips_moves = True

    def drag(self, pointer: Pointer) -> None:
        self._add(self.start.place, pointer.place)

    def release(self) -> None:
        if not self.has_travelled:
            self._add(*(self.board.place(self.start.pixel + side * _CLICKED_BOX) for side in (-1, 1)))

    def _add(self, a: tuple[float, float], b: tuple[float, float]) -> None:
        box = self.new_sample(between(a[0], b[0]), between(a[1], b[1]))
        if self.document.edit(lambda _: edits.added(self.base, [box])):
            self.document.select([len(self.base.samples)])


class Spray(Gesture):
    def press(self) -> None:
        self._random = np.random.default_rng(len(self.document.scene.samples))
        self._last = self.start.pixel
        self._spray([self._last] * 3)

    def drag(self, pointer: Pointer) -> None:
        count = int(np.hypot(*(pointer.pixel - self._last)) / _BRUSH_SPACING)
        if count:
            self._spray(list(np.linspace(self._last, pointer.pixel, count + 1)[1:]))
            self._last = pointer.pixel

    def _spray(self, pixels: list[Floats]) -> None:
        places = [self.board.place(pixel + self._random.normal(0, BRUSH_RADIUS / 2, 2)) for pixel in pixels]
        self.document.edit(lambda scene: edits.added(scene, [self.new_sample(*place) for place in places]))


class MoveSelection(Gesture):
    skips_moves = True

    def press(self) -> None:
        self._indices, self._keys = sorted(self.document.selection), self.document.selected_annotations

    def drag(self, pointer: Pointer) -> None:
        projection = self.board.projection
        dx, dy = projection.shift(np.subtract(*projection.to_pixels([pointer.place, self.start.place])))
        step, samples = self.base.snap_step, self.base.samples
        if step:
            dx, dy = np.subtract(pointer.place, self.start.place).tolist()
        moved = {index: edits.shifted(samples[index], dx, dy, projection.log) for index in self._indices}
        if step:
            moved = {index: on_grid(sample, step) for index, sample in moved.items()}
        scene, keys = (
            copied_annotations(self.base, self._keys) if self.start.copy else (self.base, self._keys)
        )
        offset = self.board.annotations.as_offset(pointer.pixel - self.start.pixel)
        scene = moved_annotations(scene, keys, (dx, dy), offset)
        if not self.start.copy:
            # A sample takes its note along, so that note's own move is dropped here.
            self.document.edit(lambda _: edits.replaced(scene, moved))
            return
        if self.document.edit(lambda _: edits.added(scene, moved.values())):
            self.document.select(range(len(self.base.samples), len(self.document.scene.samples)), keys)


class Resize(Gesture):
    skips_moves = True

    def __init__(self, board: Board, start: Pointer, handle: tuple[int, int]) -> None:
        super().__init__(board, start)
        self._handle = handle
        (self._index,) = self.document.selection

    def drag(self, pointer: Pointer) -> None:
        box = self.base.samples[self._index]
        x, y = (
            between(bounds(value)[side < 0], place) if side else value
            for value, side, place in zip((box.x, box.y), self._handle, pointer.place, strict=True)
        )
        self.document.edit(lambda _: edits.replaced(self.base, {self._index: edits.changed(box, x=x, y=y)}))


class MoveTruePoint(Gesture):
    def __init__(self, board: Board, start: Pointer, index: int) -> None:
        super().__init__(board, start)
        self._index, self._arrays = index, board.hits.arrays

    def drag(self, pointer: Pointer) -> None:
        self.document.edit(lambda _: with_true_place(self.base, self._arrays, self._index, pointer.place))


class RubberBand(Gesture):
    def press(self) -> None:
        self._kept = self.document.selection if self.start.shift else frozenset()
        self._kept_keys = self.document.selected_annotations if self.start.shift else frozenset()
        self.document.select(self._kept, self._kept_keys)

    def drag(self, pointer: Pointer) -> None:
        self.board.show_band(self.start.pixel, pointer.pixel)
        self.document.select(
            self._kept.union(self.board.hits.samples_within(self.start.pixel, pointer.pixel)),
            self._kept_keys.union(self.board.annotations.within(self.start.pixel, pointer.pixel)),
        )


class Erase(Gesture):
    def press(self) -> None:
        self._last = self.start.pixel
        if key := self.board.annotations.at(self._last):
            self.document.edit(lambda scene: without_annotations(scene, [key]))
        else:
            self._erase({self.board.hits.sample_at(self._last)})

    def drag(self, pointer: Pointer) -> None:
        # A quick stroke reports few positions, so the way between them is swept too.
        hits = self.board.hits
        steps = 2 + int(np.hypot(*(pointer.pixel - self._last)) / hits.reach)
        self._erase({hits.mark_at(pixel) for pixel in np.linspace(self._last, pointer.pixel, steps)})
        self._last = pointer.pixel

    def _erase(self, found: set[int | None]) -> None:
        self.document.edit(
            lambda scene: edits.removed(scene, {index for index in found if index is not None})
        )


class Probe(Gesture):
    """Moves the probe. Its handle, or a drag with Shift, makes a box of it."""

    def press(self) -> None:
        self._corner: Floats | None = None  # the one that stays put
        if self.start.shift:
            self._corner = self.start.pixel
        elif self.board.hits.is_probe_handle(self.start.pixel, self.document.scene):
            self._corner = self.board.projection.to_pixels(probe_corners(self.document.scene)[0])
            return
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        overlays, projection = self.document.scene.overlays, self.board.projection
        place, size = pointer.place, overlays.probe_size if overlays.probe else (0.0, 0.0)
        if self._corner is not None:
            half = np.abs(pointer.pixel - self._corner) / 2
            place = projection.place((pointer.pixel + self._corner) / 2)
            size = projection.shift(half * (1, -1)) if half.max() >= _CLICK_SLACK else (0.0, 0.0)
        self.document.edit(
            lambda scene: edits.with_overlays(scene, probe=place, probe_size=size, probed_row=None)
        )


class ProbeRow(Gesture):
    """In the view by score a place is no row, so only a sample or a new row can be probed."""

    def press(self) -> None:
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        row, sample = self.board.new_row_at(pointer.pixel), self.board.hits.sample_at(pointer.pixel)
        self.document.edit(lambda scene: edits.with_overlays(scene, probed_row=row))
        self.document.select([sample] if row is None and sample is not None else [])


class EraseOne(Erase):
    """In the view by score the rest then move, and a sweep would take samples that it never pointed at."""

    def drag(self, pointer: Pointer) -> None:
        """Nothing more."""


class Pan(Gesture):
    def press(self) -> None:
        self._last = self.start.pixel

    def drag(self, pointer: Pointer) -> None:
        self.board.pan(self._last - pointer.pixel)
        self._last = pointer.pixel
