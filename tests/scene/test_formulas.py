import json
import random

import pytest

from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.formulas import Formula, as_typed, as_words, has_formula, pieces
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.scene.lessons.markup import as_markdown, split_formulas
from vsvm_gui.scene.model import Sample, Scene


@pytest.mark.parametrize("is_markdown", [False, True])
@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$5 and $6", []),
        ("$5-$6, 5 $ or 6 $, US$5/US$6", []),
        ("$5 for $x$", ["x"]),
        (r"\$a\$", []),
        ("$ x^2 $ and $a$$b$", ["x^2", "a", "b"]),
        (r"2$\times$3", [r"\times"]),
        ("$$a\n+b$$", ["a +b"]),
        (r"\(a\) and \[ b \]", ["a", "b"]),
    ],
)
def test_prices_stay_text_and_latex_is_found(text, formulas, is_markdown):
    found = pieces(text, is_markdown=is_markdown)
    assert [piece.latex for piece in found if isinstance(piece, Formula)] == formulas


def test_any_plain_text_can_be_typed():
    rng = random.Random(0)
    for _ in range(3000):
        plain = "".join(rng.choices("$$\\\\()[]a5 ^`", k=rng.randint(0, 9)))
        assert list(pieces(as_typed(plain))) == [plain]
        assert split_formulas(as_markdown(plain))[1] == []


def saved_in_format_2(text, **flag):
    fields = json.loads(scene_to_json(Scene(samples=(Sample(0, 0, "+1"),))))
    fields["samples"][0]["note"] = {"text": text, "offset": [0, 0], **flag}
    fields |= {
        "version": 2,
        "task": text,
        "homework": {"question": text},
        "annotations": [{"kind": "text", "text": text, "at": [0, 0], **flag}],
        "figure": {"title": text, "captions": [None, text], "axis_titles": [["x1", text]], **flag},
    }
    scene = parse_scene(json.dumps(fields).encode())
    assert parse_scene(scene_to_json(scene).encode()) == scene
    figure = scene.figure
    drawn = scene.samples[0].note.text, scene.annotations[0].text, figure.title, figure.captions[1]
    return (*drawn, figure.axis_titles[0][1]), (scene.task, scene.homework.question)


@pytest.mark.parametrize("text", [r"$a$ costs \$5, \(b\)", "$a" * 300], ids=["marks", "longest"])
def test_saved_plain_text_stays_plain(text):
    drawn, asked = saved_in_format_2(text)
    assert [list(pieces(each)) for each in (*drawn, *asked)] == [[text]] * 7


def test_saved_formulas_stay_formulas():
    drawn, asked = saved_in_format_2(r"$x$2 or $ y$ \$", formulas=True)
    assert [list(pieces(each)) for each in drawn] == [["", Formula("x"), "2 or ", Formula("y"), " $"]] * 5
    assert [list(pieces(each)) for each in asked] == [[r"$x$2 or $ y$ \$"]] * 2
    assert saved_in_format_2("$x$", formulas=True)[0] == ("$x$",) * 5


def test_a_web_pages_title_has_no_escapes():
    assert as_words(as_typed("$a$") + r" at $\gamma$") == r"$a$ at \gamma"


@pytest.mark.parametrize(("head", "is_old"), [("markdown = true", True), ("version = 3", False)])
def test_an_old_lessons_title_and_brackets_stay_text(head, is_old, tmp_path):
    step = "[[step]]\ntitle = '$a$'\npreset = 'blackboard'\n" + r"text = '\(b\) \[ c \] $d$'"
    (path := tmp_path / "lesson.toml").write_text(f"title = 'T'\n{head}\n{step}")
    lesson = load_lesson(path)
    (step,) = lesson.steps
    assert lesson.markdown and has_formula(step.title) != is_old
    assert [formula.latex for formula in split_formulas(step.text)[1]] == (["d"] if is_old else list("bcd"))
