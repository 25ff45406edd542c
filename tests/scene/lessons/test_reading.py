import re
from pathlib import Path

import pytest

from scripts.check_lessons import lesson_faults, main
from vsvm_gui.errors import InputError
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.lessons import bundled_lessons, load_lesson
from vsvm_gui.scene.model import Sample
from vsvm_gui.scene.presets import preset
from vsvm_gui.solution.bundle import SolutionCache

HEAD = 'title = "T"\n[[step]]\ntitle = "S"\ntext = "Words."\n'
MOONS = HEAD + 'preset = "moons"\n'
NEXT = '[[step]]\ntitle = "S"\ntext = "Words."\n'


@pytest.fixture
def lesson_of(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode(encoding))
        return load_lesson(path)

    return load


@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda lesson: lesson.title)
def test_every_step_solves_and_its_claims_hold(lesson):
    assert list(lesson_faults(lesson)) == []
    for step in lesson.steps:
        status = SolutionCache().solutions(step.scene).main.report.status
        # A step without a picture must be one that is about that.
        if status in ("empty", "constant"):
            assert status in f"{lesson.title} {step.words}"


def test_the_course_is_whole_and_every_lesson_has_the_student_predict():
    assert len(bundled_lessons()) == 16
    for lesson in bundled_lessons():
        assert 3 <= len(lesson.steps) <= 8 and lesson.summary
        assert any(step.question for step in lesson.steps)
        for step in lesson.steps:
            assert step.question or step.action
            assert step.question or any(part.claims for part in (step, *step.outcomes))


def test_the_example_in_the_manual_holds(lesson_of):
    manual = (Path(__file__).parents[3] / "docs" / "lesson-file.md").read_text(encoding="utf-8")
    lesson = lesson_of(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert len(lesson.steps) == 2 and list(lesson_faults(lesson)) == []


def test_a_step_builds_on_the_one_before_but_drops_its_overlays(lesson_of):
    first, second = lesson_of(
        HEAD
        + "samples = { ill = [[0, 1], [[2, 3], 4]], well = [[5, 6]] }\nmodel.C = 7\noverlays.probe = [1, 2]\n"
        + NEXT
        + "remove = [1]\nadd.well = [[8, 9]]\nmodel.gamma = 3\n"
    ).steps
    assert first.scene.classes == ("ill", "well") and first.scene.overlays.probe == (1, 2)
    assert second.scene.samples == (Sample((2, 3), 4, "ill"), Sample(5, 6, "well"), Sample(8, 9, "well"))
    assert (second.scene.model.C, second.scene.model.gamma, second.scene.overlays) == (7, 3, Overlays())


def test_a_scene_file_is_found_beside_the_lesson(lesson_of, tmp_path):
    save_scene(preset("xor").scene(), tmp_path / "drawn.vsvm")
    assert lesson_of(HEAD + 'file = "drawn.vsvm"').steps[0].scene == preset("xor").scene()


def test_a_file_from_notepad_reads_like_a_clean_one(lesson_of):
    assert lesson_of(MOONS.replace("\n", "\r\n"), "utf-8-sig") == lesson_of(MOONS)
    with pytest.raises(InputError, match="UTF-8"):
        lesson_of(MOONS, "utf-16")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "`title`"),
        ('title = "T"', "`step`"),
        ("title = T", "line 1"),
        (HEAD, "step 1: the first step needs a `preset`"),
        (MOONS + NEXT + 'acton = "x"', "step 2: .*`acton`"),
        (MOONS.replace('"Words."', '" "'), "step 1: `text` is blank"),
        (HEAD + 'preset = "moon"', "`preset` must be one of .*'moon'"),
        (MOONS + "samples = {}", "`preset` and `samples`"),
        (HEAD + "generator = { size = 3 }", "`generator`: `name` is missing"),
        (HEAD + 'generator = { name = "xor", size = 1 }', "`generator`: size"),
        (HEAD + "samples.a = [[1]]", "step 1: samples"),
        (HEAD + "samples.a = [[[2, 1], 0]]", "`samples`: `x` has its lower bound"),
        (HEAD + "samples.a = [[nan, 0]]", "`samples`: `x` must lie"),
        (HEAD + 'file = "lost.vsvm"', "`file`: Cannot read .*lost.vsvm"),
        (MOONS + "remove = [0]", "`remove`: .*1 to 36"),
        (MOONS + "add.other = [[0, 0]]", "`add`: .*'other'"),
        (MOONS + "model.C = -1", "`model`: .*C"),
        (MOONS + "model.gama = 1", "`model`: .*`gama`"),
        (MOONS + 'model.method = "svn"', "`model`: .*'svn'"),
        (MOONS + "model.method = [1]", "`model`: .*method"),
        (MOONS + "model.scene = 1", "`model`: .*`scene`"),
        (MOONS + "overlays.probe = 3", "`overlays`: probe"),
        (MOONS + 'side_view = "zed"', "side_view: .*'zed'"),
        (MOONS + 'claims.Other = "C"', "`claims` quotes 'Other'"),
        (MOONS + 'question = { ask = "?" }', "question: .*`answer`"),
        (MOONS + 'question = { ask = "?", choices = ["a", "b"], answer = 3 }', "from 1 to 2"),
        (MOONS + 'question = { ask = "?", places = [[inf, 0]] }', "`places` must lie"),
        (MOONS + "reveal.model.C = 3", "`reveal` needs a `question`"),
        (MOONS + 'goals = [["__import__", "exactly", 1]]', "goals.*no measure"),
        (MOONS + 'controls = ["D"]', "`controls` takes"),
        (HEAD + "scene = '{}'", "step 1: `scene` cannot be opened"),
        (MOONS + "[[step.outcome]]\nmodel.C = 0", "step 1: outcome 1: `model`"),
    ],
)
def test_a_broken_lesson_is_refused_with_its_field(lesson_of, text, cause):
    with pytest.raises(InputError, match=f"^mine.toml cannot be opened: .*{cause}"):
        lesson_of(text)


