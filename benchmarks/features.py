"""How long choosing other axes stalls the window, on 5,000 rows of 50 features, and what undo keeps."""

import gc
import os
import tempfile
import tracemalloc
from time import perf_counter

import numpy as np

from benchmarks.window_session import Session
from vsvm_gui.data.features import Feature
from vsvm_gui.scene.edits.features import axis_of, with_axis
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.settings import Midpoint

ROWS, SWITCHES = 5_000, 12


def wide_scene(count):
    random = np.random.default_rng(0)
    classes = random.integers(2, size=ROWS)
    rows = (random.normal(size=(ROWS, count)) + 1.5 * classes[:, None]).tolist()
    features = tuple(Feature(f"f{place}", (-4.0, 5.5)) for place in range(count))
    return Scene(
        axes=Axes(*map(axis_of, features[:2])),
        features=features,
        on_axes=("f0", "f1"),
        classes=("a", "b"),
        samples=tuple(
            Sample(*row[:2], "ab"[k], values=tuple(row)) for row, k in zip(rows, classes, strict=True)
        ),
        model=Midpoint(C=1, gamma=1),
    )


def undo_megabytes(count):
    history = [wide_scene(count)]
    gc.collect()
    tracemalloc.start()
    for step in range(SWITCHES):
        history.append(with_axis(history[-1], "x", f"f{2 + step % 2}"))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / SWITCHES / 1e6


def stalls():
    """The longest pause of the event loop after each switch, until its picture has settled."""
    session = Session(40, "points")
    session.scene = wide_scene(50)
    session.load()
    combo, found = session.lab.lab.features.axes["x"], []
    for row in range(2, 2 + SWITCHES):
        session.run_until(lambda: session.lab.live.is_settled)
        session.beats = [perf_counter()]
        combo.setCurrentIndex(row)
        combo.activated.emit(row)
        session.run_until(lambda: session.lab.live.is_settled and len(session.beats) > 2)
        found.append(1000 * np.diff(session.beats).max())
    session.lab.document.open(Scene(), "Untitled")
    session.lab.window.close()
    return found


if __name__ == "__main__":
    os.environ["VSVM_HOME"] = tempfile.mkdtemp()
    times = stalls()
    print(f"Stall per switch: median {np.median(times):.0f} ms, worst {max(times):.0f} ms")
    print(
        "Undo per switch:", ", ".join(f"{undo_megabytes(n):.2f} MB with {n} features" for n in (4, 50, 200))
    )
