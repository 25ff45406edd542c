"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenuBar

from vsvm_gui.data.values import bounds
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.annotations import without_annotations
from vsvm_gui.scene.edits.features import fitted_to
from vsvm_gui.scene.edits.roles import with_role
from vsvm_gui.scene.model import Role, Sample, Scene
from vsvm_gui.scene.typed import value_text
from vsvm_gui.ui.canvas.canvas import Canvas
from vsvm_gui.ui.clipboard import copy_samples, samples_in
from vsvm_gui.ui.dialogs.forms import AxesDialog, SampleDialog
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.features.split_dialog import SplitDialog
from vsvm_gui.ui.live.search import LongSearch
from vsvm_gui.ui.menus.actions import Say, entry, keys_only, scene_switch
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.switches import OWN_UNITS
from vsvm_gui.ui.teaching.homework.dialog import ExerciseDialog

_PASTE_OFFSET = 14
Key = QKeySequence.StandardKey


class EditMenu(QObject):
    def __init__(
        self,
        bar: QMenuBar,
        document: Document,
        canvas: Canvas,
        search: LongSearch,
        files: SceneFiles,
        say: Say,
        leave_full_screen: Callable[[], None],
    ) -> None:
        super().__init__(bar)
        self._document, self._canvas, self._search, self._files = document, canvas, search, files
        self._say, self._leave_full_screen = say, leave_full_screen
        menu = bar.addMenu("&Edit")
        add, key = (partial(entry, each, scope=canvas) for each in (menu, keys_only(bar, "Edit")))
        self._undo = add("&Undo", document.undo, Key.Undo)
        self._redo = add("&Redo", document.redo, Key.Redo, "Ctrl+Y")
        menu.addSeparator()
        self._need_selection = [add("Cu&t", self._cut, Key.Cut), add("&Copy", self._copy, Key.Copy)]
        add("&Paste", self._paste, Key.Paste, hint="Paste samples, or a table copied from a spreadsheet.")
        # On Linux the standard keys for Delete include Ctrl+D, which would then do neither.
        self._delete_entry = add("&Delete", self._delete, "Del", "Backspace")
        self._need_selection += [
            key("Duplicate", lambda: self._add_copies(self._selected), "Ctrl+D"),
            add("Chan&ge Class", self._relabel, "L", hint="Give each selected sample the next class."),
            add(
                "Make Test or Training Samples",
                self._switch_role,
                "Shift+T",
                hint="No solver sees a test sample.",
            ),
        ]
        menu.addSeparator()
        add("Select &All", lambda: document.select(range(len(document.scene.samples))), Key.SelectAll)
        key("Select Next", partial(self._select_neighbour, 1), "N")
        key("Select Previous", partial(self._select_neighbour, -1), "Shift+N")
        key("Stop, Deselect, or Leave Full Screen", self._escape, "Esc")
        menu.addSeparator()
        add(
            "Add Sa&mple…",
            partial(self._type_sample, None),
            "A",
            hint="Type the coordinates of a new sample.",
        )
        self._edit = key("Edit Sample", self._edit_selected, "F2")
        add(
            "Clear All Samples",
            lambda: document.edit(lambda scene: edits.changed(scene, samples=(), unplaced=(), origin=None)),
        )
        menu.addSeparator()
        add("Split Off Test Samples…", lambda: SplitDialog(bar.window(), document).open())
        add("Axes and Classes…", lambda: AxesDialog(bar.window(), document).open())
        scene_switch(menu, document, OWN_UNITS, canvas)
        add(
            "E&xercise…",
            lambda: ExerciseDialog(bar.window(), document).open(),
            hint="Set a task with goals, and lock controls.",
        )
        self._canvas.sample_opened.connect(self._edit_selected)
        document.controls_changed.connect(self._enable)
        document.selection_changed.connect(self._enable)
        self._enable()

    @property
    def _selected(self) -> list[Sample]:
        return [self._document.scene.samples[index] for index in sorted(self._document.selection)]

    def _enable(self) -> None:
        self._undo.setEnabled(self._document.can_undo)
        self._redo.setEnabled(self._document.can_redo)
        self._edit.setEnabled(len(self._document.selection) == 1)
        self._delete_entry.setEnabled(bool(self._document.selection or self._document.selected_annotations))
        for action in self._need_selection:
            action.setEnabled(bool(self._document.selection))

    def _copy(self) -> None:
        from vsvm_gui.data.tables.writer import csv_text

        samples = self._selected
        axes, rows = self._document.scene.axes, [(value_text(s.x), value_text(s.y), s.label) for s in samples]
        copy_samples(samples, csv_text((axes.x.name, axes.y.name, "label"), rows))

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _delete(self) -> None:
        indices, keys = self._document.selection, self._document.selected_annotations
        self._document.edit(lambda scene: edits.removed(without_annotations(scene, keys), indices))

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        try:
            samples = samples_in(data) if data else []
        except InputError as error:
            self._say(str(error))
            return
        if samples:
            self._add_copies(samples)
        elif not (data and self._files.take(data)):
            self._say("The clipboard holds no samples and no table.")

    def _add_copies(self, samples: list[Sample]) -> None:
        def add(scene: Scene) -> Scene:
            # Copies that would hide their originals land a little aside.
            hidden = not (scene.is_by_score or set(samples).isdisjoint(scene.samples))
            dx, dy = self._canvas.projection.shift([_PASTE_OFFSET * hidden] * 2)
            copies = [edits.shifted(fitted_to(scene, sample), dx, dy, scene.axes.log) for sample in samples]
            copies = [edits.changed(copy, label=copy.label or self._canvas.label) for copy in copies]
            for label in dict.fromkeys(copy.label for copy in copies if copy.label):
                scene = edits.with_class(scene, label)
            return edits.added(scene, copies)

        first = len(self._document.scene.samples)
        if self._document.edit(add):
            self._document.select(range(first, first + len(samples)))

    def _relabel(self) -> None:
        def relabel(scene: Scene) -> Scene:
            if scene.is_regression:
                raise InputError("A regression has no classes.")
            return edits.with_next_class(scene, self._document.selection)

        self._document.edit(relabel)

    def _switch_role(self) -> None:
        role: Role = "training" if all(sample.role == "test" for sample in self._selected) else "test"
        self._document.edit(lambda scene: with_role(scene, self._document.selection, role))

    def _select_neighbour(self, by: int) -> None:
        if count := len(self._document.scene.samples):
            self._document.select([(max(self._document.selection, default=min(0, -by)) + by) % count])
            self._canvas.setFocus()

    def _escape(self) -> None:
        document = self._document
        if self._canvas.cancel_gesture() or self._canvas.wipe_ink():
            return
        if self._search.progress:
            self._search.cancel()
        elif document.selection or document.selected_annotations:
            document.select(())
        elif document.scene.overlays.is_at_a_step:
            document.look(lambda scene: edits.with_overlays(scene, step=None, round=None))
        elif document.scene.overlays.probe:
            document.edit(lambda scene: edits.with_overlays(scene, probe=None))
        else:
            self._leave_full_screen()

    def _edit_selected(self) -> None:
        self._type_sample(min(self._document.selection))

    def _type_sample(self, index: int | None) -> None:
        blank = self._canvas.blank_sample(self._canvas.label)
        dialog = SampleDialog(self._canvas.window(), self._document, index, blank)
        dialog.accepted.connect(
            partial(self._point_out, len(self._document.scene.samples) if index is None else index)
        )
        dialog.open()

    def _point_out(self, index: int) -> None:
        self._document.select([index])
        sample, view = self._document.scene.samples[index], self._canvas.projection.extent
        ends = ((bounds(sample.x), view.x), (bounds(sample.y), view.y))
        if any(low < start or high > end for (low, high), (start, end) in ends):
            self._canvas.fit_to_data()
