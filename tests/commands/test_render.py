import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.export.figure_scenes import BOXES, POINTS, figured, words_in
from vsvm_gui.cli import main
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.file import load_scene, save_scene


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(scene, *words):
        save_scene(scene, "scene.vsvm")
        return main(["render", "scene.vsvm", *words])

    return run


def test_another_process_with_its_own_matplotlibrc_gives_the_same_bytes(tmp_path):
    scene = figured(POINTS, title="γ sweep", dpi=50, sweep=Sweep("gamma", (1, 5)))
    save_scene(scene, tmp_path / "scene.vsvm")
    (tmp_path / "matplotlibrc").write_text(
        "font.family: serif\ntext.usetex: True\nsavefig.bbox: tight\npdf.fonttype: 3\naxes.grid: True\n"
        "figure.autolayout: True\nsvg.fonttype: none\nlines.scale_dashes: False\nxtick.direction: in\n"
    )
    formats = ("png", "svg", "pdf", "gif")
    program = (
        "import sys; from vsvm_gui.cli import main\n"
        f"for format in {formats}: assert main(['render', 'scene.vsvm', '-o', 'figure.' + format]) == 0\n"
        "assert not {'PySide6', 'matplotlib.pyplot'} & set(sys.modules)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "1", "DISPLAY": ""}
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    for format in formats:
        assert (tmp_path / f"figure.{format}").read_bytes() == render_figure(scene, format), format


def test_formulas_need_no_flag_and_can_be_refused(render):
    for flags, title in (((), "γ"), (("--no-formulas",), r"$\gamma$")):
        assert render(figured(POINTS, dpi=30), "-o", "a.svg", "--title", r"$\gamma$", *flags) == 0
        assert title in words_in(Path("a.svg").read_bytes())


def test_flags_override_the_scene_and_are_carried_by_the_image(render):
    scene = with_overlays(figured(POINTS, title="Kept", transparent=True), hidden=("volume", "support"))
    flags = "--width-mm 100 --dpi 127 --font-size 7 --greyscale --no-legend --no-transparent --sweep c=1:100"
    assert render(scene, "-o", "a.PNG", *flags.split(), "--hide", "boundary,worst", "--show", "volume") == 0
    carried = load_scene("a.PNG")
    assert carried.figure == FigureSettings(
        width_mm=100,
        dpi=127,
        font_size=7,
        title="Kept",
        greyscale=True,
        legend=False,
        sweep=Sweep("C", (1, 10, 100)),
    )
    assert carried.overlays.hidden == ("support", "boundary", "worst")
    assert main(["render", "a.PNG", "-o", "b.svg", "--no-sweep"]) == 0
    assert load_scene("b.svg").figure.sweep is None


def test_several_scenes_become_panels_in_the_style_asked(render):
    save_scene(BOXES, "boxes.vsvm")
    flags = (
        "--preset page --dpi 50 --columns 1 --colours #112233 --marks star,circle --boxes crosses --formulas"
    )
    assert (
        render(POINTS, "boxes.vsvm", "-o", "a.png", *flags.split(), "--caption", "", "--y-title", "$y$") == 0
    )
    carried = load_scene("a.png")
    assert [(panel.samples, panel.overlays.boxes) for panel in carried.panels] == [
        (scene.samples, "crosses") for scene in (POINTS, BOXES)
    ]
    assert carried.figure == FigureSettings(
        width_mm=175,
        dpi=50,
        font="serif",
        columns=1,
        colours=("#112233",),
        marks=("star", "circle"),
        captions=("",),
        axis_titles=(("x2", "$y$"),),
    )
    assert main(["render", "a.png", "-o", "b.png"]) == 0
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_an_animation_of_box_size(render):
    assert render(figured(BOXES), "-o", "a.gif", "--sweep", "box-scale=0:1:4") == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames == 4


def test_a_long_search_is_run(render, tmp_path):
    assert (
        render(figured(with_model(BOXES, method="linf", kernel="triangular", search="milp")), "-o", "a.svg")
        == 0
    )
    assert ">Boundary</text>" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o a.jpg", "one of .png, .svg, .pdf, .gif"),
        ("-o nowhere/a.png", "no folder"),
        ("-o a.png --width-mm 0", "--width-mm must lie between 20 and 2000, not at 0"),
        ("-o a.png --dpi nan", "--dpi must lie"),
        ("-o a.png --width-mm 1000 --dpi 1200", "16,000"),
        ("-o a.png --width-mm 100000", "--width-mm must lie between"),
        ("-o a.png --hide volumes", "no layer named 'volumes'"),
        ("-o a.png --sweep 1,2", "NAME=VALUES"),
        ("-o a.png --sweep C=1:", "FIRST:LAST"),
        ("-o a.png --sweep C=1:2:1000", "2 to 120 steps"),
        ("-o a.png --sweep C=0:10", "Cannot sweep C to 0"),
        ("-o a.gif", "needs a sweep"),
        ("-o a.html", "needs a sweep"),
        ("-o a.png --colours red", "codes such as #0072b2, not 'red'"),
        ("-o a.png --marks blob", "not 'blob'"),
        ("-o a.png --sweep method=svn", "Cannot sweep method to 'svn'"),
        ("-o a.png --formulas --title $x_$", "cannot be read"),
        ("scene.vsvm -o a.png --sweep C=1,2", "A sweep takes one scene"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(render, tmp_path, capsys, words, cause):
    assert render(POINTS, *words.split()) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert [file.name for file in tmp_path.iterdir()] == ["scene.vsvm"]
