"""The chart of which features matter."""

import numpy as np

from vsvm_gui.evaluation.importance import Importance
from vsvm_gui.picture.views.chart import Area, Chart, ChartAxis, Line, Part

MOST_BARS = 20
_HALF_BAR = 0.33


def importance_chart(found: Importance, most: int = MOST_BARS) -> Chart:
    """A bar for each of the `most` greatest, which is grey unless it is clearly above 0."""
    shares, parts, named = found.shares[:most][::-1], list[Part](), set[str]()
    for level, share in enumerate(shares):
        rise, corners = found.scale * share.rise, np.array([(0, -1), (1, -1), (1, 1), (0, 1)])
        legend = "Clearly matters" if share.is_clear else "May be chance"
        points = corners * (rise, _HALF_BAR) + (0, level)
        parts.append(
            Area(points, "accent" if share.is_clear else "muted", 0.6, "" if legend in named else legend)
        )
        named.add(legend)
    whiskers = [
        (found.scale * (share.rise + side * share.error), level)
        for level, share in enumerate(shares)
        for side in (-2, 2, np.nan)
    ]
    span = -0.6, len(shares) - 0.4
    parts += [
        Line(np.array([(0, span[0]), (0, span[1])]), "muted", 0.8),
        Line(np.array(whiskers), width=1.0, legend="± 2 standard errors"),
    ]
    rest = len(found.shares) - len(shares)
    caption = f"{found.basis} The {rest:,} that matter least are not shown." if rest else found.basis
    return Chart(
        tuple(parts),
        (ChartAxis(found.title), ChartAxis("", span=span, names=tuple(s.feature for s in shares))),
        caption,
    )
