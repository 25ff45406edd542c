"""A scene on anyone's matplotlib Axes."""

from os import PathLike

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from vsvm_gui.export.drawing.annotations import Annotation
from vsvm_gui.export.drawing.artists import draw_colour_bar, draw_shapes, mark_scale
from vsvm_gui.export.drawing.axes import set_scales
from vsvm_gui.export.drawing.legend import SPACING
from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.panels.extents import plot_aspect
from vsvm_gui.export.panels.plots import scene_plots
from vsvm_gui.export.panels.sweep import Variant
from vsvm_gui.export.text.fonts import escaped
from vsvm_gui.export.text.style import TextStyle
from vsvm_gui.picture.theme import figure_theme
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored

_GRID_DPI = 200


def draw_scene(scene_or_path: Scene | str | PathLike[str], ax: Axes | None = None) -> Axes:
    """Solve a scene, or the one in a file or exported image, and draw it in its own units.

    Without `ax`, pyplot opens a new figure. The scene gives the view, layers, annotations, title, legend and
    colours; size and type are those of the axes. Panels and a sweep are ignored.
    """
    scene = scene_or_path if isinstance(scene_or_path, Scene) else load_scene(scene_or_path)
    ax = ax or new_axes()
    ax.set_box_aspect(1 / plot_aspect(scene, scene.view or scene.home, scene.figure))
    pixels = _plot_size(ax)[0] / 72 * _GRID_DPI
    settings = changed(scene.figure, fill=False)
    (plot,) = scene_plots([Variant(scene)], settings, pixels, SolutionCache(), unmonitored)
    draw_plot(ax, plot, scene.figure)
    return ax


def new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.figure(figsize=(7, 4.8), layout="compressed").add_subplot()


def draw_plot(ax: Axes, plot: Plot, settings: FigureSettings) -> dict[str, Artist]:
    """Gives the artists that have a name, by their names."""
    (width, height), size = _plot_size(ax), float(ax.xaxis.label.get_fontsize())
    theme = figure_theme(settings)
    set_scales(ax, plot)
    drawn = draw_shapes(ax, plot, mark_scale(size, (width * height) ** 0.5))
    named = (*plot.legend, *plot.shapes)
    labelled: dict[str, Artist] = {}
    for shape, _ in named:
        if shape.legend and shape in drawn:
            labelled.setdefault(shape.legend, drawn[shape])
    for shape, _ in plot.legend:
        if shape in drawn:
            # matplotlib takes a leading underscore to mean "no entry".
            drawn[shape].set_label(
                "\N{ZERO WIDTH SPACE}" * shape.legend.startswith("_") + escaped(shape.legend)
            )
    for shown in plot.annotations:
        ax.add_artist(Annotation(ax, plot, shown, size, settings.font, theme))
    for axis, plan in ((ax.xaxis, plot.x), (ax.yaxis, plot.y)):
        axis.set_label_text(_label(plan.title, plan.formulas))
        if plan.dates:
            axis.axis_date()
    heading = [
        _label(settings.title, formulas=True),
        escaped(TextStyle(size).wrapped(plot.result, width, 4)),
    ]
    if any(heading):
        ax.set_title("\n".join(filter(None, heading)), size=size)
    if plot.colour_bar:
        bar = ax.inset_axes((1.04, 0, 0.04, 1))
        draw_colour_bar(bar, plot.colour_bar, theme)
        bar.set_ylabel(escaped(plot.colour_bar.title))
    if settings.legend and labelled:
        if settings.legend_position in ("auto", "below", "right"):
            beside = 1.08 + 6 * size / width if plot.colour_bar else 1.0
            ax.legend(loc="upper left", bbox_to_anchor=(beside, 1), frameon=False, **SPACING)
        else:
            ax.legend(**{"loc": settings.legend_position.replace("-", " "), **SPACING})
    return labelled


def _label(text: str, formulas: bool) -> str:
    if not formulas:
        return escaped(text)
    style = TextStyle(10, formulas=True)
    style.width(style.prepared(text))  # a bad formula is refused now, and not when the figure is shown
    return style.prepared(text)


def _plot_size(ax: Axes) -> tuple[float, float]:
    """In points."""
    width, height = (side * 72 / ax.figure.dpi for side in (ax.bbox.width, ax.bbox.height))
    shape = ax.get_box_aspect() or height / width
    return min(width, height / shape), min(width * shape, height)
