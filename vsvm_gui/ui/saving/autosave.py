"""Autosave. Each running copy keeps its own files, under a lock that dies with the process."""

import logging
import tempfile
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic, thread_time
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from vsvm_gui.errors import InputError
from vsvm_gui.files import write_file
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.state import state_folder

_EVERY_MS = 1000


@dataclass(frozen=True)
class Work:
    """A kind of document that is autosaved: a scene, or a lesson's draft."""

    suffix: str
    unsaved: Callable[[], Any]  # as an immutable value; None while there is nothing to lose
    text: Callable[[Any], str]  # runs on a worker
    load: Callable[[Path], Any]
    describe: Callable[[Any], str]  # "an unsaved scene of 3 samples"
    restore: Callable[[Any], bool]


@dataclass(frozen=True)
class Orphan:
    """The autosaves of a copy of the lab that has died. Holding its lock keeps others from offering them."""

    found: tuple[tuple[Work, Path, Any], ...]
    lock: QLockFile
    saved_at: datetime


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the owner's death frees it, never its age
    return lock


def _take_over(lock: QLockFile) -> bool:
    """A power cut can leave a lock that names no owner, or a wrong one. Qt removes no lock that is held."""
    return lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))


class Autosave(QObject):
    problem_changed = Signal(str)  # why it does not work; empty when it works again

    def __init__(self, parent: QObject, *works: Work) -> None:
        super().__init__(parent)
        self.folder = state_folder() / "autosave"
        self._works, self._stem = works, self.folder / uuid.uuid4().hex
        self._lock = _lock_for(self._stem)
        self._written: list[Any] = [None] * len(works)
        self._job, self._rests_until = Job(), 0.0
        self.problem = ""
        self._job.failed.connect(self._fail)
        self._job.finished.connect(self._succeed)
        # Looking, rather than listening, cannot miss a way of making a change.
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def path(self, suffix: str) -> Path:
        return self._stem.with_suffix(suffix)

    def check(self) -> None:
        """Find out before there is anything to lose whether the folder takes files."""
        try:
            self._make_folder()
            with tempfile.TemporaryFile(dir=self.folder, buffering=0) as trial:
                trial.write(b"?")
        except OSError as error:
            self._fail(InputError(f"Cannot write in {self.folder}: {error.strerror}."))

    def orphan(self) -> Orphan | None:
        """The newest one that still opens."""
        with suppress(OSError):
            paths = [path for work in self._works for path in self.folder.glob(f"*{work.suffix}")]
            for changed_at, path in sorted(((path.stat().st_mtime, path) for path in paths), reverse=True):
                if path.stem != self._stem.name and _take_over(lock := _lock_for(path)):
                    if found := self._load(path):
                        return Orphan(found, lock, datetime.fromtimestamp(changed_at))
                    lock.unlock()
        return None

    def save_now(self) -> bool:
        self._job.cancel()
        self._job.join()
        try:
            self._succeed(self._write([work.unsaved() for work in self._works], unmonitored))
        except InputError as error:
            self._fail(error)
            return False
        return True

    def close(self) -> None:
        """The user has saved everything, or chosen not to."""
        self._timer.stop()
        self._job.cancel()
        self._job.join()
        self._write([None] * len(self._works), unmonitored)
        self._lock.unlock()

    def _load(self, path: Path) -> tuple[tuple[Work, Path, Any], ...]:
        found = []
        for work in self._works:
            if (own := path.with_suffix(work.suffix)).exists():
                try:
                    found.append((work, own, work.load(own)))
                except InputError as error:
                    self._log(error)
        return tuple(found)

    def _look(self) -> None:
        if self._job.is_busy or monotonic() < self._rests_until:
            return
        if (unsaved := [work.unsaved() for work in self._works]) != self._written:
            self._job.start(partial(self._write_and_rest, unsaved))

    def _write_and_rest(self, unsaved: list[Any], monitor: Monitor) -> list[Any]:
        """Writing a large lesson again and again would slow the typing of it."""
        started = thread_time()
        try:
            return self._write(unsaved, monitor)
        finally:
            self._rests_until = monotonic() + 2 * (thread_time() - started)

    def _make_folder(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(OSError):  # not every disk has permissions
            self.folder.chmod(0o700)

    def _write(self, unsaved: list[Any], monitor: Monitor) -> list[Any]:
        """Work that has passed from one document to another is written before its old file goes."""
        works = list(zip(self._works, unsaved, strict=True))
        for work, value in works:
            if value is not None:
                with suppress(OSError):  # the save then fails, with the reason
                    self._make_folder()
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
                write_file(self.path(work.suffix), work.text(value).encode(), private=True)
        for work, value in works:
            if value is None:
                with suppress(OSError):
                    self.path(work.suffix).unlink()
        return unsaved

    def _succeed(self, written: list[Any]) -> None:
        self._written = written
        if self.problem and any(value is not None for value in written):
            self.problem = ""
            self.problem_changed.emit("")

    def _fail(self, error: Exception) -> None:
        if not self.problem:
            self._log(error)
            self.problem = str(error)
            self.problem_changed.emit(self.problem)

    def _log(self, error: Exception) -> None:
        logging.getLogger(__name__).warning("Autosave: %s", error)
