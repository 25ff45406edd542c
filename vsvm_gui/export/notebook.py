"""A scene on anyone's matplotlib Axes."""

from os import PathLike
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.offsetbox import DrawingArea
from matplotlib.transforms import Bbox

from vsvm_gui.export.artists import draw_colour_bar, draw_picture, mark_scale, swatch
from vsvm_gui.export.legend import legend_shapes
from vsvm_gui.export.lettering import make_literal, printable, wrapped
from vsvm_gui.export.page import figure_theme
from vsvm_gui.export.panels import computed_panels, plot_aspect
from vsvm_gui.export.sweep import Variant
from vsvm_gui.picture.model import Picture, Shape
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored

_GRID_DPI = 200


def draw_scene(scene_or_path: Scene | str | PathLike[str], ax: Axes | None = None) -> Axes:
    """Solve a scene, or the one in a file or exported image, and draw it in its own units.

    Without `ax`, pyplot opens a new figure. The scene gives the view, layers, title, legend and
    greyscale; size and type are those of the axes. A sweep is ignored.
    """
    scene = scene_or_path if isinstance(scene_or_path, Scene) else load_scene(scene_or_path)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(7, 4.8), layout="compressed").add_subplot()
    aspect, theme, size = plot_aspect(scene), figure_theme(scene.figure), float(ax.xaxis.label.get_fontsize())
    ax.set_box_aspect(aspect)
    width = min(ax.bbox.width, ax.bbox.height / aspect) * 72 / ax.figure.dpi
    (panel,) = computed_panels([Variant(scene)], width / 72 * _GRID_DPI, SolutionCache(), unmonitored)
    picture, scale = panel.picture, mark_scale(size, width * aspect**0.5)
    draw_picture(ax, picture, theme, scale)

    heading = [printable(scene.figure.title), wrapped(picture.notice, size, width, 8)]
    labels = [ax.set_xlabel(picture.axis_names[0]), ax.set_ylabel(picture.axis_names[1])]
    if any(heading):
        labels.append(ax.set_title("\n".join(filter(None, heading)), size=size))
    if picture.colour_bar:
        bar = ax.inset_axes((1.04, 0, 0.04, 1))
        draw_colour_bar(bar, picture.colour_bar, theme)
        bar.yaxis.set_label_position("right")
        bar.set_ylabel(picture.colour_bar.title)
    if scene.figure.legend and picture.legend:
        beside = 1.08 + 6 * size / width if picture.colour_bar else 1.0
        labels += _legend(ax, picture, _Swatches(theme, scale), beside).get_texts()
    for label in labels:
        make_literal(label)
    return ax


class _Swatches:
    """matplotlib's legend handler for shapes."""

    def __init__(self, theme: Theme, scale: float) -> None:
        self._theme, self._scale = theme, scale

    def legend_artist(self, legend: Legend, shape: Shape, font_size: float, area: DrawingArea) -> Artist:
        box = Bbox.from_bounds(-area.xdescent, -area.ydescent, area.width, area.height)
        artist = swatch(shape, self._theme.look(shape), box, self._scale, area.get_transform())
        area.add_artist(artist)
        return artist


def _legend(ax: Axes, picture: Picture, swatches: Any, left: float) -> Legend:
    shapes: Any = legend_shapes([picture])
    return ax.legend(
        shapes,
        [shape.legend for shape in shapes],
        handler_map={Shape: swatches},
        loc="upper left",
        bbox_to_anchor=(left, 1),
        frameon=False,
        handleheight=1.0,
    )
