"""Scenes in the spirit of the papers' figures, whose data are not published."""

from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin, Sample, Scene
from vsvm_gui.scene.settings import Linf, Midpoint, Minimax, VersionSpace

SMALL_BOXES, LARGE_BOXES = 0.25, 1.0

# Long and short boxes face each other, so that their midpoints mislead.
_BOXES = (
    Sample((-0.92, -0.58), (0.46, 0.84), "+1"),
    Sample((-0.46, 0.42), (0.56, 0.86), "+1"),
    Sample((-0.5, 0.28), (0.14, 0.44), "+1"),
    Sample((-0.9, -0.62), (-0.02, 0.3), "+1"),
    Sample((-0.82, -0.6), (-0.5, -0.24), "+1"),
    Sample((0.62, 0.82), (0.5, 0.76), "-1"),
    Sample((0.52, 0.76), (-0.02, 0.24), "-1"),
    Sample((-0.3, 0.56), (-0.46, -0.16), "-1"),
    Sample((-0.38, 0.46), (-0.88, -0.58), "-1"),
    Sample((0.62, 0.92), (-0.8, -0.4), "-1"),
)


def two_volumes() -> Scene:
    """Figure 2 of the version space paper. A wide kernel leaves room for answers at its large values of C."""
    return changed(
        generate(Origin(generator="blobs", size=20, noise=0.05, seed=2)),
        model=VersionSpace(gamma=0.15, C=30),
        overlays=Overlays(compare=VersionSpace(gamma=0.15, C=1000)),
    )


def intervals(box_scale: float) -> Scene:
    """Figure 1 of the poster. It exports with both sizes side by side."""
    return Scene(
        samples=_BOXES,
        model=Minimax(gamma=1, C=100, box_scale=box_scale),
        overlays=Overlays(compare=Midpoint(gamma=1, C=100)),
        figure=FigureSettings(width_mm=170, sweep=Sweep("box_scale", (SMALL_BOXES, LARGE_BOXES))),
    )


def three_samples() -> Scene:
    """Figure 3 of the poster: with labels −, +, + the set Z can be drawn."""
    samples = (
        Sample((0.3, 0.7), (-0.6, -0.25), "-1"),
        Sample((-0.8, -0.45), (-0.05, 0.3), "+1"),
        Sample((-0.3, 0.1), (0.4, 0.7), "+1"),
    )
    return Scene(samples=samples, model=Linf(kernel="epanechnikov", sigma2=3, nu=1 / 3))
