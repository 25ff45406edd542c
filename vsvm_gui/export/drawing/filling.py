"""Filling a page of set height, such as a slide."""

from collections.abc import Sequence

from msgspec.structs import replace

from vsvm_gui.export.drawing.page import Page
from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.house_style import house_style
from vsvm_gui.scene.figure import SLIDE_FONT_SIZES, FigureSettings
from vsvm_gui.solvers.monitor import Monitor

# Over a half, since the finished plots have other ticks than those that are measured.
_LEAST_SHARE = 0.55


def room_for(
    plots: Sequence[Plot], settings: FigureSettings, monitor: Monitor, *, as_frames: bool = False
) -> tuple[FigureSettings, float]:
    """The settings with their columns and type decided, and the aspect of the room that a plot then has."""
    sizes: Sequence[float] = [settings.font_size]
    if settings.font_size == SLIDE_FONT_SIZES[0]:
        sizes = SLIDE_FONT_SIZES[0 if as_frames else min(len(plots) - 1, 2) :]
    for size in sizes:
        tried = replace(settings, font_size=size)
        with house_style(size, monitor, settings.font):
            page = Page(plots, tried, monitor, as_frames=as_frames, measures_room=True)
        if page.plots_share >= _LEAST_SHARE and not page.has_cut_text:
            break
    width, height = page.plot_size.tolist()
    return replace(tried, columns=page.columns), width / height
