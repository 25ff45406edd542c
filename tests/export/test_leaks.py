"""Marked values are planted wherever a reader cannot look, and sought in every file that is shared."""

import re
import zlib
from base64 import b64decode
from contextlib import suppress

import numpy as np
import pytest
from msgspec.structs import replace

from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.export.drawing.cropping import cropped
from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.export.figure import FORMATS, render_figure
from vsvm_gui.picture.model import Curves
from vsvm_gui.picture.theme import figure_theme
from vsvm_gui.scene.annotations import Arrow, Note, Text
from vsvm_gui.scene.automatic import Proposed
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.edits import added, changed, replaced, with_model, with_overlays
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.edits.features import with_axes, with_training
from vsvm_gui.scene.edits.panels import as_panel
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.file import scene_to_json
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.importing import Choices, table_to_scene
from vsvm_gui.scene.lessons import Lesson, Outcome, Step
from vsvm_gui.scene.lessons.writing import save_lesson
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.sharing import shared

NEVER = {"salary", "8675309", "Wardsix", "7770001", "5550002", "0.3330004", "Parked", "Pupil", "Modelanswer"}
UNSEEN = {"4.4400003", "Outofview", "Thetask"}


def planted(train_on="axes"):
    lines = ["a,b,c,salary,ward,class"]
    lines += [
        f"{i % 3}.5,{i // 3}.25,{i % 2}.1,8675309.{i},Ward{'six' if i % 4 else 'two'},{'pq'[i % 2]}"
        for i in range(9)
    ]
    lines += ["4.4400003,1.5,0.5,1.5,Wardtwo,p", ",,,7770001.5,Wardtwo,q"]
    scene = with_axes(
        table_to_scene(parse_text("\n".join(lines)), Choices(label="class")).scene, "a", "salary"
    )
    scene = with_axes(remembered(scene, Proposed, ("x", "y")), "a", "b")
    scene = with_model(with_training(scene, train_on), method="svm")
    scene = replaced(scene, {9: replace(scene.samples[9], note=Note("Outofview", (0.1, 0.1)))})
    return changed(
        with_overlays(
            scene, new_rows=((1.0, 1.0, 0.5, 5550002.0, "Wardsix"),), true_points=((0.3330004, 0.5),)
        ),
        view=Extent((0, 3), (0, 3)),
        annotations=(Text("Parked", (1.0, 1.0), parked_on=("a", "salary")),),
        task="Thetask",
        homework=Homework(question="Why?", name="Pupil", answer="Modelanswer"),
    )


def readable(content):
    """With all that is packed in it unpacked."""
    parts = [content, *map(b64decode, re.findall(rb"base64,([\w+/=]+)", content))]
    for start in re.finditer(rb"\x78[\x01\x5e\x9c\xda]", content):
        with suppress(zlib.error):
            parts.append(zlib.decompressobj().decompress(content[start.start() :]))
    return b"".join(parts).replace(b"\0", b"").decode("latin-1")


def found_in(content):
    text = readable(content)
    return {mark for mark in NEVER | UNSEEN if mark in text}


def rendered(scene, format, **settings):
    sweep = Sweep("C", (1.0, 10.0)) if format in ("gif", "html") else None
    return render_figure(changed(scene, figure=FigureSettings(dpi=30, sweep=sweep, **settings)), format)


def test_the_search_finds_what_is_there():
    assert found_in(b"junk" + zlib.compress(scene_to_json(planted()).encode())) == NEVER | UNSEEN


@pytest.mark.parametrize("format", FORMATS)
def test_a_figure_holds_nothing_that_it_does_not_show(format):
    assert not found_in(rendered(planted(), format))


@pytest.mark.parametrize("format", ["png", "svg"])
def test_a_picture_by_score_gives_no_value_away(format):
    scene = changed(
        with_overlays(planted("all"), new_rows=()), task="", homework=None, view=None, annotations=()
    )
    assert scene.is_by_score and found_in(rendered(scene, format)) <= {
        "Outofview"
    }  # its label is in view now


@pytest.mark.parametrize("format", ["png", "svg"])
def test_a_hidden_layer_or_a_panel_gives_nothing_away(format):
    scene = changed(shared(planted()), task="", homework=None, view=None)
    assert "4.4400003" in found_in(rendered(scene, format))
    hidden = with_overlays(scene, hidden=("samples",))
    assert not found_in(rendered(hidden, format))
    assert not found_in(rendered(Scene(panels=(as_panel(hidden), as_panel(planted()))), format))


def test_a_regression_gives_no_class_away():
    lines = ["a,b,class", *(f"{i}.5,{i % 4}.25,Ward{'six' if i % 2 else 'two'}" for i in range(9))]
    scene = table_to_scene(parse_text("\n".join(lines)), Choices(label="class")).scene
    scene = remembered(with_model(scene, method="tolerant", positive="Wardsix"), Proposed, ("method", "C"))
    scene = with_model(scene, method="regression")
    assert found_in(scene_to_json(scene).encode()) == {"Wardsix"}
    image = rendered(scene, "svg")
    assert b"vsvm-scene" in image and not found_in(image)
    assert not found_in(scene_to_json(shared(scene)).encode())


@pytest.mark.parametrize("train_on", ["axes", ("c",)])
def test_a_scene_that_is_shared_on_purpose_holds_only_what_it_needs(train_on, tmp_path):
    scene = planted(train_on)
    step = Step("S", "Words.", "", changed(scene, panels=(scene,)), outcomes=(Outcome(scene),))
    save_lesson(Lesson("T", "", (step,)), tmp_path / "lesson")
    for content in (
        (tmp_path / "lesson").read_bytes(),
        scene_to_json(shared(scene)).encode(),
        rendered(scene, "png", embed_scene=True),
        rendered(Scene(panels=(scene,)), "svg", embed_scene=True),
    ):
        assert found_in(content) == UNSEEN


@pytest.mark.parametrize("boxes", ["outlines", "crosses"])
@pytest.mark.parametrize("format", ["svg", "pdf", "html"])
def test_a_drawing_does_not_depend_on_where_things_lie_out_of_view(format, boxes):
    """Test samples, so that the model stays as it is."""

    def drawing(x):
        scene = Scene(
            samples=(Sample(0.0, 0.1, "+1"), Sample(0.0, -0.1, "-1")), view=Extent((-0.3, 0.3), (-0.3, 0.3))
        )
        beyond = [Sample(x, 0.1, "+1", "test"), Sample((x, x + 0.1), (0.0, x / 9), "-1", "test")]
        scene = changed(added(scene, beyond), annotations=(Arrow((x, 0.0), (x, 0.2)),))
        return rendered(with_overlays(with_model(scene, method="svm"), boxes=boxes), format)

    assert drawing(0.33) == drawing(0.6)


def test_a_line_is_cut_where_it_leaves_the_view():
    line = Curves(role="boundary", lines=[np.array([(-5, 0.5), (0.5, 0.5), (0.5, 9), (0.7, 9), (0.7, 0.2)])])
    axis = PlotAxis("", (0, 1))
    ((cut, _),) = cropped(Plot(axis, axis, 1, ((line, figure_theme(FigureSettings()).look(line)),))).shapes
    assert [piece.round(9).tolist() for piece in cut.lines] == [
        [[-0.02, 0.5], [0.5, 0.5], [0.5, 1.02]],
        [[0.7, 1.02], [0.7, 0.2]],
    ]
