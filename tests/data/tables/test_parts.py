"""The same four boxes, as their owners might write them."""

import pytest

from vsvm_gui.data.tables.choices import Choices, assign_roles
from vsvm_gui.data.tables.labels import choose_label
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.data.tables.table import ReadOptions, StatedPart
from vsvm_gui.errors import InputError

ROWS = [(10, 14, "p"), (20, 12, "q"), (12, 30, "p"), (40, 22, "q")]
BOUNDS, ERRORS, SIDES = "{l},{h},{L},{H},{k}", "{a},1,{b},2,{k}", "{a},1,-1,{b},2,-2,{k}"
AFTER = "{a},{b},1,2,{k}"


def table(header, row, *parts):
    lines = [
        row.format(n=n, a=a, l=a - 1, h=a + 1, b=b, L=b - 2, H=b + 2, k=k) for n, (a, b, k) in enumerate(ROWS)
    ]
    options = ReadOptions(parts=tuple(StatedPart(*part) for part in parts))
    return parse_text("\n".join([header, *lines]), options)


def first_sample(table, **choices):
    roles = assign_roles(table, Choices(**choices))
    assert len(table) == len(ROWS)
    return [float(bound[0]) for axis in (roles.x, roles.y) for bound in axis.bounds()], roles


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("a,,b,,kind\nmin,max,min,max,", BOUNDS),
        ("a,,b,,\nlow,high,low,high,kind", BOUNDS),
        ("A title\na,a,b,b,kind\nfrom,to,from,to,kind", BOUNDS),
        ("a,,b,,kind\nmin,max,min,max,\ncm,cm,g,g,", BOUNDS),
        ("min,,max,,kind\na,b,a,b,", "{l},{L},{h},{H},{k}"),
        (",a,a,b,b,kind\n,min,max,min,max,", "s{n}," + BOUNDS),
        ("a,,b,,kind\nmean,sd,mean,sd,", ERRORS),
        ("a,,b,,kind", BOUNDS),
        ("a,a,b,b,kind", BOUNDS),
        ("a,a.1,b,b.1,kind", BOUNDS),
        ("a_1,a_2,b_1,b_2,kind", BOUNDS),
        ("a_L,a_U,b start,b end,kind", BOUNDS),
        ("$I,a,a,$I,b,b,$C,kind", "r{n},$I,{l},{h},$I,{L},{H},$C,{k}"),
        ("$S,s,u,v,$I,a,a,$I,b,b,$C,kind", "r{n},$S,2,1,1,$I,{l},{h},$I,{L},{H},$C,{k}"),
        ("a,±,b,±,kind", ERRORS),
        ("a,+/-,b,+/-.1,kind", ERRORS),
        ("a,error,b,error,kind", ERRORS),
        ("a,b,SD,SD,kind", AFTER),
        ("a,SD (cm),b,SD (g),kind", ERRORS),
        ("a,sd,b,sd.1,kind", ERRORS),
        ("a,b,aerr,bErr,kind", AFTER),
        ("a,b,da,db,kind", AFTER),
        ("a,b,e_a,u_b,kind", AFTER),
        ("a_centre,a_radius,b_mid,b_radius,kind", ERRORS),
        ("a_mm,a_unc,b_kg,b sigma,kind", ERRORS),
        ("a,+,-,b,+,-,kind", SIDES),
        ("a,aerr1,aerr2,b,berr1,berr2,kind", SIDES),
        ("a,a_plus,a_minus,b,b_err_hi,b_err_lo,kind", SIDES),
        ("a,a_hi,a_lo,b,b_errp,b_errm,kind", "{a},1,1,{b},2,2,{k}"),
        ("a,a_lo,a_hi,b,b_lo,b_hi,kind", "{a},{l},{h},{b},{L},{H},{k}"),
        ("a,b,kind", "{l}-{h} cm,{L} to {H} g,{k}"),
        ("a,b,kind", "{a} ± 1 cm,({b} ± 2) g,{k}"),
        ("a,b,kind", "({l}, {h}),[{L}:{H}],{k}"),
    ],
)
def test_spellings_of_the_same_boxes(header, row):
    bounds, roles = first_sample(table(header, row))
    assert bounds == [9, 11, 12, 16]
    assert (roles.x.name[0], roles.y.name[0], roles.label.name) == ("a", "b", "kind")


