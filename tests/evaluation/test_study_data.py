import numpy as np
import pytest
from numpy.testing import assert_array_equal

from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.evaluation.study_data import scene_dataset, table_dataset
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Regression

TABLE = "id,size,colour,class\n1,1.5,red,a\n2,?,Blue,b\n3,2.5,,a\n4,3.5,red,\n5,4.5,blue,c\n"


def test_every_column_but_the_id_is_a_feature_and_all_that_is_left_out_is_said():
    dataset = table_dataset(parse_text(TABLE), positive="b")
    assert_array_equal(dataset.X, [[1.5, 1], [np.nan, 0], [2.5, np.nan], [4.5, 0]])
    assert dataset.is_nominal.tolist() == [False, True]
    assert dataset.y.tolist() == [-1, 1, -1, -1]
    notes = " ".join(dataset.notes)
    for said in ('an ID: "id"', "row 5: no label", '"b" against the other 2', "value: 2."):
        assert said in notes


def test_intervals_give_both_bounds_and_a_faulty_row_is_reported():
    text = "w;h_lo;h_hi;label\n[1, 2];1;2;a\n[3];4;3;b\n[4, 6];5;7;b\n[4, 6];x;7;b\n"
    dataset = table_dataset(parse_text(text))
    assert dataset.X.tolist() == [[1, 2, 1, 2], [4, 6, 5, 7]]
    notes = " ".join(dataset.notes)
    assert "Left out row 3: the lower bound 4" in notes
    assert 'Left out row 5: in column "h_lo"' in notes


def test_a_recurring_word_among_a_few_numbers_is_a_category():
    dataset = table_dataset(parse_text("doors,class\n" + "2,a\n4,b\nmore,a\n" * 2))
    assert (len(dataset.y), dataset.is_nominal.tolist()) == (6, [True])


def test_an_accent_is_one_letter_however_it_was_typed():
    dataset = table_dataset(parse_text("x,class\n1.5,th\u00e9\n2.5,the\u0301\n3.5,eau\n"))
    assert dataset.y.tolist() == [1, 1, -1]


def test_free_text_is_no_feature():
    rows = "".join(f"{i % 7}.5,day {i // 2},{'ab'[i % 2]}\n" for i in range(300))
    dataset = table_dataset(parse_text("x,date,class\n" + rows))
    assert dataset.X.shape == (300, 1)
    assert 'over 100 different values: "date"' in dataset.notes[0]


def test_tables_that_cannot_be_studied():
    with pytest.raises(InputError, match="no feature beside"):
        table_dataset(parse_text("id,class\n1,a\n2,b\n"))
    with pytest.raises(LimitError, match="5,001 rows"):
        table_dataset(parse_text("x,class\n" + "0.5,a\n" * 5001))


def test_a_scenes_box_gives_its_bounds_as_a_tables_does():
    dataset = scene_dataset(Scene(samples=(Sample((0.0, 1.0), 2.0, "-1"), Sample(3.0, 4.0, "+1"))))
    assert dataset.X.tolist() == [[0, 1, 2], [3, 3, 4]]
    assert dataset.y.tolist() == [-1, 1]
    assert "its bounds" in dataset.notes[1]


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (Scene(), "no samples"),
        (Scene(samples=(Sample(0.0, 0.0, "-1"),)), "only one class"),
        (Scene(model=Regression()), "regression"),
    ],
)
def test_scenes_that_cannot_be_studied(scene, cause):
    with pytest.raises(InputError, match=cause):
        scene_dataset(scene)
