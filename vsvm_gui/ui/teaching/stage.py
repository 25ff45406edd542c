"""Putting a lesson's scene, side view and tab before the audience."""

from PySide6.QtCore import QObject, QTimer, Signal

from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.tabs import Tabs


class Stage(QObject):
    taken_over = Signal()  # the user opened something else

    def __init__(self, lab: Lab, tabs: Tabs, files: SceneFiles) -> None:
        super().__init__(lab)
        self.lab, self._tabs, self.files = lab, tabs, files
        self._is_setting = False
        self._own_view = ""
        lab.document.opened.connect(self._notice_opening)

    def set(
        self, scene: Scene, name: str, side_view: str | None, past: tuple[Scene, ...] | None = None
    ) -> bool:
        """A step invites changes, so the next one replaces them without asking. Undo brings them back.

        A step that is being edited has a `past` of its own, and no side view but its own.
        """
        self._is_setting = True
        history = self.lab.document.history if past is None else past
        is_set = self.files.replace_scene(scene, name, staged=True, past=history)
        self._is_setting = False
        if is_set:
            self._own_view = self._own_view if past is None else self.lab.side_view.name
            self.show_beside(side_view)
        else:  # the user keeps a scene of their own, which ends a lesson that is being played
            QTimer.singleShot(0, self, self.taken_over.emit)
        return is_set

    def show_beside(self, side_view: str | None) -> None:
        """A view that the user opened stays, unless the step needs its place."""
        wanted = "" if side_view in (None, "study") else side_view or ""
        if wanted or self.lab.side_view.name == self._own_view:
            self.lab.side_view.show_view(wanted)
        self._own_view = wanted
        if side_view == "study":
            self._tabs.show_study().form.use_scene()

    @property
    def beside(self) -> str:
        """The name of what stands beside the canvas, or in its place."""
        return self.lab.side_view.name if self._tabs.currentWidget() is self.lab else "study"

    def present(self) -> tuple[Scene, str]:
        return self.lab.canvas.framed_scene(), self.beside

    def _notice_opening(self) -> None:
        if not self._is_setting:
            self.taken_over.emit()