@pytest.mark.parametrize(
    ("words", "check", "fault"),
    [
        ("It has 36 points", "samples", None),
        ("It answers +1 on 25% at C = 3", "answered / 2, C, answer(-0.3, 0.6) == '+1'", None),
        ("It has 35 points", "samples", "`samples` is 36"),
        ("It answers 49%", "answered", "`answered` is 0.50"),
        ("It has 36 points at C = 3", "samples", "nothing measures 3"),
        ("It is empty", "status == 'empty'", "is false"),
        ("It is large", "samples", "no number for it"),
        ("It has 36 points", "sampels", "no measure `sampels`"),
        ("It has 36 points", "samples samples", "syntax"),
        ("It is fine", "status.upper() == 'A'", "not allowed"),
        ("It is fine", "this._scene == 1", "not allowed"),
    ],
)
def test_the_checker_tells_true_claims_from_false_ones(lesson_of, words, check, fault):
    faults = list(lesson_faults(lesson_of(MOONS.replace("Words.", words) + f'claims."{words}" = "{check}"')))
    assert len(faults) == (fault is not None)
    assert fault is None or fault in faults[0]


def test_settings_are_not_rounded_and_no_number_goes_unchecked(lesson_of, tmp_path, capsys):
    lesson_of(MOONS.replace("Words.", "At C = 3 it has 9 lives") + 'model.C = 3.2\nclaims."C = 3" = "C"')
    assert main([str(tmp_path / "mine.toml")]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "T, step 1: “C = 3”: `C` is 3.2",
        "T, step 1: no claim covers the number 9",
    ]


FEWER = 'goals = [["samples", "at most", 35]]\n'


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ('question = { ask = "?", answer = 36, check = "samples" }', None),
        ('question = { ask = "?", answer = 35, check = "samples" }', "`samples` is 36"),
        ('question = { ask = "?", answer = 35, check = "samples" }\nreveal.remove = [1]', None),
        ('question = { ask = "?", answer = 36 }', "nothing checks"),
        ('question = { ask = "?", places = [[-0.3, 0.6], [0.3, -0.6]], check = "f(x, y) > 0" }', "is false"),
        (FEWER + "outcome = [{ remove = [1] }]", None),
        (FEWER, "no outcome"),
        (FEWER + "outcome = [{ model.C = 1 }]", "misses"),
        (FEWER + 'outcome = [{ remove = [1] }]\nlocked = ["samples"]', "breaks a lock"),
        (FEWER + "remove = [1]\noutcome = [{}]", "met from the start"),
    ],
)
def test_the_checker_checks_answers_and_goals(lesson_of, fields, fault):
    faults = list(lesson_faults(lesson_of(MOONS + fields)))
    assert len(faults) == (fault is not None)
    assert fault is None or fault in faults[0]
