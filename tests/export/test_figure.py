import os
import re
import shutil
import struct
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence
from scipy.ndimage import gaussian_filter

from tests.export.figure_scenes import (
    BOXES,
    POINTS,
    SVG,
    figured,
    named,
    page_of,
    pixels,
    rasterised,
    run,
    words_in,
)
from vsvm_gui.errors import Cancelled, InputError, LimitError
from vsvm_gui.export.figure import export_figure, render_figure
from vsvm_gui.export.formats import png as png_format
from vsvm_gui.scene.display import LAYERS, Extent
from vsvm_gui.scene.edits import added, with_model, with_overlays
from vsvm_gui.scene.figure import Sweep
from vsvm_gui.scene.file import parse_scene
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.solution.bundle import SolutionCache

needs_renderers = pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")) and not os.environ.get("CI"),
    reason="needs librsvg2-bin and poppler-utils",
)
STILLS = ("png", "svg", "pdf")


def share_unlike(first, second):
    """Blurred a little, since renderers smooth edges differently. Hatch lines survive the blur."""
    return (np.abs(gaussian_filter((first - second).astype(float), (1.5, 1.5, 0))).max(axis=2) > 24).mean()


def never_called(progress):
    pytest.fail("The work began.")


@needs_renderers
@pytest.mark.parametrize(
    "scene",
    [
        POINTS,
        figured(BOXES, greyscale=True, title="Boxes"),
        with_model(BOXES, box_scale=6),
        with_model(BOXES, method="regression"),
        added(POINTS, [Sample((0.7, 0.9), (0.6, 0.9), "+1")]),
        with_overlays(POINTS, reliability_map=True, probe=(0, 0.1)),
        figured(POINTS, sweep=Sweep("C", (2, 200))),
    ],
    ids=["volume", "grey", "constant", "regression", "one box", "colour bar", "panels"],
)
def test_other_renderers_see_the_png_in_the_svg_and_pdf(scene):
    scene, cache = figured(scene, dpi=300), SolutionCache()
    png = pixels(render_figure(scene, "png", cache))
    for format in ("svg", "pdf"):
        other = rasterised(render_figure(scene, format, cache), format, png.shape[1], png.shape[0])
        assert share_unlike(png, other) < 0.02, format


@needs_renderers
def test_that_comparison_notices_missing_hatching():
    scene = figured(POINTS, dpi=300, legend=False, greyscale=True)
    png = pixels(render_figure(scene, "png"))
    bare = render_figure(with_overlays(scene, hidden=("volume",)), "svg")
    assert share_unlike(png, rasterised(bare, "svg", png.shape[1], png.shape[0])) > 0.04


@needs_renderers
@pytest.mark.parametrize("width", [20, 173.3])
def test_the_width_is_exactly_as_asked(width):
    scene = figured(POINTS, width_mm=width, dpi=150)
    image = Image.open(BytesIO(render_figure(scene, "png")))
    assert image.width == round(width / 25.4 * 150)
    assert image.info["dpi"] == pytest.approx((150, 150), abs=0.02)
    points = pytest.approx(width / 25.4 * 72, abs=1e-3)
    assert (
        float(ElementTree.fromstring(render_figure(scene, "svg")).get("width").removesuffix("pt")) == points
    )
    info = run("pdfinfo", "-", content=render_figure(scene, "pdf")).decode()
    assert float(re.search(r"Page size: +([\d.]+)", info)[1]) == points


@needs_renderers
def test_vector_files_hold_shapes_and_their_own_letters():
    scene = figured(with_overlays(POINTS, reliability_map=True), title="γ and σ²")
    pdf, svg = render_figure(scene, "pdf"), render_figure(scene, "svg")
    fonts = run("pdffonts", "-", content=pdf).decode().splitlines()[2:]
    assert fonts
    assert all(re.search(r"CID TrueType +Identity-H +yes", font) for font in fonts)
    assert "γ and σ²" in run("pdftotext", "-", "-", content=pdf).decode()
    assert b"/Image" not in pdf.replace(b"/ImageB", b"").replace(b"/ImageC", b"").replace(b"/ImageI", b"")
    assert b"<image" not in svg
    assert all("opacity: 0" in text.get("style") for text in ElementTree.fromstring(svg).iter(f"{SVG}text"))
    assert {"γ and σ²", "C at which the answer stops", "never"} <= set(words_in(svg))


