"""What version 1.0.0 saved opens whole and means the same, and its commands keep their results."""

import csv
import json
from pathlib import Path

import pytest

from vsvm_gui.cli import main
from vsvm_gui.scene.file import load_scene, parse_scene, scene_to_json
from vsvm_gui.scene.formulas import as_typed, pieces
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.scene.settings import Settings

HERE = Path(__file__).parent
SAVED = HERE / "saved"
SOLVED = json.loads((HERE / "solved.json").read_text(encoding="utf-8"))
LESSONS = json.loads((HERE / "lessons.json").read_text(encoding="utf-8"))


def assert_holds(found, written):
    """Every field of the file can be read from the scene, by the same name."""
    if isinstance(written, dict):
        for name, value in written.items():
            # Format 1 gave every method the settings of all, and a pinned C is now a model compared.
            if name != "pinned_C" and (not isinstance(found, Settings) or hasattr(found, name)):
                assert_holds(getattr(found, name), value)
    elif isinstance(written, list):
        for part, value in zip(found, written, strict=True):
            assert_holds(part, value)
    else:
        assert found == written or (isinstance(written, str) and list(pieces(found)) == [written])


def fields_of(path):
    fields = json.loads(path.read_text(encoding="utf-8"))
    assert (fields.pop("format"), fields.pop("version")) == ("vsvm-scene", 1)
    return fields


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.vsvm")), ids=lambda path: path.stem)
def test_a_scene_opens_whole_and_survives_another_save(path):
    scene = load_scene(path)
    assert_holds(scene, fields_of(path))
    assert parse_scene(scene_to_json(scene).encode()) == scene


@pytest.mark.parametrize("name", ["figure.png", "figure.svg"])
def test_an_image_gives_its_scene(name):
    scene = load_scene(SAVED / name)
    assert_holds(scene, fields_of(SAVED / "set-z.vsvm"))
    assert (scene.figure.title, scene.figure.dpi, scene.figure.legend) == (as_typed("Größe $a$"), 40, False)


@pytest.mark.parametrize("name", SOLVED)
def test_a_scene_solves_to_the_same_result(name, capsys, tmp_path):
    assert main(["solve", str(SAVED / f"{name}.vsvm"), "--json", "--csv", str(tmp_path / "out.csv")]) == 0
    result, released = json.loads(capsys.readouterr().out), dict(SOLVED[name])
    assert set(released.pop("fields")) <= set(result)
    header = next(csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert set(released.pop("columns")) <= set(header)
    for field, value in released.items():
        assert result[field] == (pytest.approx(value, rel=2e-3) if isinstance(value, float) else value)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_reads_as_it_did(name):
    for step, released in zip(load_lesson(SAVED / name).steps, LESSONS[name], strict=True):
        fields = dict(released)
        model, settings = step.scene.model, fields.pop("model")
        assert all(model.value(key) == value for key, value in settings.items() if hasattr(model, key))
        assert (len(step.scene.samples), len(step.outcomes)) == (
            fields.pop("samples"),
            fields.pop("outcomes"),
        )
        assert_holds(step, fields)


def test_import_makes_the_same_samples_axes_and_model(tmp_path):
    assert main(["import", str(SAVED / "trees.csv"), "--no-auto", "-o", str(tmp_path / "trees.vsvm")]) == 0
    assert_holds(load_scene(tmp_path / "trees.vsvm"), fields_of(SAVED / "imported.vsvm"))


def test_the_study_gives_the_same_rows(capsys):
    assert main(["study", str(SAVED / "trees.csv")]) == 0
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    released = [line.split() for line in (HERE / "studied.txt").read_text(encoding="utf-8").splitlines()]
    assert [row for row in printed if row in released] == released
