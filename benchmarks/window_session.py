"""One measurement of benchmarks.window, in the application's own event loop."""

import gc
import math
import resource
import sys
from functools import partial
from itertools import pairwise
from time import perf_counter, process_time, thread_time

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog

from tests.ui.driver import Driver
from vsvm_gui.scene import edits
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.lessons import bundled_lessons
from vsvm_gui.scene.model import Origin
from vsvm_gui.scene.presets import opening_scene
from vsvm_gui.ui.application import Application
from vsvm_gui.ui.jobs import any_job_is_busy

MOUSE_INTERVAL_MS = 8  # a 125 Hz mouse
DRAG_SECONDS = 3
RESULTS = ("consistent", "tolerant", "optimal", "best found")


def moons(size, kind):
    """`kind` is "points", "boxes", "worlds", "tolerant", "tolerant-boxes", "voted-boxes" or "opening".

    It may begin with "noisy-" and end in "-fan".
    """
    if kind == "opening":  # with a box that presses on the boundary first, as that is the one dragged
        scene = opening_scene()
        return edits.changed(scene, samples=scene.samples[-2:] + scene.samples[:-2])
    if kind.endswith("tolerant-boxes"):
        return edits.with_model(moons(size, kind.replace("tolerant-", "")), method="tolerant")
    if kind.endswith("voted-boxes"):
        boxes = moons(size, kind.replace("voted-", ""))
        return edits.with_model(boxes, method="version-space", gamma=5, C=12, misfits="set-aside")
    if kind.endswith("-fan"):
        return edits.with_overlays(moons(size, kind.removesuffix("-fan")), fan=True)
    if kind.endswith("worlds"):
        return edits.with_model(moons(size, kind.replace("worlds", "boxes")), method="worlds")
    noise, kind = (0.25, kind.removeprefix("noisy-")) if kind.startswith("noisy-") else (0.05, kind)
    if kind == "boxes":
        scene = generate(Origin(generator="moons", size=size, noise=noise, box_width=0.15))
        return edits.with_model(scene, method="minimax", gamma=2.5, C=10)
    scene = generate(Origin(generator="moons", size=size, noise=noise))
    if kind == "tolerant":
        return edits.with_model(scene, method="tolerant", gamma=2.5, C=10)
    gamma, C = (5, 12) if size <= 40 else (5, 100) if size <= 200 else (10, 1000)
    return edits.with_model(scene, gamma=gamma, C=C, misfits="set-aside")


class Session:
    def __init__(self, size, kind):
        self.name, self.scene = f"{size:,} {kind.replace('-', ' ')}", moons(size, kind)
        self.application = Application()
        self.lab = Driver(self.application.window)
        self.beats = []
        self.heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self.heart.timeout.connect(lambda: self.beats.append(perf_counter()))
        self.application.open_window(None)
        self.heart.start()

    def run_until(self, condition):
        """The seconds that it took."""
        start, loop, poll = perf_counter(), QEventLoop(), QTimer(interval=4)
        poll.timeout.connect(lambda: condition() and loop.quit())
        poll.start()
        loop.exec()
        poll.stop()
        return perf_counter() - start

    def load(self):
        self.run_until(lambda: self.lab.live.loader.is_done and self.lab.live.is_settled)
        self.beats = [perf_counter()]
        self.lab.document.open(self.scene, self.name)

    def stall(self):
        return f"{1000 * np.diff(self.beats).max():.0f} ms"

    def drag_until(self, condition):
        """Circles the first sample round its place. Gives how often a new result was painted."""
        lab, start, painted = self.lab, perf_counter(), []
        x, y = (float(np.mean(value)) for value in (lab.scene.samples[0].x, lab.scene.samples[0].y))
        paint = lab.canvas.surface.paint

        def counting_paint(*arguments):
            paint(*arguments)
            painted.append(lab.live.outcome and lab.live.outcome.request)

        def move():
            angle = 6 * (perf_counter() - start)
            lab.mouse("move", (x + 0.1 * math.sin(angle), y + 0.1 * (1 - math.cos(angle))))

        lab.canvas.surface.paint = counting_paint
        mouse = QTimer(interval=MOUSE_INTERVAL_MS, timerType=Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(move)
        lab.mouse("press", (x, y))
        mouse.start()
        self.run_until(condition)
        mouse.stop()
        lab.mouse("release", (x, y))
        return sum(before != after for before, after in pairwise(painted))

    def drag(self):
        self.load()
        self.run_until(lambda: self.lab.live.is_settled)
        assert self.lab.report.status in RESULTS
        end, process, own = perf_counter() + DRAG_SECONDS, process_time(), thread_time()
        pictures = self.drag_until(lambda: perf_counter() > end)
        own = thread_time() - own
        others = process_time() - process - own
        self.run_until(lambda: self.lab.live.is_settled)
        print(pictures / DRAG_SECONDS, own / pictures, others / pictures, np.diff(self.beats).max())

    def size(self):
        self.load()
        first = self.run_until(lambda: self.lab.live.is_current)
        final = first + self.run_until(lambda: self.lab.live.is_settled)
        assert self.lab.live.outcome.solutions.main.report.status in RESULTS
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"| {self.name} | {first:.2f} s | {final:.2f} s | {self.stall()} | {peak:.0f} MB |")

    def commands(self):
        """The first use of each, and a second of what it starts."""
        self.load()
        self.run_until(lambda: self.lab.live.is_settled)
        window = self.lab.window
        table = "x,y,class\n" + "".join(f"{i % 97},{i % 89},{'ab'[i % 2]}\n" for i in range(100_000))
        commands = {
            **{name: self.lab.action(name).trigger for name in ("Examples", "Export Figure", "Guide")},
            "Import 100,000 rows": lambda: window.files.import_table(table),
            **{f"View: {name}": partial(window.side_view.show_view, name) for name in ("table", "kernel")},
            "Study tab": partial(window.tabs.setCurrentIndex, 1),
            "Lesson": lambda: window.lessons.start(bundled_lessons()[0]),
        }
        for name, command in commands.items():
            self.beats, end = [perf_counter()], perf_counter() + 1
            command()
            self.run_until(lambda until=end: perf_counter() > until and not any_job_is_busy())
            print(f"| {name} | {self.stall()} |")
            for dialog in window.findChildren(QDialog):
                dialog.close()

    def leak(self):
        self.load()
        self.heart.stop()
        rng, readings = np.random.default_rng(0), []
        for _ in range(4):
            for _ in range(500):
                self.lab.click(rng.uniform(-1, 1, 2))
                self.run_until(lambda: self.lab.live.is_current)
                self.lab.document.undo()
                self.run_until(lambda: self.lab.live.is_settled)
            autosaved = perf_counter() + 2
            self.run_until(lambda until=autosaved: perf_counter() > until)
            gc.collect()
            process = psutil.Process()
            readings.append((process.memory_info().rss / 2**20, len(gc.get_objects()), process.num_threads()))
        for count, (megabytes, objects, threads) in enumerate(readings, 1):
            print(f"After {count},000 edits: {megabytes:.1f} MB, {objects:,} objects, {threads} threads.")


if __name__ == "__main__":
    measurement, size, kind = sys.argv[1:]
    session = Session(int(size), kind)
    getattr(session, measurement)()
    session.lab.document.open(session.scene, "")
    session.lab.window.close()
