"""Plots on a page. matplotlib lays it out; the width and the plots' shape are given, and the height follows.

Lengths are in points. Make and use a Page inside `house_style`.
"""

from collections.abc import Sequence
from math import ceil
from string import ascii_lowercase
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox, TransformedBbox

from vsvm_gui.errors import InputError
from vsvm_gui.export.drawing.annotations import Annotation
from vsvm_gui.export.drawing.artists import draw_colour_bar, draw_shapes, mark_scale
from vsvm_gui.export.drawing.axes import set_scales, set_ticks
from vsvm_gui.export.drawing.hatching import THINNEST
from vsvm_gui.export.drawing.legend import add_legend, shared_entries
from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.overlays.annotations import EMS_PER_SIDE
from vsvm_gui.picture.theme import figure_theme
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress

POINTS_PER_MM = 72 / 25.4

# In font sizes.
EDGE = 0.35
SMALL_SIZE = 0.9
_TITLE_SIZE = 1.15
_GAP = 0.4
_LEADING = 0.15
_BAR_GAP, _BAR_WIDTH = 0.9, 1.0
_NARROWEST_PANEL = 11.0
_NARROWEST_PLOT = 1.5
_USUAL_MARGINS = 3, 5  # beside the plots and over each row of them; under them all
_RESULT_LINES = 6
_TRIAL_ROOM = 40  # round each plot, while its margins are not yet known

_FEW_PANELS = 4
_SMALLEST_NOTE, _PRINTED_HEIGHT = 5.0, 230 * POINTS_PER_MM


def column_count(settings: FigureSettings, panels: int, aspect: float = 1.0, has_notes: bool = False) -> int:
    """Unless it is set: what shows such plots largest in a set height, or as many as stay legible."""
    if settings.columns:
        return min(settings.columns, panels)
    em, width = settings.font_size, settings.width_mm * POINTS_PER_MM
    across, upwards = (margin * em for margin in _USUAL_MARGINS)

    def plot_height(columns: int) -> float:
        return (width - across) / columns / aspect

    if height := (settings.height_mm or 0) * POINTS_PER_MM:
        # Among a few panels, an empty place would be a large share of the page.
        counts = [count for count in range(1, panels + 1) if panels > _FEW_PANELS or panels % count == 0]
        return max(counts, key=lambda n: min(plot_height(n), (height - upwards) / ceil(panels / n) - across))
    columns = max(1, min(panels, int((width / em - 5) / _NARROWEST_PANEL)))
    # Notes shrink with their plot, so they ask for larger plots while a printed page can hold those.
    while (
        has_notes
        and columns > 1
        and plot_height(columns) * min(aspect, 1) < _SMALLEST_NOTE * EMS_PER_SIDE
        and ceil(panels / (columns - 1)) * (plot_height(columns - 1) + across) + upwards <= _PRINTED_HEIGHT
    ):
        columns -= 1
    return ceil(panels / ceil(panels / columns))


