"""The real window: pictures a second in a drag, stalls, start-up, size limits and leaks.

Needs a display: xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.window
Each measurement runs in a process of its own, so that its peak memory is its own.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path
from time import perf_counter

import numpy as np

HERE = Path(__file__).parents[1]
DRAGGED = ((40, "points"), (30, "boxes"), (1000, "points"), (40, "tolerant"))
FANS = ((30, "worlds"), (40, "points-fan"), (40, "tolerant-fan"))
DRAGS = 5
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


def session(*words):
    subprocess.run([sys.executable, "-m", "benchmarks.window_session", *map(str, words)], check=True)


def heading(*titles):
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|", flush=True)


def start():
    pairs = [(seconds_to_window(BARE_WINDOW), seconds_to_window(LAB_WINDOW)) for _ in range(5)]
    bare, lab = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"The window appears in {lab:.2f} s, a bare pyqtgraph window in {bare:.2f} s: {lab / bare:.2f}×.")


def drags(against=None, dragged=DRAGGED, count=DRAGS, noises=("", "noisy-")):
    """Medians of several drags, in turns with those of another checkout, as the machine's speed drifts."""
    titles = (
        "Pictures a second",
        "Range",
        "The other",
        "GUI thread, a picture",
        "Other threads",
        "Longest stall",
    )
    heading("Dragging among", *titles)
    for (size, kind), noise in product(dragged, noises):
        checkouts = [HERE, against] if against and kind != "tolerant" else [HERE]
        runs = [[one_drag(checkout, size, noise + kind) for checkout in checkouts] for _ in range(count)]
        (rates, own, others, stalls), *other = np.transpose(runs, (1, 2, 0))
        cells = (
            f"{size:,} {noise}{kind}".replace("-", " "),
            f"{np.median(rates):.0f}",
            f"{rates.min():.0f} to {rates.max():.0f}",
            f"{np.median(other[0][0]):.0f}" if other else "",
            *(f"{1000 * seconds:.1f} ms" for seconds in (np.median(own), np.median(others), stalls.max())),
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def volumes():
    """Boxes under the two votes. The opening scene has no noisy twin."""
    drags(dragged=((27, "opening"),), count=3, noises=("",))
    drags(dragged=((30, "tolerant-boxes"), (30, "voted-boxes")), count=2)


def crowds():
    drags(dragged=((1000, "points"), (1000, "tolerant")), count=3, noises=("noisy-",))


def fans():
    drags(dragged=FANS, count=3)


def one_drag(checkout, size, kind):
    command = [sys.executable, HERE / "benchmarks" / "window_session.py", "drag", str(size), kind]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    return [float(word) for word in output.split()]


def sizes():
    heading("Scene", "First picture", "Final picture", "Longest stall", "Peak memory")
    for size, kind in ((500, "points"), (5000, "points"), (200, "boxes"), (2000, "boxes")):
        session("size", size, kind)


def commands():
    heading("First use of", "Longest stall")
    session("commands", 40, "points")


def leak():
    session("leak", 40, "points")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, drags, volumes, crowds, fans, sizes, commands, leak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=["start", "drags"])
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="drag in this checkout too")
    arguments = parser.parse_args()
    parts["drags"] = partial(drags, arguments.against)
    with tempfile.TemporaryDirectory() as home:
        os.environ["VSVM_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as after any installation, for both windows
        for name in arguments.parts:
            parts[name]()
