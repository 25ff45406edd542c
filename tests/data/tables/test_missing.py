import numpy as np
import pytest

from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.data.tables.table import MissingCode, ReadOptions, StatedPart


def read(*cells, missing=(), parts=()):
    options = ReadOptions(separator=";", missing=tuple(map(MissingCode.of, missing)), parts=parts)
    return parse_text("a;b\n" + "".join(f"{cell};{row}.5\n" for row, cell in enumerate(cells)), options)


def gaps(table, place=0):
    return np.flatnonzero(np.isnan(table.columns[place].low)).tolist()


@pytest.mark.parametrize("code", ["-99", "-999", "-999.0", "-9999.9"])
def test_negative_nines_far_from_the_rest_are_gaps_and_are_named(code):
    table = read(-4.5, code, 20.5, 7)
    assert gaps(table) == [1]
    assert table.columns[0].written[1] == code
    assert f'{float(code):g} is read as missing in "a", as with --missing' in table.notes[0]
    assert gaps(read(-4.5, code, 20.5, 7, parts=(StatedPart("a", "value"),))) == []


@pytest.mark.parametrize("cells", [(-99, -80, 10, 60), (-99, -98, -97), (99, 85, 70), (-1, 0, 1, -1)])
def test_nines_among_their_like_are_numbers(cells):
    table = read(*cells)
    assert (gaps(table), table.notes) == ([], ())


@pytest.mark.parametrize(("code", "rest"), [(999, [20, 31, 45]), (-1, range(30))])
def test_a_doubtful_code_is_named_and_left_to_the_user(code, rest):
    table = read(code, code, *rest)
    assert gaps(table) == []
    assert table.notes[0].endswith(f"pass --missing {code}.")
    stated = read(code, code, *rest, missing=[str(code)])
    assert (gaps(stated), stated.notes) == ([0, 1], (f'"{code}" is read as missing in "a".',))


def test_a_code_may_be_a_word_or_belong_to_one_column():
    table = read("Unknown", "unknown", 3, missing=["unknown"])
    assert (table.columns[0].is_numeric, gaps(table)) == (True, [0, 1])
    table = read("0,5", "0,50", "10,5", missing=["a=0.5"])
    assert (gaps(table), gaps(table, 1)) == ([0, 1], [])
    assert "no column" in read(1, 2, missing=["7"]).notes[0]


def test_na_is_a_name_only_among_names_like_it():
    assert read("EU", "NA", "SA").columns[0].texts() == ["EU", "NA", "SA"]
    assert read("EU", "NA", "SA", missing=["NA"]).columns[0].texts() == ["EU", None, "SA"]
    assert read("M", "NA", "F").columns[0].texts() == ["M", None, "F"]
