import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.labels import label_column
from vsvm_gui.data.tables.reader import SheetError, parse_table, parse_text
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import Cancelled, InputError
from vsvm_gui.scene.importing import table_to_scene

CLEAN = "a,b,kind\n1.5,2,café\n-3,4.25,tea\n5,6,café\n"
BODY = CLEAN.partition("\n")[2]
ARFF = """% A comment, with commas
@RELATION drinks
@attribute a integer [1,10]
@ATTRIBUTE\t'b'\treal
@attribute kind {café, 'tea', unused}
@data
1.5,2,café
-3, 4.25, 'tea'

{0 5, 1 6}
"""


def assert_clean(table, names=("a", "b", "kind")):
    a, b, kind = table.columns
    assert (a.name, b.name, kind.name) == names
    assert (a.values.tolist(), b.values.tolist()) == ([1.5, -3, 5], [2, 4.25, 6])
    assert kind.texts() == ["café", "tea", "café"]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "runs of tabs": CLEAN.replace(",", "\t").replace("-3\t", "-3\t\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": "  a     b   kind\n 1.5    2   café\n  -3 4.25   tea \n   5\t6   café",
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'a,b,kind\n"1,5",2,café\n-3,"4,25",tea\n5,6,café\n',
    "single quotes": CLEAN.replace("café", "'café'").replace("tea", "'tea'"),
    "stray spaces": CLEAN.replace(",", " ,  "),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing separator": "a,b,kind\n" + BODY.replace("\n", ",\n"),
    "minus sign": CLEAN.replace("-", "−"),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "arff": ARFF,
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_read_like_the_clean_table(form):
    table = parse_table(FORMS[form].encode(), "t")
    assert_clean(table)
    assert table.notes == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(encoding):
    assert_clean(parse_table(CLEAN.encode(encoding), "t"))


def test_a_late_accent_decides_the_encoding():
    content = ("a,b,kind\n" + "1,2,tea\n" * 50_000 + "3,4,café\n").encode("cp1252")
    assert parse_table(content, "t").columns[2].text(50_000) == "café"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Drinks of 2024\n\n" + CLEAN, "Skipped row 1 above the table."),
        ("Drinks, by me, in May\nYear:,2024,\n" + CLEAN, "Skipped 2 rows (1, 2) above the table."),
        ("sep=;\n" + CLEAN.replace(",", ";"), "Skipped row 1 above the table."),
        ("A rather long title\n" + CLEAN.replace(",", " "), "Skipped row 1 above the table."),
        (CLEAN + "\nSource: a survey, 2020\n", "Skipped row 6 below the table"),
        (CLEAN + "Confidential,,\n", "Skipped row 5 below the table"),
        (CLEAN + "Total,12.25,\n", "row 5 below the table, as a total"),
        (CLEAN.replace("5,6", "a,b,kind\n5,6"), "Skipped the repeated header in row 4."),
        (CLEAN.replace("5,6", "# checked\n5,6"), "Skipped the comment in row 4."),
        (CLEAN.replace("5,6", "7,8,5,tea\n5,6"), "Left out row 4: more cells than the 3 columns."),
        (CLEAN.replace("5,6", "7,tea\n5,6").replace(",", " "), "Left out row 4: fewer cells"),
    ],
)
def test_what_is_skipped_is_noted(text, note):
    table = parse_text(text)
    assert_clean(table)
    assert len(table.notes) == 1
    assert note in table.notes[0]


def test_no_header():
    table = parse_text("Table 1,2024\n" + BODY)
    assert_clean(table, ("column 1", "column 2", "column 3"))
    assert table.row_numbers.tolist() == [2, 3, 4]
    assert "Found no header: row 2 is read as data." in table.notes


def test_a_faulty_first_row_is_no_title():
    assert parse_text("7,oops,tea\n" + BODY).row_numbers.tolist() == [1, 2, 3, 4]


def test_a_table_of_words_has_a_title_a_header_and_a_footnote_too():
    table = parse_text(
        "Days\nsky,wind,play\nsun,no,yes\nrain,no,no\nsun,yes,no\nrain,yes,no\nSource: a diary\n"
    )
    assert ([column.name for column in table.columns], len(table)) == (["sky", "wind", "play"], 4)


def test_the_header_guess_can_be_overridden():
    assert_clean(parse_text("10,20,30\n" + BODY, ReadOptions(header=True)), ("10", "20", "30"))
    assert len(parse_text(CLEAN, ReadOptions(header=False))) == 4


