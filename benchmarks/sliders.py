"""How long the first picture takes anywhere on the sliders: python -m benchmarks.sliders [PRESET ...]

Each preset is drawn as the window draws it, at every combination of its sliders' ends and at five places
along each slider. Where the first picture was slowest, the solve is then followed to its end.
Times are CPU time, summed over threads.
"""

import argparse
from itertools import product
from time import process_time

import numpy as np

from benchmarks.interval import heading, row
from vsvm_gui.errors import Cancelled, InputError, SolverError
from vsvm_gui.picture.model import View
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.presets import PRESETS, preset
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.interval.warm_up import warm_up as warm_up_interval
from vsvm_gui.solvers.version_space.warm_up import warm_up as warm_up_version_space
from vsvm_gui.ui.live.pace import Pace
from vsvm_gui.ui.live.passes import Request, draw

PATIENCE = 5.0  # seconds, after which a solve that is still improving is cancelled


def places(name, count):
    slider = PARAMETERS[name]
    values = (np.geomspace if slider.scale == "log" else np.linspace)(slider.low, slider.high, count)
    return [round(value) if slider.scale == "integer" else float(f"{value:.3g}") for value in values]


def settings(scene):
    has_boxes = any(sample.is_box for sample in scene.samples)
    names = [name for name in scene.model.parameters if name != "box_scale" or has_boxes]
    corners = [dict(zip(names, ends, strict=True)) for ends in product(*(places(name, 2) for name in names))]
    return corners + [{name: value} for name in names for value in places(name, 5)]


def seconds_to_draw(scene, is_first):
    """To the first picture, or to the final one; and what the panel then says."""
    view = View(scene.home, 900, 700)
    sketch, shown, began = Pace().sketch(view, len(scene.samples), False), None, process_time()

    def watch(progress):
        nonlocal shown
        shown = progress.partial or shown
        if (is_first and shown) or process_time() - began > PATIENCE:
            raise Cancelled

    try:
        shown = draw(Request.of(scene, view), SolutionCache(), sketch if is_first else None, watch)
    except Cancelled:
        pass
    except (InputError, SolverError) as error:
        return process_time() - began, f"Failed: {error}"
    return process_time() - began, shown.solutions.main.report.headline if shown else "Failed: no picture"


def sweep(keys):
    heading("Preset", "Method", "Settings", "Failed", "Typical", "Slowest", "At", "Finishing there", "Result")
    slowest = []
    for key in keys:
        scene = preset(key).scene()
        seconds_to_draw(scene, True)  # imports what draws it
        runs = [(*seconds_to_draw(with_model(scene, **each), True), each) for each in settings(scene)]
        worst, _, at = max(runs, key=lambda run: run[0])
        total, headline = seconds_to_draw(with_model(scene, **at), False)
        times = f"{1e3 * np.median([run[0] for run in runs]):.0f} ms", f"{1e3 * worst:.0f} ms"
        failed = sum(run[1].startswith("Failed") for run in runs)
        where = ", ".join(f"{name} {value:g}" for name, value in at.items())
        row(key, scene.model.method, len(runs), failed, *times, where, f"{total:.1f} s", headline)
        slowest.append((worst, f"{key} with {where}"))
    print("\nThe slowest first picture: {:.2f} s, on {}.".format(*max(slowest)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", default=[each.key for each in PRESETS])
    warm_up_version_space()
    warm_up_interval()
    sweep(parser.parse_args().presets)
