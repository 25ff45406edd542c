import re

import pytest
from msgspec.structs import replace

from tests.export.figure_scenes import BOXES, POINTS, figured, named, page_of, pixels, words_in
from vsvm_gui.data.features import Feature
from vsvm_gui.errors import InputError
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.annotations import Arrow, Note, Text
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.edits.panels import as_panel, with_panels
from vsvm_gui.scene.figure import PRESETS, Sweep
from vsvm_gui.scene.file import parse_scene
from vsvm_gui.scene.model import Axes, Axis


def gathered(*scenes, captions=(), **settings):
    whole = with_panels(POINTS, [(as_panel(scene), None) for scene in scenes])
    return figured(whole, **{"width_mm": 170, "dpi": 40, "captions": captions, **settings})


def headings(scene):
    return [ax.get_title("left") for ax in page_of(scene).axes]


def test_panels_are_captioned_by_what_sets_them_apart():
    assert headings(gathered(POINTS, BOXES)) == ["(a) Version space SVM", "(b) Minimax (worst case)"]
    varied = gathered(POINTS, with_model(POINTS, C=3, gamma=1), figured(POINTS, title="Own"))
    assert headings(varied) == ["(a) C = 10, γ = 2.5", "(b) C = 3, γ = 1", "(c) Own"]


def test_a_caption_is_written_or_dropped():
    scene = gathered(POINTS, BOXES, BOXES, captions=("Mine", ""))
    words = words_in(render_figure(scene, "svg"))
    assert headings(scene) == ["(a) Mine", "(b)", "(c) Minimax (worst case)"]
    assert not any(word.startswith("Answers ") and "%" in word for word in words)


def test_a_sweep_says_what_was_found_and_never_optimal():
    said = " ".join(words_in(render_figure(figured(BOXES, width_mm=170, sweep=Sweep("C", (1, 10))), "svg")))
    assert "Keeps all 6 boxes wholly on their side" in said
    assert "ptimal" not in said


def test_a_sweep_runs_over_methods_and_kernels():
    scene = figured(BOXES, width_mm=170, sweep=Sweep("method", ("midpoint", "minimax")))
    assert headings(scene) == ["(a) Midpoints", "(b) Minimax (worst case)"]
    assert headings(figured(scene, width_mm=170, sweep=Sweep("kernel", ("linear",)))) == ["Linear"]
    with pytest.raises(InputError, match=r"Cannot sweep kernel to 'triangular'\. It takes rbf, "):
        render_figure(figured(scene, sweep=Sweep("kernel", ("triangular",))), "svg")


def test_panels_share_axes_where_they_can():
    wider = replace(POINTS, axes=Axes(Axis("x1", (-1, 1.5)), Axis("x2")))
    other = replace(POINTS, axes=Axes(Axis("x1", (-9, 9)), Axis("mass")))
    page = page_of(
        gathered(POINTS, wider, POINTS, replace(other, axes=Axes(Axis("u"), other.axes.y)), columns=2)
    )
    assert [(ax.get_xlabel(), ax.get_ylabel()) for ax in page.axes] == [
        ("", "x2"),
        ("x1", ""),
        ("x1", "x2"),
        ("u", "mass"),
    ]
    assert page.axes[0].get_xlim() == page.axes[1].get_xlim() == (-1, 1.5)
    assert [ax.get_xlim() for ax in page_of(gathered(POINTS, other)).axes] == [(-1, 1), (-9, 9)]


def test_a_class_looks_the_same_in_every_panel_and_has_one_entry():
    page = page_of(gathered(named(BOXES, "a", "b"), named(BOXES, "b", "c"), colours=("#000000", "#ff00ff")))
    assert [text.get_text() for text in page.legend.get_texts()][:4] == ["a", "b", "c", "Margin"]
    magenta = [
        next(
            c.get_offsets()[0].tolist()
            for c in ax.collections
            if c.get_facecolor().tolist() == [[1, 0, 1, 1]]
        )
        for ax in page.axes
    ]
    assert magenta == [pytest.approx([-0.45, -0.3]), pytest.approx([0.45, 0.3])]


