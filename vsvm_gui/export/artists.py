"""Shapes and their looks as matplotlib artists."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.transforms import Bbox, IdentityTransform, Transform

from vsvm_gui.export.hatching import THINNEST, HatchedPatch
from vsvm_gui.picture.model import ColourBar, Curves, Marks, Picture, Rectangles, Region, Shape
from vsvm_gui.picture.theme import MARKERS, Look, Theme
from vsvm_gui.scene.display import Extent
from vsvm_gui.solvers.arrays import Floats

# In plot widths beyond the view. Renderers overflow on coordinates that lie much farther out.
_REACH = 2.0
_COLOUR_BAR_BANDS = 64


def mark_scale(font_size: float, plot_side: float) -> float:
    """The factor on the theme's lengths. Marks follow the type, and give way in a small plot."""
    return font_size / 10 * float(np.clip((plot_side / (42 * font_size)) ** 0.5, 0.5, 1.25))


def draw_picture(ax: Axes, picture: Picture, theme: Theme, scale: float) -> None:
    """The shapes, in the user's units. They lie under whatever is plotted on the axes afterwards."""
    ax.set_xlim(*picture.extent.x)
    ax.set_ylim(*picture.extent.y)
    for depth, shape in enumerate(picture.shapes):
        artist = _artist(ax, shape, theme.look(shape), scale, _surroundings(picture.extent))
        if artist:
            artist.set(zorder=depth / len(picture.shapes), in_layout=False, snap=False)
            ax.add_artist(artist)


def draw_colour_bar(ax: Axes, bar: ColourBar, theme: Theme) -> None:
    # Each band runs to the top, under the next, so that no seam shows between them.
    for band, shade in enumerate(np.linspace(0, 1, _COLOUR_BAR_BANDS)):
        start = band / _COLOUR_BAR_BANDS
        ax.add_artist(Rectangle((0, start), 1, 1 - start, facecolor=theme.shade(shade), linewidth=0))
    ax.set_xticks([])
    ax.yaxis.tick_right()
    ax.set_yticks([shade for shade, _ in bar.ticks], [label for _, label in bar.ticks])


def swatch(shape: Shape, look: Look, box: Bbox, scale: float, transform: Transform) -> Artist:
    """A legend's specimen of a shape, in a box that is measured in points."""
    middle = box.get_points().mean(axis=0)
    match shape:
        case Marks():
            path = _ring(middle + MARKERS[look.marker] * min(look.size * scale, 1.2 * box.height) / 2)
        case Curves():
            path = Path([(box.x0, middle[1]), (box.x1, middle[1])])
        case _:
            path = _box(*box.get_points())
    patch = _patch(path, look, scale)
    patch.set_transform(transform)
    return patch


def _surroundings(extent: Extent) -> Floats:
    """The lower and the upper corner of the area that is worth drawing."""
    low, high = np.array([extent.x, extent.y]).T
    return np.array([low - _REACH * (high - low), high + _REACH * (high - low)])


def _artist(ax: Axes, shape: Shape, look: Look, scale: float, near: Floats) -> Artist | None:
    low, high = near
    match shape:
        case Region(rings=rings):
            return _patch(_joined(_ring(ring.clip(low, high)) for ring in rings), look, scale)
        case Curves(lines=lines):
            return _patch(_joined(Path(line.clip(low, high)) for line in lines), look, scale)
        case Rectangles(lo=lo, hi=hi) if (seen := ((hi >= low) & (lo <= high)).all(axis=1)).any():
            boxes = list(map(_box, lo[seen].clip(low, high), hi[seen].clip(low, high)))
            if look.hatch:
                return _patch(_joined(boxes), look, scale)
            return PathCollection(boxes, **_pen(look, scale))
        case Marks(points=points) if (seen := ((points >= low) & (points <= high)).all(axis=1)).any():
            scales = np.ones(len(points)) if shape.scales is None else shape.scales
            return PathCollection(
                [_ring(MARKERS[look.marker])],
                sizes=(look.size * scale * scales[seen] / 2) ** 2,
                offsets=points[seen],
                offset_transform=ax.transData,
                transform=IdentityTransform(),
                **_pen(look, scale * float(scales.mean()) ** 0.5),
            )
    return None


def _ring(points: Floats) -> Path:
    return Path(np.vstack([points, points[:1]]), closed=True)


def _box(low: Floats, high: Floats) -> Path:
    return _ring(np.array([low, (high[0], low[1]), high, (low[0], high[1])]))


def _joined(paths: Iterable[Path]) -> Path:
    return Path.make_compound_path(*paths)


def _patch(path: Path, look: Look, scale: float) -> PathPatch:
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
