"""Panels drawn to a layout: one matplotlib figure."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox

from vsvm_gui.export.artists import draw_colour_bar, draw_picture, mark_scale, swatch
from vsvm_gui.export.hatching import THINNEST
from vsvm_gui.export.layout import (
    BAR_GAP,
    BAR_WIDTH,
    EDGE,
    GAP,
    SMALL_SIZE,
    TICK,
    TICK_PAD,
    TITLE_SIZE,
    Heading,
    Layout,
    bar_labels_end,
    bar_name,
)
from vsvm_gui.export.legend import INDENT, SWATCH_HEIGHT, SWATCH_WIDTH
from vsvm_gui.export.lettering import LINE_HEIGHT, make_literal, text_height, text_width
from vsvm_gui.export.panels import Panel
from vsvm_gui.picture.model import ColourBar, Picture
from vsvm_gui.picture.theme import GREYSCALE, LIGHT, Theme
from vsvm_gui.scene.display import FigureSettings

_BASELINE = 0.95  # font sizes below the top of a line
_LEGIBLE_PLOT = 22  # font sizes; smaller plots than this do not shrink the legend's marks


def figure_theme(settings: FigureSettings) -> Theme:
    return GREYSCALE if settings.greyscale else LIGHT


def draw_page(
    panels: Sequence[Panel], layout: Layout, settings: FigureSettings, frame: int | None = None
) -> Figure:
    """All the panels, or just the one numbered `frame`. Call inside `house_style`."""
    page, plots, em = _Page(layout, settings), layout.plots, settings.font_size
    shown = range(len(panels)) if frame is None else [frame]
    page.write_title()
    for place, index in enumerate(shown):
        row, column = divmod(place, layout.columns)
        left, top = plots.left + column * plots.pitch, layout.top + row * layout.row_pitch
        picture, is_lowest = panels[index].picture, place + layout.columns >= len(shown)
        page.write_heading(layout.headings[index], left, top)
        page.draw_plot(picture, left, top, has_x_labels=is_lowest, has_y_labels=column == 0)
        if is_lowest:
            page.write(plots.x_name, left + plots.width / 2, top + plots.height + layout.x_name_drop, em)
        if column == 0:
            page.write_upwards(plots.y_name, EDGE * em, top + plots.height / 2)
        if picture.colour_bar and (place == layout.columns - 1 or not layout.shares_bar):
            page.draw_bar(picture.colour_bar, left + plots.width, top)
    page.draw_legend()
    return page.figure


class _Page:
    def __init__(self, layout: Layout, settings: FigureSettings) -> None:
        self.layout, self.plots, self.em = layout, layout.plots, settings.font_size
        self.theme = figure_theme(settings)
        self.scale = mark_scale(self.em, (self.plots.width * self.plots.height) ** 0.5)
        paper = "none" if settings.transparent else self.theme.paper
        self.figure = Figure((layout.width / 72, layout.height / 72), dpi=72, facecolor=paper)
        self.to_fraction = Affine2D().scale(1 / layout.width, -1 / layout.height).translate(0, 1)
        self.transform = self.to_fraction + self.figure.transFigure

    def write(self, text: str, x: float, top: float, size: float, align: str = "center") -> None:
        for number, line in enumerate(text.splitlines()):
            self._line(line, x, top + (number * LINE_HEIGHT + _BASELINE) * size, size, align, 0)

    def write_upwards(self, text: str, left: float, middle: float) -> None:
        for number, line in enumerate(text.splitlines()):
            self._line(
                line, left + (number * LINE_HEIGHT + _BASELINE) * self.em, middle, self.em, "center", 90
            )

    def write_title(self) -> None:
        size = TITLE_SIZE * self.em
        width = text_width(self.layout.title, size)
        self.write(self.layout.title, self._centred(width) + width / 2, EDGE * self.em, size)

    def write_heading(self, heading: Heading, left: float, plot_top: float) -> None:
        top = plot_top - self.layout.heading_height - GAP * self.em / 2
        self.write(heading.label, left, top, self.em, "left")
        self.write(
            heading.note, left, top + text_height(heading.label, self.em), SMALL_SIZE * self.em, "left"
        )

    def draw_plot(
        self, picture: Picture, left: float, top: float, *, has_x_labels: bool, has_y_labels: bool
    ) -> None:
        ax = self._axes(left, top, self.plots.width)
        ax.set_xticks(self.plots.x_ticks.values, self.plots.x_ticks.labels)
        ax.set_yticks(self.plots.y_ticks.values, self.plots.y_ticks.labels)
        ax.tick_params(labelbottom=has_x_labels, labelleft=has_y_labels)
        draw_picture(ax, picture, self.theme, self.scale)

    def draw_bar(self, bar: ColourBar, plot_right: float, top: float) -> None:
        draw_colour_bar(self._axes(plot_right + BAR_GAP * self.em, top, BAR_WIDTH * self.em), bar, self.theme)
        left = plot_right + bar_labels_end(bar, self.em) + GAP * self.em
        self.write_upwards(bar_name(bar, self.em, self.plots.height), left, top + self.plots.height / 2)

    def draw_legend(self) -> None:
        legend, size = self.layout.legend, SMALL_SIZE * self.em
        scale = max(self.scale, mark_scale(self.em, _LEGIBLE_PLOT * self.em))
        upright = Affine2D().scale(1, -1) + self.transform
        for entry in legend.entries:
            left, top = self._centred(legend.width) + entry.left, self.layout.legend_top + entry.top
            foot = top + (LINE_HEIGHT + SWATCH_HEIGHT) / 2 * size
            box = Bbox.from_bounds(left, -foot, SWATCH_WIDTH * size, SWATCH_HEIGHT * size)
            self.figure.add_artist(swatch(entry.shape, self.theme.look(entry.shape), box, scale, upright))
            self.write(entry.text, left + INDENT * size, top, size, "left")

    def _centred(self, width: float) -> float:
        """Where a block starts that is centred on the plots, as far as the page allows."""
        middle = self.plots.left + (self.plots.pitch * (self.layout.columns - 1) + self.plots.width) / 2
        edge = EDGE * self.em
        return max(edge, min(middle - width / 2, self.layout.width - edge - width))

    def _line(self, line: str, x: float, y: float, size: float, align: str, degrees: float) -> None:
        place = {"ha": align, "va": "baseline", "rotation": degrees, "rotation_mode": "anchor"}
        make_literal(
            self.figure.text(x, y, line, place, size=size, color=self.theme.ink, transform=self.transform)
        )

    def _axes(self, left: float, top: float, width: float) -> Axes:
        box = Bbox([(left, top + self.plots.height), (left + width, top)]).transformed(self.to_fraction)
        ax = self.figure.add_axes(box.bounds, facecolor="none")
        em, rule = self.em, max(THINNEST, 0.065 * self.em)
        ax.spines[:].set(linewidth=rule, color=self.theme.ink)
        ax.tick_params(
            length=TICK * em, width=rule, pad=TICK_PAD * em, labelsize=SMALL_SIZE * em, colors=self.theme.ink
        )
        return ax
