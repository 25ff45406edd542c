"""Putting a lesson's scene, side view and tab before the audience."""

from PySide6.QtCore import QObject, Signal

from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.tabs import Tabs


class Stage(QObject):
    taken_over = Signal()  # the user opened something else

    def __init__(self, lab: Lab, tabs: Tabs) -> None:
        super().__init__(lab)
        self.lab, self._tabs = lab, tabs
        self._is_setting = False
        self._own_view = ""
        lab.document.opened.connect(self._notice_opening)

    def set(self, scene: Scene, name: str, side_view: str | None) -> None:
        """A step invites changes, so the next one replaces them without asking. Undo brings them back."""
        self._is_setting = True
        self.lab.document.open(scene, name, undoable=True)
        self._is_setting = False
        self.show_beside(side_view)

    def show_beside(self, side_view: str | None) -> None:
        """A view that the user opened stays, unless the step needs its place."""
        wanted = "" if side_view in (None, "study") else side_view or ""
        if wanted or self.lab.side_view.name == self._own_view:
            self.lab.side_view.show_view(wanted)
        self._own_view = wanted
        if side_view == "study":
            self._tabs.show_study().form.use_scene()

    def present(self) -> tuple[Scene, str]:
        """The scene with its view, and the name of what stands beside it or in its place."""
        name = self.lab.side_view.name if self._tabs.currentWidget() is self.lab else "study"
        return self.lab.canvas.framed_scene(), name

    def _notice_opening(self) -> None:
        if not self._is_setting:
            self.taken_over.emit()
