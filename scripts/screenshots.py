"""Remakes the manual's pictures from the real window, by doing what their pages say.

xvfb-run python -m scripts.screenshots [PART…]
"""

import contextlib
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from time import monotonic

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT, Driver, wait_until
from vsvm_gui.cli import main as vsvm
from vsvm_gui.export.figure import export_figure
from vsvm_gui.scene import edits
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.presets import opening_scene, preset
from vsvm_gui.ui.application import Application
from vsvm_gui.ui.canvas.text_dialog import TextDialog
from vsvm_gui.ui.dialogs.error_rate import ErrorRateDialog
from vsvm_gui.ui.exporting.dialog import ExportDialog

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def grab(lab, dialog=None):
    lab.settle()
    image = (dialog or lab.window).grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes(
        "RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGB", image.bytesPerLine()
    )


def pause(seconds):
    later = monotonic() + seconds
    wait_until(lambda: monotonic() > later)


def shoot(lab, name, dialog=None):
    for _ in range(2):  # the panel counts its figures after a pause, and then lays them out
        lab.settle()
        pause(1)
    grab(lab, dialog).save(IMAGES / name, optimize=True)


# Ten gestures on the opening scene: the class's key, and a click or the two ends of a drag.
DRAWN = (
    ("1", (-1.45, 0.1), (-1.0, 0.5)),
    ("1", (-1.2, -0.3)),
    ("1", (-1.35, -0.55)),
    ("1", (-0.75, 0.7)),
    ("2", (1.0, -0.55), (1.45, -0.1)),
    ("2", (1.15, 0.25)),
    ("2", (1.3, 0.55)),
    ("2", (0.6, -0.85), (1.15, -0.48)),
    ("2", (-0.72, -0.62), (-0.25, -0.46)),
    ("2", (-0.88, 0.26)),
)


def first_drawing(lab):
    for key, *places in DRAWN:
        lab.keys(key, "B" if len(places) == 2 else "P")
        (lab.drag if len(places) == 2 else lab.click)(*places)
    lab.keys("1", "P")
    lab.document.select(())
    shoot(lab, "first-drawing.png")


def screenshots(lab):
    shoot(lab, "lab.png")
    lab.open(edits.with_overlays(preset("moons").scene(), reliability_map=True))
    shoot(lab, "reliability.png")
    lab.open(preset("boxes").scene())
    lab.choose("compare", "Midpoints")
    shoot(lab, "intervals.png")
    lab.open(edits.with_model(preset("boxes").scene(), method="worlds"))
    shoot(lab, "worlds.png")


def animation(lab):
    """Drags the positive sample nearest the middle round a loop, then raises C and lowers it again."""
    points = (s for s in lab.scene.samples if s.label == "+1" and not isinstance(s.x, tuple))
    sample = min(points, key=lambda s: s.y - 0.5 * s.x)
    frames = []
    lab.mouse("press", (sample.x, sample.y))
    for angle in np.linspace(0, 2 * np.pi, 14):
        lab.mouse("move", (sample.x + 0.2 * np.sin(angle / 2), sample.y + 0.5 * np.sin(angle / 2) ** 2))
        frames.append(grab(lab))
    lab.mouse("release", (sample.x, sample.y))
    for key in "]]]]]][[[[[[":
        lab.action("Raise C" if key == "]" else "Lower C").trigger()
        frames.append(grab(lab))
    small = [frame.resize((768, 432), Image.Resampling.LANCZOS) for frame in frames]
    palette = small[0].quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in small)
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=180, loop=0)


def methods(lab):
    export_figure(load_scene(IMAGES / "methods.png"), IMAGES / "methods.png")


def lecture(lab):
    lab.lesson(2)
    lab.keys("F5")
    lab.window.resize(1280, 720)
    lab.keys("Right", "Right")
    question = lab.window.lessons.panel.question
    QTest.keyClicks(question.field, "2")
    QTest.mouseClick(question.check_button, LEFT)
    shoot(lab, "lecture-question.png")
    QTest.keyClicks(question.field, "sqrt(5)")
    QTest.mouseClick(question.check_button, LEFT)
    assert not lab.window.lessons.panel.is_asking
    lab.lesson(6)
    lab.keys("Right", "Right", "Right")
    shoot(lab, "lecture-fan.png")
    lab.keys("Right")
    lab.settle()
    lab.keys(".", ".", ".")
    shoot(lab, "lecture-vote.png")
    lab.keys("F5")
    lab.window.lessons.panel.close_button.click()
    lab.window.resize(1280, 720)


def follow(page):
    """Runs a page's code and commands, which print what the page should quote."""
    text = (IMAGES.parent / page).read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    for command in re.findall(r"^vsvm (.*)", text, re.MULTILINE):
        assert vsvm(command.split()) == 0


def table(lab):
    follow("first-table.md")
    lab.open(load_scene(Path("tumours.vsvm")))
    shoot(lab, "table-window.png")
    lab.menu("Aim for an Error Rate")
    dialog = lab.dialog(ErrorRateDialog)
    QTest.keyClicks(dialog.class_rates["malignant"], "2")
    shoot(lab, "table-aim.png", dialog)
    QTest.mouseClick(dialog.use, LEFT)
    assert lab.scene.model == load_scene(Path("careful.vsvm")).model
    shutil.copyfile("careful.png", IMAGES / "table-careful.png")


def figure(lab):
    lab.example("Moons")
    lab.settle()
    lab.choose("method", "svm")
    lab.menu("Add as Panel")
    lab.choose("method", "version-space")
    lab.keys("X")
    lab.click((0.55, 0.85))
    words = lab.dialog(TextDialog)
    words.text.setPlainText(r"$f(x) = 0$")
    words.accept()
    lab.keys("W")
    lab.drag((0.5, 0.72), (0.66, 0.42))
    lab.menu("Add as Panel")
    save_scene(lab.scene, Path("moons.vsvm"))
    lab.menu("Export Figure")
    dialog = lab.dialog(ExportDialog)
    dialog.form.preset.setCurrentIndex(row := dialog.form.preset.findData("page"))
    dialog.form.preset.activated.emit(row)
    wait_until(lambda: not dialog.is_busy)
    shoot(lab, "figure-dialog.png", dialog)
    dialog.reject()
    follow("first-figure.md")
    shutil.copyfile("moons.png", IMAGES / "figure-moons.png")


PARTS = {
    part.__name__: part for part in (first_drawing, screenshots, animation, methods, table, figure, lecture)
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ["VSVM_HOME"] = home
        application = Application()
        application.window.resize(1280, 720)
        application.open_window(None)
        lab = Driver(application.window)
        for name in sys.argv[1:] or PARTS:
            lab.open(opening_scene())
            PARTS[name](lab)
        lab.open(opening_scene())
        lab.window.close()
