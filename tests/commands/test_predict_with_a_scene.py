import csv

import numpy as np
import pytest

from tests.scenes import orchard
from vsvm_gui.cli import main
from vsvm_gui.scene import edits
from vsvm_gui.scene.features import with_axes, with_training
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Minimax, Regression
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
    assert [row["answer"] or None for row in rows] == solve(scene).columns()["vote"]
    assert "Missing values in 2 rows" in said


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
        (edits.removed(RODS, {0}), "length,width\n1.5,2\n", (), "One class only"),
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
