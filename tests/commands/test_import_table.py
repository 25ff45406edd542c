import io

import numpy as np
import pytest

from tests.tables import noisy_table
from vsvm_gui.cli import main
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.proposal import proposed_import
from vsvm_gui.scene.model import Sample

TABLE = "site;t_max;t_min;wind;err;kind\nn;2,5;1;10;1;é\ns;4;3;20;2;q\nn;6;5;30;3;é\ns;6;7;40;4;q\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "t.csv").write_bytes(TABLE.encode("cp1252"))

    def run(*flags, table="t.csv", output="s.vsvm"):
        return main(["import", str(tmp_path / table), "-o", str(tmp_path / output), *flags])

    return run


def drawn(path):
    return [Sample(sample.x, sample.y, sample.label) for sample in load_scene(path).samples]


def test_guesses_and_the_report(run, tmp_path, capsys):
    assert run("--no-auto") == 0
    assert drawn(tmp_path / "s.vsvm")[0] == Sample((1, 2.5), 10, "é")
    report = capsys.readouterr().out
    assert "3 boxes from 3 of 4 rows (1 left out)." in report
    assert 'row 5: the lower bound 7 in column "t_min"' in report


@pytest.mark.parametrize(
    ("flags", "first", "count"),
    [
        ("--x wind --x-error err --y 2 --label site", Sample((9, 11), 2.5, "n"), 4),
        ("--x err:wind --y T", Sample((1, 10), (1, 2.5), "é"), 3),
        ("--part err=error --encoding cp1251", Sample((1, 2.5), (9, 11), "й"), 3),
        ("--part t_min,t_max=value --part 5=below:t_min", Sample(2.5, (0, 1), "é"), 4),
        ("--group-by site", Sample((1, 6), (10, 30), "é"), 2),
        ("--method regression --y wind", Sample((1, 2.5), 10), 3),
        ("--separator semicolon --decimal comma --header", Sample((1, 2.5), 10, "é"), 3),
    ],
)
def test_flags(run, tmp_path, flags, first, count):
    assert run("--no-auto", *flags.split()) == 0
    samples = drawn(tmp_path / "s.vsvm")
    assert (samples[0], len(samples)) == (first, count)


def test_method_positive_class_and_sample(run, tmp_path):
    assert run("--method", "linf", "--positive", "q", "--sample", "2", "--seed", "3") == 0
    scene = load_scene(tmp_path / "s.vsvm")
    assert (scene.model.method, scene.classes, len(scene.samples)) == ("linf", ("q", "é"), 2)


@pytest.mark.parametrize(
    ("flags", "files", "cause"),
    [
        (["--x", "rain"], {}, 'no column "rain"'),
        (["--separator", "tab"], {}, "separator"),
        ([], {"table": "absent.csv"}, "Cannot read"),
        ([], {"output": "absent/s.vsvm"}, "Cannot write"),
        ([], {"output": "t.csv"}, "would overwrite"),
    ],
)
def test_bad_input_gives_one_message_and_no_file(run, tmp_path, capsys, flags, files, cause):
    assert run(*flags, **files) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert {path.name: path.read_text("cp1252") for path in tmp_path.iterdir()} == {"t.csv": TABLE}


def test_a_long_table_with_few_usable_rows_is_read_to_its_end(run, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,label\n" + "1,,p\n" * 25_000 + "1,2,p\n3,4,q\n")
    assert run("--no-auto") == 0
    assert drawn(tmp_path / "s.vsvm") == [Sample(1, 2, "p"), Sample(3, 4, "q")]


def test_auto_chooses_only_what_is_not_given(run, tmp_path, capsys):
    (tmp_path / "t.csv").write_text(noisy_table())
    assert run("--auto", "--y", "other", "--set", "C=2") == 0
    scene = load_scene(tmp_path / "s.vsvm")
    assert (scene.axes.y.name, scene.model.method, scene.model.C) == ("other", "tolerant", 2)
    assert scene.axes.x.name in ("u", "v")
    assert 'Proposed the label "kind".' in capsys.readouterr().out
    assert run("--auto", table="s.vsvm", output="again.vsvm") == 0
    assert load_scene(tmp_path / "again.vsvm").on_axes == ("u", "v")


def test_features_are_named_as_columns(run, tmp_path, capsys):
    assert run("--features", "t_min,4,site", "--exclude", "err") == 0
    assert load_scene(tmp_path / "s.vsvm").train_on == ("site", "t", "wind")
    assert run("--features", "wind,kind", "--label", "kind") == 2
    assert '"kind" is no feature' in capsys.readouterr().err


def test_a_blank_error_costs_no_row(run, tmp_path, capsys):
    (tmp_path / "t.csv").write_text("a,spread,b,label\n1,,2,p\n3,1,4,q\n")
    assert run("--x", "a", "--x-error", "spread") == 0
    assert drawn(tmp_path / "s.vsvm") == [Sample(1, 2, "p"), Sample((2, 4), 4, "q")]
    assert "blank in 1 row" in capsys.readouterr().out


def test_a_console_without_accents(run, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    assert run() == 0
    assert rb'"\xe9" 2' in console.buffer.getvalue()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--label kind --exclude kind", "is the label"), ("--x wind --exclude wind", "lies on an axis")],
)
def test_an_excluded_column_is_never_kept_in_silence(run, capsys, flags, cause):
    assert run(*flags.split()) == 2
    assert cause in capsys.readouterr().err


def test_a_scene_refuses_the_flags_for_reading_a_table(run):
    assert run() == 0
    assert run("--part", "wind=id", table="s.vsvm", output="again.vsvm") == 2


def test_the_test_rows_have_no_say_in_the_proposed_axes():
    def proposed(X):
        lines = (",".join([*map(str, row), "pq"[place % 2]]) for place, row in enumerate(X))
        table = parse_text("\n".join([",".join([*"abcdefgh", "class"]), *lines]))
        return proposed_import(table, Choices(), ImportOptions(test_share=0.5)).scene

    noise = np.random.default_rng(0).normal(size=(60, 8)).round(2)
    first = proposed(noise)
    tests = np.flatnonzero([sample.role == "test" for sample in first.samples])
    unused = [place for place in range(8) if place not in first.axis_places]
    noise[np.ix_(tests, unused)] = 5.5 - 11 * (tests[:, None] % 2)
    assert proposed(noise).on_axes == first.on_axes
