"""The open scene, its history and its selection."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vsvm_gui.errors import InputError
from vsvm_gui.scene.annotations import AnnotationKey
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Svm

Edit = Callable[[Scene], Scene]

MOST_UNDO_STEPS = 2_000


def _only_samples_differ(before: Scene, after: Scene) -> bool:
    """And not in their number."""
    differing = [
        name for name in Scene.__struct_fields__ if getattr(before, name) is not getattr(after, name)
    ]
    return differing == ["samples"] and len(before.samples) == len(after.samples)


class Document(QObject):
    changed = Signal()
    # As `changed`, but silent while a gesture only moves samples. Menus and panels would slow a drag.
    controls_changed = Signal()
    leaving = Signal()  # the scene is about to be replaced, or to stop being a lesson's
    opened = Signal()  # a different scene altogether; `changed` follows
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = scene
        self.path: Path | None = None
        self.name = "Untitled"
        # A lesson's scene. The editor keeps its changes, and a lesson that is played invites passing ones.
        self.is_staged = False
        self.selection: frozenset[int] = frozenset()
        self.selected_annotations: frozenset[AnnotationKey] = frozenset()
        self._saved: Scene | None = scene
        self._past: deque[Scene] = deque(maxlen=MOST_UNDO_STEPS)
        self._future: list[Scene] = []
        self._before_gesture: Scene | None = None
        self._announced = scene
        self.changed.connect(self._announce_to_controls)

    @property
    def is_modified(self) -> bool:
        """Whether there is work that only this document holds."""
        return not self.is_staged and self.scene != self._saved

    @property
    def past(self) -> tuple[Scene, ...]:
        """What Undo would go through, the oldest first."""
        return tuple(self._past)

    @property
    def history(self) -> tuple[Scene, ...]:
        """The past of a scene that follows this one, so that Undo brings back what was done here."""
        return self.past if self.scene == self._saved else (*self._past, self.scene)

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def open(
        self,
        scene: Scene,
        name: str,
        path: Path | None = None,
        *,
        unsaved: bool = False,
        staged: bool = False,
        past: Iterable[Scene] = (),
    ) -> None:
        """This asks nothing. The window goes through `SceneFiles.replace_scene`, which does."""
        self.leaving.emit()
        self.is_staged, self._past = staged, deque(past, MOST_UNDO_STEPS)
        self._future.clear()
        self._before_gesture = None
        self.scene, self.name, self.path = scene, name, path
        self._saved = None if unsaved else scene
        self.select([index for index in (scene.slice_through, scene.overlays.bump) if index is not None][:1])
        self.opened.emit()
        self.changed.emit()

    def stage(self, name: str, past: Iterable[Scene]) -> None:
        """A lesson takes the scene over."""
        self.end_gesture()
        self.is_staged, self.name, self.path, self._past = True, name, None, deque(past, MOST_UNDO_STEPS)
        self._future.clear()
        self.changed.emit()

    def release(self) -> None:
        """The lesson leaves its scene behind. What is done to it from now on is the user's own work."""
        if self.is_staged:
            self.leaving.emit()
            self.is_staged, self._saved = False, self.scene
            self.changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.release()
        self._saved, self.name, self.path = self.scene, path.stem, path
        self.changed.emit()

    @property
    def sliced(self) -> Scene:
        """The scene, with its slice and bump at the sample that is selected alone. Selecting is no edit."""
        scene, alone = self.scene, min(self.selection) if len(self.selection) == 1 else None
        through = alone if scene.is_sliced or scene.is_by_score else None
        bump = alone if isinstance(scene.model, Svm) else None
        if (through, bump) == (scene.slice_through, scene.overlays.bump):
            return scene
        return replace(scene, slice_through=through, overlays=replace(scene.overlays, bump=bump))

    def with_view(self, view: Extent | None) -> Scene:
        """The scene as it is saved and exported. Zoom and pan are no edits, so the view joins it here."""
        return replace(self.sliced, view=view)

    def edit(self, edit: Edit) -> bool:
        """One undo step, unless a gesture is under way. A refused edit changes nothing."""
        try:
            scene = edit(self.scene)
            check_locks(self.scene, scene)
        except InputError as error:
            self.refused.emit(str(error))
            self.changed.emit()  # controls go back to what the scene holds
            return False
        if scene != self.scene:
            if not self.in_gesture:
                self._remember(self.scene)
            self._show(scene)
        return True

    def amend(self, scene: Scene) -> None:
        """Completes the latest edit, and so is no undo step of its own."""
        self._show(scene)

    def look(self, edit: Edit) -> None:
        """For a change of what is being looked at. Like zooming, it is no undo step and nothing to save."""
        scene = edit(self.scene)
        self._saved = scene if self._saved == self.scene else self._saved
        self._show(scene)

    def begin_gesture(self) -> None:
        self.end_gesture()
        self._before_gesture = self.scene

    def end_gesture(self) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None and before != self.scene:
            self._remember(before)
            self.changed.emit()
        elif before is not None and before is not self.scene:  # dragged back to where it began
            self.controls_changed.emit()

    def cancel_gesture(self) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None:
            self._show(before)

    def undo(self) -> None:
        self.end_gesture()
        if self._past:
            self._future.append(self.scene)
            self._show(self._past.pop())

    def redo(self) -> None:
        self.end_gesture()
        if self._future:
            self._past.append(self.scene)
            self._show(self._future.pop())

    def select(self, indices: Iterable[int], annotations: Iterable[AnnotationKey] = ()) -> None:
        selection = frozenset(index for index in indices if index < len(self.scene.samples))
        keys = frozenset(annotations)
        if (selection, keys) != (self.selection, self.selected_annotations):
            self.selection, self.selected_annotations = selection, keys
            self.selection_changed.emit()

    def _announce_to_controls(self) -> None:
        before, self._announced = self._announced, self.scene
        if not (self.in_gesture and _only_samples_differ(before, self.scene)):
            self.controls_changed.emit()

    def _remember(self, scene: Scene) -> None:
        self._past.append(scene)
        self._future.clear()

    def _show(self, scene: Scene) -> None:
        renumbered = len(scene.samples) != len(self.scene.samples)
        keys = self.selected_annotations if len(scene.annotations) == len(self.scene.annotations) else ()
        self.scene = scene
        if renumbered:
            self.select(())
        elif self.selected_annotations:
            self.select(
                self.selection, (key for key in keys if key[0] != "note" or scene.samples[key[1]].note)
            )
        self.changed.emit()
