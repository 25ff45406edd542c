"""A scene as a finished figure: PNG, SVG, PDF or an animated GIF."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import TypeVar

import msgspec
from matplotlib.figure import Figure
from msgspec.structs import asdict, replace

from vsvm_gui.errors import InputError
from vsvm_gui.export.animation import check_animation, gif_bytes, gif_frame
from vsvm_gui.export.layout import Layout, column_count, plan_layout
from vsvm_gui.export.page import draw_page
from vsvm_gui.export.panels import Panel, computed_panels, plot_aspect
from vsvm_gui.export.raster import pixel_size
from vsvm_gui.export.saving import INCHES_PER_MM, figure_bytes, format_of, house_style
from vsvm_gui.export.sweep import variants
from vsvm_gui.files import write_file
from vsvm_gui.scene.display import FigureSettings
from vsvm_gui.scene.features import as_pictured
from vsvm_gui.scene.file import scene_to_json
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import explain
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

FORMATS = ("png", "svg", "pdf", "gif")

_LEAST_VECTOR_DPI = 300.0

Saved = TypeVar("Saved")


@dataclass(frozen=True, eq=False)
class Drawing:
    """A figure that is solved and laid out, and has only to be drawn."""

    panels: list[Panel]
    layout: Layout
    settings: FigureSettings
    is_animated: bool

    def pixels(self) -> tuple[int, int]:
        return pixel_size(self.layout.width / 72, self.layout.height / 72, self.settings.dpi)

    def pages(self, save: Callable[[Figure], Saved], monitor: Monitor) -> list[Saved]:
        """The one page, or each frame, as `save` turns it out."""
        saved: list[Saved] = []
        for frame in range(len(self.panels)) if self.is_animated else [None]:
            monitor(Progress(len(saved), len(self.panels) * self.is_animated, stage="Drawing"))
            with house_style(self.settings.font_size, monitor):
                saved.append(save(draw_page(self.panels, self.layout, self.settings, frame)))
        return saved


def render_figure(
    scene: Scene, format: str, cache: SolutionCache | None = None, monitor: Monitor = unmonitored
) -> bytes:
    """The figure that `scene.figure` describes. Its sweep gives panels, or the frames of a GIF."""
    scene = _as_if_reopened(scene)
    settings = scene.figure
    dpi = settings.dpi if format in ("png", "gif") else max(settings.dpi, _LEAST_VECTOR_DPI)
    drawing = prepare(scene, format, dpi, cache or SolutionCache(size=2), monitor)
    if drawing.is_animated:
        return gif_bytes(drawing.pages(lambda figure: gif_frame(figure, dpi), monitor), monitor)
    carried = scene_to_json(as_pictured(scene)) if settings.embed_scene else ""
    return drawing.pages(
        lambda figure: figure_bytes(figure, format, dpi=dpi, scene_json=carried, monitor=monitor), monitor
    )[0]


def export_figure(
    scene: Scene,
    path: str | os.PathLike[str],
    cache: SolutionCache | None = None,
    monitor: Monitor = unmonitored,
) -> None:
    """In the format of the path's extension. A failure or a cancellation leaves an old file whole."""
    format = format_of(path, FORMATS)
    if not os.path.isdir(folder := Path(path).parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"Cannot write {path}: there is no folder {folder}.")
    content = render_figure(scene, format, cache, monitor)
    monitor(Progress(stage="Writing"))
    write_file(Path(path), content)


def prepare(scene: Scene, format: str, grid_dpi: float, cache: SolutionCache, monitor: Monitor) -> Drawing:
    """Solve and lay out, with outlines traced at `grid_dpi`."""
    if format not in FORMATS:
        raise InputError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    settings, is_animated = scene.figure, format == "gif"
    if is_animated and (settings.sweep is None or len(settings.sweep.values) < 2):
        raise InputError("A GIF is an animation: it needs a sweep of two or more values, such as C=1:1000.")
    scenes, aspect = variants(scene), plot_aspect(scene)
    count = 1 if is_animated else len(scenes)
    columns = column_count(settings, count)
    width = settings.width_mm * INCHES_PER_MM
    # The exact height needs the legend, and so the solution. What is plainly too large need not wait.
    least_plot = max(0.0, 0.7 * width - 6 * settings.font_size / 72) / columns
    _check_size(format, width, ceil(count / columns) * least_plot * aspect, settings.dpi, len(scenes))
    panels = computed_panels(scenes, width * grid_dpi / columns, cache, monitor)
    with house_style(settings.font_size, monitor):
        layout = plan_layout(panels, settings, aspect, as_frames=is_animated)
    _check_size(format, width, layout.height / 72, settings.dpi, len(scenes))
    return Drawing(
        panels, layout, replace(settings, transparent=False) if is_animated else settings, is_animated
    )


def _check_size(format: str, width: float, height: float, dpi: float, frames: int) -> None:
    if format in ("png", "gif"):
        columns, rows = pixel_size(width, height, dpi)
        if format == "gif":
            check_animation(columns, rows, frames)


def _as_if_reopened(scene: Scene) -> Scene:
    """Checked as a file would be, and spelt one way (85.0, no defaults), so equal scenes give equal bytes."""
    usual = asdict(FigureSettings())
    unusual = {name: value for name, value in asdict(scene.figure).items() if value != usual[name]}
    scene = replace(scene, figure=FigureSettings(**unusual))
    try:
        return msgspec.json.decode(msgspec.json.encode(scene, enc_hook=float), type=Scene)
    except msgspec.ValidationError as error:
        raise InputError(f"The figure cannot be made: {explain(error)}.") from error
    except UnicodeEncodeError as error:
        raise InputError("The figure cannot be made: its title or a name is not valid Unicode.") from error
