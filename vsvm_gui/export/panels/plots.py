"""The plots of scenes, computed afresh at the resolution of the figure."""

from collections.abc import Sequence
from dataclasses import replace

from vsvm_gui.data.values import Span
from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.export.panels.extents import framings
from vsvm_gui.export.panels.sweep import Variant
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import Picture, View
from vsvm_gui.picture.overlays.annotations import annotations_shown
from vsvm_gui.picture.score_plane import Ticks
from vsvm_gui.picture.theme import figure_theme
from vsvm_gui.scene.crowds import outliers_left_out
from vsvm_gui.scene.edits.panels import class_names
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.model import Axis, Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.monitor import Monitor, Progress

# A step of this grid is finer than the thinnest line on a full page.
_MOST_CELLS = 2048**2


def scene_plots(
    variants: Sequence[Variant],
    settings: FigureSettings,
    plot_pixels: float,
    cache: SolutionCache,
    monitor: Monitor,
    room: float | None = None,
) -> list[Plot]:
    """Each on a grid of one point per pixel, for a plot `plot_pixels` wide. `room` is as for `framings`."""
    scenes = [variant.scene for variant in variants]
    classes = class_names(scenes)
    captions = dict(enumerate(settings.captions)) if len(variants) > 1 or variants[0].label else {}
    theme, plots = figure_theme(settings), []
    for index, (variant, framing) in enumerate(zip(variants, framings(scenes, settings, room), strict=True)):
        scene, written, extent = variant.scene, captions.get(index), framing.extent
        watch = _as_step(monitor, index, len(variants), variant.label) if len(variants) > 1 else monitor
        watch(Progress(stage="Solving"))
        columns, aspect = max(100, round(plot_pixels)), framing.aspect
        view = View(extent, columns, round(columns / aspect), scene.axes.log).limited(_MOST_CELLS)
        picture = _recoloured(compose(scene, cache.solutions(scene, watch), view, watch), scene, classes)
        plane = picture.plane
        extent, axes, ticks = picture.extent, picture.axes, plane.ticks if plane else (None, None)
        has_result = written is None and (variant.label or len(variants) > 1 or picture.notice)
        notes = [variant.sentence or picture.caption if has_result else ""]
        if written != "":
            outliers = 0 if plane else outliers_left_out(scene)
            notes += [picture.slice_note, f"{counted(outliers, 'outlier')} out of view" if outliers else ""]
        plots.append(
            Plot.of(
                picture,
                theme,
                _plot_axis(scene.axes.x.name, axes.x, extent.x, ticks[0], settings),
                _plot_axis(scene.axes.y.name, axes.y, extent.y, ticks[1], settings),
                aspect,
                annotations=tuple(annotations_shown(scene, plane.samples if plane else None).values()),
                view_side=framing.view_side,
                caption=variant.label if written is None else written,
                caption_formulas=written is not None or variant.label == scene.figure.title,
                result="\n".join(filter(None, notes)),
            )
        )
    return plots


def _plot_axis(name: str, axis: Axis, span: Span, ticks: Ticks | None, settings: FigureSettings) -> PlotAxis:
    written = dict(settings.axis_titles).get(name)
    return PlotAxis(written or axis.name, span, axis.log, axis.dates, bool(written), ticks)


def _recoloured(picture: Picture, scene: Scene, classes: list[str]) -> Picture:
    """A class has one colour and one mark in all panels, so that one legend serves them."""
    places = {index: classes.index(group.name) for index, group in enumerate(scene.groups)}
    shapes = (replace(shape, group=places.get(shape.group, shape.group)) for shape in picture.shapes)
    return replace(picture, shapes=tuple(shapes))


def _as_step(monitor: Monitor, index: int, count: int, label: str) -> Monitor:
    def report(progress: Progress) -> None:
        monitor(replace(progress, done=index, total=count, partial=None, stage=f"Solving {label}".strip()))

    return report
