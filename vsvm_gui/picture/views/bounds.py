"""The bounds of a search as far as one of its steps, as a chart."""

from collections.abc import Sequence

import numpy as np

from vsvm_gui.picture.views.chart import Chart, ChartAxis, Dots, Line, Paint, Part
from vsvm_gui.solution.play.steps import Step


def bounds_chart(steps: Sequence[Step], number: int) -> Chart | None:
    """None for a play without figures. The axes are those of the whole play, so that they keep still."""
    figures = np.array([(step.upper, step.lower, step.value) for step in steps], dtype=float)
    if len(steps) < 2 or np.isnan(figures).all():
        return None
    upper, lower, values = (np.column_stack([np.arange(1, number + 1), each[:number]]) for each in figures.T)
    parts: list[Part] = []
    if is_listed := not np.isnan(figures[:, 2]).all():
        parts += [Dots(values, "muted", 3.0, legend="Each choice"), Dots(values[-1:], "ink", 7.0)]
    bounds: tuple[tuple[np.ndarray, Paint, str], ...] = (
        (upper, "alarm", "Upper bound"),
        (lower, "accent", "Lower bound"),
    )
    for points, paint, name in bounds:
        if len(known := points[~np.isnan(points[:, 1])]):
            parts.append(Line(known, paint, 1.8, legend="Best so far" if is_listed else name))
            parts += [] if is_listed else [Dots(known[-1:], paint, 6.0)]
    low, high = float(np.nanmin(figures)), float(np.nanmax(figures))
    room = 0.08 * (high - low or 1.0)
    axes = ChartAxis("", span=(0.5, len(steps) + 0.5)), ChartAxis("", span=(low - room, high + room))
    return Chart(tuple(parts), axes)
