"""Remakes the screenshots and the README's animation from the real window, and its figure from itself.

xvfb-run python -m scripts.screenshots
"""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from tests.ui.driver import Driver
from vsvm_gui.export.figure import export_figure
from vsvm_gui.scene import edits
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.presets import opening_scene, preset
from vsvm_gui.ui.application import Application

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def grab(lab):
    lab.settle()
    image = lab.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes(
        "RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGB", image.bytesPerLine()
    )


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
    grab(lab).save(IMAGES / "first-drawing.png", optimize=True)
    lab.open(opening_scene())


def screenshots(lab):
    grab(lab).save(IMAGES / "lab.png", optimize=True)
    lab.open(edits.with_overlays(preset("moons").scene(), reliability_map=True))
    grab(lab).save(IMAGES / "reliability.png", optimize=True)
    lab.open(preset("boxes").scene())
    lab.choose("compare", "Midpoints")
    grab(lab).save(IMAGES / "intervals.png", optimize=True)
    lab.open(edits.with_model(preset("boxes").scene(), method="worlds"))
    grab(lab).save(IMAGES / "worlds.png", optimize=True)


def animation(lab):
    """Drags the positive sample nearest the middle round a loop, then raises C and lowers it again."""
    lab.open(opening_scene())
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


if __name__ == "__main__":
    export_figure(load_scene(IMAGES / "methods.png"), IMAGES / "methods.png")
    with tempfile.TemporaryDirectory() as home:
        os.environ["VSVM_HOME"] = home
        application = Application()
        application.window.resize(1280, 720)
        application.open_window(None)
        lab = Driver(application.window)
        first_drawing(lab)
        screenshots(lab)
        animation(lab)
        lab.open(opening_scene())
        lab.window.close()
