"""Autosave. Each running copy keeps its own file, under a lock that dies with the process."""

import logging
import tempfile
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from vsvm_gui.errors import InputError
from vsvm_gui.scene.file import SUFFIX, load_scene, save_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.state import state_folder

_DELAY_MS = 1000


@dataclass(frozen=True)
class Orphan:
    """An autosave whose copy of the lab has died. Holding its lock keeps other copies from offering it."""

    scene: Scene
    path: Path
    lock: QLockFile
    saved_at: datetime

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.lock.unlock()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the owner's death frees it, never its age
    return lock


def _take_over(lock: QLockFile) -> bool:
    """A power cut can leave a lock that names no owner, or a wrong one. Qt removes no lock that is held."""
    return lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))


class Autosave(QObject):
    problem_changed = Signal(str)  # why it does not work; empty when it works again

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.path = state_folder() / "autosave" / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.path)
        self._job = Job()
        self.problem = ""
        self._job.failed.connect(self._fail)
        self._job.finished.connect(self._succeed)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._start)
        document.changed.connect(self._schedule)

    def check(self) -> None:
        """Find out before there is anything to lose whether the folder takes files."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self.path.parent, buffering=0) as trial:
                trial.write(b"?")
        except OSError as error:
            self._fail(InputError(f"Cannot write in {self.path.parent}: {error.strerror}."))

    def orphan(self) -> Orphan | None:
        """The newest one that still opens."""
        with suppress(OSError):
            for path in sorted(self.path.parent.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
                lock = _lock_for(path)
                if path != self.path and _take_over(lock):
                    try:
                        return Orphan(
                            load_scene(path), path, lock, datetime.fromtimestamp(path.stat().st_mtime)
                        )
                    except InputError as error:
                        self._log(error)
                        lock.unlock()
        return None

    def save_now(self) -> bool:
        self._job.cancel()
        self._job.join()
        try:
            self._succeed(self._write(self._unsaved, unmonitored))
        except InputError as error:
            self._fail(error)
            return False
        return True

    def close(self) -> None:
        """The user has saved the scene, or chosen not to."""
        self._timer.stop()
        self._job.cancel()
        self._job.join()
        self._write(None, unmonitored)
        self._lock.unlock()

    @property
    def _unsaved(self) -> Scene | None:
        return self._document.scene if self._document.is_modified else None

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _start(self) -> None:
        self._job.start(partial(self._write, self._unsaved), interrupt=False)

    def _write(self, scene: Scene | None, monitor: Monitor) -> bool:
        """Whether a file was written."""
        if scene is None:
            with suppress(OSError):
                self.path.unlink()
            return False
        with suppress(OSError):  # the save then fails, with the reason
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        save_scene(scene, self.path)
        return True

    def _succeed(self, has_written: bool) -> None:
        if has_written and self.problem:
            self.problem = ""
            self.problem_changed.emit("")

    def _fail(self, error: Exception) -> None:
        if not self.problem:
            self._log(error)
            self.problem = str(error)
            self.problem_changed.emit(self.problem)

    def _log(self, error: Exception) -> None:
        logging.getLogger(__name__).warning("Autosave: %s", error)
