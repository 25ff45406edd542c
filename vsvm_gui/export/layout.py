"""Where everything goes on the page. Lengths are in points, from the upper left corner.

The page's width and the plots' shape are given, and the height follows from them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from string import ascii_lowercase

from vsvm_gui.errors import InputError
from vsvm_gui.export.legend import Legend, legend_shapes, plan_legend
from vsvm_gui.export.lettering import text_height, text_width, wrapped
from vsvm_gui.export.panels import Panel
from vsvm_gui.export.ticks import Ticks, tick_choices
from vsvm_gui.picture.model import ColourBar
from vsvm_gui.scene.display import FigureSettings

POINTS_PER_MM = 72 / 25.4

# In font sizes.
EDGE = 0.35
GAP = 0.4
TICK = 0.35
TICK_PAD = 0.3
BAR_GAP = 0.9
BAR_WIDTH = 1.0
TITLE_SIZE = 1.15
SMALL_SIZE = 0.9
_TICK_ROOM = TICK + TICK_PAD
_NARROWEST_PANEL = 11.0
_NARROWEST_PLOT = 1.5


@dataclass(frozen=True)
class Heading:
    label: str
    note: str


@dataclass(frozen=True)
class Plots:
    """The row of plots, with their ticks and the names of their axes."""

    left: float
    width: float
    height: float
    pitch: float  # from one plot's left side to the next one's
    x_ticks: Ticks
    y_ticks: Ticks
    x_name: str
    y_name: str


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    columns: int
    plots: Plots
    top: float  # of the first row of plots
    row_pitch: float
    title: str
    headings: tuple[Heading, ...]  # one for each panel
    heading_height: float
    x_name_drop: float  # from the foot of a plot
    shares_bar: bool
    legend: Legend
    legend_top: float


def column_count(settings: FigureSettings, panels: int) -> int:
    """As many as stay legible, in rows that are about equally full."""
    most = max(1, int((settings.width_mm * POINTS_PER_MM / settings.font_size - 5) / _NARROWEST_PANEL))
    return ceil(panels / ceil(panels / most))


def bar_name(bar: ColourBar, em: float, height: float) -> str:
    return wrapped(bar.title, em, height, 2)


def bar_labels_end(bar: ColourBar, em: float) -> float:
    """From the right side of the plot."""
    labels = max(text_width(label, SMALL_SIZE * em) for _, label in bar.ticks)
    return (BAR_GAP + BAR_WIDTH + _TICK_ROOM) * em + labels


def plan_layout(
    panels: Sequence[Panel], settings: FigureSettings, aspect: float, *, as_frames: bool
) -> Layout:
    """All the panels on one page or, `as_frames`, one page on which each of them fits in turn."""
    em, width = settings.font_size, settings.width_mm * POINTS_PER_MM
    count = 1 if as_frames else len(panels)
    columns = column_count(settings, count)
    shares_bar = len({panel.picture.colour_bar for panel in panels}) == 1
    plots = _plan_plots(panels, settings, aspect, columns, shares_bar)

    title = wrapped(settings.title, TITLE_SIZE * em, width - 2 * EDGE * em, 4)
    headings = tuple(
        _heading(panel, f"({ascii_lowercase[index]}) " if 1 < count <= 26 else "", em, plots.width)
        for index, panel in enumerate(panels)
    )
    heading_height = max(text_height(h.label, em) + text_height(h.note, SMALL_SIZE * em) for h in headings)
    # With no heading, the gap still holds the upper half of the highest tick label.
    above = heading_height + GAP * em
    top = EDGE * em + (text_height(title, TITLE_SIZE * em) + GAP * em / 2 if title else 0) + above
    row_pitch = plots.height + em + above
    x_name_drop = (_TICK_ROOM + SMALL_SIZE + GAP / 2) * em
    foot = top + (ceil(count / columns) - 1) * row_pitch + plots.height
    foot += x_name_drop + text_height(plots.x_name, em)

    shapes = legend_shapes([panel.picture for panel in panels]) if settings.legend else ()
    legend = plan_legend(shapes, SMALL_SIZE * em, width - 2 * EDGE * em)
    legend_top = foot + (1.5 * GAP * em if shapes else 0)
    return Layout(
        width=width,
        height=legend_top + legend.height + EDGE * em,
        columns=columns,
        plots=plots,
        top=top,
        row_pitch=row_pitch,
        title=title,
        headings=headings,
        heading_height=heading_height,
        x_name_drop=x_name_drop,
        shares_bar=shares_bar,
        legend=legend,
        legend_top=legend_top,
    )


def _heading(panel: Panel, letter: str, em: float, room: float) -> Heading:
    picture = panel.picture
    if not panel.label:
        return Heading("", wrapped(picture.notice, SMALL_SIZE * em, room, 8))
    return Heading(
        wrapped(letter + panel.label, em, room, 2), wrapped(picture.caption, SMALL_SIZE * em, room)
    )


def _plan_plots(
    panels: Sequence[Panel], settings: FigureSettings, aspect: float, columns: int, shares_bar: bool
) -> Plots:
    """Ticks and names take room from the plots, so the first choice that then fits the plots is kept."""
    em, small, picture = settings.font_size, SMALL_SIZE * settings.font_size, panels[0].picture
    bars = [panel.picture.colour_bar for panel in panels if panel.picture.colour_bar]

    def attempt(x_ticks: Ticks, y_ticks: Ticks) -> Plots:
        overhang = x_ticks.label_width(small) / 2
        height = float("inf")
        # Names that wrap leave a lower plot, in which they may have to wrap again.
        for _ in range(4):
            y_name = wrapped(picture.axis_names[1], em, height + em, 2)
            bar_room = max(
                (
                    bar_labels_end(bar, em) + GAP * em + text_height(bar_name(bar, em, height), em)
                    for bar in bars
                ),
                default=0.0,
            )
            y_room = text_height(y_name, em) + y_ticks.label_width(small) + (GAP + _TICK_ROOM) * em
            left, right = EDGE * em + max(y_room, overhang), EDGE * em + max(bar_room, overhang)
            gap = max(2 * overhang + GAP * em, em if shares_bar else bar_room + em)
            width = (settings.width_mm * POINTS_PER_MM - left - right - gap * (columns - 1)) / columns
            height = width * aspect
        x_name = wrapped(picture.axis_names[0], em, width + overhang, 2)
        return Plots(left, width, height, width + gap, x_ticks, y_ticks, x_name, y_name)

    x_choices, y_choices = tick_choices(picture.extent.x), tick_choices(picture.extent.y)
    for y_ticks in y_choices:
        if y_ticks.step * attempt(x_choices[-1], y_ticks).height >= 3 * em:
            break
    for x_ticks in x_choices:
        plots = attempt(x_ticks, y_ticks)
        if x_ticks.step * plots.width >= max(3 * em, x_ticks.label_width(small) + 1.2 * em):
            break
    if plots.width < _NARROWEST_PLOT * em:
        raise InputError(
            f"At {settings.width_mm:g} mm, a font size of {em:g} leaves no room for the plot. "
            "Make the figure wider, or the font smaller."
        )
    return plots
