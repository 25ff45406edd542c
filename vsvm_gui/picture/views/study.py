"""The study's curves as charts, for the window and the figure alike."""

from dataclasses import replace

import numpy as np

from vsvm_gui.picture.views.chart import Chart, ChartAxis, Dots, Line, Part
from vsvm_gui.study.result import (
    BAYES,
    CONFORMAL,
    THRESHOLDS,
    TOLERANT,
    TYPICALNESS,
    VSSVMS,
    Method,
    ProtocolResult,
    Study,
)

# The axes' names for the positives and the negatives: rejection, then accuracy.
AXES = (("PRr (positives rejected)", "TPr"), ("NRr (negatives rejected)", "TNr"))
_REJECTION_RANGE = (-0.03, 1.03)

_NOWHERE = np.empty((0, 2))
# Each method's parts, of which the last stands in the legend. A kernel keeps its colour, and marks and
# dashes tell the methods apart in greyscale.
STYLES: dict[Method, tuple[Line | Dots, ...]] = {
    VSSVMS["poly"]: (Line(_NOWHERE, 0, 1.8), Dots(_NOWHERE, 0, 7, "square")),
    VSSVMS["rbf"]: (Line(_NOWHERE, 1, 1.8), Dots(_NOWHERE, 1, 5.5, "circle")),
    THRESHOLDS["poly"]: (Line(_NOWHERE, 0, 1.1, (5, 2)),),
    THRESHOLDS["rbf"]: (Line(_NOWHERE, 1, 1.1, (5, 1.5, 1, 1.5)),),
    BAYES: (Line(_NOWHERE, "muted", 1.1),),
    TYPICALNESS: (Line(_NOWHERE, 2, 1.3, (1, 1.5)),),
    TOLERANT: (Line(_NOWHERE, "ink", 1.8),),
    CONFORMAL: (Line(_NOWHERE, "ink", 1.0, (2.5, 2)),),
}


def protocol_charts(outcome: ProtocolResult | None, accuracies: tuple[float, float]) -> list[Chart]:
    """That of the positives and that of the negatives; without an outcome, only their axes."""
    curves = outcome.curves if outcome else {}
    absent = [method.title for method in VSSVMS.values() if outcome and method not in curves]
    charts = []
    for side, (rejection, accuracy) in enumerate(AXES):
        parts: list[Part] = []
        for method in sorted(curves, key=lambda method: method in VSSVMS.values()):  # those in front
            rates = curves[method].sides[side]
            points = np.column_stack([rates.rejection, rates.accuracy])[rates.rejection < 1]
            *under, top = STYLES[method]
            parts += [replace(part, points=points) for part in under]
            parts.append(replace(top, points=points, legend=method.title))
        axes = ChartAxis(rejection, span=_REJECTION_RANGE), ChartAxis(accuracy, span=accuracies)
        charts.append(Chart(tuple(parts), axes, f"Empty: {', '.join(absent)}" if absent else ""))
    return charts


def accuracy_range(study: Study) -> tuple[float, float]:
    """One range for all panels, with all of the VSSVMs' points.

    A rival's last few answers can swing to 0, and are not allowed to flatten the rest.
    """
    lowest = min(
        side.accuracy[side.rejection < (1 if method in VSSVMS.values() else 0.9)].min(initial=0.95)
        for outcome in study.outcomes
        for method, curve in outcome.curves.items()
        for side in curve.sides
    )
    room = 0.06 * (1 - lowest)
    return lowest - room, 1 + room
