import csv
import io
import re

import numpy as np
import pytest
from PIL import Image

from vsvm_gui.cli import main


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, lines = np.random.default_rng(0), ["id,width,height,soil,kind"]
    for i in range(30):
        x, y = rng.normal([(0, 0), (10, 0), (0, 10)][i % 3])
        lines.append(f"{i},{x:.2f},{y:.2f},{('clay', 'sand')[i % 2]},{('oak', '=elm', '$ash$')[i % 3]}")
    (tmp_path / "trees.csv").write_text("\n".join(lines))
    (tmp_path / "new.csv").write_text("soil,height,width\nclay,0,0\nsand,0,10\n,10,0\npeat,5,5\n")
    return tmp_path / "trees.csv"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_study_prints_both_protocols_and_writes_the_curves(table, capsys):
    assert main(["study", "trees.csv", "--positive", "$ash$", "--csv", "out.csv", "-o", "out.png"]) == 0
    printed = capsys.readouterr().out
    for said in ("Leave-one-out", "Held-out", "flatters", 'an ID: "id"', '"$ash$" against', "degree 1"):
        assert said in printed
    rows = rows_of(table.with_name("out.csv").read_text())
    assert list(rows[0]) == ["protocol", "method", "setting", "PRr", "NRr", "TPr", "TNr"]
    assert {row["protocol"] for row in rows} == {"leave-one-out", "held-out"}
    assert len({(row["protocol"], row["method"]) for row in rows}) == 16
    for row in rows:
        assert 0 <= float(row["PRr"]) <= 1
        assert (row["TPr"] == "") == (float(row["PRr"]) == 1)
        assert (row["TNr"] == "") == (float(row["NRr"]) == 1)
    with Image.open("out.png") as image:
        colours = {colour for _, colour in image.convert("RGB").getcolors(1 << 20)}
    assert {(0x00, 0x72, 0xB2), (0xDD, 0x7E, 0x00)} <= colours


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("study trees.csv -o out.bmp", "Cannot tell the format"),
        ("study trees.csv --csv trees.csv", "would overwrite"),
        ("study trees.csv --csv nowhere/out.csv", "no folder"),
        ("study trees.csv --label age", 'no column "age"'),
        ("study trees.csv --positive fir", "must be one of"),
        ("study trees.csv --seed -1", "seed"),
        ("predict trees.csv new.csv -o new.csv", "would overwrite"),
        ("predict trees.csv new.csv --kernel poly --gamma 1", "belongs to the kernel rbf"),
        ("predict trees.csv new.csv -C 0 -o out.csv", "C: Expected"),
        ("predict trees.csv absent.csv", "Cannot read"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, cause, table, capsys):
    before = {path: path.read_bytes() for path in table.parent.iterdir()}
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in table.parent.iterdir()} == before


@pytest.mark.parametrize("words", ["study trees.csv", "predict trees.csv new.csv -o out.csv"])
def test_one_class_is_a_result(words, table, capsys):
    table.write_text("width,class\n1.5,oak\n2.5,oak\n3.5,oak\n")
    assert main(words.split()) == 0
    assert re.search("only one class|Every sample is of class oak", capsys.readouterr().out)


def test_predict_answers_each_class_and_says_what_it_chose(capsys):
    assert main(["predict", "trees.csv", "new.csv"]) == 0
    printed = capsys.readouterr()
    rows = rows_of(printed.out)
    assert [row["answer"] for row in rows[:3]] == ["oak", "'=elm", "$ash$"]
    assert [row["soil"] for row in rows] == ["clay", "sand", "", "peat"]
    for said in ("Model: ", "kernel = rbf", "Answered "):
        assert said in printed.err


def test_predict_with_a_fixed_kernel_and_c_abstains_between_the_classes(table, capsys):
    assert main(["predict", "trees.csv", "new.csv", "--degree", "2", "-C", "50", "-o", "out.csv"]) == 0
    assert re.search("kernel = poly, C = 50,.* degree = 2", capsys.readouterr().out)
    rows = rows_of(table.with_name("out.csv").read_text())
    assert (rows[0]["answer"], rows[0]["possible"], rows[3]["answer"]) == ("oak", "oak", "")
    assert "=elm | $ash$" in rows[3]["possible"]


def test_predict_can_set_misfits_aside(table, capsys):
    table.write_text("width,class\n" + "".join(f"0.{i},oak\n10.{i},elm\n" for i in range(8)) + "0.35,elm\n")
    assert main(["predict", "trees.csv", "new.csv", "--misfits", "set-aside", "-C", "10"]) == 0
    printed = capsys.readouterr()
    assert [row["answer"] for row in rows_of(printed.out)[:2]] == ["oak", "elm"]
    assert "Version space SVM" in printed.err


@pytest.mark.parametrize("rate", [[], ["--error-rate", "0.2"]])
def test_predict_is_import_and_then_predict(rate, table, capsys):
    assert main(["predict", "trees.csv", "new.csv", *rate, "-o", "direct.csv"]) == 0
    assert main(["import", "trees.csv", "-o", "trees.vsvm"]) == 0
    assert main(["predict", "trees.vsvm", "new.csv", *rate, "-o", "by-scene.csv"]) == 0
    assert table.with_name("direct.csv").read_bytes() == table.with_name("by-scene.csv").read_bytes()


@pytest.mark.parametrize("new", ["7,10.1,0.2,sand\n8,0.1,9.9,clay\n", "10.1,0.2,sand\n0.1,9.9,clay\n"])
def test_rows_without_a_header_stand_as_in_the_training_table(new, table, capsys):
    table.with_name("new.csv").write_text(new)
    assert main(["predict", "trees.csv", "new.csv"]) == 0
    assert [row["answer"] for row in rows_of(capsys.readouterr().out)] == ["'=elm", "$ash$"]


def test_predict_copies_decimal_commas_and_never_answers_a_blank_row(table, capsys):
    table.write_text("width,class\n" + "-0.5,oak\n0.5,oak\n" * 8 + "10,elm\n11,elm\n")
    table.with_name("new.csv").write_text("width;note\n-0,25;a\nNA;b\n")
    assert main(["predict", "trees.csv", "new.csv", "--kernel", "linear", "-C", "100"]) == 0
    rows = rows_of(capsys.readouterr().out)
    assert [(row["width"], row["answer"]) for row in rows] == [("-0,25", "oak"), ("NA", "")]


def test_too_few_rows_to_validate_get_the_default_settings(table, capsys):
    table.write_text("width,class\n0,oak\n1,oak\n9,elm\n")
    assert main(["predict", "trees.csv", "new.csv"]) == 0
    assert "too few samples to validate" in capsys.readouterr().err
