"""The canvas: shows the scene and its result, and hands the mouse to the tool."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from vsvm_gui.data.values import fitted_range
from vsvm_gui.picture.model import Marks, Region, Shape, View
from vsvm_gui.picture.outlines import whole
from vsvm_gui.picture.overlays.annotations import annotations_shown
from vsvm_gui.picture.overlays.guides import grip_marks, guide_shapes
from vsvm_gui.picture.samples import crowd_scales, sample_shapes
from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.picture.slices import slice_words
from vsvm_gui.picture.theme import arranged
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits.annotations import moved_annotations
from vsvm_gui.scene.edits.blackboard import on_grid, snapped
from vsvm_gui.scene.edits.features import slice_values
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Role, Sample, Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.ui.canvas import tools
from vsvm_gui.ui.canvas.annotating import rewrite
from vsvm_gui.ui.canvas.annotation_layer import AnnotationLayer
from vsvm_gui.ui.canvas.gestures import Gesture, Pointer
from vsvm_gui.ui.canvas.hits import Hits
from vsvm_gui.ui.canvas.plot import Plot
from vsvm_gui.ui.concealment import Concealment
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.text import describe

_REACH = 9
# In a drag the samples are drawn with the next result, which saves a painting, or else after this long.
_LONGEST_LAG_MS = 40
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_NOWHERE = SampleArrays.of(Scene())


class Canvas(Plot):
    hovered = Signal(float, float)
    pointed_out = Signal(str)  # in the view by score: what lies under the pointer
    left = Signal()
    axis_clicked = Signal(str, object)  # the side, and where on the screen
    shapes_changed = Signal()
    sample_opened = Signal()  # a double click on the selected sample

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.annotations = AnnotationLayer(self.surface)
        self.annotations.typesetter.ready.connect(self.refresh)
        self.tool = tools.POINT
        self.class_index = 0
        self.role: Role = "training"  # of the samples that are drawn
        self._nearness: Floats | None = None
        self._plane: ScorePlane | None = None  # of the result on show, if that is by score
        self._was_by_score = document.scene.is_by_score
        self._gesture: Gesture | None = None
        self._gesture_scene = document.scene
        self._skipped: QMouseEvent | None = None  # the latest move, if the gesture has yet to hear of it
        self._button = Qt.MouseButton.NoButton
        self._result: tuple[Shape, ...] = ()
        self._arrayed = document.scene, SampleArrays.of(document.scene)
        self._catching_up = QTimer(self, singleShot=True, interval=_LONGEST_LAG_MS)
        self._catching_up.timeout.connect(self._catch_up)
        self.concealed = Concealment()
        self._guides: tuple[Shape, ...] = ()
        self._guided: object = None
        describe(self, "Canvas")
        self.setAccessibleDescription(
            "The samples and the result. Arrow keys move the selection, or the view."
        )
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setMinimumSize(160, 160)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.opened.connect(self._start_afresh)
        document.changed.connect(self._follow_edit)
        document.selection_changed.connect(self._show_scene)
        self.view_changed.connect(self._compose)
        self._show_scene()
        self._look_as_saved()

    @property
    def _arrays(self) -> SampleArrays:
        """Where the samples are drawn. By score that is nowhere, until their result has come."""
        if self.document.scene.is_by_score:
            placed = self._plane and self._plane.samples
            return placed if placed and len(placed.lo) == len(self.document.scene.samples) else _NOWHERE
        if self._arrayed[0] is not self.document.scene:
            self._arrayed = self.document.scene, SampleArrays.of(self.document.scene)
        return self._arrayed[1]

    @property
    def hits(self) -> Hits:
        return Hits(self._arrays, self.projection, _REACH * self.surface.mark_scale, self._grips.points)

    @property
    def device_view(self) -> View:
        """The view by score does not depend on one, so zooming it asks for no new result."""
        scene = self.document.scene
        return View(scene.home, 2, 2, scene.axes.log) if scene.is_by_score else super().device_view

    def new_row_at(self, pixel: Floats) -> int | None:
        """In the view by score."""
        return self.hits.nearest(self._plane.new_rows, pixel) if self._plane else None

    @property
    def label(self) -> str | None:
        """The class to draw."""
        classes = self.document.scene.classes
        return classes[self.class_index % len(classes)] if classes else None

    def framed_scene(self) -> Scene:
        """The scene with its view. At home that is the axes' ranges, unless something lies beyond them."""
        if self.document.scene.is_by_score:
            return self.document.sliced
        home, arrays = self.document.scene.home, self._arrays
        low, high = np.array([home.x, home.y]).T
        places = [
            place for each in self.document.scene.annotations if not each.parked_on for place in each.places
        ]
        ends = np.vstack([arrays.drawn_lo, arrays.drawn_hi, *places])
        spills = bool(((ends < low) | (ends > high)).any())
        return self.document.with_view(self.wanted or (self.projection.extent if spills else None))

    def place(self, pixel: Floats) -> tuple[float, float]:
        return self.projection.place(pixel)

    def blank_sample(self, label: str | None) -> Sample:
        """A sample to be drawn, lacking only its place. In a slice it takes the slice's other values."""
        return Sample(0.0, 0.0, label, self.role, slice_values(self.document.sliced))

    def use(self, tool: tools.Tool) -> None:
        self.tool = tool
        self.viewport().setCursor(tool.cursor)
        self._compose()

    def fit_to_data(self) -> None:
        if self.document.scene.is_by_score:
            self.look_at(None)
            return
        ends = np.vstack([self._arrays.lo, self._arrays.hi])
        with suppress(ValueError):  # grown boxes can reach past what an extent may hold
            self.look_at(Extent(*map(fitted_range, ends.T, self.projection.log)) if len(ends) else None)

    def show_result(
        self, shapes: tuple[Shape, ...], nearness: Floats | None = None, plane: ScorePlane | None = None
    ) -> None:
        """`nearness` is each sample's to the slice, if the result is one. One by score has a `plane`."""
        self._result, before, self._nearness = shapes, self._nearness, nearness
        has_moved, self._plane = plane is not self._plane, plane
        if self._catching_up.isActive() or has_moved:
            self._catch_up()
            return
        if nearness is not before:
            self._shape_samples()
        self._compose()
        self.refresh_now()  # or the next result may come first

    def show_working(self, is_working: bool) -> None:
        if is_working != self.surface.is_working:
            self.surface.is_working = is_working
            self.refresh()

    def show_band(self, a: Floats, b: Floats) -> None:
        self.surface.band = QRectF(QPointF(*a), QPointF(*b)).normalized()
        self.refresh()

    def _kept_in_view(self) -> Floats:
        return self._arrays.centres

    def wipe_ink(self) -> bool:
        """Whether there was any."""
        ink, self.annotations.ink = self.annotations.ink, []
        self.refresh()
        return bool(ink)

    def _start_afresh(self) -> None:
        self.wipe_ink()
        self._drop_gesture()
        self.class_index, self._plane = 0, None
        self._show_scene()
        self._look_as_saved()

    def _look_as_saved(self) -> None:
        self.look_at(None if self.document.scene.is_by_score else self.document.scene.view)

    def _follow_edit(self) -> None:
        if not (self._gesture and self.document.in_gesture):
            self._show_scene()
        elif not self._catching_up.isActive():
            self._catching_up.start()

    def _catch_up(self) -> None:
        if skipped := self._skipped:
            self._follow_mouse(skipped)
        self._show_scene()
        self.refresh_now()
        if skipped:  # its picture is on the way
            self._catching_up.start()

    def _show_scene(self) -> None:
        scene = self.document.scene
        if not self._skipped:
            self._catching_up.stop()
        self._grips = grip_marks(Scene() if scene.is_by_score else scene)
        self._shape_samples()
        self.annotations.show_annotations(annotations_shown(scene, self._arrays), scene.figure.font)
        self.annotations.selection = self.document.selected_annotations
        self.surface.note = slice_words(self.document.sliced)
        if scene.is_by_score:
            self.show_plane(self._plane or ScorePlane())
        else:
            self.show_axes(scene)
        if scene.is_by_score != self._was_by_score:
            self._was_by_score = scene.is_by_score
            self.annotations.ink = []
            self._look_as_saved()
        self._compose()

    def _shape_samples(self) -> None:
        scene, nearness = self.document.scene, self._nearness
        if nearness is not None and (len(nearness) != len(scene.samples) or not scene.is_sliced):
            nearness = None  # it belongs to an earlier scene
        centres = self._arrays.centres
        chosen = centres[sorted(self.document.selection) if len(centres) else []]
        halo = Marks(role="selection", points=chosen, scales=crowd_scales(len(scene.samples), len(chosen)))
        self._samples = (*(() if scene.is_by_score else sample_shapes(scene, self._arrays, nearness)), halo)

    def _compose(self) -> None:
        scene = self.document.scene
        behind = self._by_score() if scene.is_by_score else self._in_the_plane()
        self.surface.shapes = arranged((*behind, *self._samples), scene.overlays.hidden)
        if scene.is_by_score:
            self.surface.handles = np.empty((0, 2))
        elif self.tool is tools.PROBE:
            self.surface.handles = self.hits.probe_handle(scene)
        else:
            self.surface.handles = self.hits.handles(self.document.selection)
        self.refresh()
        self.shapes_changed.emit()

    def _in_the_plane(self) -> tuple[Shape, ...]:
        if (guided := (self.document.scene, self.projection.extent)) != self._guided:
            self._guided, self._guides = guided, (*guide_shapes(*guided), self._grips)
        return *(() if self._plane else self._result), *self.concealed.guides_shown(self._guides)

    def _by_score(self) -> tuple[Shape, ...]:
        if self._plane is None:
            return ()
        ground = Region(role="ground", rings=whole(self.projection.extent))
        return ground, *(shape for shape in self._result if shape.role != "ground")

    def _pointer(self, event: QMouseEvent) -> Pointer:
        pixel, keys, classes = self.pixel(event.position()), event.modifiers(), self.document.scene.classes
        shift = bool(keys & Qt.KeyboardModifier.ShiftModifier) or self._button == Qt.MouseButton.RightButton
        copy = bool(keys & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier))
        label = classes[(self.class_index + shift) % len(classes)] if classes else None
        x, y = self.place(pixel)
        scene = self.document.scene
        step = None if self.tool is tools.PROBE or scene.is_by_score else scene.snap_step
        return Pointer(pixel, (snapped(x, step), snapped(y, step)) if step else (x, y), shift, copy, label)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._gesture and (side := self.axis_at(event.position())):
            self.axis_clicked.emit(side, event.globalPosition().toPoint())
        if self._gesture or not self.surface.boundingRect().contains(*self.pixel(event.position())):
            return
        self._button = event.button()
        self.document.begin_gesture()
        tool = tools.PAN if self._button == Qt.MouseButton.MiddleButton else self.tool
        self._gesture = tools.begin_gesture(tool, self, self._pointer(event))
        self._gesture_scene = self.document.scene

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.hits.sample_at(self.pixel(event.position()))
        key = self.annotations.at(self.pixel(event.position()))
        if key and (self.tool.grabs or self.tool is tools.TEXT) and key in self.document.selected_annotations:
            rewrite(self, key)
        elif self.tool is tools.SELECT and index is not None:
            self.document.select([index])
            self.sample_opened.emit()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and self._gesture.skips_moves and self._catching_up.isActive():
            self._skipped = event.clone()
        else:
            self._follow_mouse(event)

    def _follow_mouse(self, event: QMouseEvent) -> None:
        pointer, self._skipped = self._pointer(event), None
        if gesture := self._live_gesture():
            gesture.move(pointer)
            self._gesture_scene = self.document.scene
        else:
            self._point_out(pointer.pixel)
            if self.axis_at(event.position()):
                self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        if self.document.scene.is_by_score:
            self.pointed_out.emit(self._words_at(pointer.pixel))
        else:
            self.hovered.emit(*pointer.place)

    def _words_at(self, pixel: Floats) -> str:
        samples = self.document.scene.samples
        if self._plane and (index := self.hits.sample_at(pixel)) is not None:
            label = samples[index].label
            return f"Sample {index + 1}{f' ({label})' if label else ''}: {self._plane.words(index)}"
        if self._plane and self._arrays is not _NOWHERE and (row := self.new_row_at(pixel)) is not None:
            return f"New row: {self._plane.words(len(samples) + row)}"
        return ""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button and (gesture := self._live_gesture()):
            gesture.move(self._pointer(event))
            gesture.release()
            self._drop_gesture()
            self.document.end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._nudge(np.array(_ARROWS[Qt.Key(event.key())]) * (25 if far else 5))
        else:
            event.ignore()

    def cancel_gesture(self) -> bool:
        """Whether there was one."""
        if not self._live_gesture():
            return False
        self._drop_gesture()
        self.document.cancel_gesture()
        return True

    def _live_gesture(self) -> Gesture | None:
        """A shortcut pressed in mid-drag, such as Undo or Delete, ends the drag."""
        if self._gesture and not (self.document.in_gesture and self.document.scene is self._gesture_scene):
            self._drop_gesture()
            self.document.end_gesture()
        return self._gesture

    def _drop_gesture(self) -> None:
        self._gesture = self._skipped = self.surface.band = None
        self._button = Qt.MouseButton.NoButton
        self.refresh()

    def _point_out(self, pixel: Floats) -> None:
        hits = self.hits
        if self.document.scene.is_by_score:
            self.viewport().setCursor(tools.cursor_by_score(self.tool))
            return
        grabbable = hits.handle_at(pixel, self.document.selection) or hits.mark_at(pixel) is not None
        grabbable = grabbable or self.annotations.at(pixel) is not None
        grabbable = grabbable or hits.line_part_at(pixel) is not None
        grabbable = grabbable or hits.true_point_at(pixel, self.document.scene) is not None
        self.viewport().setCursor(
            Qt.CursorShape.SizeAllCursor if self.tool.grabs and grabbable else self.tool.cursor
        )

    def _nudge(self, pixels: Floats) -> None:
        dx, dy = self.projection.shift(pixels)
        if self.document.scene.is_by_score:
            self.pan(pixels * 6)
        elif self.tool is tools.PROBE:
            middle = self.place(np.array([self.projection.width, self.projection.height]) / 2)
            x, y = self.document.scene.overlays.probe or middle
            place = self.place(self.projection.to_pixels([x, y]) + pixels)
            self.document.edit(lambda scene: edits.with_overlays(scene, probe=place, probed_row=None))
        elif self.document.selection and (step := self.document.scene.snap_step):
            samples, (dx, dy) = self.document.scene.samples, np.sign([dx, dy]) * step
            moved = {i: on_grid(edits.shifted(samples[i], dx, dy), step) for i in self.document.selection}
            self.document.edit(lambda scene: edits.replaced(scene, moved))
        elif (indices := self.document.selection) or self.document.selected_annotations:
            keys = [
                key for key in self.document.selected_annotations if key[0] != "note" or key[1] not in indices
            ]
            offset = self.annotations.as_offset(pixels)
            self.document.edit(
                lambda scene: moved_annotations(edits.moved(scene, indices, dx, dy), keys, (dx, dy), offset)
            )
        else:
            self.pan(pixels * 6)
