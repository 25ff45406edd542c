import numpy as np
import pytest

from vsvm_gui.data.tables.choices import Choices, assign_roles
from vsvm_gui.data.tables.labels import choose_label, label_column
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.errors import InputError, LimitError

RANDOM = np.random.RandomState(0)
OUTCOME = RANDOM.randint(2, size=200)
COLUMNS = {
    "outcome": OUTCOME,
    "telling": (OUTCOME * 2 + RANDOM.normal(size=200)).round(2),
    "telling too": (OUTCOME * 2 + RANDOM.normal(size=200)).round(2),
    "coin": RANDOM.choice(["m", "f"], 200),
    "grade": RANDOM.randint(1, 4, 200),
    "words": RANDOM.choice(["state", "private", "own"], 200),
    "letters": RANDOM.choice(list("ABCDEFGHIJKL"), 200),
    "sparse": np.where(np.arange(200) % 9, "", "0.5"),
}


def table(**kinds):
    rows = zip(*(COLUMNS[kind] for kind in kinds.values()), strict=True)
    return parse_text("\n".join(",".join(map(str, row)) for row in (kinds, *rows)))


@pytest.mark.parametrize(
    "kinds",
    [
        {"lived": "outcome", "ticket_class": "grade", "a": "telling", "b": "telling too"},
        {"a": "telling", "lived": "outcome"},
        {"a": "telling", "b": "telling too", "job_type": "words", "lived": "outcome"},
        {"sex": "coin", "a": "telling", "b": "telling too", "lived": "outcome", "note": "sparse"},
        {"a": "telling", "sex": "coin", "lived": "outcome", "group": "words", "b": "telling too"},
    ],
)
def test_the_label_is_chosen_by_position_and_evidence(kinds):
    assert label_column(table(**kinds)).name == "lived"


def test_an_outcome_in_the_middle_is_taken_by_its_whole_name_and_else_offered():
    named = choose_label(table(a="telling", churn="outcome", b="telling too", job="words"))
    assert (named.column.name, [other.name for other in named.others]) == ("churn", ["job"])
    read = table(a="telling", left="outcome", sex="coin", b="telling too", job="words")
    unnamed = choose_label(read)
    assert (unnamed.column.name, [other.name for other in unnamed.others]) == ("job", ["left"])
    assert 'could also be "left": choose it with --label' in unnamed.notes[1]
    assert [other.name for other in choose_label(read, "left").others] == ["job"]


def test_a_column_called_class_leaves_no_doubt():
    choice = choose_label(table(a="telling", Class="words", b="telling too", target="outcome"))
    assert (choice.column.name, choice.others, choice.notes) == ("Class", (), ())


def test_the_last_attribute_is_the_class_of_an_arff_file():
    header = "@relation r\n@attribute outcome {p,q}\n@attribute a real\n@attribute lesion {y,n}\n@data\n"
    assert label_column(parse_text(header + "p,1,y\nq,2,n\n")).name == "lesion"


def test_a_target_of_measurements_makes_a_regression():
    roles = assign_roles(table(sex="coin", a="telling", target="telling too"), Choices())
    assert (roles.is_regression, roles.y.name, roles.label_choice.others[0].name) == (True, "target", "sex")
    declared = "rooms\tprice\triver\nc\tc\tc\n\tclass\t\n3\t1\t0\n4\t2\t1\n5\t2\t0\n"
    roles = assign_roles(parse_text(declared), Choices())
    assert (roles.is_regression, roles.y.name) == (True, "price")


def test_a_column_that_most_rows_lack_is_no_response():
    roles = assign_roles(table(a="telling", b="telling too", c="sparse"), Choices(method="regression"))
    assert (roles.x.name, roles.y.name) == ("a", "b")


def test_too_many_classes_are_named_with_the_limit():
    read = table(letter="letters", a="telling", b="telling too")
    with pytest.raises(InputError, match='"letter" has too many classes to be the label: the limit is 10'):
        label_column(read)
    with pytest.raises(LimitError, match="the limit is 10"):
        label_column(read, "letter")
    with pytest.raises(LimitError, match="--method regression"):
        label_column(read, "a")
