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
