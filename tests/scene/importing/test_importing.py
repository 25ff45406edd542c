import pytest

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.scene.edits.features import as_pictured
from vsvm_gui.scene.importing import TooManySamples, table_to_scene
from vsvm_gui.scene.model import Sample

POINTS = "Patient ID,Mass (g),depth,width,Class\n7,1.5,2,3,no\n8,4,5,6,yes\n9,7,8,9.5,no\n"


def imported(text, **choices):
    return table_to_scene(parse_text(text), Choices(**choices))


def test_guesses_for_points():
    scene = imported(POINTS).scene
    assert as_pictured(scene).samples == (Sample(1.5, 2, "no"), Sample(4, 5, "yes"), Sample(7, 8, "no"))
    assert (scene.axes.x.name, scene.axes.y.name) == ("Mass (g)", "depth")
    assert scene.axes.x.range[0] < 1.5 < 7 < scene.axes.x.range[1]
    assert (scene.classes, scene.model.method) == (("yes", "no"), "version-space")


@pytest.mark.parametrize("key", ["Mass (g)", "MASS (G)", "mass", "2"])
def test_ways_to_name_a_column(key):
    assert as_pictured(imported(POINTS, x="width", y=key).scene).samples[0] == Sample(3, 1.5, "no")


@pytest.mark.parametrize(
    ("heading", "is_id"),
    [("id", True), ("PassengerId", True), ("Sample Number", True), ("Unnamed: 0", True), ("No.", True),
     ("Number", False), ("humid", False), ("refractive index", False)],
)  # fmt: skip
def test_an_id_is_never_an_axis(heading, is_id):
    scene = imported(POINTS.replace("Patient ID", heading)).scene
    assert scene.axes.x.name == ("Mass (g)" if is_id else heading)


def test_unnamed_codes_and_constant_columns_are_passed_over():
    text = "".join(f"{1000000 + 37 * row},5,{row % 7},{row % 5},{row % 2}\n" for row in range(30))
    axes = imported(text).scene.axes
    assert (axes.x.name, axes.y.name) == ("column 3", "column 4")


@pytest.mark.parametrize(
    ("lower", "upper", "stem"),
    [
        ("t_lo", "t_hi", "t"),
        ("MIN temp", "Max Temp", "temp"),
        ("tempLower", "tempUpper", "temp"),
        ("lb.t", "ub.t", "t"),
        ("tmin", "tmax", "t"),
        ("Temp min (°C)", "Temp max (°C)", "Temp (°C)"),
        ("flow (min)", "flow (max)", "flow"),
        ("minutes-low", "minutes-high", "minutes"),
        ("t lower bound", "t upper bound", "t"),
    ],
)
def test_pairs_of_bounds_in_any_order(lower, upper, stem):
    text = f"{upper},y,{lower},label\n2,5,1,p\n4,6,4,q\n"
    scene = imported(text).scene
    assert scene.samples == (Sample((1, 2), 5, "p"), Sample(4, 6, "q"))
    assert (scene.axes.x.name, scene.model.method) == (stem, "minimax")
    assert imported(text, x="y", y=stem.upper()).scene.samples[0] == Sample(5, (1, 2), "p")


def test_any_two_columns_as_bounds_or_as_value_and_error():
    assert imported(POINTS, x="2:width").scene.samples[0] == Sample((1.5, 3), 2, "no")
    assert imported(POINTS, x="width", x_error="depth").scene.samples[0] == Sample((1, 5), 1.5, "no")


def test_error_columns_are_guessed_unless_the_axis_is_named():
    text = "mean radius,radius error,y,y_sd,label\n10,1,5,0.5,p\n20,2,6,-1,q\n"
    result = imported(text)
    assert result.scene.samples == (Sample((9, 11), (4.5, 5.5), "p"),)
    assert 'Left out row 3: the error -1 in column "y_sd" is negative.' in result.report
    assert imported(text, x="1", y="y").scene.samples[1] == Sample(20, 6, "q")


def test_every_row_left_out_is_reported_once():
    result = imported("a_lo,a_hi,b,label\n1,2,3,p\n7,6,NA,p\n1,2,?,q\n1,2,,q\n1,2,tall,q\n1,2,3,\n1,2,4,q\n")
    assert [sample.y for sample in result.scene.samples] == [3, 4]
    assert result.report[:5] == (
        "2 boxes from 2 of 7 rows (5 left out).",
        'Left out row 3: the lower bound 7 in column "a_lo" is above the upper bound 6 in column "a_hi".',
        'Left out row 6: in column "b", "tall" is not a number.',
        'Left out 2 rows (4, 5): no value in column "b".',
        'Left out row 7: no label in column "label".',
    )


