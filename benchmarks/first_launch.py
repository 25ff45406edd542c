"""How soon a launch shows the result, with an empty cache and with a warm one.

Needs a display: xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.first_launch
Times run from the start of the process. With --to-the-end it also waits for the compiled solvers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from time import perf_counter

LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from vsvm_gui.scene.presets import preset
from vsvm_gui.ui.application import Application

name, role, picture = sys.argv[1:]
application = Application()
window, live = application.window, application.window.lab.live
if name:
    window.document.open(preset(name).scene(), name)
events = {
    "shown": lambda: any(shape.role == role for shape in window.lab.canvas.surface.shapes),
    "exact": lambda: live.is_settled,
    "loaded": lambda: live.loader.is_done,
}

def look():
    while events and events[event := next(iter(events))]():
        window.repaint()
        if picture and event == "shown":
            window.grab().save(picture)
        print(event, flush=True)
        del events[event]

timer = QTimer(interval=20, timeout=look)
timer.start()
application.open_window(None)
application.exec()
"""
# What is awaited: a preset (or the opening scene), and the role of a shape.
SCENES = {"The volume": ("", "volume"), "Worst-case points": ("small-intervals", "worst")}


def launch(scene, until, picture="", **environment):
    """The seconds to each event, up to the one named."""
    command, start, seconds = [sys.executable, "-c", LAUNCH, *scene, picture], perf_counter(), {}
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | environment | {"VSVM_HOME": home}
        ) as lab,
    ):
        try:
            while until not in seconds:
                (event,) = lab.stdout.readline().split()
                seconds[event] = perf_counter() - start
        finally:
            lab.kill()
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to-the-end", action="store_true")
    parser.add_argument("--pictures", metavar="PREFIX", help="save what each first launch showed")
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as after any installation
    launch(SCENES["The volume"], "loaded")
    print("| Shown | Warm | Empty cache | Ratio | Exact picture | All compiled |\n|---|---|---|---|---|---|")
    for name, scene in SCENES.items():
        warm = min(launch(scene, "shown")["shown"] for _ in range(2))
        picture = f"{arguments.pictures}{scene[1]}.png" if arguments.pictures else ""
        with tempfile.TemporaryDirectory() as empty:
            cold = launch(
                scene, "loaded" if arguments.to_the_end else "shown", picture, NUMBA_CACHE_DIR=empty
            )
        later = " | ".join(f"{cold[event]:.0f} s" if event in cold else "–" for event in ("exact", "loaded"))
        ratio = cold["shown"] / warm
        print(f"| {name} | {warm:.1f} s | {cold['shown']:.1f} s | {ratio:.1f}× | {later} |", flush=True)


if __name__ == "__main__":
    main()
