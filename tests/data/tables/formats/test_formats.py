import io

import pytest
from openpyxl import Workbook

from vsvm_gui.data.tables.reader import parse_table, parse_text
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import InputError


@pytest.mark.parametrize(("word", "encoding"), [("мох", "cp1251"), ("表", "shift_jis"), ("\ufeffé", "utf-8")])
def test_a_stated_encoding(word, encoding):
    table = parse_table(f"{word},b\n1,2\n".encode(encoding), "t", ReadOptions(encoding=encoding))
    assert (table.columns[0].name, table.notes) == (word.lstrip("\ufeff"), ())


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "not text in utf-8"), ("runes", "no encoding"), ("zlib", "no encoding")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(b"\xe9,b\n1,2\n", "t", ReadOptions(encoding=encoding))


def test_all_that_weka_allows():
    table = parse_text(
        "@relation two words % why not\n"
        "@attribute 'Ann\\'s' numeric % in cm\n"
        "@attribute day date 'yyyy-MM-dd'\n"
        "@attribute class {'it\\'s', '5% b'\tc} % {three}\n"
        "@data % now\n"
        "1\t1970-01-02\t'it\\'s'\n"
        "2, 1970-01-03, '5% b', {0.5} % heavy\n"
        "{0 3, 1 1970-01-04, 2 c}, {2}\n"
        "4,?,c%no space\n"
    )
    first, day, label = table.columns
    assert (first.name, first.values.tolist(), day.values[:3].tolist()) == ("Ann's", [1, 2, 3, 4], [1, 2, 3])
    assert label.texts() == ["it's", "5% b", "c", "c"]
    assert table.notes == ("The weights of 2 rows (7, 8) are not used: every row counts once.",)


def test_merged_cells_formulas_and_percentages():
    book = Workbook()
    rows = [["Trees"], ["kind", "len", None, "share", "twice"], [None, "min", "max"]]
    for row in [*rows, ["p", 1, 2, 0.12, "=B4*2"], [None, 3, 4, 0.5, "=B5*2"], ["q", 5, 6, 0.7, 10]]:
        book.active.append(row)
    for cells in ("A1:E1", "A2:A3", "B2:C2", "D2:D3", "A4:A5"):
        book.active.merge_cells(cells)
    for cell in book.active["D"]:
        cell.number_format = "0%"
    book.save(content := io.BytesIO())
    table = parse_table(content.getvalue(), "t")
    assert [m.description for m in table.measures] == ["len [len min, len max]", "share", "twice"]
    assert table.column("kind").texts() == ["p", "p", "q"]
    assert table.column("share").values.tolist() == [12, 50, 70]
    assert "Column E has a formula with no saved value in 2 rows (4, 5)" in table.notes[0]


def saved(book):
    book.save(content := io.BytesIO())
    return parse_table(content.getvalue(), "t")


def test_what_a_workbook_hides_is_left_out_and_reported():
    book = Workbook()
    for row in [["a", "pay", "bonus", "zip"], *([n, 7000 + n, 70 + n, 1067 + n] for n in range(4))]:
        book.active.append(row)
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.active.row_dimensions[3].hidden = True
    book.active["D2"].number_format = "00000"
    table = saved(book)
    assert [list(column.written) for column in table.columns] == [["0", "2", "3"], ["01067", "1069", "1070"]]
    assert table.notes == (
        "Left out row 3: hidden in the workbook.",
        'Left out column "B", "C": hidden in the workbook.',
    )


def test_a_hidden_sheet_of_numbers_does_not_go_before_a_visible_one_of_words():
    book = Workbook()
    for row in (["sky", "play"], ["sun", "yes"], ["rain", "no"], ["sun", "no"]):
        book.active.append(row)
    (secret := book.create_sheet("Pay", 0)).sheet_state = "hidden"
    book.active = 1
    for row in (["p", "q"], [1, 2], [3, 4]):
        secret.append(row)
    assert [column.name for column in saved(book).columns] == ["sky", "play"]
