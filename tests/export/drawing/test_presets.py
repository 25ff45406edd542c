"""The presets, judged by the extents of what they draw."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from matplotlib.transforms import Bbox
from msgspec.structs import replace

from tests.export.figure_scenes import BOXES, POINTS, figured, named
from vsvm_gui.export.drawing.annotations import Annotation
from vsvm_gui.export.figure import prepare
from vsvm_gui.export.house_style import house_style
from vsvm_gui.scene.annotations import Note, Text
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.panels import as_panel, with_panels
from vsvm_gui.scene.figure import PRESETS
from vsvm_gui.scene.model import Axes, Axis
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import unmonitored

SOLUTIONS = SolutionCache(20)
NOTED = replace(
    BOXES,
    view=Extent((-1.7, 1.7), (-1, 1)),
    annotations=(Text("A note that clears the boxes", (-0.5, 0.85)),),
    samples=(replace(BOXES.samples[0], note=Note("This one", (0.3, 0.1))), *BOXES.samples[1:]),
)
WORDY = replace(
    named(POINTS, "Iris versicolor", "Iris virginica"),
    axes=Axes(Axis("Petal length (cm)", (-1, 1)), Axis("Petal width (cm)", (-1, 1))),
)


def page_with(scene, **settings):
    return prepare(figured(scene, **settings), "png", 20, SOLUTIONS, unmonitored).page


@cache
def laid_out(scene, preset, count):
    methods = (scene.model.method, "midpoint", "svm", "tolerant")[:count]
    panels = [(as_panel(with_model(scene, method=method)), None) for method in methods]
    whole = with_panels(scene, panels) if count > 1 else scene
    return page_with(whole, title="Four ways to part two classes" * (scene is WORDY), **PRESETS[preset])


def written(page):
    """Each text round the plots, and its extent."""
    labels = list(page.figure.texts)
    for ax in page.axes:
        labels += [ax._left_title, *ax.texts, ax.xaxis.label, ax.yaxis.label]
        for axis, (low, high) in ((ax.xaxis, ax.get_xlim()), (ax.yaxis, ax.get_ylim())):
            labels += [tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
    shown = [label for label in labels if label.get_visible() and label.get_text().strip()]
    return [(label.get_text(), label.get_window_extent()) for label in shown]


def notes_in(ax):
    cards = [artist.get_window_extent() for artist in ax.artists if isinstance(artist, Annotation)]
    return np.array([card.transformed(ax.transData.inverted()).extents for card in cards])


@pytest.mark.parametrize("scene", [NOTED, WORDY], ids=["noted", "wordy"])
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_nothing_collides_or_is_cut_off(scene, preset, count):
    page = laid_out(scene, preset, count)
    with house_style(font=PRESETS[preset]["font"]):
        page.figure.draw_without_rendering()
        parts = [*written(page), ("the legend", page.legend.get_window_extent())]
    parts += [("a plot", ax.bbox.padded(1)) for ax in page.axes]
    assert [(a, b) for (a, first), (b, second) in combinations(parts, 2) if first.overlaps(second)] == []
    assert Bbox.union([page.figure.bbox, *(box for _, box in parts)]).bounds == page.figure.bbox.bounds
    assert not page.has_cut_text
    if preset == "slide":
        assert sum(ax.bbox.size.prod() for ax in page.axes) >= page.figure.bbox.size.prod() / 2


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_note_covers_the_same_data_in_every_figure(preset, count):
    usual = notes_in(page_with(NOTED, font=PRESETS[preset]["font"]).axes[0])
    assert len(usual) == 2
    for ax in laid_out(NOTED, preset, count).axes:
        assert notes_in(ax) == pytest.approx(usual, abs=1e-3)


def test_notes_get_larger_plots_where_a_page_has_the_height():
    assert (laid_out(WORDY, "column", 2).columns, laid_out(NOTED, "column", 2).columns) == (2, 1)


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_slide_keeps_circles_round(count):
    for ax in laid_out(NOTED, "slide", count).axes:
        across, upwards = ax.bbox.size / ax.viewLim.size
        assert across == pytest.approx(upwards)


def test_a_slide_never_uncovers_a_sample():
    view = Extent((-0.3, 0.7), (-0.3, 0.8))
    (ax,) = page_with(replace(POINTS, view=view), **PRESETS["slide"]).axes
    assert (ax.get_xlim(), ax.get_ylim()) == (view.x, view.y)
    assert ax.bbox.size.prod() >= ax.figure.bbox.size.prod() / 2


def test_a_chosen_font_size_and_aspect_are_kept():
    two = with_panels(POINTS, [(as_panel(POINTS), None)] * 2)
    assert page_with(two, **PRESETS["slide"] | {"font_size": 20}).axes[0].xaxis.label.get_fontsize() == 20
    box = page_with(two, **PRESETS["slide"], aspect=3).axes[0].bbox
    assert box.width / box.height == pytest.approx(3)
