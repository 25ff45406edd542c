from io import BytesIO

import pytest
from matplotlib.figure import Figure

from tests.export.figure_scenes import BOXES, POINTS, figured, named, pixels
from vsvm_gui import draw_scene, save_scene
from vsvm_gui.scene.edits import with_overlays


def png_of(figure):
    file = BytesIO()
    figure.savefig(file, format="png", bbox_inches="tight")
    return pixels(file.getvalue())


def test_a_scene_is_drawn_in_its_own_units_on_the_axes_given():
    left, right = Figure().subplots(1, 2)
    scene = named(POINTS, "_a", r"$\oops{$")
    assert draw_scene(figured(with_overlays(scene, reliability_map=True), title="Title"), left) is left
    assert (left.get_xlim(), left.get_xlabel(), left.get_title()) == ((-1, 1), "x1", "Title")
    assert [text.get_text() for text in left.get_legend().get_texts()][:2] == ["\u200b_a", r"\$\oops{\$"]
    assert not right.collections
    assert (png_of(left.figure) == (0x00, 0x72, 0xB2)).all(axis=2).any()


def test_the_axes_behave_like_any_other():
    ax = draw_scene(POINTS, Figure().subplots())
    entries = [text.get_text() for text in ax.get_legend().get_texts()]
    ax.plot([0, 1], [0, 1], label="Mine")
    legend = ax.legend(loc="lower left")
    assert [text.get_text() for text in legend.get_texts()] == [*entries, "Mine"]
    assert entries[:2] == ["+1", "-1"]
    assert {"Volume: no answer", "Plain SVM"} < set(entries)
    widths = [ax.set_xlabel(text).get_window_extent().width for text in (r"$\ell$", "ell")]
    assert widths[0] < widths[1]


def test_later_plotting_lies_on_top():
    ax = draw_scene(figured(BOXES, legend=False), Figure().subplots())
    ax.scatter([0.45], [0.3], s=900, color="#00ff00")
    assert ax.get_legend() is None
    assert (png_of(ax.figure) == (0, 255, 0)).all(axis=2).sum() == pytest.approx(1400, rel=0.1)


def test_a_path_and_no_axes_open_a_new_figure(tmp_path):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    save_scene(POINTS, tmp_path / "scene.vsvm")
    ax = draw_scene(str(tmp_path / "scene.vsvm"))
    assert ax is pyplot.gca()
    assert ax.get_ylabel() == "x2"
    pyplot.close(ax.figure)
