"""The plot of a chart."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from matplotlib.ticker import MaxNLocator

from vsvm_gui.export.drawing.page import EDGE, POINTS_PER_MM, SMALL_SIZE
from vsvm_gui.export.drawing.plot import Plot, PlotAxis, Styled
from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.model import ColourBar, Curves, Marks, Rectangles, Region
from vsvm_gui.picture.overlays.annotations import Callout
from vsvm_gui.picture.theme import Look, Theme, figure_theme
from vsvm_gui.picture.views.chart import (
    Area,
    Chart,
    ChartAxis,
    Dots,
    HeatMap,
    Line,
    Part,
    Table,
    Words,
    cell_edges,
    look_of,
)
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.solvers.arrays import Floats

_USUAL_ASPECT = 1.4
_NAMES_AT_USUAL = 12
_SHADES = 64
_HEAT_MARGINS = 10  # font sizes, for the axis and the colour bar
_ROW_HEIGHT, _COLUMN_GAP, _WIDEST_CELL = 1.55, 1.2, 14  # font sizes


def chart_plot(chart: Chart, settings: FigureSettings) -> Plot:
    """Call inside `house_style`."""
    theme = figure_theme(settings)
    if chart.parts and isinstance(table := chart.parts[0], Table):
        return _table_plot(table, chart.caption, settings, theme)
    axes = chart.axes or (ChartAxis(""), ChartAxis(""))
    shapes = tuple(styled for part in chart.parts for styled in _shapes(part, axes, theme))
    style = TextStyle(SMALL_SIZE * settings.font_size, settings.font)
    names = [style.wrapped(name, 0.4 * settings.width_mm * POINTS_PER_MM, 1) for name in axes[1].names]
    heat = next((part for part in chart.parts if isinstance(part, HeatMap)), None)
    x, y = (PlotAxis(axis.name, span, axis.log) for axis, span in zip(axes, chart.spans(), strict=True))
    y = replace(y, ticks=tuple(enumerate(names))) if names else y
    usual = _USUAL_ASPECT * (_NAMES_AT_USUAL / max(4, len(names)) if names else 1)
    words = [part for part in chart.parts if isinstance(part, Words)]
    size = _size_in_cells(words, heat, settings) if heat else 1.0
    true_shape = float(np.ptp(x.span) / np.ptp(y.span))
    return Plot(
        x,
        y,
        settings.aspect or (usual if chart.axes else true_shape),
        shapes,
        tuple((shape, look) for shape, look in shapes if shape.legend),
        tuple(Callout(part.text, part.point, is_bare=True, size=size) for part in words),
        colour_bar=_colour_bar(heat) if heat else None,
        caption=chart.title,
        result=chart.caption,
        has_frame=chart.axes is not None,
    )


def _size_in_cells(words: list[Words], heat: HeatMap, settings: FigureSettings) -> float:
    """The factor on the font size at which the widest words fit a cell of the map."""
    style = TextStyle(SMALL_SIZE * settings.font_size, settings.font)
    cell = (settings.width_mm * POINTS_PER_MM - _HEAT_MARGINS * settings.font_size) / len(heat.xs)
    return float(np.clip(0.85 * cell / max((style.width(part.text) for part in words), default=1), 0.5, 1))


def _shapes(part: Part, axes: tuple[ChartAxis, ChartAxis], theme: Theme) -> Iterator[Styled]:
    match part:
        case Line() if len(part.points):
            yield Curves(role="chart", legend=part.legend, lines=[part.points]), look_of(part, theme)
        case Area():
            yield Region(role="chart", legend=part.legend, rings=[part.points]), look_of(part, theme)
        case Dots():
            role, group = ("sample", part.paint) if isinstance(part.paint, int) else ("chart", 0)
            yield Marks(role=role, group=group, legend=part.legend, points=part.points), look_of(part, theme)
        case HeatMap() if np.isfinite(part.values).any():
            xs, ys = cell_edges(part.xs, axes[0]), cell_edges(part.ys, axes[1])
            shades = np.round(_shade(part, part.values) * _SHADES) / _SHADES
            for shade in np.unique(shades[np.isfinite(shades)]):
                row, column = np.nonzero(shades == shade)
                lo, hi = (np.column_stack([xs[column + far], ys[row + far]]) for far in (0, 1))
                # The rim closes the seams that smoothing leaves between cells.
                look = Look(fill=theme.shade(shade), stroke=theme.shade(shade), width=0)
                yield Rectangles(role="chart", lo=lo, hi=hi), look


def _shade(heat: HeatMap, values: Floats) -> Floats:
    low, high = np.nanmin(heat.values), np.nanmax(heat.values)
    return (values - low) / (high - low or 1)


def _colour_bar(heat: HeatMap) -> ColourBar | None:
    if not np.isfinite(heat.values).any():
        return None
    ticks = np.array(
        MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(np.nanmin(heat.values), np.nanmax(heat.values))
    )
    shown = zip(_shade(heat, ticks).tolist(), ticks, strict=True)
    return ColourBar(heat.title, tuple((shade, f"{tick:g}") for shade, tick in shown if 0 <= shade <= 1))


def _table_plot(table: Table, caption: str, settings: FigureSettings, theme: Theme) -> Plot:
    """Measured in points. Columns for which the page has no room are left out, and counted."""
    style = TextStyle(SMALL_SIZE * settings.font_size, settings.font)
    width, pitch = settings.width_mm * POINTS_PER_MM - 2 * EDGE * settings.font_size, _ROW_HEIGHT * style.size
    rows = [
        [style.wrapped(cell, _WIDEST_CELL * style.size, 1) for cell in row]
        for row in (table.header, *table.rows)
    ]
    ends = np.cumsum(
        [max(map(style.width, column)) + _COLUMN_GAP * style.size for column in zip(*rows, strict=True)]
    )
    ends = ends[: max(1, int((ends <= width).sum()))]
    if len(ends) < len(table.header):
        caption = f"{caption} {len(table.header) - len(ends)} more columns need a wider figure.".strip()
    ends = ends * width / ends[-1] - _COLUMN_GAP * style.size / 2
    cells = tuple(
        Callout(cell, (end - style.width(cell) / 2, -(number + 0.5) * pitch), is_bare=True)
        for number, row in enumerate(rows)
        for cell, end in zip(row, ends.tolist(), strict=False)
        if cell
    )
    height = len(rows) * pitch
    rules = Curves(role="chart", lines=[np.array([(0, -y), (width, -y)]) for y in (0, pitch, height)])
    x, y = PlotAxis("", (0, width)), PlotAxis("", (-height - 1, 1))
    shapes = ((rules, Look(stroke=theme.rgba("ink"), width=0.7)),)
    return Plot(x, y, width / (height + 2), shapes, annotations=cells, result=caption, has_frame=False)
