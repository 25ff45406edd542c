import csv
import io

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
        ("predict trees.csv new.csv -C 0 -o out.csv", "C must be"),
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
    assert "only one class" in capsys.readouterr().out


def test_predict_answers_each_class_and_says_what_it_chose(capsys):
    assert main(["predict", "trees.csv", "new.csv"]) == 0
    printed = capsys.readouterr()
    rows = rows_of(printed.out)
    assert [row["answer"] for row in rows[:3]] == ["oak", "'=elm", "$ash$"]
    assert [row["soil"] for row in rows] == ["clay", "sand", "", "peat"]
    for said in ("Kernel rbf, gamma = ", "no guarantee", "never saw in row 5"):
        assert said in printed.err


def test_predict_with_a_fixed_kernel_and_c_abstains_between_the_classes(table, capsys):
    assert main(["predict", "trees.csv", "new.csv", "--degree", "2", "-C", "50", "-o", "out.csv"]) == 0
    assert "Kernel poly, degree = 2, C = 50." in capsys.readouterr().out
    rows = rows_of(table.with_name("out.csv").read_text())
    assert (rows[0]["answer"], rows[0]["possible"], rows[3]["answer"]) == ("oak", "oak", "")
    assert "=elm | $ash$" in rows[3]["possible"]


def test_predict_explains_an_empty_version_space_and_can_set_misfits_aside(table, capsys):
    table.write_text("width,class\n" + "0,oak\n10,elm\n" * 8 + "0,elm\n")
    assert main(["predict", "trees.csv", "new.csv"]) == 0
    printed = capsys.readouterr()
    assert not any(row["answer"] for row in rows_of(printed.out))
    assert "Misfit: row 18. Pass --misfits set-aside" in printed.err
    assert main(["predict", "trees.csv", "new.csv", "--misfits", "set-aside"]) == 0
    printed = capsys.readouterr()
    assert [row["answer"] for row in rows_of(printed.out)[:2]] == ["oak", "elm"]
    assert "Set aside as misfit: row 18" in printed.err


def test_predict_copies_decimal_commas_and_never_answers_a_blank_row(table, capsys):
    table.write_text("width,class\n" + "-0.5,oak\n0.5,oak\n" * 8 + "10,elm\n11,elm\n")
    table.with_name("new.csv").write_text("width;note\n-0,25;a\nNA;b\n")
    assert main(["predict", "trees.csv", "new.csv", "--kernel", "linear", "-C", "100"]) == 0
    rows = rows_of(capsys.readouterr().out)
    assert [(row["width"], row["answer"]) for row in rows] == [("-0,25", "oak"), ("NA", "")]


def test_a_class_of_one_row_needs_a_fixed_c(table, capsys):
    table.write_text("width,class\n0,oak\n1,oak\n9,elm\n")
    assert main(["predict", "trees.csv", "new.csv"]) == 2
    assert '"elm" has only one row' in capsys.readouterr().err
    assert main(["predict", "trees.csv", "new.csv", "-C", "100"]) == 0