def test_samples_lie_where_the_axes_say():
    scene = figured(with_overlays(POINTS, hidden=tuple(set(LAYERS) - {"samples"})), legend=False, dpi=288)
    scene = replace(scene, view=Extent((0.3, 0.5), (0.25, 0.35)))
    page, image = page_of(scene), pixels(render_figure(scene, "png"))
    rows, columns = np.nonzero((image == (0x00, 0x72, 0xB2)).all(axis=2))
    plot = page.axes[0].bbox
    assert columns.mean() / 4 == pytest.approx(plot.x0 + 0.75 * plot.width, abs=0.5)
    assert rows.mean() / 4 == pytest.approx(page.size[1] - plot.y0 - 0.5 * plot.height, abs=0.5)


def test_the_plot_keeps_the_shape_of_the_view_in_the_solvers_units():
    scene = replace(POINTS, axes=Axes(Axis("a", (-100, 100)), Axis("b", (-1, 1))))
    for view, aspect in ((None, 1), (Extent((-100, 100), (0, 1)), 0.5)):
        plots = page_of(replace(scene, view=view)).axes[0].bbox
        assert plots.height / plots.width == pytest.approx(aspect)


def test_greyscale_and_transparency():
    grey = pixels(render_figure(figured(with_overlays(POINTS, probe=(0, 0)), greyscale=True), "png"))
    assert np.ptp(grey, axis=2).max() == 0
    assert np.ptp(pixels(render_figure(figured(POINTS), "png")), axis=2).max() > 100
    assert pixels(render_figure(figured(POINTS), "png"), "RGBA")[..., 3].min() == 255
    opacity = pixels(render_figure(figured(POINTS, transparent=True), "png"), "RGBA")[..., 3]
    assert opacity[0, 0] == 0
    assert opacity.max() == 255
    assert (opacity < 128).mean() > 0.8


def test_the_legend_follows_the_layers_and_lies_below_the_plot():
    page = page_of(figured(POINTS))
    assert page.legend.get_window_extent().y1 < page.axes[0].get_tightbbox().y0
    assert [text.get_text() for text in page.legend.get_texts()][:4] == [
        "+1",
        "-1",
        "Volume: no answer",
        "Plain SVM",
    ]
    assert "Plain SVM" in words_in(render_figure(POINTS, "svg"))
    assert "Plain SVM" not in words_in(render_figure(with_overlays(POINTS, hidden=("boundary",)), "svg"))
    assert "Plain SVM" not in words_in(render_figure(figured(POINTS, legend=False), "svg"))


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene(), "No samples"),
        (replace(POINTS, samples=POINTS.samples[:2]), "One class only"),
        (added(POINTS, [replace(POINTS.samples[0], label="-1")]), "Empty version space"),
        (with_model(BOXES, box_scale=8), "constant"),
    ],
)
def test_a_figure_with_nothing_to_draw_says_why_and_gives_no_advice(scene, words):
    said = " ".join(words_in(render_figure(figured(scene, legend=False), "svg")))
    assert words.lower() in said.lower()
    assert not re.search("add |click|move |raise |try |change ", said.lower())


def test_users_text_is_literal_and_quiet(caplog):
    scene = named(POINTS, "_hidden", r"$\oops{$")
    scene = replace(scene, axes=Axes(Axis("$a$ -- <b>x</b> & y"), Axis("中\U0010fffd\uffff\x00\tz")))
    scene = figured(scene, title="50% of ]]> {x}")
    for format in ("png", "pdf"):
        render_figure(scene, format)
    svg = render_figure(scene, "svg")
    assert {"_hidden", r"$\oops{$", "$a$ -- <b>x</b> & y", "50% of ]]> {x}"} <= set(words_in(svg))
    assert parse_scene(svg) == scene
    assert not caplog.records


