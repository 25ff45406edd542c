"""Scales and ticks."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.dates import AutoDateFormatter, AutoDateLocator
from matplotlib.ticker import (
    Formatter,
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    NullFormatter,
    ScalarFormatter,
)

from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.export.text.style import TextStyle

_MOST_STEPS = 8
_LEAST_STEP = 2.6  # font sizes
_PLAIN = (1e-4, 1e7)  # numbers beyond are written with an exponent


def set_scales(ax: Axes, plot: Plot) -> None:
    ax.set(xscale="log" if plot.x.log else "linear", yscale="log" if plot.y.log else "linear")
    ax.set(xlim=plot.x.span, ylim=plot.y.span)
    for axis, plan in ((ax.xaxis, plot.x), (ax.yaxis, plot.y)):
        if plan.ticks is not None:
            _locate(axis, plan, _MOST_STEPS)


def set_ticks(axis: Axis, plan: PlotAxis, length: float, style: TextStyle) -> None:
    """As many as fit an axis `length` points long. Each label is the whole number, with no common offset."""
    low, high = plan.span
    for steps in range(_MOST_STEPS, 0, -1):
        _locate(axis, plan, steps)
        ticks = [tick for tick in axis.get_majorticklocs() if low <= tick <= high]
        labels = axis.get_major_formatter().format_ticks(ticks)
        widest = max(map(style.width, labels), default=0) if isinstance(axis, XAxis) else 0
        places = np.log([low, *ticks, high]) if plan.log else np.array([low, *ticks, high])
        step = np.diff(places[1:-1]).min(initial=np.inf) / np.ptp(places) * length
        if step >= max(_LEAST_STEP * style.size, widest + style.size):
            return


def _locate(axis: Axis, plan: PlotAxis, steps: int) -> None:
    low, high = plan.span
    axis.set_minor_formatter(NullFormatter())
    if plan.ticks is not None:  # across, perhaps only every second or third one from 0
        zero, stride = sum(place < 0 for place, _ in plan.ticks), 1 + (_MOST_STEPS - steps) // 2
        kept = plan.ticks[zero % stride :: stride] if isinstance(axis, XAxis) else plan.ticks
        axis.set_ticks([place for place, _ in kept], [label for _, label in kept])
    elif plan.dates:
        days = AutoDateLocator(minticks=2, maxticks=max(5, steps + 1))
        axis.set(major_locator=days, major_formatter=AutoDateFormatter(days))
    elif plan.log and high > 10 * low:
        subs = (1, 2, 5) if steps >= 3 * np.log10(high / low) or high < 100 * low else (1,)
        decades = LogLocator(subs=subs, numticks=None if len(subs) > 1 else steps + 1)
        axis.set(major_locator=decades, major_formatter=FuncFormatter(_in_full))
    else:
        formatter: Formatter = FuncFormatter(_in_full)
        if _PLAIN[0] <= max(-low, high) < _PLAIN[1]:
            formatter = ScalarFormatter(useOffset=False)
            formatter.set_scientific(False)
        axis.set(major_locator=MaxNLocator(steps, steps=[1, 2, 5, 10]), major_formatter=formatter)


def _in_full(value: float, position: int | None) -> str:
    if value == 0 or _PLAIN[0] <= abs(value) < _PLAIN[1]:
        return Formatter.fix_minus(f"{value:.13g}")
    text = np.format_float_scientific(value, precision=13, trim="-", exp_digits=1)
    return Formatter.fix_minus(text.replace("e+", "e").replace(".e", "e"))
