"""The plots of scenes, computed afresh at the resolution of the figure."""

from collections.abc import Sequence
from dataclasses import replace

from vsvm_gui.data.values import Span
from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.export.panels.sweep import Variant
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import Picture, View
from vsvm_gui.picture.overlays.annotations import annotations_shown
from vsvm_gui.picture.theme import figure_theme
from vsvm_gui.scene.crowds import outliers_left_out
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits.panels import class_names
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.geometry import frame_of, solver_unit
from vsvm_gui.scene.model import Axis, Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.monitor import Monitor, Progress

# A step of this grid is finer than the thinnest line on a full page.
_MOST_CELLS = 2048**2
_TALLEST, _FLATTEST = 0.2, 10.0


def plot_aspect(scene: Scene, extent: Extent, settings: FigureSettings) -> float:
    """Width over height. Unless it is set, that of the view as the solvers see it."""
    # A range that was widened to be shared keeps its shape, unless lengths along both axes must be equal.
    extent = extent if scene.own_units else scene.view or scene.home
    width, height = (frame_of(extent, scene.axes.log).half / solver_unit(scene)).tolist()
    return settings.aspect or min(max(width / height, _TALLEST), _FLATTEST)


def shared_extents(scenes: Sequence[Scene]) -> list[Extent]:
    """Each scene's view. Axes of one name and of much the same range are widened to match, and so shared."""

    def span(axis: Axis, all_axes: list[Axis]) -> Span:
        ranges = [other.range for other in all_axes if (other.name, other.log) == (axis.name, axis.log)]
        low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
        return (low, high) if all(end - start >= (high - low) / 2 for start, end in ranges) else axis.range

    xs, ys = [scene.axes.x for scene in scenes], [scene.axes.y for scene in scenes]
    return [scene.view or Extent(span(scene.axes.x, xs), span(scene.axes.y, ys)) for scene in scenes]


def scene_plots(
    variants: Sequence[Variant],
    settings: FigureSettings,
    plot_pixels: float,
    cache: SolutionCache,
    monitor: Monitor,
) -> list[Plot]:
    """Each on a grid of one point per pixel, for a plot `plot_pixels` wide."""
    scenes = [variant.scene for variant in variants]
    classes = class_names(scenes)
    captions = dict(enumerate(settings.captions)) if len(variants) > 1 or variants[0].label else {}
    theme, plots = figure_theme(settings), []
    for index, (variant, extent) in enumerate(zip(variants, shared_extents(scenes), strict=True)):
        scene, written = variant.scene, captions.get(index)
        watch = _as_step(monitor, index, len(variants), variant.label) if len(variants) > 1 else monitor
        watch(Progress(stage="Solving"))
        columns, aspect = max(100, round(plot_pixels)), plot_aspect(scene, extent, settings)
        view = View(extent, columns, round(columns / aspect), scene.axes.log).limited(_MOST_CELLS)
        picture = _recoloured(compose(scene, cache.solutions(scene, watch), view, watch), scene, classes)
        has_result = written is None and (variant.label or len(variants) > 1 or picture.notice)
        notes = [picture.caption if has_result else ""]
        if written != "":
            outliers = outliers_left_out(scene)
            notes += [picture.slice_note, f"{counted(outliers, 'outlier')} out of view" if outliers else ""]
        plots.append(
            Plot.of(
                picture,
                theme,
                _plot_axis(scene.axes.x, extent.x, settings),
                _plot_axis(scene.axes.y, extent.y, settings),
                aspect,
                annotations=tuple(annotations_shown(scene).values()),
                caption=variant.label if written is None else written,
                caption_formulas=settings.formulas and written is not None,
                result="\n".join(filter(None, notes)),
            )
        )
    return plots


def _plot_axis(axis: Axis, span: Span, settings: FigureSettings) -> PlotAxis:
    written = dict(settings.axis_titles).get(axis.name)
    return PlotAxis(written or axis.name, span, axis.log, axis.dates, settings.formulas and bool(written))


def _recoloured(picture: Picture, scene: Scene, classes: list[str]) -> Picture:
    """A class has one colour and one mark in all panels, so that one legend serves them."""
    places = {index: classes.index(group.name) for index, group in enumerate(scene.groups)}
    shapes = (replace(shape, group=places.get(shape.group, shape.group)) for shape in picture.shapes)
    return replace(picture, shapes=tuple(shapes))


def _as_step(monitor: Monitor, index: int, count: int, label: str) -> Monitor:
    def report(progress: Progress) -> None:
        monitor(replace(progress, done=index, total=count, partial=None, stage=f"Solving {label}".strip()))

    return report
