"""The study's curves as a figure, laid out like the paper's Figure 3."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.saving import INCHES_PER_MM, figure_bytes
from vsvm_gui.export.study.style import AXES, REJECTION_RANGE, accuracy_range, back_to_front, line_of
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.study.result import METHODS, Method, Study

_WIDTH_MM, _ROW_MM, _FRAME_MM = 180, 34, 32


def study_figure(
    studies: Sequence[Study], format: str, dpi: float = 300, monitor: Monitor = unmonitored
) -> bytes:
    """One row for each study: positives and negatives under leave-one-out, then held-out."""
    with house_style(7, monitor):
        height = _FRAME_MM + _ROW_MM * max(len(studies), 1.3)
        figure = Figure(figsize=(_WIDTH_MM * INCHES_PER_MM, height * INCHES_PER_MM), layout="constrained")
        rows = figure.subplots(len(studies), 4, sharex=True, sharey="row", squeeze=False)
        for study, row in zip(studies, rows, strict=True):
            _draw_row(study, row)
            row[0].set_ylabel(f"{study.dataset.name}\n" * (len(studies) > 1) + "TPr or TNr")
        for place, (top, bottom) in enumerate(zip(rows[0], rows[-1], strict=True)):
            rejection, accuracy = AXES[place % 2]
            top.set_title(f"{studies[0].outcomes[place // 2].protocol.capitalize()}: {accuracy}", size=8)
            bottom.set_xlabel(rejection)
        if len(studies) == 1:
            figure.suptitle(studies[0].dataset.description, size=8, wrap=True)
        shown = [m for m in METHODS if any(m in o.curves for study in studies for o in study.outcomes)]
        handles = [Line2D([], [], label=method.title, **_style(method)) for method in shown]
        figure.legend(handles=handles, loc="outside lower center", ncols=4, frameon=False, handlelength=3)
        return figure_bytes(figure, format, dpi=dpi, monitor=monitor)


def _draw_row(study: Study, row: Sequence[Axes]) -> None:
    for place, axes in enumerate(row):
        outcome = study.outcomes[place // 2]
        for method, curve in back_to_front(outcome):
            side = curve.sides[place % 2]
            axes.plot(side.rejection, side.accuracy, **_style(method))
        axes.set(xlim=REJECTION_RANGE, ylim=accuracy_range(study), xticks=(0, 0.5, 1))
        axes.grid(color=LIGHT.muted, alpha=0.2, linewidth=0.4)
        axes.spines[["top", "right"]].set_visible(False)
        absent = [method.title for method in METHODS[:2] if method not in outcome.curves]
        if absent:
            note = "\n".join(f"{title}: empty" for title in absent)
            axes.text(0.97, 0.04, note, transform=axes.transAxes, ha="right", color=LIGHT.alarm)


def _style(method: Method) -> dict[str, Any]:
    line = line_of(method, LIGHT)
    return {
        "color": line.colour,
        "linewidth": 0.75 * line.width,
        "linestyle": (0, line.dash) if line.dash else "-",
        "marker": line.marker,
        "markersize": 3.4 if line.marker == "s" else 2.4,
    }
