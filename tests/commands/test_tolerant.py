import csv
import io
import json

import numpy as np
import pytest
from sklearn.datasets import make_moons

from tests.scenes import one_misfit
from vsvm_gui import TolerantSVC, save_scene
from vsvm_gui.cli import main
from vsvm_gui.scene import edits
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.kernels import grid_points


@pytest.fixture(autouse=True)
def tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = make_moons(1150, noise=0.33, random_state=0)
    lines = [f"{a:.4f},{b:.4f},{('oak', 'elm')[c]}" for (a, b), c in zip(X, y, strict=True)]
    (tmp_path / "old.csv").write_text("\n".join(["a,b,kind", *lines[:150]]))
    (tmp_path / "new.csv").write_text("\n".join(["a,b,kind", *lines[150:], "40,40,oak"]))


def test_predict_keeps_near_its_rate_and_says_what_that_costs(capsys):
    assert main(["predict", "old.csv", "new.csv", "--error-rate", "0.05", "--gamma", "8"]) == 0
    printed = capsys.readouterr()
    rows = list(csv.DictReader(io.StringIO(printed.out)))
    assert np.mean([row["answer"] not in ("", row["kind"]) for row in rows]) < 0.07
    assert np.mean([row["answer"] == row["kind"] for row in rows]) > 0.4
    assert rows[-1]["answer"] == ""
    assert all(words in printed.err for words in ("  oak (", "share of all samples", "Estimated, not proved"))


def test_a_class_can_have_a_rate_of_its_own(capsys):
    assert main(["predict", "old.csv", "new.csv", "--error-rate", "0.3", "--error-rate", "elm=0.03"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    wrong = {k: np.mean([r["answer"] not in ("", k) for r in rows if r["kind"] == k]) for k in ("oak", "elm")}
    assert wrong["elm"] < 0.06 < wrong["oak"] < 0.3


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["5"], "between 0 and 1"),
        (["0.001"], "at least 999"),
        (["oak=0.1"], 'no rate for "elm"'),
        (["fir=0.1"], 'no class "fir"'),
        (["0.1", "--misfits", "set-aside"], "nothing to set"),
    ],
)
def test_predict_refuses_a_rate_that_it_cannot_keep(capsys, flags, message):
    try:
        assert main(["predict", "old.csv", "new.csv", "--error-rate", *flags]) == 2
    except SystemExit as refusal:
        assert refusal.code == 2
    assert message in capsys.readouterr().err


def test_solve_gives_the_share_that_the_estimator_answers(capsys):
    scene = edits.with_model(one_misfit(), method="tolerant", kernel="rbf", C=3, gamma=2, tolerance=0.4)
    save_scene(scene, "scene.vsvm")
    assert main(["solve", "scene.vsvm", "--json"]) == 0
    found, problem = json.loads(capsys.readouterr().out), Problem.of(scene)
    model = TolerantSVC(C=3, gamma=2, tolerance=0.4).fit(problem.lo, problem.arrays.groups)
    centres = np.linspace(-0.99, 0.99, 100)
    assert found["status"] == "tolerant"
    assert (
        0
        < found["answered"]
        == pytest.approx(np.mean(model.vote(grid_points(centres, centres)) != 0), abs=1e-3)
    )
