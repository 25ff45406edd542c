"""New rows mean what the model's own table meant, and come out as they went in."""

import csv
import io

import numpy as np
import pytest
from openpyxl import Workbook

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_table, parse_text
from vsvm_gui.data.tables.table import MissingCode, ReadOptions
from vsvm_gui.data.tables.writer import csv_text
from vsvm_gui.errors import InputError
from vsvm_gui.scene.importing import table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.solution.new_rows.applying import applied, read_new_rows
from vsvm_gui.solution.solve import solve

ROWS = [(10, 1, "low"), (20, 2, "low"), (70, 1, "high"), (80, 2, "high")]


def model(header, form="{},{},{}", **options):
    table = parse_text("\n".join([header, *(form.format(*row) for row in ROWS)]), ReadOptions(**options))
    return table_to_scene(table, Choices(method="svm"), options=ImportOptions(features="all")).scene


def answered_table(scene, text):
    table = parse_text(text)
    return applied(solve(scene), table, read_new_rows(scene, table))


def values(scene, text):
    return read_new_rows(scene, parse_text(text)).rows.lo.tolist()


@pytest.mark.parametrize("trained", [("m (kg),n,label",), ("m,n,label", "{} kg,{},{}")])
@pytest.mark.parametrize("new", ["m (lb),n\n30,1", "m,n\n30 lb,1", "m_min [lb],m_max [lb],n\n30,31,1"])
def test_another_unit_is_refused_naming_both(trained, new):
    with pytest.raises(InputError, match='in "lb", and the model has it in "kg"'):
        values(model(*trained), new)


@pytest.mark.parametrize("new", ["m [KG],n\n30,1", "m,n\n30 kg,1", "m (lb),m (kg),n\n66,30,1"])
def test_the_same_unit_may_be_written_another_way(new):
    assert values(model("m (kg),n,label"), new) == [[30, 1]]


def test_a_unit_that_is_assumed_is_named():
    assert 'is taken to be in "kg"' in answered_table(model("m (kg),n,label"), "m,n\n30,1").lines[0]


def test_a_percentage_is_one_number_in_a_workbook_and_in_text():
    book = Workbook()
    for row in [("share", "n", "label"), *((share / 100, n, label) for share, n, label in ROWS)]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "0.0%"
    book.save(content := io.BytesIO())
    scene = table_to_scene(parse_table(content.getvalue(), "t"), Choices()).scene
    assert values(scene, "share,n\n20%,2") == [[scene.samples[1].x, 2]] == [[20, 2]]
    with pytest.raises(InputError, match='"shares from 0 to 1", and the model has it in "%"'):
        values(scene, "share,n\n0.2,2")
    with pytest.raises(InputError, match='"%", and the model has it in "shares from 0 to 1"'):
        values(model("share,n,label", "0.{},{},{}"), "share,n\n20%,2")


def test_the_model_remembers_its_codes_for_gaps():
    scene = model("m,n,label", missing=(MissingCode.of("m=0"),))
    assert np.isnan(values(scene, "m,n\n0,0\n")).tolist() == [[True, False]]


def test_cells_come_out_as_they_went_in_and_can_be_read_again():
    cells = ["15,5", "-0,51 ± 0,1", "01067", "12345678901234567891", "5,50 €", "NA", "?", "-999", "Łódź"]
    header = ["m", "n", *"abcdefg"]
    scene = model("m,n,label")
    answered = answered_table(scene, ";".join([*header, "h", "i"]) + "\n" + ";".join([*cells, "=1+1", "'=2"]))
    text = csv_text(answered.header, zip(*answered.columns, strict=True))
    assert list(csv.reader(io.StringIO(text)))[1][:11] == [*cells, "'=1+1", "'=2"]
    assert values(scene, text) == [[15.5, pytest.approx(-0.61)]]


def test_sparse_rows_may_lack_a_feature_that_is_zero():
    scene = model("", "1 1:{} 2:{} 3:1\n-1 1:5 2:0")
    assert values(scene, "1 1:4\n-1 1:6\n") == [[4, 0, 0], [6, 0, 0]]


def test_labels_are_scored_or_the_cause_is_named():
    said = "\n".join(answered_table(model(""), "10,1,low.\n80,2,high.\n").lines)
    assert '"low.", "high." are taken for the classes' in said
    assert "2 of 2 answered, 0 wrong" in said
    said = "\n".join(answered_table(model(""), "10,1,L\n80,2,H\n").lines)
    assert 'not scored: column "column 3" holds "L", "H", and the classes are "low", "high"' in said