def test_columns_passed_over_and_lookalike_classes_are_reported():
    report = "\n".join(imported("a,b,c,d,label\n1,1,1,1,p\nx,2,2,[2; 1],P\ny,3,3,3,q\n").report)
    assert 'Column "a" is not a column of numbers: in row 3, "x"' in report
    assert '"d" counts as missing in row 3, and trains there as its mean' in report
    assert '"p", "P" differ only in spelling' in report


def test_groups_become_boxes_and_keep_classes_apart():
    text = "site,a,b,label\nn,1,9,p\ns,5,5,p\nn,[3; 4],7,p\nn,0,0,q\n,8,8,q\n"
    result = imported(text, group_by=("site",))
    assert result.scene.samples == (Sample((1, 4), (7, 9), "p"), Sample(5, 5, "p"), Sample(0, 0, "q"))
    assert 'Left out row 6: no group in column "site".' in result.report


def test_the_positive_class_comes_first():
    text = "a,b,label\n1,2,Adelie penguin\n3,4,Gentoo penguin\n5,6,Chinstrap\n"
    scene = imported(text, positive="gentoo", method="l2").scene
    assert [group.name for group in scene.groups] == ["Gentoo penguin", "Adelie penguin", "Chinstrap"]
    assert imported("a,b,label\n1,2,-1\n3,4,+1\n").scene.classes == ("+1", "-1")


def test_regression_takes_the_last_measure_as_its_response():
    scene = imported("a,b,c_lo,c_hi\n1,2,3,4\n5,6,7,8\n", method="regression").scene
    assert as_pictured(scene).samples == (Sample(1, (3, 4)), Sample(5, (7, 8)))
    assert scene.is_regression
    assert imported("0.5 1:0.1\n0.7 1:0.3\n", method="regression").scene.samples[0] == Sample(0.1, 0.5)


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (POINTS, {"x": "height"}, 'no column "height".*"Mass \\(g\\)"'),
        (POINTS, {"x": "depth:height"}, 'no column "height"'),
        (POINTS, {"x": "9"}, 'no column "9"'),
        (POINTS, {"x": "class", "label": "1"}, 'in row 2, "no" is not a number'),
        (POINTS, {"positive": "maybe"}, 'one of "no", "yes"'),
        (POINTS, {"seed": -1}, "seed"),
        ("ab,AB,label\n1,2,p\n", {"x": "Ab"}, "fits several columns"),
        ("a,b_lo,b_hi\n1,2,3\n1,2,4\n", {}, "no column of 2 to 10 classes.*--method regression"),
        ("id,label\n1,p\n2,q\n", {}, "needs two columns of numbers"),
        ("a,b,label\n1,,p\n,2,q\n", {}, "no usable row"),
        ("a\tb,label\n1,2,p\n", {"x_error": "label"}, "not a column of numbers"),
    ],
)
def test_refusals(text, choices, cause):
    with pytest.raises(InputError, match=cause):
        imported(text, **choices)


@pytest.mark.parametrize(("cell", "limit"), [("{0}", 5000), ("[{0}; {0}.5]", 2000)])
def test_past_a_limit_a_seeded_sample_keeps_every_class(cell, limit):
    rows = [f"{cell.format(row)},1,{'rare' if row == 77 else 'usual'}" for row in range(limit + 1)]
    assert len(imported("\n".join(["a,b,label", *rows[:-1]])).scene.samples) == limit
    table = parse_text("\n".join(["a,b,label", *rows]))
    with pytest.raises(TooManySamples, match=f"the limit is {limit:,}"):
        table_to_scene(table, Choices())
    assert len(table_to_scene(table, Choices(sample=10**6)).scene.samples) == limit
    first, again, other = (table_to_scene(table, Choices(sample=20, seed=seed)).scene for seed in (1, 1, 2))
    assert first == again != other
    assert set(first.classes) == {"rare", "usual"}


def test_the_limit_on_classes():
    rows = [f"{row},1,c{row}" for row in range(11)]
    assert len(imported("\n".join(["a,b,label", *rows[:10]])).scene.classes) == 10
    with pytest.raises(LimitError, match="the limit is 10"):
        imported("\n".join(["a,b,label", *rows]))
