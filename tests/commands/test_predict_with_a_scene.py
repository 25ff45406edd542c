import csv

import numpy as np
import pytest

from tests.scenes import orchard
from vsvm_gui.cli import main
from vsvm_gui.data.new_rows import rows_by_name
from vsvm_gui.data.tables.reader import read_table
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits.features import as_pictured, with_axes, with_training
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Minimax, Regression
from vsvm_gui.solution.gaps import columns_despite_gaps
from vsvm_gui.solution.solve import solve

# The worst case puts the boundary at a length of 5.
RODS = Scene(
    axes=Axes(Axis("length", (0, 10)), Axis("width", (0, 10))),
    classes=("long", "short"),
    samples=(Sample((6.0, 9.0), (0.0, 10.0), "long"), Sample((3.0, 4.0), (0.0, 10.0), "short")),
    model=Minimax(kernel="linear", C=1000),
)


@pytest.fixture
def predict(tmp_path, capsys):
    def run(scene, text, *flags):
        save_scene(scene, tmp_path / "scene.vsvm")
        (tmp_path / "new.csv").write_text(text)
        status = main(["predict", str(tmp_path / "scene.vsvm"), str(tmp_path / "new.csv"), *flags])
        printed = capsys.readouterr()
        return status, list(csv.DictReader(printed.out.splitlines())), printed.err

    return run


def test_a_box_is_answered_only_if_it_lies_on_one_side(predict):
    text = "kind,Width,length_min,length_max\nlong,5,5.5,8\nlong,5,4.5,8\nlong,5,1,4.9\nshort,5,1,2\n,5,9,8\n"
    status, rows, said = predict(RODS, text)
    assert status == 0
    assert [row["answer"] for row in rows] == ["long", "", "short", "short", ""]
    assert rows[1]["possible"] == "long | short"
    assert "No answer for row 6: the lower bound 9" in said
    assert 'column "kind": 3 of 4 answered, 1 wrong (25% of these rows)' in said
    assert '"short": 1 of 1 answered, 0 wrong' in said


def test_the_training_rows_get_their_own_votes_whatever_the_order_of_the_columns(predict):
    scene = edits.with_model(with_training(with_axes(orchard(), "height", "mass"), ("soil",)), C=1000)
    lines = [f"{s.values[5].upper()},{s.values[3]},{s.values[2] or ''}" for s in scene.samples]
    _, rows, said = predict(scene, "\n".join(["soil,mass,height", *lines]))
    assert [row["answer"] or None for row in rows] == columns_despite_gaps(solve(scene))["vote"]
    assert "Values are missing in 2 rows" in said
    assert rows[3]["reason"] == "depends on a missing value"


def test_a_regression_predicts_intervals(predict):
    samples = tuple(Sample(float(x), 2.0 * x) for x in range(6))
    axes = Axes(Axis("dose", (0, 5)), Axis("effect", (0, 10)))
    scene = Scene(axes=axes, classes=(), samples=samples, model=Regression(kernel="linear", C=1e4, epsilon=0))
    _, rows, said = predict(scene, 'dose,effect\n"[1, 2]",3\n4,9\n')
    found = [[float(row[name]) for name in ("low", "answer", "high")] for row in rows]
    assert np.array(found) == pytest.approx(np.array([[2, 3, 4], [8, 8, 8]]), abs=0.02)
    assert "1 of 2 lie wholly in their predicted interval" in said


@pytest.mark.parametrize(
    ("scene", "text", "flags", "cause"),
    [
        (RODS, "length,height\n1.5,2\n", (), 'no column "width"'),
        (RODS, "length,width\n1.5,2\n", ("-C", "3"), "--C needs a table"),
        (edits.removed(RODS, {0, 1}), "length,width\n1.5,2\n", (), "No samples"),
    ],
)
def test_what_cannot_be_applied_says_why(predict, scene, text, flags, cause):
    status, rows, said = predict(scene, text, *flags)
    assert (status, rows) == (2, [])
    assert cause in said


def test_dates_and_numbers_are_not_taken_for_each_other(predict):
    harvests = Scene(
        axes=Axes(Axis("height", (0, 10)), Axis("ripe", (19700, 19900), dates=True)),
        samples=tuple(Sample(float(height), 19700.0 + 20 * height) for height in range(11)),
        model=Regression(kernel="linear", epsilon=0.001),
    )
    _, rows, said = predict(harvests, "plot,height\na,4.875\nb,NA\n")
    assert [row["answer"][:10] for row in rows] == ["2024-03-15", ""]
    assert "No answer for row 3" in said
    assert "mean" not in said
    status, _, said = predict(harvests, "plot,height\na,2024-03-15\n")
    assert status == 2
    assert 'dates in "height", where the model has numbers' in said


@pytest.mark.parametrize(
    ("header", "flags"),
    [
        ("p,q,r,s,kind\n", "--x p --x-error r --y s"),
        ("p,q,r,s,kind\n", "--part q=below:p --part r=above:p"),
        ("", "--x 1:3 --y 4"),
    ],
)
def test_columns_joined_by_hand_are_found_again_even_from_an_image(tmp_path, header, flags):
    table = tmp_path / "rods.csv"
    table.write_text(f"{header}1.5,0.25,3,7.5,a\n2.5,0.75,6,5.5,b\n0.5,0.5,4,6.5,a\n")
    assert main(["import", str(table), "-o", str(tmp_path / "rods.vsvm"), *flags.split()]) == 0
    scene = as_pictured(load_scene(tmp_path / "rods.vsvm"))
    found = rows_by_name(read_table(table), scene.all_features).rows.cells(scene.all_features)
    assert found == [(sample.x, sample.y) for sample in scene.samples]
    assert scene.samples[0].is_box