def test_a_header_of_numbers_is_known_by_its_label():
    assert_clean(parse_text("0,1,label\n" + BODY), ("0", "1", "label"))


@pytest.mark.parametrize("first", ["oops,2,tea", "oops,oops,tea", "oops,2,milk", "NA,NA,tea"])
def test_a_bad_first_row_is_not_taken_for_the_header(first):
    table = parse_text(f"a,b,kind\n{first}\n{BODY}")
    assert [column.name for column in table.columns] == ["a", "b", "kind"]
    assert table.row_numbers.tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize("title", ["", "Drinks, tasted\n"])
def test_a_heading_may_be_the_name_of_a_class(title):
    assert_clean(parse_text(f"{title}a,b,tea\n{BODY}"), ("a", "b", "tea"))


def test_units_in_a_row_or_in_the_cells():
    assert_clean(parse_text("a,b (g),kind\nmm,g,\n" + BODY), ("a (mm)", "b (g)", "kind"))
    table = parse_text("a,b,c,kind\n5 kg,$1.50,10%,1a\n6.5kg,-$2,20%,2a\n7 lb,$3,0.3,1a\n8 kg,$4,5%,2a")
    a, b, c, kind = table.columns
    assert (a.unit, a.values[:2].tolist(), b.values.tolist()) == ("kg", [5, 6.5], [1.5, -2, 3, 4])
    assert a.faulty.tolist() == c.faulty.tolist() == [False, False, True, False]
    assert a.fault(2) == '"7 lb" is in "lb", where "kg" is expected'
    assert not kind.is_numeric


@pytest.mark.parametrize(
    "text",
    [
        '"","a","b","kind"\n"1",1.5,2,"p"\n"2",3,4,"q"\n',
        '"a" "b" "kind"\n"Mazda RX4" 1.5 2 "p"\n"Fiat 128" 3 4 "q"\n',
        "id,a,b,kind\n#1,1.5,2,p\n#2,3,4,q\n",
        "a\tb\tkind\n7\t1.5\t2\tp\n9\t3\t4\tq\n",
    ],
)
def test_row_names(text):
    table = parse_text(text)
    assert [column.is_id for column in table.columns] == [True, False, False, False]
    assert table.column("a").values.tolist() == [1.5, 3]


def test_missing_values():
    a, _, kind = parse_text("a,b,kind\n1,1,Na\n?,1,NA\nNA,1,-\n,1,?\n-,1,none\n").columns
    assert np.isnan(a.values).tolist() == [False, True, True, True, True]
    assert not a.faulty.any()
    assert kind.texts() == ["Na", None, "-", None, "none"]


def test_a_stray_word_is_named_and_the_column_stays_numeric():
    table = parse_text(CLEAN + "7,about 8,tea\n")
    assert table.column("b").is_numeric
    with pytest.raises(InputError, match='row 5: in column "b", "about 8" is not a number'):
        table.check_cells(table.columns)


def test_a_comma_that_may_mark_thousands():
    text = "a\tb\n1,200\t3\n2,500\t4\n"
    assert "ambiguous" in parse_text(text).columns[0].fault(0)
    assert parse_text(text, ReadOptions(decimal=",")).columns[0].values.tolist() == [1.2, 2.5]
    assert parse_text(text, ReadOptions(decimal=".")).columns[0].values.tolist() == [1200, 2500]
    settled = parse_text("a;b\n1.200;3,5\n2.500;4\n")
    assert settled.columns[0].values.tolist() == [1200, 2500]
    assert '"1.200" is read as 1200' in settled.notes[0]


@pytest.mark.parametrize("separator", [",", ";", " "])
def test_interval_cells_need_no_quotes(separator):
    text = "a|b|kind\n[10, 20]|24 ± 1|p\n[5]|3|q\n[1,2]|4 ± 0.5|q\n".replace("|", separator)
    a, b, _ = parse_text(text).columns
    assert (a.low.tolist(), a.high.tolist()) == ([10, 5, 1], [20, 5, 2])
    assert (b.low.tolist(), b.high.tolist()) == ([23, 3, 3.5], [25, 3, 4.5])


def test_an_interval_far_down_a_column_of_numbers():
    column = parse_text("a;b\n" + "1;2\n" * 9000 + "[3, 4];2\n" + "5;2\n" * 9000).columns[0]
    assert (column.high - column.low).sum() == 1
    assert column.high[[0, 9000, -1]].tolist() == [1, 4, 5]


