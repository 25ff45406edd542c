"""The study's curves as a figure, laid out like the paper's Figure 3."""

from collections.abc import Sequence
from dataclasses import replace

from vsvm_gui.export.figure import render_charts
from vsvm_gui.picture.views.study import accuracy_range, protocol_charts
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.study.result import Study


def study_figure(
    studies: Sequence[Study], format: str, dpi: float = 300, monitor: Monitor = unmonitored
) -> bytes:
    """One row for each study: positives and negatives under leave-one-out, then held-out."""
    is_alone, charts = len(studies) == 1, []
    for study in studies:
        name = "TPr or TNr" if is_alone else study.dataset.name
        for outcome in study.outcomes:
            for chart in protocol_charts(outcome, accuracy_range(study)):
                assert chart.axes
                rejection, accuracy = chart.axes
                title = f"{outcome.protocol.capitalize()}: {accuracy.name}"
                charts.append(replace(chart, axes=(rejection, replace(accuracy, name=name)), title=title))
    title = studies[0].dataset.description if is_alone else ""
    settings = FigureSettings(width_mm=180, dpi=dpi, font_size=7, aspect=1.05, columns=4, title=title)
    return render_charts(charts, settings, format, monitor)
