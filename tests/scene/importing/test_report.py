"""No column is partly read in silence."""

import pytest

from tests.test_docs import blocks
from vsvm_gui.cli import main
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.data.tables.table import ReadOptions, StatedPart
from vsvm_gui.scene.importing import table_to_scene


def imported(cells, labels=("p", "q"), parts=(), **choices):
    rows = (f"{cells[n % len(cells)]};{n}.5;{n * 7 % 5}.5;{labels[n % len(labels)]}\n" for n in range(24))
    table = parse_text("c;a;b;label\n" + "".join(rows), ReadOptions(parts=parts))
    result = table_to_scene(table, Choices(**choices))
    return result.scene, "\n".join(result.report)


@pytest.mark.parametrize(
    "bands",
    [
        ["< 2 yrs", "2 - 5 yrs", "5 - 9 yrs", "> 9 yrs"],
        ["18-29", "30-49", "50+"],
        ["0-9", "10-19", "20-29"],
        ["(0, 10]", "(10, 20]"],
        ["2", "3", "4", "more"],
        ["01067", "04109", "80331"],
    ],
)
def test_bands_and_codes_are_categories(bands):
    scene, report = imported(bands)
    assert (set(scene.features[0].categories), scene.on_axes) == (set(bands), ("a", "b"))
    assert 'Read as categories, being bands, codes, or numbers beside words: "c".' in report
    assert "is read as the interval" not in report


def test_bands_are_intervals_on_request():
    for scene, _ in (
        imported(["0-9", "10-19"], x="c"),
        imported(["0-9", "10-19"], parts=(StatedPart("c", "value"),)),
    ):
        assert [sample.x for sample in scene.samples[:2]] == [(0, 9), (10, 19)]


def test_the_manuals_table_gives_the_report_that_it_shows(tmp_path, capsys):
    (table := tmp_path / "fish.csv").write_text(blocks("tables.md", "csv")[0])
    assert main(["import", str(table), "-o", str(tmp_path / "fish.vsvm")]) == 0
    assert capsys.readouterr().out.startswith(blocks("tables.md", "text")[0])


def test_numbers_are_categories_on_request():
    scene, _ = imported([3, 1, 2], parts=(StatedPart("c", "category"),))
    assert scene.features[0].categories == ("1", "2", "3")


def test_a_faulty_cell_that_the_scene_keeps_is_named():
    scene, report = imported([*range(100, 123), "see note"], x="a", y="b")
    assert scene.samples[-1].values[0] is None
    assert '"c" counts as missing in row 25' in report
    assert '"see note" is not a number' in report


def test_a_class_that_is_read_as_missing_or_differs_by_a_stop_is_named():
    _, report = imported([1, 2], labels=("ash", "ash.", "N/A"))
    assert 'no label in column "label", where "N/A" counts as missing' in report
    assert 'The classes "ash", "ash." differ only in spelling' in report
    assert "differ only" not in imported([1, 2], labels=("1.5", "15", "A+", "A-"))[1]
