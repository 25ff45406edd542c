"""Reading and writing users' files, so that a failure names its cause and loses nothing."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.limits import MAX_FILE_BYTES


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


def write_file(path: Path, content: bytes) -> None:
    """Replace `path` in one step: a failure or a kill leaves the old file whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        if target.exists() and not target.is_file():
            # A pipe or device is written to, not replaced; a folder fails here with its reason.
            path.write_bytes(content)
            return
        if target.exists():
            # Renaming would get round a read-only file.
            target.open("ab").close()
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_outputs(outputs: list[Path | None], inputs: list[Path]) -> None:
    """Refuse before the long work what would fail, or destroy a file, after it."""
    taken = [*inputs]
    for path in filter(None, outputs):
        if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib raises on an overlong name)
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        for other in taken:
            if os.path.realpath(path) == os.path.realpath(other):
                raise InputError(f"Writing {path} would overwrite {other}. Give another name.")
        taken.append(path)