def test_workbook():
    rows = [["Drinks"], [], [None, "a", "b", "kind"], [None, 1.5, 2, "café"], [None, -3, "4.25", "tea "]]
    other = [["p", "q"], [1, 2], [3, 4]]
    content = workbook(
        Cover=[["Read me"]], Data=[*rows, [None, 5, 6, "café"], [None, "Total", 12]], More=other
    )
    table = parse_table(content, "t", ReadOptions(sheet="data"))
    assert_clean(table)
    assert table.row_numbers.tolist() == [4, 5, 6]
    assert parse_table(content, "t").notes[0] == 'Read sheet "Data", not "Cover", "More".'
    assert parse_table(content, "t", ReadOptions(sheet="3")).column("q").values.tolist() == [2, 4]
    with pytest.raises(SheetError, match='sheet "Cover": It has no rows of data'):
        parse_table(content, "t", ReadOptions(sheet="Cover"))
    with pytest.raises(InputError, match='no sheet "Date"'):
        parse_table(content, "t", ReadOptions(sheet="Date"))


def test_arff_declares_its_categories():
    header = "@relation r\n@attribute n {1,2}\n@attribute s string\n@attribute d date\n"
    table = parse_text(header + "@data\n1,NA,2020-01-01\n?,?,?")
    assert [column.texts() for column in table.columns] == [["1", None], ["NA", None], ["2020-01-01", None]]
    assert not table.columns[0].is_numeric
    assert table.row_numbers.tolist() == [6, 7]


def test_libsvm():
    table = parse_text("# svm-toy\n1 1:0.5 3:2\n\n-1 2:0.25 # odd\n+1\n")
    assert [column.values.tolist() for column in table.columns[:3]] == [[0.5, 0, 0], [0, 0.25, 0], [2, 0, 0]]
    assert label_column(table).texts() == ["+1", "-1", "+1"]
    assert table.row_numbers.tolist() == [2, 4, 5]
    assert label_column(parse_text("1 1:1 2:1\n3 1:2 2:2\n")).texts() == ["1", "3"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"a,b,kind\n", "no rows of data"),
        (b'a,b\n1,2\n3,"4\n5,6\n', "Row 3 opens a quote"),
        (b"a,b,kind\n1,5,2,5,p\n3,5,4,5,q\n", "Row 2 has 5 cells, but the header has 3"),
        (b"a b kind\n1.5 2 Iris setosa\n2.5 3 Iris virginica\n", "Row 2 has 4 cells, but the header has 3"),
        (b"sepal length width\n1 2\n3 4\n", "Row 2 has 2 cells, but the header has 3"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save it as .xlsx"),
        (b'{"a": [1, 2]}', "not a text table"),
        (b"PK\x03\x04 cut short", "damaged"),
        (ARFF.replace("'tea'\n", "milk\n").encode(), "Row 8 .* does not list"),
        (ARFF.replace("1.5,2,", "1.5,").encode(), "Row 7 .* each of the 3 attributes"),
        (ARFF.replace("@data", "").encode(), "ARFF layout"),
        (b"1 1:2 2:3\n1 1:2 2:3\n-1 1:x\n", "Row 3 .* is not LIBSVM"),
    ],
)
def test_refusals_name_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^mine.dat: .*{cause}"):
        parse_table(content, "mine.dat")


@pytest.mark.parametrize("content", [CLEAN.encode(), ARFF.encode(), b"1 1:2\n", workbook(A=[[1, 2]])])
def test_reading_can_be_cancelled(content):
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        parse_table(content, "t", monitor=cancel)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(
        [*FORMS.values(), "1 1:2 2:3\n-1 1:0.5 2:1\n", "a_lo;a_hi;b;c\n1;2;[1, 2];p\n2;3;4 ± 1;q"]
    ),
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(0, 9), st.text("\n\r\t ,;:\"'[]{}#@%?1.-ea\\", max_size=4))
    ),
)
def test_a_damaged_table_is_imported_or_refused(text, damage):
    for place, cut, insert in damage:
        place %= len(text) + 1
        text = text[:place] + insert + text[place + cut :]
    try:
        table = parse_table(text.encode(), "t")
        imported = table_to_scene(table, Choices())
    except InputError as error:
        assert len(str(error)) > 10
    else:
        assert len(imported.scene.samples) + sum(len(part.rows) for part in imported.left_out) == len(table)
