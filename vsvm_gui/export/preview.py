"""The figure as the export dialog shows it: the same layout, at the screen's resolution."""

from dataclasses import dataclass

from vsvm_gui.errors import LimitError
from vsvm_gui.export.drawing.page import POINTS_PER_MM
from vsvm_gui.export.figure import Drawing, prepare, prepare_chart
from vsvm_gui.export.panels.variants import variants
from vsvm_gui.export.saving import INCHES_PER_MM
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor


@dataclass(frozen=True)
class Preview:
    frames: tuple[bytes, ...] = ()  # each a PNG
    frame_times: tuple[int, ...] = ()  # milliseconds
    size: str = ""  # of the real figure, in words
    awaited_search: str = ""  # instead of the rest: the size of a long search that has not been run


def preview_figure(
    scene: Scene, format: str, room: tuple[int, int], cache: SolutionCache, monitor: Monitor
) -> Preview:
    """Fits `room` pixels, and fails as the export would. It never starts a long search."""
    if awaited := _awaited_search(scene, format, cache, monitor):
        return Preview(awaited_search=awaited)
    grid_dpi = room[0] / (scene.figure.width_mm * INCHES_PER_MM)
    return _preview(prepare(scene, format, grid_dpi, cache, monitor), format, room, monitor)


def preview_chart(
    chart: Chart, settings: FigureSettings, format: str, room: tuple[int, int], monitor: Monitor
) -> Preview:
    return _preview(prepare_chart(chart, settings, format, monitor), format, room, monitor)


def _preview(drawing: Drawing, format: str, room: tuple[int, int], monitor: Monitor) -> Preview:
    # Below this, FreeType cannot make letters at all.
    dpi = 72 * max((room / drawing.page.size).min(), 1 / drawing.settings.font_size)
    frames = drawing.files("png", dpi, monitor)
    size = f"{drawing.settings.width_mm:g} × {drawing.page.size[1] / POINTS_PER_MM:.1f} mm"
    if format in ("png", "gif"):
        size += ", {:,} × {:,} pixels".format(*drawing.pixels())
    return Preview(tuple(frames), tuple(drawing.frame_times), size)


def _awaited_search(scene: Scene, format: str, cache: SolutionCache, monitor: Monitor) -> str:
    for variant in variants(scene, format):
        if not any(
            model and model.is_long_search for model in (variant.scene.model, variant.scene.overlays.compare)
        ):
            continue
        solutions = cache.solutions(variant.scene, monitor, run_search=False)
        for report in (solution.report for solution in (solutions.main, solutions.second) if solution):
            if report.status == "refused":
                raise LimitError(report.notice)
            if report.status in ("waiting", "unfinished"):
                return report.notice
    return ""
