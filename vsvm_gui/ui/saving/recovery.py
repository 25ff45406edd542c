"""Getting back on one's feet: after a crash, and after an unexpected error."""

import logging
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QWidget

from vsvm_gui.ui.saving.autosave import Autosave, Orphan
from vsvm_gui.ui.state import state_folder
from vsvm_gui.ui.text import message_box, show_problem, tooltip

Role = QMessageBox.ButtonRole


def start_log() -> Path | None:
    """A windowed build has no terminal, so messages go to a file."""
    path = state_folder() / "vsvm.log"
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(process)d %(levelname)s %(message)s")
        logging.captureWarnings(True)
        return path
    return None


class AutosaveWarning(QLabel):
    """Says that autosave has stopped, and stays in view until it works again."""

    def __init__(self, autosave: Autosave) -> None:
        super().__init__("Autosave is off")
        self.setObjectName("problem")
        autosave.problem_changed.connect(self._show)

    def _show(self, problem: str) -> None:
        self.setVisible(bool(problem))
        self.setToolTip(tooltip(problem))
        if problem:
            advice = (
                "Save often, or set the environment variable VSVM_HOME to a folder that you can write in."
            )
            show_problem(
                self.window(),
                f"Autosave is off, so a crash would lose unsaved changes.\n\n{problem}\n\n{advice}",
            )


class Recovery(QObject):
    _went_wrong = Signal(str)

    def __init__(self, parent: QWidget, autosave: Autosave, log: Path | None) -> None:
        super().__init__(parent)
        self._parent, self._autosave, self._log = parent, autosave, log
        self._is_telling = False
        # Queued, because the error may come from another thread, or from the middle of a repaint.
        self._went_wrong.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Serves as sys.excepthook."""
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
        self._went_wrong.emit(f"{kind.__name__}: {error}"[:200])

    def offer_unsaved_work(self) -> None:
        if orphan := self._autosave.orphan():
            what = " and ".join(work.describe(value) for work, _, value in orphan.found)
            text = f"VSVM Lab was ended with {what}, last changed on {orphan.saved_at:%d %B at %H:%M}."
            box = message_box(self._parent, text, QMessageBox.Icon.Question)
            box.setDefaultButton(box.addButton("Restore", Role.AcceptRole))
            box.addButton("Discard", Role.DestructiveRole)
            box.addButton("Later", Role.RejectRole)
            box.buttonClicked.connect(partial(self._decide, box, orphan))
            box.open()

    def _decide(self, box: QMessageBox, orphan: Orphan, button: QAbstractButton) -> None:
        role = box.buttonRole(button)
        for work, path, value in orphan.found:
            is_restored = role == Role.AcceptRole and work.restore(value) and self._autosave.save_now()
            if is_restored or role == Role.DestructiveRole:
                with suppress(OSError):
                    path.unlink()
        orphan.lock.unlock()

    def _tell(self, cause: str) -> None:
        if self._is_telling:
            return
        self._is_telling = True
        fate = "but your work is safe" if self._autosave.save_now() else "and autosave is off: save your work"
        details = f"\n\nThe details are in {self._log}" if self._log else ""
        text = f"Something went wrong, {fate}.\n\n{cause}{details}"
        box = message_box(self._parent, text, QMessageBox.Icon.Critical)
        box.finished.connect(self._dismissed)
        box.open()

    def _dismissed(self) -> None:
        self._is_telling = False
