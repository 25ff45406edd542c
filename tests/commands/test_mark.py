import csv
import io
import itertools
import os

import pytest

from vsvm_gui.cli import main
from vsvm_gui.scene.edits import changed, removed, with_model
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.goals import Goal, Homework
from vsvm_gui.scene.presets import preset
from vsvm_gui.solution.teaching import marking

GOALS = (Goal("training_errors", "at most", 0), Goal("support", "at most", 12))
EXERCISE = changed(
    with_model(preset("xor").scene(), method="midpoint", kernel="linear", C=10, gamma=1),
    task="Part the classes.",
    locked=("samples", "C"),
    homework=Homework(goals=GOALS, question="Why?"),
)
RIGHT = with_model(EXERCISE, kernel="rbf")


_NUMBERS = itertools.count()


def signed(scene, name=None, answer=None, **changes):
    name, answer = name or f"Student {next(_NUMBERS)}", answer or f"Reason {next(_NUMBERS)}."
    return changed(scene, homework=changed(scene.homework, name=name, answer=answer, **changes))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    save_scene(EXERCISE, tmp_path / "exercise.vsvm")
    return tmp_path / "in"


@pytest.fixture
def mark(folder, capsys):
    def rows_of(**scenes):
        for name, scene in scenes.items():
            save_scene(scene, folder / f"{name}.vsvm")
        assert main(["mark", str(folder.with_name("exercise.vsvm")), str(folder)]) == 0
        rows = csv.DictReader(io.StringIO(capsys.readouterr().out, newline=""))
        return {row["file"].removesuffix(".vsvm"): row for row in rows}

    return rows_of


def test_each_file_is_solved_again_and_held_against_the_lecturers_copy(mark):
    rows = mark(
        right=signed(RIGHT),
        wrong=signed(EXERCISE),
        half=signed(with_model(RIGHT, gamma=60)),
        easier=signed(EXERCISE, goals=(Goal("samples", "at least", 1),)),
        larger_c=signed(with_model(changed(RIGHT, locked=()), C=100)),
        erased=signed(removed(RIGHT, {0})),
        lifted=signed(changed(RIGHT, locked=("samples",))),
        blank=RIGHT,
    )
    assert {name: (row["result"], row["goals met"], row["locks broken"]) for name, row in rows.items()} == {
        "right": ("all goals met", "2", ""),
        "wrong": ("goals missed", "0", ""),
        "half": ("goals missed", "1", ""),
        "easier": ("goals missed", "0", ""),
        "larger_c": ("lock broken", "0", "C"),
        "erased": ("lock broken", "0", "Samples"),
        "lifted": ("all goals met", "2", ""),
        "blank": ("all goals met", "2", ""),
    }
    assert (
        rows["half"]["Support vectors: at most 12"],
        rows["half"]["Support vectors: at most 12 (found)"],
    ) == ("missed", "32")
    assert [rows[name]["notes"] for name in ("right", "easier", "lifted", "blank")] == [
        "",
        "Its task or goals differ from the exercise's.",
        "Lock lifted, but nothing changed: C.",
        "No name. No written answer.",
    ]


def test_a_broken_file_is_a_row_and_hidden_ones_are_none(mark, folder):
    (folder / "group").mkdir()
    for name, content in {
        "cut.vsvm": b'{"format": "vs',
        "group/essay.docx": b"PK\xff",
        ".DS_Store": b"",
    }.items():
        (folder / name).write_bytes(content)
    rows = list(mark(right=signed(RIGHT)).values())
    assert [row["result"] for row in rows] == ["unreadable", "unreadable", "all goals met"]
    assert "cut.vsvm cannot be opened" in rows[0]["notes"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_to_itself_is_one_bad_row(mark, folder):
    (folder / "loop.vsvm").symlink_to("loop.vsvm")
    rows = mark(right=signed(RIGHT))
    assert [row["result"] for row in rows.values()] == ["unreadable", "all goals met"]


def test_identical_answers_names_and_drawings_are_noted(mark):
    drawn = removed(RIGHT, {0})
    rows = mark(
        a=signed(RIGHT, answer="The kernel  bends."),
        b=signed(RIGHT, "Twice", "the kernel bends. "),
        c=signed(drawn, "Twice"),
        d=signed(drawn),
        e=signed(RIGHT),
    )
    assert [row["notes"] for row in rows.values()] == [
        "The same written answer as b.vsvm.",
        "The same name as c.vsvm. The same written answer as a.vsvm.",
        "The same name as b.vsvm. The same drawing as d.vsvm.",
        "The same drawing as c.vsvm.",
        "",
    ]


def test_a_file_that_takes_too_long_is_a_row(mark, monkeypatch):
    monkeypatch.setattr(marking, "PATIENCE_SECONDS", -1)
    row = mark(slow=signed(with_model(RIGHT, method="version-space"), "A"))["slow"]
    assert (row["result"], row["name"], row["goals met"]) == ("not solved", "A", "0")


def test_a_students_text_is_no_formula_and_keeps_its_lines(mark):
    row = mark(a=signed(RIGHT, name="=1+1", answer='-γ is small,\n"very"'))["a"]
    assert (row["name"], row["answer"]) == ("'=1+1", '\'-γ is small,\n"very"')


def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons(mark):
    assert mark(a=signed(RIGHT, answer="see;=1+1"))["a"]["answer"] == "see;'=1+1"


def test_the_table_may_lie_in_the_folder_but_replaces_no_hand_in(folder, capsys):
    exercise, work = str(folder.with_name("exercise.vsvm")), folder / "a.vsvm"
    save_scene(signed(RIGHT), work)
    for _ in range(2):
        assert main(["mark", exercise, str(folder), "--csv", str(folder / "marks.csv")]) == 0
        assert capsys.readouterr().out == "1 file. All goals met: 1.\n"
    assert main(["mark", exercise, str(folder), "--csv", str(work)]) == 2
    assert "would overwrite" in capsys.readouterr().err


def test_an_empty_folder_and_a_scene_that_is_no_exercise_are_refused(folder, capsys):
    assert main(["mark", str(folder.with_name("exercise.vsvm")), str(folder)]) == 2
    save_scene(preset("xor").scene(), folder / "plain.vsvm")
    assert main(["mark", str(folder / "plain.vsvm"), str(folder)]) == 2
    assert capsys.readouterr().err.count("no handed-in file") == 1
