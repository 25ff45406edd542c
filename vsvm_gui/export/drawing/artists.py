"""Shapes and their looks as ordinary matplotlib artists, which any legend can show."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from vsvm_gui.export.drawing.hatching import THINNEST, HatchedPatch
from vsvm_gui.export.drawing.headings import HeadingsArtist
from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.picture.model import ColourBar, Curves, Headings, Marks, Rectangles, Region, Shape, Words
from vsvm_gui.picture.theme import MARKERS, Look, Theme
from vsvm_gui.solvers.arrays import Floats

# In plot widths beyond the view. Renderers overflow on coordinates that lie much farther out.
_REACH = 2.0
_COLOUR_BAR_BANDS = 64
_LARGEST_SPECIMEN = 11.0  # points, at a font size of 10


def mark_scale(font_size: float, plot_side: float) -> float:
    """The factor on the theme's lengths. Marks follow the type, and give way in a small plot."""
    return font_size / 10 * float(np.clip((plot_side / (42 * font_size)) ** 0.5, 0.5, 1.25))


def draw_shapes(ax: Axes, plot: Plot, scale: float) -> dict[Shape, Artist]:
    """In the user's units. They lie under whatever is plotted on the axes afterwards."""
    near = np.array([_surroundings(plot.x), _surroundings(plot.y)]).T
    depths = {shape: depth / len(plot.shapes) for depth, (shape, _) in enumerate(plot.shapes)}
    drawn = {}
    # A legend lists artists in the order in which they were added.
    for shape, look in dict([*plot.legend, *plot.shapes]).items():
        if artist := _artist(shape, look, scale, near):
            artist.set(zorder=depths[shape], in_layout=False, snap=False)
            if isinstance(artist, PathCollection):
                artist.set_offset_transform(ax.transData)
            drawn[shape] = ax.add_artist(artist)
    return drawn


def specimen(shape: Shape, look: Look, scale: float) -> Artist:
    """A legend's handle for a shape, at full size however crowded the plot is."""
    near, origin = np.array([(-1.0, -1.0), (1.0, 1.0)]), np.zeros((1, 2))
    match shape:
        case Marks():
            shape, look = Marks(role="", points=origin), replace(look, size=min(look.size, _LARGEST_SPECIMEN))
        case Curves():
            shape = Curves(role="", lines=[near])
        case _:
            shape = Region(role="", rings=[near])
    artist = _artist(shape, look, scale, near)
    assert artist
    return artist


def draw_colour_bar(ax: Axes, bar: ColourBar, theme: Theme) -> None:
    # Each band runs to the top, under the next, so that no seam shows between them.
    for band, shade in enumerate(np.linspace(0, 1, _COLOUR_BAR_BANDS)):
        start = band / _COLOUR_BAR_BANDS
        ax.add_artist(
            Rectangle((0, start), 1, 1 - start, facecolor=theme.bar_colour(bar, float(shade)), linewidth=0)
        )
    ax.set_xticks([])
    ax.yaxis.tick_right()
    ax.yaxis.set_label_position("right")
    ax.set_yticks([shade for shade, _ in bar.ticks], [label for _, label in bar.ticks])


def _surroundings(axis: PlotAxis) -> Floats:
    """The ends of the stretch that is worth drawing."""
    low, high = np.log(axis.span) if axis.log else axis.span
    ends = np.array([low - _REACH * (high - low), high + _REACH * (high - low)])
    return np.exp(ends.clip(-700, 700)) if axis.log else ends


def _artist(shape: Shape, look: Look, scale: float, near: Floats) -> Artist | None:
    low, high = near
    match shape:
        case Region(rings=rings):
            return _patch((ring.clip(low, high) for ring in rings), look, scale)
        case Headings():
            return HeadingsArtist(shape, look)
        case Words(point=point, text=text):
            x, y = point
            return Text(
                x, y, text, color=look.fill, size=look.size * scale, ha="center", va="center", clip_on=True
            )
        case Curves(lines=lines):
            gap, pen = np.full((1, 2), np.nan), _pen(look, scale)
            points = np.concatenate([part for line in lines for part in (line, gap)]).clip(low, high)
            return Line2D(
                *points.T,
                color=pen["edgecolor"],
                linewidth=pen["linewidth"],
                linestyle=pen["linestyle"],
                solid_capstyle="butt",
            )
        case Rectangles(lo=lo, hi=hi) if (seen := ((hi >= low) & (lo <= high)).all(axis=1)).any():
            boxes = list(map(_corners, lo[seen].clip(low, high), hi[seen].clip(low, high)))
            return _patch(boxes, look, scale) if look.hatch else PolyCollection(boxes, **_pen(look, scale))
        case Marks(points=points) if (seen := ((points >= low) & (points <= high)).all(axis=1)).any():
            scales = np.ones(len(points)) if shape.scales is None else shape.scales
            return PathCollection(
                [_ring(MARKERS[look.marker])],
                sizes=(look.size * scale * scales[seen] / 2) ** 2,
                offsets=points[seen],
                transform=IdentityTransform(),
                **_pen(look, scale * float(scales.mean()) ** 0.5),
            )
    return None


def _ring(points: Floats) -> Path:
    return Path(np.vstack([points, points[:1]]), closed=True)


def _corners(low: Floats, high: Floats) -> Floats:
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])])


def _patch(rings: Iterable[Floats], look: Look, scale: float) -> PathPatch:
    path = Path.make_compound_path(*map(_ring, rings))
    if look.hatch:
        return HatchedPatch(path, look, scale, **_pen(look, scale))
    return PathPatch(path, **_pen(look, scale))


def _pen(look: Look, scale: float) -> dict[str, Any]:
    return {
        "facecolor": look.fill or "none",
        "edgecolor": look.stroke or "none",
        "linewidth": max(THINNEST, look.width * scale) if look.stroke else 0,
        "linestyle": (0, look.dash) if look.dash else "solid",
        "joinstyle": "round",
        "capstyle": "butt",
    }
