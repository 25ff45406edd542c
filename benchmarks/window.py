"""The real window: pictures a second in a drag, stalls, start-up, size limits and leaks.

Needs a display: xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.window
Each measurement runs in a process of its own, so that its peak memory is its own.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from time import perf_counter

BARE_WINDOW = """
import pyqtgraph
application = pyqtgraph.mkQApp()
window = pyqtgraph.PlotWidget()
window.resize(1264, 680)
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
window.repaint()
print(flush=True)
"""
LAB_WINDOW = """
import vsvm_gui.cli, vsvm_gui.commands.window
from vsvm_gui.ui.application import Application
application = Application()
window = application.window
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
window.repaint()
print(flush=True)
"""


def seconds_to_window(code):
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        seconds = perf_counter() - start
        process.kill()
    return seconds


def session(*words, **environment):
    command = [sys.executable, "-m", "benchmarks.window_session", *map(str, words)]
    subprocess.run(command, check=True, env=os.environ | environment)


def main():
    pairs = [(seconds_to_window(BARE_WINDOW), seconds_to_window(LAB_WINDOW)) for _ in range(9)]
    bare, lab = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"The window appears in {lab:.2f} s, a bare pyqtgraph window in {bare:.2f} s: {lab / bare:.2f}×.\n")
    print("| Dragging among | Pictures a second | Longest stall |\n|---|---|---|", flush=True)
    for size, kind in ((40, "points"), (30, "boxes"), (1000, "points")):
        session("drag", size, kind)
    print(
        "\n| Scene | First picture | Final picture | Longest stall | Peak memory |\n|---|---|---|---|---|",
        flush=True,
    )
    for size, kind in ((500, "points"), (5000, "points"), (200, "boxes"), (2000, "boxes")):
        session("size", size, kind)
    print("\n| First use of | Longest stall |\n|---|---|", flush=True)
    session("commands", 40, "points")
    print(flush=True)
    session("leak", 40, "points")
    with tempfile.TemporaryDirectory() as empty_cache:
        session("first_launch", 40, "points", NUMBA_CACHE_DIR=empty_cache)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VSVM_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as after any installation, for both windows
        main()
