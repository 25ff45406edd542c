"""A scene as a finished figure: PNG, SVG, PDF, an animated GIF, or a web page with a slider."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import TypeVar

import msgspec
from matplotlib.figure import Figure
from msgspec.structs import asdict, replace

from vsvm_gui.errors import InputError
from vsvm_gui.export.drawing.cropping import cropped
from vsvm_gui.export.drawing.filling import room_for
from vsvm_gui.export.drawing.legend import shared_entries
from vsvm_gui.export.drawing.page import Page, column_count
from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.formats.gif import check_animation, frame_times, gif_bytes, gif_frame
from vsvm_gui.export.formats.html import html_bytes
from vsvm_gui.export.formats.png import pixel_size
from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.panels.charts import chart_plot
from vsvm_gui.export.panels.extents import plot_aspect
from vsvm_gui.export.panels.plots import scene_plots
from vsvm_gui.export.panels.steps import step_variants
from vsvm_gui.export.panels.sweep import setting_title
from vsvm_gui.export.panels.variants import ANIMATED, variants
from vsvm_gui.export.saving import FORMATS as STILLS
from vsvm_gui.export.saving import INCHES_PER_MM, figure_bytes, format_of
from vsvm_gui.files import write_file
from vsvm_gui.picture.overlays.annotations import annotations_shown
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.scene.figure import MOST_PANELS, FigureSettings
from vsvm_gui.scene.file import scene_to_json
from vsvm_gui.scene.formulas import as_words
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import explain
from vsvm_gui.scene.sharing import carried_by_image
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.play.pace import step_ms
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

FORMATS = (*STILLS, *ANIMATED)

_LEAST_VECTOR_DPI = 300.0
_ROUGH_PIXELS = 100
_PAGE_PIXELS = 900  # across a web page's figure, for tracing its outlines

Saved = TypeVar("Saved")


@dataclass(frozen=True, eq=False)
class Drawing:
    """A figure that is solved and laid out, and has only to be drawn."""

    plots: list[Plot]
    page: Page
    settings: FigureSettings
    is_animated: bool

    @classmethod
    def of(cls, plots: list[Plot], settings: FigureSettings, format: str, monitor: Monitor) -> "Drawing":
        plots, is_animated = list(map(cropped, plots)), format in ANIMATED
        settings = replace(settings, transparent=False) if is_animated else settings
        with house_style(settings.font_size, monitor, settings.font):
            page = Page(plots, settings, monitor, as_frames=is_animated)
        width, height = page.size / 72
        _check_size(format, width, height, settings.dpi, len(plots))
        return cls(plots, page, settings, is_animated)

    @property
    def frame_times(self) -> list[int]:
        """The steps of Play have sentences, which need time to be read."""
        frames = len(self.plots) if self.is_animated else 1
        return frame_times(frames, None if self.settings.sweep else step_ms(max(1, frames - 1)))

    def pixels(self) -> tuple[int, int]:
        width, height = self.page.size / 72
        return pixel_size(width, height, self.settings.dpi)

    def pages(self, save: Callable[[Figure], Saved], monitor: Monitor) -> list[Saved]:
        """The one page, or each frame, as `save` turns it out."""
        saved: list[Saved] = []
        for frame in range(len(self.plots) if self.is_animated else 1):
            monitor(Progress(frame, len(self.plots) * self.is_animated, stage="Drawing"))
            with house_style(self.settings.font_size, monitor, self.settings.font):
                if self.is_animated:
                    self.page.show_frame(frame)
                saved.append(save(self.page.figure))
        return saved

    def files(self, format: str, dpi: float, monitor: Monitor, scene_json: str = "") -> list[bytes]:
        return self.pages(
            lambda figure: figure_bytes(figure, format, dpi=dpi, scene_json=scene_json, monitor=monitor),
            monitor,
        )


def render_figure(
    scene: Scene, format: str, cache: SolutionCache | None = None, monitor: Monitor = unmonitored
) -> bytes:
    """The figure that `scene.figure` describes. A GIF or page shows its sweep, or else Play."""
    scene = _as_if_reopened(scene)
    settings = scene.figure
    dpi = settings.dpi if format in ("png", "gif") else max(settings.dpi, _LEAST_VECTOR_DPI)
    dpi = _PAGE_PIXELS / (settings.width_mm * INCHES_PER_MM) if format == "html" else dpi
    kept = 2 * MOST_PANELS if settings.fills_page else 2  # to fill a page, each panel is pictured twice
    drawing = prepare(scene, format, dpi, cache or SolutionCache(size=kept), monitor)
    if format == "gif":
        frames = drawing.pages(lambda figure: gif_frame(figure, dpi), monitor)
        return gif_bytes(frames, drawing.frame_times, monitor)
    if format == "html":
        subject = setting_title(settings.sweep.parameter) if settings.sweep else scene.model.title
        drawings = drawing.files("svg", dpi, monitor)
        return html_bytes(drawings, drawing.plots, as_words(settings.title), subject, drawing.frame_times[0])
    carried = carried_by_image(scene)
    return drawing.files(format, dpi, monitor, scene_to_json(carried) if carried else "")[0]


def render_chart(
    chart: Chart, settings: FigureSettings, format: str, monitor: Monitor = unmonitored
) -> bytes:
    """A side view as a figure, in the size and style of `settings`."""
    return prepare_chart(chart, settings, format, monitor).files(format, settings.dpi, monitor)[0]


def render_charts(
    charts: Sequence[Chart], settings: FigureSettings, format: str, monitor: Monitor = unmonitored
) -> bytes:
    """As the panels of one figure, with one legend."""
    _check_format(format, STILLS)
    with house_style(settings.font_size, monitor, settings.font):
        plots = [chart_plot(chart, settings) for chart in charts]
    return Drawing.of(plots, settings, format, monitor).files(format, settings.dpi, monitor)[0]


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
    _check_format(format, FORMATS)
    settings, shown = scene.figure, variants(scene, format)
    if format in ANIMATED:
        settings = replace(settings, captions=())
        shown = shown if settings.sweep else step_variants(scene, format, cache, monitor)
    count = 1 if format in ANIMATED else len(shown)
    columns, width = column_count(settings, count), settings.width_mm * INCHES_PER_MM
    # The exact height needs the legend, and so the solution. What is plainly too large need not wait.
    first = shown[0].scene
    least_plot = max(0.0, 0.6 * width - 6 * settings.font_size / 72) / columns
    aspect = plot_aspect(first, first.view or first.home, settings)
    height = ceil(count / columns) * least_plot / aspect
    _check_size(format, width, (settings.height_mm or 0) * INCHES_PER_MM or height, settings.dpi, len(shown))
    if not settings.fills_page:
        columns = column_count(settings, count, aspect, any(annotations_shown(each.scene) for each in shown))
        plots = scene_plots(shown, settings, width * grid_dpi / columns, cache, monitor)
        return Drawing.of(plots, settings, format, monitor)
    # Captions and the legend decide how much room is left, and rough pictures give both.
    plots, largest_type = scene_plots(shown, settings, _ROUGH_PIXELS, cache, monitor), settings.font_size
    for _ in range(2):  # a widened view may add to the legend
        entries = len(shared_entries(plots))
        settings = replace(settings, font_size=largest_type)
        settings, room = room_for(plots, settings, monitor, as_frames=format in ANIMATED)
        columns = column_count(settings, count)
        plots = scene_plots(shown, settings, width * grid_dpi / columns, cache, monitor, room)
        if len(shared_entries(plots)) == entries:
            break
    return Drawing.of(plots, settings, format, monitor)


def prepare_chart(chart: Chart, settings: FigureSettings, format: str, monitor: Monitor) -> Drawing:
    _check_format(format, STILLS)
    with house_style(settings.font_size, monitor, settings.font):
        plot = chart_plot(chart, settings)
    if settings.fills_page and plot.has_frame:
        settings, room = room_for([plot], settings, monitor)
        plot = dataclasses.replace(plot, aspect=room)
    return Drawing.of([plot], settings, format, monitor)


def _check_format(format: str, formats: tuple[str, ...]) -> None:
    if format not in formats:
        raise InputError(f"The format must be one of {', '.join(formats)}, not {format!r}.")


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