@pytest.mark.parametrize(
    ("width", "sweep"), [(45, None), (85, Sweep("gamma", (0.5, 2.5, 12.25))), (170, None)]
)
def test_long_text_stays_on_the_page(width, sweep):
    long = "A name that someone pasted from the head of a questionnaire " * 4
    scene = replace(named(POINTS, "W" * 300, "b"), axes=Axes(Axis(long), Axis(long)))
    scene = figured(with_overlays(scene, reliability_map=width > 45), width_mm=width, title=long, sweep=sweep)
    image = pixels(render_figure(scene, "png"))
    assert image[[0, -1]].min() == image[:, [0, -1]].min() == 255


@pytest.mark.parametrize(
    "scene",
    [
        added(with_model(POINTS, method="midpoint"), [Sample(1e90, -1e90, "+1")]),
        added(with_model(BOXES, method="midpoint"), [Sample((-1e80, 1e80), (0.8, 0.9), "+1")]),
        replace(BOXES, view=Extent((0.33, 0.33 + 1e-11), (0.2, 0.2 + 1e-11))),
        replace(with_model(BOXES, method="regression"), view=Extent((0, 1e-90), (0, 1e-90))),
        replace(POINTS, view=Extent((-1e90, 1e90), (0, 1e-90))),
        figured(POINTS, font_size=3),
    ],
    ids=["far point", "endless box", "deep zoom", "deeper zoom", "sliver", "tiny type"],
)
def test_extremes_give_small_sound_files(scene):
    cache = SolutionCache()
    for format in ("png", "svg"):
        assert 1000 < len(render_figure(figured(scene, dpi=30), format, cache)) < 400_000


@pytest.mark.parametrize("format", ["png", "svg"])
def test_an_image_carries_its_scene_and_remakes_itself(format):
    scene = figured(replace(POINTS, view=Extent((-1, 2), (-1, 1))), width_mm=90, title="é")
    content = render_figure(scene, format)
    assert parse_scene(content) == scene
    assert render_figure(parse_scene(content), format) == content
    with pytest.raises(InputError, match="carries no scene"):
        parse_scene(render_figure(figured(scene, embed_scene=False), format))


def test_overlapping_exports_agree_and_leave_matplotlib_as_it_was():
    jobs = [
        (figured(POINTS, font_size=size), format) for size, format in zip((7, 9, 11), STILLS, strict=True)
    ]
    alone = [render_figure(*job) for job in jobs]
    with matplotlib.rc_context({"font.family": "serif", "axes.grid": True, "text.usetex": True}):
        before = dict(matplotlib.rcParams.copy())
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda job: render_figure(*job), jobs)) == alone
        assert dict(matplotlib.rcParams.copy()) == before


def test_an_export_leaves_matplotlibs_settings_as_it_found_them():
    with matplotlib.rc_context({"pdf.fonttype": 3, "font.size": 21}):
        render_figure(figured(POINTS), "svg")
        assert (matplotlib.rcParams["pdf.fonttype"], matplotlib.rcParams["font.size"]) == (3, 21)
    assert type(matplotlib.rcParams) is matplotlib.RcParams


def test_a_cached_solution_is_not_solved_again(monkeypatch):
    cache = SolutionCache()
    cache.solutions(POINTS)
    monkeypatch.setattr("vsvm_gui.solution.solve.solve", lambda *_, **__: pytest.fail("Solved again."))
    assert render_figure(figured(POINTS), "png", cache).startswith(b"\x89PNG")


