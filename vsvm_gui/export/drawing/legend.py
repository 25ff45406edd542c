"""One legend for all the plots of a page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from string import ascii_lowercase
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend

from vsvm_gui.export.drawing.artists import mark_scale, specimen
from vsvm_gui.export.drawing.plot import Plot, Styled
from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.model import CLASS_ROLES, legend_entries
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.figure import LegendPosition

# In font sizes.
_HANDLE, _HANDLE_PAD, _COLUMN_GAP = 1.8, 0.5, 1.3
_INDENT = _HANDLE + _HANDLE_PAD
_LEGIBLE_PLOT = 32
_SIDE_SHARE = 0.3  # of the page's width, for a legend beside the plots

# Roles that the eye cannot tell apart, and what such a mark means whichever method draws it.
_LOOKS_LIKE = {"base-boundary": "boundary", "training-error": "misfit", "pinned": "second-boundary"}
_COMMON_NAMES = {"boundary": "Boundary", "misfit": "On the wrong side", "wrong-box": "Not wholly on its side"}

SPACING: dict[str, Any] = {
    "handlelength": _HANDLE,
    "handleheight": 1.0,
    "handletextpad": _HANDLE_PAD,
    "columnspacing": _COLUMN_GAP,
    "labelspacing": 0.35,
    "scatteryoffsets": [0.5],
}


def shared_entries(plots: Sequence[Plot], *, as_frames: bool = False) -> list[Styled]:
    """Each mark of any of the plots, once. The classes come first, and entries of one kind stay together."""
    looks = dict(entry for plot in plots for entry in plot.legend)
    styled = {(shape.role, shape.group, shape.legend): (shape, look) for shape, look in looks.items()}
    first_seen = list(dict.fromkeys(shape.role for shape in looks))
    shapes = sorted(looks, key=lambda shape: first_seen.index(shape.role))
    alike: dict[object, list[Styled]] = {}
    for shape in legend_entries(shapes):
        is_own = shape.role in (*CLASS_ROLES, "chart")
        mark = shape if is_own else (_LOOKS_LIKE.get(shape.role, shape.role), shape.group)
        alike.setdefault(mark, []).append(styled[shape.role, shape.group, shape.legend])
    return [_as_one(entries, () if as_frames else plots) for entries in alike.values()]


def _as_one(entries: Sequence[Styled], plots: Sequence[Plot]) -> Styled:
    """One entry for a mark that the plots name differently. Frames have no letters to tell them by."""
    shape, look = entries[-1]
    if len(entries) == 1:
        return shape, look

    def with_panels(name: str) -> str:
        lettered = zip(ascii_lowercase, plots, strict=False)
        letters = [letter for letter, plot in lettered if any(name == s.legend for s, _ in plot.legend)]
        return f"{name} ({', '.join(letters)})" if 1 < len(plots) <= len(ascii_lowercase) else name

    common = _COMMON_NAMES.get(_LOOKS_LIKE.get(shape.role, shape.role))
    return replace(shape, legend=common or "; ".join(with_panels(s.legend) for s, _ in entries)), look


def add_legend(
    figure: Figure,
    axes: Sequence[Axes],
    entries: Sequence[Styled],
    position: LegendPosition,
    style: TextStyle,
    theme: Theme,
    page_room: float,
) -> Legend:
    """Below or beside the plots it covers nothing. In a corner it lies on the first plot, or the last."""
    room = page_room if position == "below" else max(_SIDE_SHARE * page_room, 9 * style.size)
    labels = [style.wrapped(shape.legend, room - _INDENT * style.size) for shape, _ in entries]
    scale = mark_scale(style.size, _LEGIBLE_PLOT * style.size) * 1.1
    handles = [specimen(shape, look, scale) for shape, look in entries]
    options = {**SPACING, "fontsize": style.size, "labelcolor": theme.ink}
    if position in ("below", "right"):
        legend = figure.legend(
            handles,
            [" "] * len(labels),
            loc="outside lower center" if position == "below" else "outside right center",
            ncols=_column_count(labels, style, room) if position == "below" else 1,
            frameon=False,
            borderpad=0.2,
            borderaxespad=0.2,
            **options,
        )
    else:
        corner: Any = position.replace("-", " ")
        legend = axes[0 if "left" in position else -1].legend(
            handles,
            [" "] * len(labels),
            loc=corner,
            fancybox=False,
            framealpha=0.9,
            edgecolor="none",
            **options,
        )
        legend.set_in_layout(False)
    # Afterwards, since matplotlib would leave out a class whose name starts with an underscore.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, **style.properties(label))
    return legend


def _column_count(labels: Sequence[str], style: TextStyle, room: float) -> int:
    """For the fewest rows that fit. matplotlib gives the first columns one entry more than the rest."""
    widths = [style.width(label) + (_INDENT + _COLUMN_GAP) * style.size for label in labels]
    for rows in range(1, len(labels)):
        count = ceil(len(labels) / rows)
        short, longer = divmod(len(labels), count)
        starts = [column * short + min(column, longer) for column in range(count + 1)]
        needed = sum(max(widths[start:end]) for start, end in pairwise(starts))
        if needed - _COLUMN_GAP * style.size <= room:
            return count
    return 1