@pytest.mark.parametrize(
    "header",
    [
        "x1,x2,x3,x4,kind",
        "a2020,a2021,b2020,b2021,kind",
        "x_1,x_2,c,d,kind",
        "do,dose,left,right,kind",
        "a,da,c,d,kind",
        "a,sd,c,d,kind",
    ],
)
def test_plain_features_stay_apart(header):
    assert first_sample(table(header, BOUNDS))[0] == [9, 9, 11, 11]


@pytest.mark.parametrize(
    "header", ["BP,DBP,c,d,kind", "ate,date,c,d,kind", "K,Se,c,d,kind", "mu,sigma,c,d,kind"]
)
def test_small_numbers_under_a_like_name_are_no_errors(header):
    assert first_sample(table(header, ERRORS))[0][:2] == [10, 10]


def test_a_lone_column_of_dashes_is_no_first_choice_of_axis():
    assert first_sample(table("season,a,b,kind", "{l}-{h},{a},{b},{k}"))[0] == [10, 10, 14, 14]


def test_numbered_columns_out_of_order_are_no_bounds():
    assert first_sample(table("a_1,a_2,b_1,b_2,kind", "{a},{b},{b},{a},{k}"))[0] == [10, 10, 14, 14]


def test_errors_that_are_unequal_blank_or_relative():
    assert first_sample(table("a,b,+,-,kind", "{a},{b},1,-3,{k}"))[0] == [10, 10, 11, 15]
    read = table("a,a_err (%),b,b_err,kind", "{a},20,{b},,{k}")
    assert first_sample(read)[0] == [8, 12, 14, 14]
    read = parse_text("a,a_err,b,kind\n1,,2,p\n3,0.5,4,q\n")
    assert read.measures[0].bounds()[1].tolist() == [1, 3.5]
    assert read.notes[1:] == ('The error "a_err" is blank in 1 row, and counts as 0 there.',)


def test_an_error_of_nobody_is_reported_and_is_no_axis():
    read = table("a,b,err", "{a},{b},1.5")
    assert first_sample(read, method="regression")[0] == [10, 10, 14, 14]
    assert "--part 3=error" in read.notes[0]
    assert first_sample(table("a,b,err", "{a},{b},1.5", ("3", "error")), method="regression")[0][2:] == [
        12.5,
        15.5,
    ]


def test_the_flags_that_the_report_suggests_make_the_boxes():
    read = table("", BOUNDS)
    assert first_sample(read)[0] == [9, 9, 11, 11]
    assert "--part 1,3=lower --part 2,4=upper" in read.notes[-1]
    assert first_sample(table("", BOUNDS, ("1,3", "lower"), ("2,4", "upper")))[0] == [9, 11, 12, 16]


@pytest.mark.parametrize(
    ("header", "row", "parts", "expected"),
    [
        ("p,q,r,s,kind", BOUNDS, [("p", "lower"), ("s", "upper")], [9, 16, 11, 11]),
        ("p,q,r,s,kind", BOUNDS, [("p", "lower"), ("r", "lower")], [9, 11, 12, 16]),
        ("p,q,r,s,kind", AFTER, [("r", "error", "p"), ("s", "below")], [9, 11, 12, 14]),
        ("a_lo,a_hi,b_lo,b_hi,kind", BOUNDS, [("a_lo", "value")], [9, 9, 11, 11]),
        ("id,q,r,s,kind", BOUNDS, [("id", "value"), ("q", "id")], [9, 9, 12, 12]),
        ("label,q,r,s,kind", BOUNDS, [("kind", "label")], [9, 9, 11, 11]),
    ],
)
def test_stated_parts_override_every_guess(header, row, parts, expected):
    assert first_sample(table(header, row, *parts))[0] == expected


def test_a_part_that_cannot_be():
    with pytest.raises(InputError, match='"kind" is not a column of numbers'):
        table("p,q,r,s,kind", BOUNDS, ("kind", "lower"))


