"""Makes the scene's pending choices on a worker, so that neither an import nor a split waits for them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.folds import validation_input
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job

if TYPE_CHECKING:
    from vsvm_gui.evaluation.choosing import Chooser, Chosen


class PendingChoices(QObject):
    said = Signal(str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._job = document, Job()
        self._scene: Scene | None = None  # the one whose choices are being made
        self._chooser: Chooser | None = None
        self._job.finished.connect(self._take)
        self._job.failed.connect(self._give_up)
        document.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        scene = self._document.scene
        if not any(choice.pending for choice in scene.automatic) or self._document.in_gesture:
            self._scene = None
            self._job.cancel()
        elif scene is not self._scene:
            # A search that still applies may finish: the chooser remembers it, and the next is over at once.
            is_moot = self._scene is None or validation_input(scene) != validation_input(self._scene)
            self._scene = scene
            self._job.start(lambda monitor: (scene, self._search(scene, monitor)), interrupt=is_moot)

    def _search(self, scene: Scene, monitor: Monitor) -> "Chosen":
        from vsvm_gui.evaluation.choosing import Chooser, completed
        from vsvm_gui.solvers.compiled import monitored_compilation

        self._chooser = self._chooser or Chooser()
        with monitored_compilation(monitor):
            return completed(scene, monitor, self._chooser)

    def _take(self, result: "tuple[Scene, Chosen]") -> None:
        scene, chosen = result
        if scene is not self._document.scene:
            return
        try:
            check_locks(scene, chosen.scene)
        except InputError as error:
            self._give_up(error)
        else:
            self._document.amend(chosen.scene)
            self.said.emit(" ".join(chosen.reasons))

    def _give_up(self, error: Exception) -> None:
        scene = self._document.scene
        made = (changed(choice, pending=False) for choice in scene.automatic if choice.rows)
        self._document.amend(changed(scene, automatic=tuple(made)))
        self.said.emit(f"The settings stay as they are. {error}")
