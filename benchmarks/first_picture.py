"""What tables open on: python -m benchmarks.first_picture FOLDER [--sheet OUT.png].

Every table below FOLDER goes through `vsvm import`. Its scene must then give samples of more than one
class their own class as the answer, or draw a curve that is not flat. The exit status is 1 if any does not.
With `--window`, which needs a display, each is opened in the real window and imported as soon as it can be.
"""

import argparse
import io
import os
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from vsvm_gui.cli import main
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.file import load_scene
from vsvm_gui.solution.bundle import SolutionCache

NOT_TABLES = (".md", ".names")
SHEET_COLUMNS = 4


def verdict(solution):
    """Whether the model is worth showing, and what it says of its own samples' centres, or of whole boxes."""
    problem = solution.problem
    centres = (problem.sample_lo + problem.sample_hi) / 2
    if not solution.has_model:
        return False, solution.report.headline
    if problem.scene.is_regression:
        fitted = solution.estimates(centres, centres).fitted
        rise = np.ptp(fitted) / np.ptp(problem.scene.axes.y.range)
        return rise > 0.01, f"a curve over {rise:.0%} of the y axis"
    asked = (problem.sample_lo, problem.sample_hi) if problem.scene.model.sees_sizes else (centres, centres)
    answers, groups = solution.answers(*asked).answer, problem.samples.groups
    found = len(np.unique(groups[answers == groups]))
    right, wrong = np.mean(answers == groups), np.mean((answers >= 0) & (answers != groups))
    return found > 1, f"{found} of {len(np.unique(groups))} classes, {right:.0%} right, {wrong:.0%} wrong"


def picture(scene, title, cache):
    figure = replace(scene.figure, title=title, width_mm=130, dpi=96, font_size=9, embed_scene=False)
    return Image.open(io.BytesIO(render_figure(replace(scene, figure=figure), "png", cache)))


def save_sheet(pictures, path):
    width, height = (max(sides) for sides in zip(*(each.size for each in pictures), strict=True))
    rows = -(-len(pictures) // SHEET_COLUMNS)
    sheet = Image.new("RGB", (SHEET_COLUMNS * width, rows * height), "white")
    for place, each in enumerate(pictures):
        sheet.paste(each, (place % SHEET_COLUMNS * width, place // SHEET_COLUMNS * height))
    sheet.save(path)


def run(tables, scratch, sheet):
    print(
        "| Table | Samples | Method | Box size | On its own samples | Import | Figure |\n" + "|---" * 7 + "|"
    )
    passed, times, totals, pictures = 0, [], [], []
    for table in tables:
        start = time.process_time()
        with redirect_stdout(io.StringIO()):
            status = main(["import", str(table), "-o", str(scratch)])
        times.append(time.process_time() - start)
        if status:
            print(f"| {table.name} | | | | FAILED: refused | | |")
            continue
        scene, cache, start = load_scene(scratch), SolutionCache(), time.process_time()
        solution = cache.solution(scene)
        render_figure(scene, "png", cache)
        drawing = time.process_time() - start
        totals.append(times[-1] + drawing)
        is_good, words = verdict(solution)
        passed += is_good
        size = f"{scene.model.box_scale:.0%}" if solution.problem.is_box.any() else ""
        print(
            f"| {table.name} | {len(scene.samples):,} | {scene.model.method}, {scene.model.kernel} | {size} "
            f"| {'FAILED: ' * (not is_good)}{words} | {times[-1]:.1f} s | {drawing:.1f} s |",
            flush=True,
        )
        if sheet:
            pictures.append(picture(scene, table.name, cache))
    if pictures:
        save_sheet(pictures, sheet)
    print(
        f"\n{passed} of {len(tables)} open on a model worth showing. CPU time of an import: median "
        f"{np.median(times):.1f} s, longest {max(times):.1f} s. From file to PNG: median "
        f"{np.median(totals):.1f} s, longest {max(totals):.1f} s. The first ones also load the solvers."
    )
    return passed == len(tables)


def in_the_window(tables):
    from benchmarks.window_session import Session
    from vsvm_gui.ui.importing.dialog import ImportDialog

    session = Session(40, "points")
    lab, times = session.lab, []

    def is_drawn():
        return lab.scene.imported and lab.live.is_current and lab.live.outcome.layer.shapes

    def is_proposed():
        return is_drawn() and not any(choice.pending for choice in lab.scene.automatic)

    print("| Table | First picture | The proposed model's |\n|---|---|---|")
    for table in tables:
        session.load()
        session.run_until(lambda: lab.live.is_settled)
        start = time.perf_counter()
        lab.window.files.open(table)
        button = lab.window.findChildren(ImportDialog)[-1].import_button
        session.run_until(button.isEnabled)
        button.click()
        session.run_until(is_drawn)
        first = time.perf_counter() - start
        session.run_until(is_proposed)
        times.append((first, time.perf_counter() - start))
        print(f"| {table.name} | {first:.1f} s | {times[-1][1]:.1f} s |", flush=True)
    for title, seconds in (("Median", np.median(times, axis=0)), ("Longest", np.max(times, axis=0))):
        print(f"| {title} | {seconds[0]:.1f} s | {seconds[1]:.1f} s |")
    session.load()
    lab.window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheet", type=Path, help="also draw all the pictures on one PNG")
    parser.add_argument("--window", action="store_true")
    arguments = parser.parse_args()
    paths = [p for p in sorted(arguments.folder.rglob("*")) if p.is_file() and p.suffix not in NOT_TABLES]
    if not paths:
        parser.error(f"there is no table below {arguments.folder}")
    with tempfile.TemporaryDirectory() as folder:
        if arguments.window:
            os.environ["VSVM_HOME"] = folder
            sys.exit(in_the_window(paths))
        sys.exit(0 if run(paths, Path(folder) / "scene.vsvm", arguments.sheet) else 1)
