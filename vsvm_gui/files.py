"""Reading and writing users' files, so that a failure names its cause and loses nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_FILE_BYTES

_drafts: set[Path] = set()


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Pipes and devices report no size, so the read is bounded as well.
            too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            content = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if too_large or len(content) > MAX_FILE_BYTES:
        raise LimitError(f"{path.name} is too large: the limit is {MAX_FILE_BYTES // 10**6} MB.")
    return content


def write_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace `path` in one step: a failure or a kill leaves the old file whole.

    A `private` file can be read by its owner alone. Any other keeps the permissions that it had.
    """
    target = Path(os.path.realpath(path))
    with _writing(path):
        if path.exists() and not path.is_file():
            # A pipe or device is written to, not replaced; a folder fails here with its reason.
            path.write_bytes(content)
            return
        with _draft_for(target, private) as draft:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if not private:
                with suppress(OSError):
                    shutil.copymode(target, draft)
            draft.replace(target)


def discard_drafts() -> None:
    """For a process that is about to end in the middle of a write."""
    for draft in tuple(_drafts):
        with suppress(OSError):
            draft.unlink()


def check_outputs(outputs: list[Path | None], inputs: list[Path]) -> None:
    """Refuse before the long work what would fail, or destroy a file, after it."""
    taken = [*inputs]
    for path in filter(None, outputs):
        if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib raises on an overlong name)
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        for other in taken:
            if is_same_file(path, other):
                raise InputError(f"Writing {path} would overwrite {other}. Give another name.")
        taken.append(path)
        target = Path(os.path.realpath(path))
        with _writing(path):
            if target.is_dir():
                raise InputError(f"Cannot write {path}: it is a folder. Give a file's name.")
            if target.is_file() or not path.exists():
                with _draft_for(target, private=True):
                    pass


def is_same_file(first: Path, second: Path) -> bool:
    """Where neither exists yet, names that differ only in case count as one, as they do on most disks."""
    try:
        return first.samefile(second)
    except OSError:
        one, other = (os.path.realpath(path).casefold() for path in (first, second))
        return one == other and os.path.lexists(first) == os.path.lexists(second)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def _draft_for(target: Path, private: bool) -> Iterator[Path]:
    """An empty file beside `target`, which is gone afterwards."""
    draft, exists = target.parent / f".{os.urandom(16).hex()}.part", target.exists()
    if exists:
        target.open("ab").close()  # renaming would get round a read-only file
    _drafts.add(draft)
    try:
        # The old file may be private, and its new content must not be less so meanwhile.
        draft.touch(0o600 if private or exists else 0o666, exist_ok=False)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.discard(draft)