@pytest.mark.parametrize("format", ["png", "svg"])
def test_the_file_carries_its_scenes_and_no_more_and_is_remade(format):
    table = replace(
        POINTS,
        features=(Feature("x1"), Feature("x2"), Feature("salary")),
        on_axes=("x1", "x2"),
        samples=tuple(replace(s, values=(s.x, s.y, 98765.0), note=Note("n", (1, 2))) for s in POINTS.samples),
        annotations=(Arrow((0, 0), (1, 1)), Text("secret", (0, 0), parked_on=("x1", "salary"))),
    )
    scene = replace(gathered(table, BOXES, captions=(None, "$x$")), classes=("+1", "-1", "private"))
    scene = replace(scene, figure=replace(scene.figure, embed_scene=True))
    content = render_figure(scene, format)
    carried = parse_scene(content)
    assert [panel.model for panel in carried.panels] == [POINTS.model, BOXES.model]
    assert carried.panels[0].annotations == (Arrow((0, 0), (1, 1)),)
    assert not re.search(b"salary|98765|secret|private", content)
    assert render_figure(carried, format) == content


def legend_of(*scenes):
    return [text.get_text() for text in page_of(gathered(*scenes)).legend.get_texts()]


def test_a_dot_is_a_worst_case_and_a_ring_a_support_vector_in_every_panel():
    page = page_of(gathered(BOXES, with_model(BOXES, method="midpoint"), with_model(BOXES, method="svm")))
    names = [text.get_text() for text in page.legend.get_texts()]
    handles = dict(zip(names, page.legend.legend_handles, strict=True))
    assert [name for name in names if "upport" in name] == ["Support vector"]
    assert (
        len(handles["Worst-case point"].get_facecolor()),
        len(handles["Support vector"].get_facecolor()),
    ) == (1, 0)
    assert "Worst-case point" not in legend_of(with_model(BOXES, method="midpoint"))


def test_a_mark_has_one_entry_whatever_the_panels_call_it():
    names = legend_of(POINTS, with_model(POINTS, method="svm"))
    assert ("Boundary" in names, "Plain SVM" in names) == (True, False)
    held = [with_overlays(BOXES, compare=with_model(BOXES, C=C).model) for C in (1, 3, 1)]
    assert "C = 1 (a, c); C = 3 (b)" in legend_of(*held)


def test_a_slide_is_1920_by_1080_with_nothing_cut_off():
    scene = gathered(*[BOXES] * 4, title="A slide", **PRESETS["slide"])
    image = pixels(render_figure(scene, "png"))
    assert image.shape[:2] == (1080, 1920)
    assert image[[0, -1]].min() == image[:, [0, -1]].min() == 255


def test_style_reaches_the_figure():
    scene = figured(POINTS, aspect=2, font="serif", marks=("square",), legend_position="right")
    page = page_of(scene)
    (ax,), legend = page.axes, page.legend.get_window_extent()
    assert ax.bbox.width / ax.bbox.height == pytest.approx(2)
    assert ax.bbox.x1 < legend.x0 < legend.x1 < page.size[0]
    assert len(page.legend.legend_handles[0].get_paths()[0]) == 5
    pdf = render_figure(scene, "pdf")
    assert b"STIXGeneral" in pdf
    assert b"DejaVuSans" not in pdf
    inside = page_of(figured(scene, legend_position="lower-left", aspect=1))
    assert inside.axes[0].bbox.contains(*inside.legend.get_window_extent().min)


def test_typed_text_takes_formulas_and_names_from_a_table_do_not():
    scene = replace(
        named(POINTS, "$a$", "b"),
        axes=Axes(Axis("u"), Axis("$v$")),
        annotations=(Text(r"$$\xi\ge0$$", (0, 0)), Text("$5 and $6", (0, 0.5))),
    )
    whole = gathered(figured(scene, title=r"$\beta$"), scene, title=r"$\gamma$", captions=(None, r"$\nu$"))
    said = words_in(render_figure(figured(whole, axis_titles=(("u", r"$\alpha$"),)), "svg"))
    assert {"γ", "α", "(a)β", "(b)ν", "ξ≥0", "$5and$6", "$v$", "$a$"} <= {"".join(w.split()) for w in said}
    with pytest.raises(InputError, match="Unknown symbol"):
        render_figure(figured(scene, title=r"$\gama$"), "pdf")


def test_a_logarithmic_axis_spreads_decades_evenly():
    samples = tuple(replace(s, x=10 ** (2 * s.x)) for s in POINTS.samples)
    scene = figured(
        replace(POINTS, samples=samples, axes=Axes(Axis("x1", (0.01, 100), log=True), Axis("x2")))
    )
    logarithmic, linear = (page_of(each).axes[0] for each in (scene, figured(POINTS)))
    boundaries = [
        (ax.transScale + ax.transLimits).transform(ax.lines[-1].get_xydata()[:1])
        for ax in (logarithmic, linear)
    ]
    assert boundaries[0] == pytest.approx(boundaries[1], abs=0.01)
    assert {"0.01", "1", "100"} <= set(words_in(render_figure(scene, "svg")))
