import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_table
from vsvm_gui.data.tables.writer import csv_bytes
from vsvm_gui.data.values import between
from vsvm_gui.scene.edits.features import as_pictured
from vsvm_gui.scene.importing import table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.samples_csv import samples_csv
from vsvm_gui.scene.settings import Regression, VersionSpace

LABELS = [
    *("=1+1", "<b>x</b>", "$a$", "+1", "-1", "1", "1.0", "NA", "?", "@x", "-", "'=1", "'q'", 'say "a"'),
    *(
        "1,5",
        "a;b;c;d",
        "a b c",
        "猫",
        "é",
        "label",
        "Total",
        "# 1",
        "[1, 2]",
        "none",
        "two\nlines",
        " a",
        "5 kg",
    ),
]
NAMES = [
    "x1",
    "x2",
    "Mass (g)",
    "id",
    "label",
    "class",
    "min",
    "max",
    "",
    "2020",
    "=A1",
    "a,b",
    "x1_err",
    "#",
]
numbers = st.floats(-1e100, 1e100) | st.integers(0, 3).map(float) | st.just(1.234)
values = numbers | st.builds(between, numbers, numbers)


def again(content):
    return table_to_scene(parse_table(content, "export.csv"), Choices()).scene


@st.composite
def scenes(draw):
    classes = draw(st.lists(st.sampled_from(LABELS), min_size=1, max_size=4, unique=True))
    is_regression = draw(st.booleans())
    labels = st.sampled_from([*classes, None] if is_regression else classes)
    coordinates = draw(st.sampled_from([numbers, values]))
    return Scene(
        axes=Axes(*(Axis(draw(st.sampled_from(NAMES))) for _ in "xy")),
        classes=tuple(classes),
        samples=tuple(
            draw(st.lists(st.builds(Sample, coordinates, coordinates, labels), min_size=1, max_size=6))
        ),
        model=Regression() if is_regression else VersionSpace(),
    )


@settings(derandomize=True, deadline=None, max_examples=70)
@given(scenes(), st.sampled_from([(), ("vote", "margin", "worst_x", "worst_y", "weight")]), st.data())
def test_an_export_imports_to_the_same_samples(scene, titles, data):
    count = len(scene.samples)
    results = st.lists(st.sampled_from([None, 0.25, -1.0, "no answer", "+1"]), min_size=count, max_size=count)
    imported = again(samples_csv(scene, {title: data.draw(results) for title in titles}))
    assert as_pictured(imported).samples == scene.samples
    assert imported.is_regression == scene.is_regression


def test_dates_roles_and_further_features_come_back_and_results_do_not():
    text = "day,a,b,soil,label\n2020-02-29 06:00,1,[2; 3],clay,p\n2020-03-01,4,5,,q\n2020-03-02,6,7,sand,q\n"
    options = ImportOptions(features="all", test_share=0.3)
    scene = table_to_scene(parse_table(text, "t"), Choices(x="day", y="a"), options=options).scene
    content = samples_csv(scene, {"vote": ["p", "q", None], "margin": [1.5, 2.0, 0.5]})
    assert content.decode().splitlines()[:2] == [
        "day,a,b_lo,b_hi,soil,label,role,vote,margin",
        "2020-02-29 06:00:00,1.0,2.0,3.0,clay,p,training,p,1.5",
    ]
    back = table_to_scene(parse_table(content, "t"), Choices(x="day", y="a")).scene
    assert back.samples == scene.samples
    assert "test" in {sample.role for sample in back.samples}


def test_the_layout_and_the_axes_names():
    samples = (Sample((1.0, 2.5), 3.0, "+1"), Sample(0.1, -4.0, "-1"))
    scene = Scene(axes=Axes(Axis("Mass (g)"), Axis("depth")), samples=samples)
    content = samples_csv(scene, {"vote": ["+1", None], "margin": np.array([0.5, np.nan])})
    assert content.decode().splitlines() == [
        "Mass (g)_lo,Mass (g)_hi,depth,label,vote,margin",
        "1.0,2.5,3.0,+1,+1,0.5",
        "0.1,0.1,-4.0,-1,,",
    ]
    assert again(content).axes.x.name == "Mass (g)"


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-1+1", "@SUM(A1)", " =1"])
def test_no_text_is_a_formula(formula):
    content = csv_bytes([formula, "b", "c"], [[formula, "-1", -2]])
    assert list(csv.reader(io.StringIO(content.decode()))) == [
        [f"'{formula}", "b", "c"],
        [f"'{formula}", "-1", "-2"],
    ]


def test_no_formula_begins_where_a_spreadsheet_may_split_a_cell():
    content = csv_bytes(["see;=1+1", "a\t@b", "3;-4"], [])
    assert next(csv.reader(io.StringIO(content.decode()))) == ["see;'=1+1", "a\t'@b", "3;-4"]


def test_excel_is_told_of_utf8():
    assert csv_bytes(["é"], []) == b"\xef\xbb\xbf\xc3\xa9\r\n"
