"""What the cells of one column settle together."""

from datetime import date

import pytest

from vsvm_gui.data.tables.choices import Choices, assign_roles
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.data.tables.table import ReadOptions

MARCH_14 = (date(2021, 3, 14) - date(1970, 1, 1)).days


def read(*cells):
    text = "a|b\n" + "".join(f"{cell}|{row}.5\n" for row, cell in enumerate(cells))
    return parse_text(text, ReadOptions(separator="|"))


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["2021-03-14", "2021-04-01"], [0, 18]),
        (["2021/3/14 06:00", "2021-03-14T14:00:00+02:00"], [0.25, 0.5]),
        (["01.04.2021", "02.04.2021"], [18, 19]),
        (["01/04/2021", "14/03/2021"], [18, 0]),
        (["4/1/2021", "3/14/2021 6:00 PM"], [18, 0.75]),
        (["14 March 2021", "Apr 1, 2021"], [0, 18]),
    ],
)
def test_dates_are_days_since_1970(cells, days):
    measure = read(*cells).measures[0]
    assert measure.is_date
    assert (measure.bounds()[0] - MARCH_14).tolist() == days


def test_a_date_is_an_axis_only_for_want_of_another():
    roles = assign_roles(parse_text("v,day\n1,2021-03-14\n2,2021-03-15\n"), Choices(method="regression"))
    assert (roles.x.name, roles.y.name) == ("day", "v")
    text = "day,a,b,kind\n2021-03-14,1,2,p\n2021-02-30,3,4,q\n2021-03-16,3,4,q\n"
    assert assign_roles(table := parse_text(text), Choices()).x.name == "a"
    assert "not a date of the calendar" in table.measures[0].fault(1)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/04/2021", "02/04/2021"], "its day or its month first"),
        (["11-12", "03-10", "10-20"], "may be a date"),
        (["-5-3", "-4-2"], "may be a minus sign"),
        (["1 or 2", "3 or 4"], "such as [10, 20], 10-20"),
    ],
)
def test_doubtful_cells_stay_text_and_say_why(cells, cause):
    table = read(*cells)
    assert not table.columns[0].is_numeric
    assert cause in table.why_not_numeric(table.columns[0])


def test_below_a_limit_reaches_to_zero_unless_the_column_goes_lower():
    table = read("<0.5", "2", "≤ 1")
    assert [bound.tolist() for bound in table.measures[0].bounds()] == [[0, 2, 0], [0.5, 2, 1]]
    assert "the interval [0, 0.5]" in table.notes[0]
    signed = read("<0.5", "2", "-1").columns[0]
    assert (signed.faulty.tolist(), signed.is_interval) == ([True, False, False], False)
    assert "no lower bound" in signed.fault(0)
    assert not read("<50", ">50", "<50").columns[0].is_numeric


def test_one_spelling_for_each_class():
    column = read("n\u00e9", "ne\u0301", "2.000000000000000000e+00", "2", "2.0").columns[0]
    assert column.categories(9) == ["né", "2", "2.0"]
    assert column.codes().tolist() == [0, 0, 1, 1, 2]