class Page:
    """All the plots at once or, `as_frames`, one place that `show_frame` gives to each in turn.

    A page that `measures_room` draws no shapes: its plots take whatever shape fills a set height.
    """

    def __init__(
        self,
        plots: Sequence[Plot],
        settings: FigureSettings,
        monitor: Monitor,
        *,
        as_frames: bool = False,
        measures_room: bool = False,
    ) -> None:
        self._plots, self._settings, self._as_frames = plots, settings, as_frames
        self._measures_room = measures_room
        self._em, self._theme = settings.font_size, figure_theme(settings)
        self._small = TextStyle(SMALL_SIZE * self._em, settings.font)
        self._width = settings.width_mm * POINTS_PER_MM
        count = 1 if as_frames else len(plots)
        has_notes = any(plot.view_side and plot.annotations for plot in plots)
        self.columns = column_count(settings, count, min(plot.aspect for plot in plots), has_notes)
        self._legend_position = settings.legend_position
        if self._legend_position == "auto":
            self._legend_position = "right" if settings.height_mm and count == 1 else "below"
        self._grid = np.array([self.columns, ceil(count / self.columns)])
        self.figure = Figure(dpi=72, facecolor="none" if settings.transparent else self._theme.paper)
        FigureCanvasAgg(self.figure)
        cells = self.figure.add_gridspec(*self._grid[::-1])
        self.axes = [self._styled(self.figure.add_subplot(cells[place])) for place in range(count)]
        self._lettering: list[Artist] = []
        self._shapes: list[Artist] = []
        self._add_title_and_legend()
        self.plot_size = self._lay_out(monitor)
        if not (as_frames or measures_room):
            for ax, plot in zip(self.axes, plots, strict=True):
                self._draw(ax, plot)

    @property
    def size(self) -> Floats:
        return self.figure.get_size_inches() * 72

    @property
    def plots_share(self) -> float:
        """Of the page's area."""
        return len(self.axes) * float(self.plot_size.prod() / self.size.prod())

    @property
    def has_cut_text(self) -> bool:
        return any(label.get_text().endswith("…") for label in self.figure.findobj(Text))

    def show_frame(self, index: int) -> None:
        while self._shapes:
            self._shapes.pop().remove()
        self._letter([self._plots[index]], self.plot_size)
        self._draw(self.axes[0], self._plots[index])

    def _styled(self, ax: Axes) -> Axes:
        em, rule, ink = self._em, max(THINNEST, 0.065 * self._em), self._theme.ink
        ax.set_facecolor("none")
        ax.spines[:].set(linewidth=rule, color=ink)
        ax.tick_params(length=0.35 * em, width=rule, pad=0.3 * em, labelsize=self._small.size, colors=ink)
        ax.tick_params(which="minor", length=0.18 * em, width=rule, colors=ink)
        ax.xaxis.labelpad = ax.yaxis.labelpad = _GAP * em * 0.75
        return ax

    def _write(self, label: Text, text: str, style: TextStyle, room: float, most_lines: int) -> None:
        text = style.wrapped(text, room, most_lines)
        label.set(text=text, color=self._theme.ink, **style.properties(text))

    def _add_title_and_legend(self) -> None:
        settings, room = self._settings, self._width - 2 * EDGE * self._em
        if settings.title.strip():
            style = TextStyle(_TITLE_SIZE * self._em, settings.font, formulas=True)
            self._write(self.figure.suptitle(""), settings.title, style, room, 4)
        self.legend = None
        if settings.legend and (entries := shared_entries(self._plots, as_frames=self._as_frames)):
            self.legend = add_legend(
                self.figure, self.axes, entries, self._legend_position, self._small, self._theme, room
            )

    def _lay_out(self, monitor: Monitor) -> Floats:
        """The size of a plot. Ticks and wrapped text depend on it, and it on them: hence the trials."""
        em, pad, settings = self._em, EDGE * self._em / 72, self._settings
        # Frames share the place that the one with a colour bar needs.
        shown = [max(self._plots, key=lambda plot: bool(plot.colour_bar))] if self._as_frames else self._plots
        shape = np.array([1, 1 / min(plot.aspect for plot in shown)])
        page = np.array([self._width, (settings.height_mm or np.inf) * POINTS_PER_MM])
        engine = ConstrainedLayoutEngine(w_pad=pad, h_pad=pad, wspace=0, hspace=0)
        size = max(((page - 4 * em) / self._grid / shape).min() - em, 3 * em) * shape
        self._letter(shown, size)
        for _ in range(4):
            monitor(Progress(stage="Laying out"))
            trial = self._grid * (size + _TRIAL_ROOM * em) + _TRIAL_ROOM * em
            self.figure.set_size_inches(*trial / 72)
            engine.execute(self.figure)
            margins = trial - self._grid * self.axes[0].bbox.size
            room = (page - margins) / self._grid
            size = room if self._measures_room else (room / shape).min() * shape
            if size[0] < _NARROWEST_PLOT * em or size[1] <= 0:
                raise InputError(
                    f"At {settings.width_mm:g} mm, a font size of {em:g} leaves no room for the plot. "
                    "Make the figure larger, or the font smaller."
                )
            tried = self._words()
            self._letter(shown, size)
            if self._words() == tried:
                break
        needed = margins + self._grid * size
        if settings.height_mm is None:
            beside = self.legend and self._legend_position == "right" and self.legend.get_window_extent()
            page[1] = max(needed[1], beside.height + 2 * em if beside else 0)
        self.figure.set_size_inches(*page / 72)
        spare = np.maximum(0, 1 - needed / page)
        self._centre(engine, spare)
        for ax, plot in zip(self.axes, shown, strict=True):
            ax.set(box_aspect=1 / plot.aspect, anchor="NW")
            ax.apply_aspect()
        return size

    def _words(self) -> list[object]:
        """All that `_letter` chooses."""
        axes: list[Any] = [each for ax in self.axes for each in (ax, *ax.child_axes)]
        return [
            (ax.get_title("left"), ax.get_xlabel(), ax.get_ylabel(), *ax.get_xticks(), *ax.get_yticks())
            for ax in axes
        ] + [text.get_text() for ax in axes for text in ax.texts]

    def _centre(self, engine: ConstrainedLayoutEngine, spare: Floats) -> None:
        """The final layout, leaving this share of the page empty round it."""
        left, bottom = spare / 2
        engine.set(rect=(left, bottom, 1 - spare[0], 1 - spare[1]))
        engine.execute(self.figure)
        if self.legend and self.legend in self.figure.legends:
            used = Bbox.from_bounds(left, bottom, *1 - spare)
            self.legend.set_bbox_to_anchor(used, self.figure.transFigure)

    def _letter(self, shown: Sequence[Plot], size: Floats) -> None:
        """Everything round the plots: headings, ticks, the axes' titles and colour bars."""
        while self._lettering:
            self._lettering.pop().remove()
        em, font, (width, height) = self._em, self._settings.font, size
        # All headings start at one height, so that they line up and every frame has room.
        top = max(self._heading_height(plot, width) for plot in self._plots)
        plain, shares_bar = TextStyle(em, font), len({plot.colour_bar for plot in shown}) == 1
        for place, (ax, plot) in enumerate(zip(self.axes, shown, strict=True)):
            set_scales(ax, plot)
            if top:
                self._add_heading(ax, plot, width, top + _GAP * em / 2)
            if not plot.has_frame:
                ax.set_axis_off()
                continue
            below, is_first = place + self.columns, place % self.columns == 0
            has_x = below >= len(shown) or shown[below].x != plot.x
            has_y = is_first or (shown[place - 1].y, shown[place - 1].aspect) != (plot.y, plot.aspect)
            ax.tick_params(labelbottom=has_x, labelleft=has_y)
            for axis, plan, length, is_labelled in (
                (ax.xaxis, plot.x, width, has_x),
                (ax.yaxis, plot.y, height, has_y),
            ):
                set_ticks(axis, plan, length, self._small)
                style = TextStyle(em, font, plan.formulas)
                self._write(axis.label, plan.title if is_labelled else "", style, length + em / 2, 2)
            if plot.colour_bar and (place == self.columns - 1 or not shares_bar):
                bar = self._styled(ax.inset_axes((1, 0, 1, 1)))
                bar.set_axes_locator(_BarLocator(ax, em))
                draw_colour_bar(bar, plot.colour_bar, self._theme)
                self._write(bar.yaxis.label, plot.colour_bar.title, plain, height, 2)
                self._lettering.append(bar)

    def _height(self, text: str, style: TextStyle) -> float:
        """As matplotlib sets it, which depends on the font and on any formula."""
        label = Text(text=text, figure=self.figure, **style.properties(text))
        return label.get_window_extent().height * 72 / self.figure.dpi + _LEADING * style.size if text else 0

    def _heading_height(self, plot: Plot, width: float) -> float:
        caption = self._height(self._caption(plot, width), self._caption_style(plot))
        return caption + self._height(self._small.wrapped(plot.result, width, _RESULT_LINES), self._small)

    def _add_heading(self, ax: Axes, plot: Plot, width: float, top: float) -> None:
        style, caption = self._caption_style(plot), self._caption(plot, width)
        # Even a blank title keeps the heading's room.
        title = ax.set_title(caption or " ", loc="left", y=1, pad=top, va="top")
        title.set(color=self._theme.ink, **style.properties(caption))
        if plot.result:
            below = (0, top - self._height(caption, style))
            result = ax.annotate(
                "", (0, 1), below, "axes fraction", "offset points", va="top", in_layout=False
            )
            self._write(result, plot.result, self._small, width, _RESULT_LINES)
            self._lettering.append(result)

    def _caption_style(self, plot: Plot) -> TextStyle:
        return TextStyle(self._em, self._settings.font, plot.caption_formulas)

    def _caption(self, plot: Plot, width: float) -> str:
        is_lettered = not self._as_frames and 1 < len(self._plots) <= len(ascii_lowercase)
        letter = f"({ascii_lowercase[self._plots.index(plot)]}) " if is_lettered else ""
        return self._caption_style(plot).wrapped(letter + plot.caption, width)

    def _draw(self, ax: Axes, plot: Plot) -> None:
        scale = mark_scale(self._em, float(self.plot_size.prod()) ** 0.5)
        self._shapes += draw_shapes(ax, plot, scale).values()
        for shown in plot.annotations:
            annotation = Annotation(ax, plot, shown, self._small.size, self._settings.font, self._theme)
            self._shapes.append(ax.add_artist(annotation))


class _BarLocator:
    """Keeps a colour bar a fixed number of points from its plot, whatever the plot's size."""

    def __init__(self, plot: Axes, em: float) -> None:
        self._plot, self._em = plot, em

    def __call__(self, bar: object, renderer: object) -> Bbox:
        box, figure = self._plot.bbox, self._plot.figure
        em = self._em * figure.dpi / 72
        place = Bbox.from_bounds(box.x1 + _BAR_GAP * em, box.y0, _BAR_WIDTH * em, box.height)
        return TransformedBbox(place, figure.transSubfigure.inverted()).frozen()