def test_bands_join_without_a_seam(monkeypatch):
    scene = figured(POINTS, title="Seams", dpi=150)
    whole = pixels(render_figure(scene, "png"))
    monkeypatch.setattr(png_format, "BAND_PIXELS", 37 * whole.shape[1])
    assert (np.abs(pixels(render_figure(scene, "png")) - whole).max(axis=2) > 16).mean() < 0.001


def test_the_widest_image_is_made_and_one_pixel_more_is_refused_at_once():
    strip = figured(replace(POINTS, view=Extent((-10, 10), (-1, 1))), width_mm=406.4, dpi=1000, legend=False)
    assert struct.unpack(">I", render_figure(strip, "png")[16:20]) == (16_000,)
    with pytest.raises(LimitError, match=r"16,001 pixels wide: the limit is 16,000"):
        render_figure(figured(strip, width_mm=406.4254, dpi=1000), "png", monitor=never_called)
    tall = figured(replace(POINTS, view=Extent((-1, 1), (-4, 4))), width_mm=200, dpi=1200)
    with pytest.raises(LimitError, match="high"):
        render_figure(tall, "png", monitor=never_called)


def test_panels_share_their_axes():
    scene = figured(POINTS, width_mm=170, sweep=Sweep("C", (2, 20, 200)))
    words = words_in(render_figure(scene, "svg"))
    assert [word for word in words if "C =" in word] == ["(a) C = 2", "(b) C = 20", "(c) C = 200"]
    assert (words.count("x1"), words.count("x2"), words.count("Plain SVM")) == (3, 1, 1)
    shares = [int(share) for share in re.findall(r"Answers (\d+)%", " ".join(words))]
    assert shares[0] > shares[1] >= shares[2]
    assert page_of(figured(scene, width_mm=85)).columns == 2


def test_a_gif_has_a_frame_for_each_value():
    scene = figured(BOXES, sweep=Sweep("box_scale", (0, 0.5, 1, 8)), transparent=True)
    gif = Image.open(BytesIO(render_figure(scene, "gif")))
    frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert len({frame.tobytes() for frame in frames}) == 4
    assert (gif.width, gif.info["loop"]) == (round(85 / 25.4 * 100), 0)
    assert all((frame[0, 0] == 255).all() for frame in frames)


@pytest.mark.parametrize(
    ("settings", "format", "cause"),
    [
        ({"sweep": Sweep("C", (1,))}, "gif", "needs a sweep"),
        ({"sweep": Sweep("nu", (0.1, 0.2))}, "png", "Cannot sweep nu.*It can sweep C, gamma"),
        ({"sweep": Sweep("box_scale", (0, 1))}, "gif", "no boxes"),
        ({"sweep": Sweep("C", (1, -1))}, "pdf", "Cannot sweep C to -1"),
        ({"sweep": Sweep("C", (1, 2)), "dpi": 4000}, "gif", "million pixels"),
        ({"width_mm": 0}, "png", "width_mm"),
        ({"dpi": float("nan")}, "png", "dpi"),
        ({"title": "\udce9"}, "png", "Unicode"),
        ({}, "jpg", "one of png"),
    ],
)
def test_bad_settings_are_refused_before_any_work(settings, format, cause):
    with pytest.raises(InputError, match=cause):
        render_figure(figured(POINTS, **settings), format, monitor=never_called)


def test_type_that_leaves_no_room_is_refused():
    with pytest.raises(InputError, match="no room"):
        render_figure(figured(POINTS, font_size=60), "png")


def test_a_failed_or_cancelled_export_leaves_the_old_file(tmp_path, monkeypatch):
    def cancel(progress):
        if progress.stage == "Drawing":
            raise Cancelled

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "figure.PNG"
    path.write_bytes(b"old")
    with pytest.raises(Cancelled):
        export_figure(figured(POINTS), path, monitor=cancel)
    with pytest.raises(InputError, match="no folder"):
        export_figure(POINTS, tmp_path / "nowhere" / "a.png", monitor=never_called)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        export_figure(figured(POINTS), path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