@pytest.mark.parametrize(
    "header",
    [
        "kind\tw\ta\tb\tsite\nd\tc\tc\tc\td\nclass\tmeta\t\t\t",
        "kind\tw\ta\tb\tsite\np q\tcontinuous\tcontinuous\tcontinuous\tdiscrete\nc\ti\t\t\t",
        "cD#kind\tmC#w\tC#a\tb\tD#site",
    ],
)
def test_orange_declares_the_label_and_what_is_no_feature(header):
    read = table(header, "{k}\t{l}.5\t{a}\t{b}\t{n}")
    bounds, roles = first_sample(read)
    assert (bounds, roles.label.name, roles.x.name) == ([10, 10, 14, 14], "kind", "a")
    assert not read.column("site").is_numeric


@pytest.mark.parametrize(
    ("header", "row", "first"),
    [
        ("# Made by hand\n# name: M\n# type: matrix\n# columns: 3", " {a} {b} 1", "column 1"),
        ("# my data", "{a}.5 {b} 1", "column 1"),
        ("# columns: a b k", "{a} {b} 1", "a"),
        ("# of legs,b,kind", "{a},{b},{k}", "# of legs"),
        ("# legs,# arms,kind", "{a},{b},{k}", "# legs"),
        ("#a,b,kind", "{a},{b},{k}", "a"),
        ("Sizes, measured\n#,b,kind", "{n},{b},{k}", "#"),
        ("a,b\nmm,g", "{a},{b}", "a (mm)"),
        ("# a,b,kind", "{a},{b},{k}", "a"),
        ("0-5,5-10,kind", "{a},{b},{k}", "0-5"),
        ("time,mass,kind\nmin,g,", "{a},{b},{k}", "time (min)"),
    ],
)
def test_what_names_the_columns(header, row, first):
    read = table(header, row)
    assert (read.columns[0].name, len(read)) == (first, len(ROWS))


def test_age_groups_can_be_the_label_and_are_a_last_choice_of_axis():
    read = parse_text("age,a,b,group\n" + "20-29,1,2,0-4\n30-39,3,4.5,5-9\n" * 3)
    roles = assign_roles(read, Choices())
    assert (roles.x.name, roles.y.name, roles.label.name) == ("a", "b", "group")


@pytest.mark.parametrize("header", ["a,a_error_min,a_error_max,b,kind", "a,a min err,a max err,b,kind"])
def test_the_least_and_the_greatest_error_lie_below_and_above_the_value(header):
    read = table(header, "{a},0.25,0.5,{b},{k}")
    assert first_sample(read)[0] == [9.75, 10.5, 14, 14]
    assert read.notes[0].startswith("Joined into intervals: a (above: a")


def test_a_row_of_units_does_not_part_two_bounds():
    bounds, roles = first_sample(table("a_min,a_max,b_min,b_max,kind\nmin,-,s,,", BOUNDS))
    assert (bounds, roles.x.name, roles.y.name) == ([9, 11, 12, 16], "a (min)", "b (s)")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("a (kg),a_err (g),b,kind", "{a},1,{b},{k}"),
        ("a_min (kg),a_max (g),b,kind", "{a},{h},{b},{k}"),
        ("a_min,a_max,b,kind", "{a} kg,{h} g,{b},{k}"),
    ],
)
def test_columns_in_two_units_make_no_interval(header, row):
    read = table(header, row)
    assert not any(measure.is_interval for measure in read.measures)
    assert 'is in "kg" and' in read.notes[0]


def test_declared_intervals_go_before_what_their_names_suggest():
    read = table("$I,CostLow,CostLow,$I,CostHigh,CostHigh,$C,kind", "r{n},$I,{l},{h},$I,{L},{H},$C,{k}")
    bounds, roles = first_sample(read)
    assert (bounds, roles.x.name, roles.y.name) == ([9, 11, 12, 16], "CostLow", "CostHigh")


@pytest.mark.parametrize("flags", ["\nmeta\tclass\t\t", ""])
def test_orange_declares_a_table_of_categories(flags):
    read = table(f"name\tkind\tlegs\teggs\nstring\td\td\td{flags}", "n{n}\t{k}\t{a}\t{b}")
    assert [column.name for column in read.columns] == ["name", "kind", "legs", "eggs"]
    assert (len(read), read.measures, read.columns[0].is_id) == (4, (), True)
    assert read.named_label() is (read.columns[1] if flags else None)


def test_no_other_label_is_suggested_beside_a_declared_target_of_measurements():
    choice = choose_label(table("kind\tsize\tmass\nd\tc\tc\n\t\tclass", "{k}\t{a}\t{b}"))
    assert (choice.column, choice.notes) == (None, ())
