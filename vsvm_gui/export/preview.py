"""The figure as the export dialog shows it: the same layout, at the screen's resolution."""

from dataclasses import dataclass

from vsvm_gui.errors import LimitError
from vsvm_gui.export.animation import frame_times
from vsvm_gui.export.figure import prepare
from vsvm_gui.export.layout import POINTS_PER_MM
from vsvm_gui.export.saving import INCHES_PER_MM, figure_bytes
from vsvm_gui.export.sweep import variants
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
    if awaited := _awaited_search(scene, cache, monitor):
        return Preview(awaited_search=awaited)
    width_mm = scene.figure.width_mm
    drawing = prepare(scene, format, room[0] / (width_mm * INCHES_PER_MM), cache, monitor)
    layout = drawing.layout
    # Below this, FreeType cannot make letters at all.
    dpi = max(72 * min(room[0] / layout.width, room[1] / layout.height), 72 / scene.figure.font_size)
    frames = drawing.pages(lambda figure: figure_bytes(figure, "png", dpi=dpi), monitor)
    size = f"{width_mm:g} × {layout.height / POINTS_PER_MM:.1f} mm"
    if format in ("png", "gif"):
        size += ", {:,} × {:,} pixels".format(*drawing.pixels())
    return Preview(tuple(frames), tuple(frame_times(len(frames))), size)


def _awaited_search(scene: Scene, cache: SolutionCache, monitor: Monitor) -> str:
    compared = scene.overlays.compare
    if not (scene.model.is_long_search or (compared and compared.is_long_search)):
        return ""
    for variant in variants(scene):
        solutions = cache.solutions(variant.scene, monitor, run_search=False)
        for report in (solution.report for solution in (solutions.main, solutions.second) if solution):
            if report.status == "refused":
                raise LimitError(report.notice)
            if report.status in ("waiting", "unfinished"):
                return report.notice
    return ""
