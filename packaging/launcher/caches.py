"""A bundle never writes to its own folder. Its caches go to a folder of the user's."""

import atexit
import os
import shutil
import stat
import tempfile
from pathlib import Path

import numpy as np
import platformdirs


def prepare_caches() -> None:
    """Call this before numba, matplotlib or Qt loads."""
    root = cache_root()
    os.environ["MPLCONFIGDIR"] = str(root / "matplotlib")
    os.environ.setdefault("NUMBA_CACHE_DIR", str(root / "numba"))
    if not os.access(platformdirs.user_cache_dir(), os.W_OK):
        os.environ["XDG_CACHE_HOME"] = str(root)  # for fontconfig
    # Machine code is reused only on the very processor that it was made for. Naming this common level,
    # which is that of most PCs since 2015, lets them all use the code that the bundle brings.
    if "X86_V3" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
        os.environ["NUMBA_CPU_NAME"], os.environ["NUMBA_CPU_FEATURES"] = "x86-64-v3", "+avx2,+fma"


def cache_root() -> Path:
    """The usual place; without a writable home, the user's own temporary folder; else one for this run."""
    home = os.environ.get("VSVM_HOME")
    usual = Path(home, "cache") if home else platformdirs.user_cache_path("vsvm-lab", appauthor=False)
    if _claim(usual):
        return usual
    # On Windows the temporary folder is the user's own already.
    temporary = Path(tempfile.gettempdir(), f"vsvm-lab-{os.getuid()}" if os.name == "posix" else "vsvm-lab")
    if _claim(temporary):
        return temporary
    passing = tempfile.mkdtemp(prefix="vsvm-lab-")
    atexit.register(shutil.rmtree, passing, ignore_errors=True)
    return Path(passing)


def _claim(folder: Path) -> bool:
    """The cache holds code that will be run, so this user must be the only one who can write there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return False
    if os.name != "posix":
        return True
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    is_own = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
    return is_own and not is_shared and os.access(folder, os.W_OK)
