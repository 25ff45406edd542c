import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vsvm_gui.data.tables.cells import MISSING, decimal_shown, guard, parse_cell, unguard
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.data.tables.table import ReadOptions
from vsvm_gui.errors import InputError

seeded = settings(derandomize=True, deadline=None, max_examples=120)
numbers = st.floats(-1e100, 1e100)
pieces = [*"0123456789[]();,.+-eE ±−_'%", "+/-", "1e999", "inf", "nan", "NA", "\xa0", "٣", "²", "１", ", "]
near_misses = st.lists(st.sampled_from(pieces), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("cell", "decimal", "expected"),
    [
        ("[10, 20]", ".", (10, 20)),
        ("[10,20]", ".", (10, 20)),
        ("[100,200]", None, (100, 200)),
        ("[ -1.5 ; 2e1 ]", ".", (-1.5, 20)),
        ("[5]", ".", (5, 5)),
        ("24 ± 1", ".", (23, 25)),
        ("-24+/-0.5", ".", (-24.5, -23.5)),
        ("24 +- 1", ".", (23, 25)),
        ("[1,5; 2,5]", ",", (1.5, 2.5)),
        ("[1,5, 2,5]", ",", (1.5, 2.5)),
        ("2,5 ± 0,5", ",", (2, 3)),
        ("[1.5:2]", ".", (1.5, 2)),
        ("(1.5, 2]", ".", (1.5, 2)),
        ("[-3 - -1]", ".", (-3, -1)),
        ("[1.5 2.5]", ".", (1.5, 2.5)),
        ("[1,000, 2,000]", ".", (1000, 2000)),
        ("12-17", None, (12, 17)),
        ("1,5-2,5", ",", (1.5, 2.5)),
        ("1e-3-2e-3", ".", (0.001, 0.002)),
        ("−5–3", ".", (-5, 3)),
        ("-5 to -3", ".", (-5, -3)),
        ("1.5..2.5", ".", (1.5, 2.5)),
        ("200 ± 5%", ".", (190, 210)),
        ("(24 ± 1)", ".", (23, 25)),
        ("24 (±1)", ".", (23, 25)),
        ("10 +2/-1", ".", (9, 12)),
        ("1.50(25)", ".", (1.25, 1.75)),
        ("1.50(25)e2", ".", (125, 175)),
        ("12.5 (1.5)", ".", (11, 14)),
        ("−3", ".", (-3, -3)),
        ("１.５", ".", (1.5, 1.5)),
        ("1,234.5", ".", (1234.5, 1234.5)),
        ("1.234,5", ",", (1234.5, 1234.5)),
        ("1\u202f234,5", ",", (1234.5, 1234.5)),
    ],
)
def test_forms(cell, decimal, expected):
    assert parse_cell(cell, decimal) == expected


@pytest.mark.parametrize(
    ("cell", "decimal", "cause"),
    [
        ("[20, 10]", ".", "lower bound above its upper"),
        ("5 ± -1", ".", "negative error"),
        ("[1, 2, 3]", ".", "not an interval"),
        ("[1,]", ".", "not a number"),
        ("(3)", ".", "may be a negative number: write it as -3"),
        ("2.5-", ".", "write it as -2.5"),
        ("2024-03", ".", "may be a date"),
        ("03-10", ".", "may be a date"),
        ("-5-3", ".", "may be a minus sign"),
        ("<5", ".", "no lower bound"),
        ("[1,5]", ",", "ambiguous"),
        ("1,234", None, "ambiguous"),
        ("1,5", ".", "decimal mark"),
        ("1.5", ",", "decimal mark"),
        ("1e999", ".", "too large"),
        ("inf", ".", "not a number"),
        ("1_000", ".", "not a number"),
        ("10²", ".", "not a number"),
    ],
)
def test_refusals_quote_the_cell_and_name_the_cause(cell, decimal, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse_cell(cell, decimal)
    assert cell in str(refusal.value)


@seeded
@given(near_misses | st.text(), st.sampled_from([".", ",", None]))
def test_any_cell_is_read_or_refused(cell, decimal):
    try:
        low, high = parse_cell(cell, decimal)
    except InputError as error:
        assert str(error).startswith('"')
        assert len(str(error)) < 160
    else:
        assert -1e100 <= low <= high <= 1e100 or (math.isnan(low) and math.isnan(high))


@seeded
@given(numbers, numbers)
def test_written_intervals_come_back_exactly(a, b):
    low, high = sorted((a, b))
    assert parse_cell(f"[{low}, {high}]") == (low, high)
    assert parse_cell(f"[{low}; {high}]".replace(".", ","), ",") == (low, high)


@seeded
@given(near_misses.filter(lambda cell: "'" not in cell), st.sampled_from(".,"))
def test_a_column_agrees_with_the_cell_parser(cell, decimal):
    options = ReadOptions(separator="|", decimal=decimal, header=True)
    column = parse_text(f"a|b\n1|2\n1|{cell}\n1|2\n", options).columns[1]
    try:
        expected = parse_cell(cell, decimal)
    except InputError:
        assert column.faulty[1]
    else:
        assert (column.low[1], column.high[1]) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "mark"),
    [
        (["1", "2,5"], ","),
        (["0,125"], ","),
        (["1.234,567"], ","),
        (["1,234", "1.5"], "."),
        (["[1,5; 2]"], ","),
        (["[1.5, 2]"], "."),
        (["1,234", "12"], None),
        (["[10,20]", "[1, 2]"], None),
        (["01.02.2024"], None),
    ],
)
def test_the_decimal_mark_is_taken_only_from_proof(cells, mark):
    assert decimal_shown(["\0".join(cells)]) == mark


@seeded
@given(st.text("'=+-@ 1NA?a\t;", min_size=1))
def test_guarding_is_undone_exactly(text):
    assert unguard(guard(text)) == text
    assert guard(text) not in MISSING
    assert not guard(text).startswith(("=", "\t"))
    assert not any(part.lstrip(" ").startswith(("=", "@")) for part in guard(text).split(";"))
