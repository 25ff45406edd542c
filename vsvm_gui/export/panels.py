"""A scene's pictures, computed afresh at the resolution of the figure."""

from dataclasses import dataclass, replace

from vsvm_gui.export.sweep import Variant
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import Picture, View
from vsvm_gui.scene.geometry import frame_of
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor, Progress

# A step of this grid is finer than the thinnest line on a full page.
_MOST_CELLS = 2048**2
_FLATTEST, _TALLEST = 0.1, 5.0


@dataclass(frozen=True)
class Panel:
    picture: Picture
    label: str = ""  # its value in a sweep


def plot_aspect(scene: Scene) -> float:
    """The view's height over its width, in the units where each axis runs from −1 to 1."""
    width, height = frame_of(scene.view or scene.home).half.tolist()
    home_width, home_height = frame_of(scene.home).half.tolist()
    return min(max((height / home_height) / (width / home_width), _FLATTEST), _TALLEST)


def computed_panels(
    variants: list[Variant], plot_pixels: float, cache: SolutionCache, monitor: Monitor
) -> list[Panel]:
    """Each on a grid of one point per pixel, for a plot `plot_pixels` wide."""
    panels = []
    for index, variant in enumerate(variants):
        scene = variant.scene
        watch = _as_step(monitor, index, len(variants), variant.label) if variant.label else monitor
        watch(Progress(stage="Solving"))
        columns = max(100, round(plot_pixels))
        view = View(scene.view or scene.home, columns, round(columns * plot_aspect(scene)))
        picture = compose(scene, cache.solutions(scene, watch), view.limited(_MOST_CELLS), watch)
        panels.append(Panel(picture, variant.label))
    return panels


def _as_step(monitor: Monitor, index: int, count: int, label: str) -> Monitor:
    def report(progress: Progress) -> None:
        monitor(replace(progress, done=index, total=count, partial=None, stage=f"Solving {label}"))

    return report
