"""How the study's curves look, in the window and in the figure alike."""

from dataclasses import dataclass

from vsvm_gui.picture.theme import Theme
from vsvm_gui.study.curves import Curve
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
REJECTION_RANGE = (-0.03, 1.03)


@dataclass(frozen=True)
class Line:
    colour: str
    width: float
    dash: tuple[float, ...] = ()  # on and off, in multiples of the width
    marker: str | None = None  # "o" or "s", which matplotlib and pyqtgraph both know


def line_of(method: Method, theme: Theme) -> Line:
    """A kernel keeps its colour. Markers and dashes tell the methods apart in greyscale."""
    poly, rbf, third = theme.classes[:3]
    return {
        VSSVMS["poly"]: Line(poly, 1.8, marker="s"),
        VSSVMS["rbf"]: Line(rbf, 1.8, marker="o"),
        THRESHOLDS["poly"]: Line(poly, 1.1, (5, 2)),
        THRESHOLDS["rbf"]: Line(rbf, 1.1, (5, 1.5, 1, 1.5)),
        BAYES: Line(theme.muted, 1.1),
        TYPICALNESS: Line(third, 1.3, (1, 1.5)),
        TOLERANT: Line(theme.ink, 1.8),
        CONFORMAL: Line(theme.ink, 1.0, (2.5, 2)),
    }[method]


def back_to_front(outcome: ProtocolResult) -> list[tuple[Method, Curve]]:
    return sorted(outcome.curves.items(), key=lambda entry: entry[0] in VSSVMS.values())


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
