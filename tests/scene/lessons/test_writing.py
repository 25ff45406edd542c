from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons import Lesson, Step, bundled_lessons, load_lesson
from vsvm_gui.scene.lessons.markup import FORMULA_MARK, as_markdown, split_formulas
from vsvm_gui.scene.lessons.writing import as_shared, save_lesson
from vsvm_gui.scene.presets import preset
from vsvm_gui.solution.problem import solver_input

STEP = Step("S", "Words.", "", preset("xor").scene())


def reopened(lesson, folder):
    save_lesson(lesson, folder / "saved.vsvmlesson")
    return load_lesson(folder / "saved.vsvmlesson")


@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda lesson: lesson.title)
def test_a_saved_lesson_opens_the_same(lesson, tmp_path):
    steps = reopened(lesson, tmp_path).steps
    assert steps == as_shared(lesson).steps
    assert [solver_input(step.scene) for step in steps] == [solver_input(step.scene) for step in lesson.steps]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("a\"'\\\n\t$#=[]é\x01😀 ", max_size=12))
def test_any_text_survives_saving(tmp_path_factory, text):
    lesson = Lesson("T", "", (replace(STEP, text=f"a{text}b"),), markdown=True)
    assert reopened(lesson, tmp_path_factory.getbasetemp()) == lesson


def test_a_lesson_too_large_to_open_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("vsvm_gui.scene.lessons.writing.MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="too large"):
        save_lesson(Lesson("T", "", (STEP,)), tmp_path / "large.vsvmlesson")


def test_a_claim_goes_with_the_words_that_it_quoted(tmp_path):
    step = replace(STEP, claims={"Words": "C > 0", "words since rewritten": "C"})
    assert reopened(Lesson("T", "", (step,)), tmp_path).steps[0].claims == {"Words": "C > 0"}


@pytest.mark.parametrize(
    ("steps", "cause"),
    [((STEP, replace(STEP, text="x" * 5000)), "Step 2: text"), ((STEP,) * 101, "100")],
)
def test_a_lesson_that_would_not_open_is_not_saved(steps, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        reopened(Lesson("T", "", steps), tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$a_i * b_i$ and $\|w\|$", ["a_i * b_i", r"\|w\|"]),
        ("$a\n+ b$", ["a + b"]),
        ("It costs $5, or $6.", []),
        (r"\$a\$ and `$b$`", []),
        (as_markdown("$a$"), []),
    ],
)
def test_only_a_formula_is_taken_for_one(text, formulas):
    rest, found = split_formulas(text)
    assert [each.latex for each in found] == formulas and rest.count(FORMULA_MARK) == len(formulas)
