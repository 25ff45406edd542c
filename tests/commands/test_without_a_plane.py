"""Tables with fewer than two columns of numbers, from the file to the picture and the answers."""

import csv

import pytest

from vsvm_gui.cli import main
from vsvm_gui.scene.file import load_scene

ROWS = [
    (soil, leaf, 3 * (soil == "clay") + row / 50)
    for row in range(10)
    for soil in ("clay", "sand")
    for leaf in "uv"
]
TABLES = {
    "categories": ("soil,leaf,class", "{0},{1},{0}y"),
    "one category": ("soil,class", "{0},{0}y"),
    "one number": ("height,class", "{2},{0}y"),
    "one interval": ("height_min,height_max,class", "{2},{2}9,{0}y"),
    "a number and a category": ("leaf,height,class", "{1},{2},{0}y"),
}


def run(*words):
    assert not main(list(map(str, words)))


def written(path, header, form):
    path.write_text("\n".join([header, *(form.format(*row) for row in ROWS)]))
    return path


@pytest.mark.parametrize("flags", [(), ("--no-auto", "--method", "svm", "--test-share", "0.25")])
@pytest.mark.parametrize("kind", TABLES)
def test_it_imports_renders_and_answers(kind, flags, tmp_path):
    table, scene, out = written(tmp_path / "t.csv", *TABLES[kind]), tmp_path / "t.vsvm", tmp_path / "out.csv"
    run("import", table, "-o", scene, *flags)
    assert load_scene(scene).is_by_score
    run("solve", scene, "--csv", tmp_path / "samples.csv")
    run("predict", scene, table, "-o", out)
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["best_guess"] for row in rows] == [row["class"] for row in rows]
    if kind == "categories":
        run("render", scene, "-o", tmp_path / "t.svg")
        assert "20 right, 0 wrong" in (tmp_path / "t.svg").read_text() or flags
        assert main(["render", str(scene), "--view", "slice", "-o", str(tmp_path / "s.svg")])


def test_a_number_is_predicted_from_categories(tmp_path):
    table, out = written(tmp_path / "t.csv", "soil,leaf,height", "{0},{1},{2}"), tmp_path / "out.csv"
    run("import", table, "--method", "regression", "-o", tmp_path / "t.vsvm")
    run("predict", tmp_path / "t.vsvm", table, "-o", out)
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["answer"]) for row in rows] == pytest.approx([row[2] for row in ROWS], abs=0.4)


def test_measurements_that_cannot_be_read_do_not_pass_for_categories(tmp_path, capsys):
    table = written(tmp_path / "t.csv", "height,mass,class", "{2},{2}{1}x,{0}y")
    table.write_text(table.read_text().replace("ux", "", 8))
    assert main(["import", str(table), "-o", str(tmp_path / "t.vsvm")])
    assert '"mass"' in capsys.readouterr().err
