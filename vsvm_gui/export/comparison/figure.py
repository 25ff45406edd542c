"""The comparison as a figure: one panel per measure, and one row per method."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from vsvm_gui.evaluation.results import Comparison, Result
from vsvm_gui.evaluation.scores import HEADINGS, Measure
from vsvm_gui.evaluation.table import basis
from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.saving import INCHES_PER_MM, figure_bytes
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_WIDTH_MM, _ROW_MM, _FRAME_MM = 180, 7, 26
_CAPTION_LETTERS = 135


def comparison_figure(
    comparison: Comparison, format: str, dpi: float = 300, monitor: Monitor = unmonitored
) -> bytes:
    lines, measures = _lines(comparison), comparison.measures
    with house_style(7, monitor):
        height = _FRAME_MM + _ROW_MM * len(lines)
        figure = Figure(figsize=(_WIDTH_MM * INCHES_PER_MM, height * INCHES_PER_MM), layout="constrained")
        panels = figure.subplots(1, len(measures), sharey=True)
        for axes, measure in zip(panels, measures, strict=True):
            _draw(comparison, lines, measure, axes)
        panels[0].set_yticks(range(len(lines)), [title for title, _ in lines])
        panels[0].set_ylim(len(lines) - 0.5, -0.5)
        caption = f"{basis(comparison)} Dashed: the best constant.".replace("±", "a bar")
        figure.supxlabel(textwrap.fill(caption, _CAPTION_LETTERS), size=6.5)
        return figure_bytes(figure, format, dpi=dpi, monitor=monitor)


def _lines(comparison: Comparison) -> list[tuple[str, Result]]:
    """The methods; and under each, its classes if one of them is rare."""
    lines, groups = [], comparison.scene.groups
    for result in comparison.results:
        lines.append((result.title, result))
        if result.folds and comparison.scene.has_rare_class:
            by_group = result.scores.by_group.items()
            lines += [
                (f"of {groups[group].name[:30]}", Result(result.model, (own,))) for group, own in by_group
            ]
    return lines


def _draw(comparison: Comparison, lines: list[tuple[str, Result]], measure: Measure, axes: Axes) -> None:
    axes.axvline(comparison.baseline.figures[measure], color=LIGHT.muted, linestyle="--", linewidth=0.8)
    for row, (_, result) in enumerate(lines):
        if (value := result.figures.get(measure)) is not None:
            spread, colour = result.spread.get(measure), LIGHT.classes[0]
            axes.errorbar(value, row, xerr=spread, fmt="o", markersize=3.5, color=colour, linewidth=1)
        else:
            axes.text(0.5, row, "–", transform=axes.get_yaxis_transform(), ha="center", va="center")
    axes.set_title(HEADINGS[measure].title, size=8)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    if HEADINGS[measure].is_share:
        axes.set_xlim(-0.05, 1.05)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.set_xlim(left=-0.05 * axes.get_xlim()[1])
    axes.grid(color=LIGHT.muted, alpha=0.2, linewidth=0.4)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
