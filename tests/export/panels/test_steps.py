import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from tests.export.figure_scenes import figured, words_in
from tests.scenes import four_boxes, two_points
from vsvm_gui.errors import InputError
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.settings import Midpoint, Minimax, VersionSpace

PROBED = two_points(VersionSpace(kernel="linear", C=1000), overlays=Overlays(probe=(0.2, 0.1)))


def test_a_page_without_a_sweep_has_each_step_with_its_sentence_and_then_the_result():
    page = render_figure(PROBED, "html").decode()
    frames = [" ".join(words_in(b64decode(each))) for each in re.findall('svg.xml;base64,(.*?)"', page)]
    said = ("fits them all", "Add the probe", "second SVM", "consistent too", "no answer", "The result")
    assert all(words in frame for words, frame in zip(said, frames, strict=True))
    assert page.count("<button") == 3


def test_the_legend_of_an_animation_names_no_panels():
    page = render_figure(four_boxes(Minimax(kernel="linear")), "html").decode()
    words = words_in(b64decode(re.search('svg.xml;base64,(.*?)"', page)[1]))
    assert "Adversary's point; Worst-case point" in words


def test_a_gif_leaves_time_to_read_each_step():
    gif = Image.open(BytesIO(render_figure(figured(PROBED, dpi=50.0), "gif")))
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [3000] * 5 + [4000]


@pytest.mark.parametrize("scene", [two_points(), four_boxes(Midpoint())])
def test_with_nothing_to_play_the_refusal_says_what_would_do(scene):
    with pytest.raises(InputError, match=r"needs a sweep.*with a probe"):
        render_figure(scene, "gif")
