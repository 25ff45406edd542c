"""Small scenes for the export tests, and independent renderers."""

import subprocess
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
from msgspec.structs import replace
from PIL import Image

from vsvm_gui.export.figure import prepare
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Minimax
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored

SVG = "{http://www.w3.org/2000/svg}"
_CENTRES = [(0.45, 0.3), (0.6, -0.1), (0.2, 0.65), (-0.45, -0.3), (-0.6, 0.1), (-0.2, -0.65)]
_LABELS = ["+1"] * 3 + ["-1"] * 3

POINTS = Scene(samples=tuple(Sample(x, y, label) for (x, y), label in zip(_CENTRES, _LABELS, strict=True)))
BOXES = Scene(
    samples=tuple(Sample((s.x - 0.12, s.x + 0.12), (s.y - 0.1, s.y + 0.1), s.label) for s in POINTS.samples),
    model=Minimax(),
)


def figured(scene, **settings):
    return replace(scene, figure=replace(scene.figure, **{"width_mm": 85.0, "dpi": 100.0, **settings}))


def named(scene, *classes):
    names = dict(zip(scene.classes, classes, strict=True))
    return replace(
        scene, classes=classes, samples=tuple(replace(s, label=names[s.label]) for s in scene.samples)
    )


def words_in(svg):
    return [
        "".join(part.strip("\n") for part in text.itertext()).strip()
        for text in ElementTree.fromstring(svg).iter(f"{SVG}text")
    ]


def page_of(scene):
    return prepare(scene, "png", 50, SolutionCache(), unmonitored).page


def pixels(content, mode="RGB"):
    return np.asarray(Image.open(BytesIO(content)).convert(mode)).astype(int)


def run(*command, content):
    done = subprocess.run([str(word) for word in command], input=content, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def rasterised(content, format, columns, rows):
    if format == "svg":
        return pixels(run("rsvg-convert", "-b", "white", "-w", columns, "-h", rows, content=content))
    size = ("-scale-to-x", columns, "-scale-to-y", rows)
    return pixels(run("pdftoppm", "-png", "-thinlinemode", "shape", *size, "-", content=content))
