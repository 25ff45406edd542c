"""What stays out of a bundle."""

import re
import subprocess
import sys
from pathlib import Path

# PyInstaller's entry for a file: its place in the bundle, its source, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("tkinter", "readline", "curses", "sqlite3", "ssl", "_ssl", "_hashlib", "pydoc_data"),
    *("setuptools", "pkg_resources", "PyInstaller", "pulp.tests", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL.WebPImagePlugin", "PIL._webp", "PIL.ImageTk", "PIL.ImageQt"),
    *("matplotlib.backends.backend_qtagg", "matplotlib.backends.backend_qt", "PySide6.QtNetwork"),
]

# Only these parts of Qt are kept. All are under the LGPL; some others are under the GPL alone.
_QT_LIBRARIES = {
    *("Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "Svg", "Test", "Widgets"),
    *("XcbQpa", "WaylandClient"),
}
_QT_PLUGINS = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qoffscreen", "xdg-shell", "bradient", "adwaita"),
    *("qxdgdesktopportal", "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qsvg", "qsvgicon"),
}
_UNUSED_FILES = re.compile(
    r"""/tests/ | \.(pyi|pyx|pxd|pxi|tp|h|hpp|c|cpp|lib|a|build)$ | ^pulp/solverdir/
    | ^PySide6/(Qt/)?translations/ | opengl32sw | ^sklearn/datasets/(data|descr|images)/ | /sample_data/
    | ^numba/np/ufunc/(tbb|omp)pool
    # Windows has its own C runtime, and its own ICU.
    | ^(api-ms-win-.*|ucrtbase|icu[a-z]+\d*)\.dll$""",
    re.VERBOSE | re.IGNORECASE,
)
_HOST_LIBRARIES = Path(__file__).parents[1] / "linux" / "host-libraries.txt"


def trimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries = [entry for entry in binaries if is_wanted(entry[0])]
    if sys.platform == "linux":
        binaries = _needed_on_linux(binaries)
    kept = {Path(place) for place, _, _ in binaries}
    datas = [entry for entry in datas if is_wanted(entry[0])]
    # A link to a library goes with the library.
    return binaries, [
        (place, source, kind)
        for place, source, kind in datas
        if kind != "SYMLINK" or ".framework" in place or Path(source) in kept
    ]


def is_wanted(place: str) -> bool:
    path = Path(place)
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so|\.dll|\.framework|$)", path.as_posix()):
        return library[1] in _QT_LIBRARIES
    return path.suffix == ".pyc" or not _UNUSED_FILES.search(path.as_posix())


def _needed_on_linux(binaries: list[Entry]) -> list[Entry]:
    """Drop the libraries that every desktop has, and those that nothing kept links to."""
    lines = _HOST_LIBRARIES.read_text(encoding="utf-8").splitlines()
    on_host = {line.split()[0] for line in lines if not line.startswith("#")}
    at_top = {entry[0]: entry for entry in binaries if re.fullmatch(r"lib(?!python)[^/]+", entry[0])}
    kept = [entry for entry in binaries if entry[0] not in at_top]
    provided = on_host | {Path(place).name for place, _, _ in kept}
    for place, source, _ in kept:  # grows as libraries are found
        headers = subprocess.run(["objdump", "-p", source], capture_output=True, text=True, check=True).stdout
        for name in re.findall(r"NEEDED\s+(\S+)", headers):
            if name not in provided:
                if name not in at_top:
                    raise SystemExit(f"{place} needs {name}: install it, or list it in {_HOST_LIBRARIES}.")
                provided.add(name)
                kept.append(at_top[name])
    return kept
